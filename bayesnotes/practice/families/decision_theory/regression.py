"""Tasks on the squared loss: the conditional mean, the noise, and the distance from the best."""

from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul

from bayesnotes import Regression
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.steps import Block, Display, Key, step
from bayesnotes.practice.answers import telling
from bayesnotes.practice.families.decision_theory import medians
from bayesnotes.practice.families.decision_theory.outputs import (
    Output,
    density,
    described,
    draw_output,
    moment,
    square,
)
from bayesnotes.practice.families.decision_theory.tables import draw_tenths
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.fields import number_field
from bayesnotes.practice.parts import BACKWARDS, EASY, HARDER
from bayesnotes.practice.recipes import inputs_recipe
from bayesnotes.practice.slips import LECTURE, MARGINAL_LEFT_OUT, NOT_NORMALISED, Mistake
from bayesnotes.practice.task import Bounds, Field, Part, RangeField, Task
from bayesnotes.practice.working import average, brief, chain, factor, result, short, written
from bayesnotes.theory.numbers import Number

_SETTING = "You predict a number $Y$ from $X$, under the squared loss $(f(x) - y)^2$."
_MEAN, _SPLIT = (f"{LECTURE}/regression/#{part}" for part in ("conditional-mean", "decomposition"))
MEDIAN_FOR_MEAN = Mistake(
    "Median taken for mean",
    "taken the median, which belongs to the absolute loss",
    "For the squared loss, the Bayes predictor is the conditional mean.",
    _MEAN,
)
UNWEIGHTED_MEAN = Mistake(
    "Probabilities left out",
    "averaged the outputs without their probabilities",
    "Multiply each output by its probability, and then add.",
    _MEAN,
)
SD_FOR_VARIANCE = Mistake(
    "σ taken for the variance",
    r"used a standard deviation $\sigma$ in place of a variance",
    r"For the squared loss, average the variances $\sigma^2$.",
    _MEAN,
)
MEAN_NOT_SUBTRACTED = Mistake(
    "Mean not subtracted",
    "taken the average of $Y^2$ for the variance",
    "Subtract the mean from each output before you square it.",
    _MEAN,
)
NOISE_LEFT_OUT = Mistake(
    "Noise left out",
    r"used only the squared distance from $\eta$",
    "The risk is this squared distance plus the noise.",
    _SPLIT,
)
ROOT_LEFT_OUT = Mistake(
    "Square root left out",
    r"stopped at the squared distance from $\eta$",
    "Take the square root at the end.",
    _SPLIT,
)
_JOINT_FOR_CONDITIONAL = replace(
    NOT_NORMALISED,
    done="weighted the outputs with the joint probabilities",
    right="Divide by $P(X = x)$, the sum of the column.",
)
OTHER_INPUT = Mistake(
    "The other input",
    "found $P(X = 1)$ instead of $P(X = 0)$",
    "Multiply the variance at $x = 0$ by $p$, and the other by $1 - p$.",
    _MEAN,
)


@dataclass(frozen=True)
class Parameters:
    """The predictor of (b) is `line`: intercept and slope. `hidden` leads to the answer of (c)."""

    marginal: tuple[Fraction, ...]
    outputs: tuple[Output, ...]
    line: tuple[int, int]
    unknown: str
    at: int
    hidden: Fraction


def draw(dice: Dice) -> Parameters:
    size, unknown = dice.pick([2, 3]), dice.pick(["shift", "guesses", "marginal", "marginal"])
    # One output is always a table, so that (a) takes some work.
    kinds = ["table", *(dice.pick(["table", "box", "normal"]) for _ in range(size - 1))]
    return Parameters(
        marginal=tuple(Fraction(share, 10) for share in draw_tenths(dice, size)),
        outputs=dice.shuffled([draw_output(dice, kind) for kind in kinds]),
        line=(dice.between(0, 5), dice.pick([0, 0, 1, 2, -1])),
        unknown=unknown,
        at=dice.between(0, size - 1),
        hidden=Fraction(dice.between(1, 9), 10)
        if unknown == "marginal"
        else Fraction(dice.pick([1, 3, 4, 6]), 2),
    )


def build(given: Parameters) -> Task | None:
    tables = (zip(ys, tenths, strict=True) for kind, ys, tenths in given.outputs if kind == "table")
    if any(sum(y * share for y, share in table) % 5 for table in tables):
        return None
    task = Regression(dict(enumerate(map(density, given.outputs))), marginal=given.marginal)
    best = list(task.solve().at.values())
    if len({b.value for b in best}) < len(best) or len({b.risk for b in best}) < len(best):
        return None
    if given.unknown == "marginal" and (len(best) > 2 or given.hidden == given.marginal[0]):
        return None
    if not handy(task.solve().risk, limit=500):
        return None
    rows = zip(task.outputs, given.marginal, map(described, given.outputs), strict=True)
    table = Grid(["$x$", "$P(X = x)$", "$Y$ at this $x$"], rows).markdown("decimal")
    intro = f"{_SETTING}\n\n{table}"
    if any(kind == "box" for kind, _, _ in given.outputs):
        intro += "\n\nA uniform distribution of width $w$ has the variance $w^2 / 12$."
    parts = _mean_part(given, task), _risk_part(given, task), _backward_part(given, task)
    return Task(title="Regression with the squared loss", intro=intro, parts=parts)


