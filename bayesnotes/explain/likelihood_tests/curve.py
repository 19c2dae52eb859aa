"""The steps to the ROC curve and its area."""

from fractions import Fraction

from bayesnotes.explain.grid import Grid
from bayesnotes.explain.likelihood_tests.ratio import MOST_ROWS, cell, equals, ratio_step
from bayesnotes.explain.writing.algebra import chain
from bayesnotes.explain.writing.setting import Setting, pen_for
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.likelihood_tests.family import ONE
from bayesnotes.theory.likelihood_tests.roc import Roc


def roc_steps(roc: Roc, style: str | None) -> list[Step]:
    """The ratio, some points of the curve, and the area under it."""
    setting = Setting(roc.problem, pen := pen_for(roc.problem, style))
    points = {}
    for threshold, above, at_least in roc.corners:
        for sign, point in ((">", above), (r"\ge", at_least)):
            if point not in points and any(point):
                points[point] = rf"$\Lambda {sign} {cell(pen, threshold)[1:]}"
    if len(points) < 3 and not roc.problem.discrete and len(roc.points) > 5:
        cuts = (roc.family.cut(t) for t in map(Fraction, ("2", "1", "1/2")))
        for cut in cuts:
            point = cut.at_least.false_alarm_rate, 1 - cut.at_least.miss_rate
            points.setdefault(point, rf"$\Lambda \ge {pen(cut.threshold)}$")
    rows = [(points[p], *(cell(pen, rate) for rate in p)) for p in sorted(points) if any(p)]
    rows = rows[:: -(-len(rows) // MOST_ROWS)]
    curve: list[Working] = [
        r"Lower the threshold from $\infty$ to 0. The point $(\alpha,\ 1 - \beta)$ then moves "
        r"from $(0, 0)$ to $(1, 1)$, and $1 - \beta$ is the hit rate. Some points are:",
        Grid([f"{setting.do(roc.family.yes, True)} if", r"$\alpha$", r"$1 - \beta$"], rows),
        r"The slope of the curve is the threshold. Where $\Lambda(x) = t$ has a positive "
        "probability, the curve has a straight part. A coin reaches the points on it.",
    ]
    is_polygon = all(a[2] == b[1] for a, b in zip(roc.corners, roc.corners[1:], strict=False))
    how = (
        r"Each straight part adds its width times its average height."
        if is_polygon
        else "Integrate the hit rate over the false-alarm rate."
    )
    parts = [(b[0] - a[0], a[1], b[1]) for _, a, b in roc.corners if b[0] != a[0]]
    terms = [rf"{pen.factor(w)} \cdot {pen.factor((a + b) / 2)}" for w, a, b in parts[:7]]
    sums = chain(r"\text{AUC}", terms) if is_polygon and len(terms) < 7 else []
    integral = [(r"\text{AUC}", r"= \int_{0}^{1} (1 - \beta)\,d\alpha")]
    area: list[Working] = [
        how,
        Display(sums or integral),
        rf"It is the probability that $\Lambda$ is larger for a random $x$ of class "
        f"${setting.labels[1]}$ than for one of class ${setting.labels[0]}$, if a tie counts half.",
        Key(rf"The area under the ROC curve is $\text{{AUC}} {equals(pen, roc.auc)}$."),
    ]
    return [
        ratio_step(setting, roc.family, ONE),
        step("curve", "Move the threshold", curve),
        step("solve", "Find the area", area),
    ]