def draw_joint(dice: Dice) -> Parameters:
    """Two inputs with the same three outputs, as a joint table has them."""
    values, share = tuple(sorted(dice.shuffled(range(7))[:3])), Fraction(dice.between(2, 8), 10)
    return Parameters(
        marginal=(share, 1 - share),
        outputs=tuple(("table", values, draw_tenths(dice, 3)) for _ in range(2)),
        line=(0, 0),
        unknown=dice.pick(["shift", "guesses"]),
        at=dice.between(0, 1),
        hidden=Fraction(dice.pick([1, 3, 4, 6]), 2),
    )


def build_joint(given: Parameters) -> Task | None:
    """A joint table, and how much worse you predict without the input."""
    if any(sum(map(mul, ys, tenths)) % 5 for _, ys, tenths in given.outputs):
        return None
    task = Regression(dict(enumerate(map(density, given.outputs))), marginal=given.marginal)
    means = [guess.value for guess in task.solve().at.values()]
    overall = sum(map(mul, given.marginal, means))
    if means[0] == means[1] or (10 * overall).denominator > 1:
        return None
    values = given.outputs[0][1]
    joint = [
        [mu * share / 10 for share in tenths]
        for mu, (_, _, tenths) in zip(given.marginal, given.outputs, strict=True)
    ]
    table = Grid(["$y$", "$x = 0$", "$x = 1$"], zip(values, *joint, strict=True))
    return Task(
        title="Regression from a joint table",
        intro=f"{_SETTING} The table gives $P(X = x, Y = y)$.\n\n{table.markdown('decimal')}",
        parts=(
            _mean_part(given, task, joint=True),
            _risk_part(given, task, constant=overall),
            _backward_part(given, task),
        ),
    )


def _conditioned(given: Parameters) -> list[Block]:
    """From the joint table to the distribution of Y at each input."""
    sums = listed([f"${short(mu)}$" for mu in given.marginal])
    shares = ([Fraction(n, 10) for n in tenths] for _, _, tenths in given.outputs)
    rows = zip(given.outputs[0][1], *shares, strict=True)
    return [
        f"The columns add up to {sums}: these are $P(X = x)$. Divide each column by its sum:",
        Grid(["$y$", r"$P(y \mid X = 0)$", r"$P(y \mid X = 1)$"], rows).markdown("decimal"),
    ]


def _mean_part(given: Parameters, task: Regression, joint: bool = False) -> Part:
    best, asks, lines = task.solve().at, [], []
    medians = Regression(task.outputs, loss="absolute").solve().at
    for x, output in zip(best, given.outputs, strict=True):
        kind, numbers, _ = output
        # If a whole interval is the median, its lower end is no mistake that anyone would make.
        median = medians[x]
        wrong = [MEDIAN_FOR_MEAN.giving(median.value)] * (median.value == median.high)
        if kind == "table":
            wrong.append(UNWEIGHTED_MEAN.giving(Fraction(sum(numbers), len(numbers))))
        if joint:
            wrong.append(_JOINT_FOR_CONDITIONAL.giving(given.marginal[int(x)] * best[x].value))
        # Of three inputs one counts double, so that the points are whole quarters.
        points = EASY / 2 if len(best) == 2 or x == _first_table(given) else EASY / 4
        asks.append(number_field(f"a-mean-{x}", f"$f^*({x})$", points, best[x].value, wrong))
        lines.append(chain(rf"\eta({x})", moment(output, best[x].value)))
    opening = r"Under the squared loss, the Bayes predictor is $\eta(x) = E(Y \mid X = x)$."
    return Part(
        label="a",
        skill="guide-regression",
        level="easy",
        question="Find the Bayes predictor $f^*$.",
        hint=f"Take one {'column' if joint else 'row'} at a time. "
        "Which number has the smallest expected squared distance "
        "from $Y$ there?",
        fields=tuple(asks),
        solution=brief(
            [opening, *(_conditioned(given) if joint else ()), *lines],
            listed([f"$f^*({x}) {result(guess.value)}$" for x, guess in best.items()]) + ".",
        ),
    )


def _first_table(given: Parameters) -> str:
    return str([kind for kind, _, _ in given.outputs].index("table"))


def _misread_variances(given: Parameters, task: Regression) -> list[tuple[Mistake, list[float]]]:
    """The variance at each input, as the usual mistakes give it."""
    rows = [
        (kind, float(best.value), float(best.risk))
        for (kind, _, _), best in zip(given.outputs, task.solve().at.values(), strict=True)
    ]
    return [
        (SD_FOR_VARIANCE, [v**0.5 if kind == "normal" else v for kind, _, v in rows]),
        (SD_FOR_VARIANCE, [v**0.5 for _, _, v in rows]),
        (MEAN_NOT_SUBTRACTED, [v + mean**2 if kind == "table" else v for kind, mean, v in rows]),
    ]


def _misread_noises(given: Parameters, task: Regression) -> list[tuple[Mistake, float]]:
    return [
        (mistake, sum(mu * v for mu, v in zip(given.marginal, variances, strict=True)))
        for mistake, variances in _misread_variances(given, task)
    ]


def _risk_part(given: Parameters, task: Regression, constant: Number | None = None) -> Part:
    """The Bayes risk, and the risk of the given line or of the best `constant`."""
    (start, slope), best = given.line, list(task.solve().at.values())
    guesses = [start + slope * x if constant is None else constant for x in range(len(best))]
    split, variances = task.evaluate(guesses), [guess.risk for guess in best]
    noises = _misread_noises(given, task)
    even = Regression(task.outputs).evaluate(guesses)
    risks = [at.risk + (f - at.value) ** 2 for f, at in zip(guesses, best, strict=True)]
    scales = (len(best), 1)
    noise_slips = [
        *(mistake.giving(noise) for mistake, noise in noises),
        *(MARGINAL_LEFT_OUT.giving(even.noise * scale) for scale in scales),
    ]
    risk_slips = [
        NOISE_LEFT_OUT.giving(split.excess),
        *(mistake.giving(noise + split.excess) for mistake, noise in noises),
        *(MARGINAL_LEFT_OUT.giving(even.risk * scale) for scale in scales),
    ]
    each = [
        chain("", [rf"\operatorname{{Var}}(Y \mid X = {x})", *moment(output, at.value, at.risk)])
        for x, (output, at) in enumerate(zip(given.outputs, best, strict=True))
    ]
    found = f"The conditional variances are {listed([f'${short(v)}$' for v in variances])}."
    squares = [square(f, guess.value) for f, guess in zip(guesses, best, strict=True)]
    noise = chain("R^*", average(given.marginal, map(short, variances), split.noise))
    distance = r"E\bigl((f(X) - \eta(X))^2\bigr)"
    excess = chain("", [distance, *average(given.marginal, squares, split.excess)])
    total = chain("R(f)", [f"= {short(split.excess)} + {short(split.noise)} {result(split.risk)}"])
    averaging = "The Bayes risk is the noise: the average of these variances."
    adding = r"By Proposition 3, add the average squared distance from $\eta$ to the noise."
    steps = [
        step("variances", "Find the variances", each),
        step("noise", "Average them", [Key(averaging, found), Key(noise)]),
        step("risk", "Find the risk", [adding, Key(excess), Key(total)]),
    ]
    rise = {0: "", 1: " + x", -1: " - x"}.get(slope, f" + {slope}x")
    formula = f"{start or ''}{rise}".removeprefix(" + ").strip() or "0"
    rival = f"the risk of the predictor $f(x) = {formula}$"
    if constant is not None:
        rival = "the smallest risk of a constant predictor $f(x) = c$"
        mean = chain("c", average(given.marginal, (factor(at.value) for at in best), constant))
        why = "Without the input, the risk is smallest at the mean $E(Y)$:"
        steps.insert(2, step("constant", "Find the constant", [Key(why), Key(mean)]))
    return Part(
        label="b",
        skill="guide-regression",
        level="harder",
        question=f"Find the Bayes risk $R^*$, and {rival}.",
        hint="Even the Bayes predictor has a risk, because $Y$ varies at each $x$. The risk of any "
        "other predictor has one more term.",
        fields=(
            number_field(
                "b-noise",
                "The Bayes risk $R^*$",
                HARDER / 2,
                split.noise,
                noise_slips,
                inputs_recipe(given.marginal, "variance", variances),
            ),
            number_field(
                "b-risk",
                "The risk $R(f)$",
                HARDER / 2,
                split.risk,
                risk_slips,
                inputs_recipe(given.marginal, "conditional risk", risks),
            ),
        ),
        solution=written(steps, f"$R^* {result(split.noise)}$ and $R(f) {result(split.risk)}$."),
    )


def _backward_part(given: Parameters, task: Regression) -> Part:
    backward = {"shift": _shift, "guesses": _guesses, "marginal": _marginal}[given.unknown]
    question, hint, field, opening, lines = backward(given, task)
    return Part(
        label="c",
        skill="guide-regression",
        level="backwards",
        question=question,
        hint=hint,
        fields=(field,),
        solution=brief([opening, Display(lines)], f"${' '.join(lines[-1])}$."),
    )


_Backward = tuple[str, str, Field, str, list[tuple[str, str]]]
"""A question, its hint and its field; then a sentence, and lines that end in the answer."""


def _shift(given: Parameters, task: Regression) -> _Backward:
    shift, noise = given.hidden, task.solve().risk
    risk = noise + shift**2
    wrong = [NOISE_LEFT_OUT.giving(float(risk) ** 0.5), ROOT_LEFT_OUT.giving(shift**2)]
    even = float(Regression(task.outputs).solve().risk)
    noises = [*_misread_noises(given, task), (MARGINAL_LEFT_OUT, even)]
    wrong += [mistake.giving(float(risk - it) ** 0.5) for mistake, it in noises if it < risk]
    return (
        f"A predictor is too high by the same $b > 0$ everywhere: $f(x) = f^*(x) + b$. Its risk "
        f"is ${short(risk)}$. Find $b$.",
        "Split this risk in two. You know one of the parts from (b).",
        number_field("c-shift", "The shift $b$", BACKWARDS, shift, wrong),
        r"The squared distance from $\eta$ is $b^2$ everywhere, so $R(f) = b^2 + R^*$.",
        [
            (f"b^2 + {short(noise)}", f"= {short(risk)}"),
            ("b^2", result(shift**2)),
            ("b", result(shift)),
        ],
    )


def _guesses(given: Parameters, task: Regression) -> _Backward:
    best, reach = task.solve().at[str(given.at)], given.hidden
    limit = best.risk + reach**2

    def around(distance: Number) -> Bounds:
        return Bounds(best.value - distance, best.value + distance)

    wrong = [
        NOISE_LEFT_OUT.giving(around(float(limit) ** 0.5)),
        ROOT_LEFT_OUT.giving(around(reach**2)),
        *(
            mistake.giving(around(float(limit - variances[given.at]) ** 0.5))
            for mistake, variances in _misread_variances(given, task)
            if variances[given.at] < limit
        ),
    ]
    gap = f"(q {'+' if best.value < 0 else '-'} {short(max(best.value, -best.value))})^2"
    return (
        f"You see $x = {given.at}$ and predict a number $q$. For which $q$ is the conditional risk "
        f"at most ${short(limit)}$?",
        "The conditional risk is a parabola in $q$. Find its minimum first.",
        RangeField(
            id="c-guesses",
            label="The predictions",
            points=BACKWARDS,
            symbol="q",
            answer=around(reach),
            slips=telling(wrong, around(reach)),
        ),
        f"The conditional risk is the squared distance from the mean ${short(best.value)}$, plus "
        f"the variance ${short(best.risk)}$.",
        [
            (f"{gap} + {short(best.risk)}", rf"\le {short(limit)}"),
            (gap, rf"\le {short(reach**2)}"),
            (rf"{short(best.value - reach)} \le q", rf"\le {short(best.value + reach)}"),
        ],
    )


def _marginal(given: Parameters, task: Regression) -> _Backward:
    chance = given.hidden
    first, second = (guess.risk for guess in task.solve().at.values())
    risk = Regression(task.outputs, marginal=[chance, 1 - chance]).solve().risk
    wrong = [OTHER_INPUT.giving(1 - chance)]
    wrong += [
        mistake.giving((risk - at_1) / (at_0 - at_1))
        for mistake, (at_0, at_1) in _misread_variances(given, task)
        if at_0 != at_1
    ]
    return (
        "Keep the distribution of $Y$ at each input, but let $P(X = 0) = p$ change. Which $p$ "
        f"gives the Bayes risk ${short(risk)}$?",
        "The Bayes predictor stays as it is. Only the weights in one average change.",
        number_field("c-marginal", "The probability $p$", BACKWARDS, chance, wrong),
        "The Bayes risk is the average of the two variances from (b), weighted by $p$ and $1 - p$.",
        [
            (rf"p \cdot {short(first)} + (1 - p) \cdot {short(second)}", f"= {short(risk)}"),
            (rf"p \cdot {factor(first - second)}", f"= {short(risk - second)}"),
            ("p", result(chance)),
        ],
    )


FAMILY = Family(
    id="regression",
    title="Regression",
    summary="The conditional mean or median, the Bayes risk, and the risk of other predictors.",
    link="lectures/decision-theory/regression/#conditional-mean",
    position=8,
    exam_shaped=False,
    kinds=(
        Kind(draw, build),
        Kind(draw_joint, build_joint, "joint", 20),
        Kind(medians.draw, medians.build, "medians", 20),
    ),
)
