"""The median and other quantiles, and the excess risk of a plug-in rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Regression, Table, from_posteriors
from bayesnotes.explain.figure import BREAK, Axis, Curve, Dots, Figure, Guide, Mark, Panel
from bayesnotes.explain.grid import Grid
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.regression import mean_gaps


@dataclass(frozen=True)
class Cakes:
    """The Bayes predictors of three losses. `short` and `left` are the quantile's mean gaps."""

    table: Grid
    too_low: Number
    too_high: Number
    share: Number
    other_share: Number
    mean: Number
    median: Number
    quantile: Number
    short: Number
    left: Number
    risk: Number
    risk_of_median: Number
    figure: Figure


def cakes(
    *,
    demand: Sequence[int] = (1, 2, 3, 4, 10),
    chances: Sequence[NumberLike] = ("0.3", "0.3", "0.1", "0.2", "0.1"),
    too_low: NumberLike = 3,
    too_high: NumberLike = 1,
) -> Cakes:
    """How many cakes to bake, if a missing one and a left-over one have different costs."""
    y = Table(dict(zip(demand, chances, strict=True)))
    task = Regression(y, loss="linear", too_low=too_low, too_high=too_high)
    (best,) = task.solve().at.values()
    median = y.medians[0]
    rows = [(v, p, sum(q for u, q in y.outcomes if u <= v)) for v, p in y.outcomes]
    short, left = mean_gaps(y, best.value)
    return Cakes(
        table=Grid(["Demand $y$", "Probability", "$F(y)$"], rows),
        too_low=task.too_low,
        too_high=task.too_high,
        share=task.share,
        other_share=1 - task.share,
        mean=y.mean,
        median=median,
        quantile=best.value,
        short=short,
        left=left,
        risk=best.risk,
        risk_of_median=task.evaluate(median).risk,
        figure=_risk_figure(task, y, best.value),
    )


def _risk_figure(task: Regression, y: Table, quantile: Number) -> Figure:
    corners = [Fraction(0), *(value for value, _ in y.outcomes)]
    across = Axis("prediction q", 0, float(max(corners)))

    def panel(problem: Regression, best: Number, name: str, title: str) -> Panel:
        points = tuple((float(q), float(problem.evaluate(q).risk)) for q in corners)
        up = Axis("conditional risk r(q)", 0, 1.1 * max(risk for _, risk in points))
        marks = Curve(points, "accent"), Dots(points[1:], "accent"), Guide(float(best), name)
        return Panel(across, up, marks, title)

    absolute = panel(Regression(y, loss="absolute"), y.medians[0], "median", "Absolute loss")
    return Figure((absolute, panel(task, quantile, "quantile", "Quantile loss")))


@dataclass(frozen=True)
class Estimate:
    """An estimate of η at each input, and what its plug-in rule loses against the Bayes rule."""

    marginal: Mapping[str, Number]
    eta: Mapping[str, Number]
    gap: Mapping[str, Number]
    table: Grid
    bayes_risk: Number
    risk: Number
    excess: Number
    mean_gap: Number
    bound: Number
    figure: Figure


def estimated_posterior(
    *,
    marginal: Sequence[NumberLike] = ("0.5", "0.3", "0.2"),
    eta: Sequence[NumberLike] = ("0.1", "0.45", "0.8"),
    estimate: Sequence[NumberLike] = ("0.3", "0.55", "0.7"),
) -> Estimate:
    """The rule that takes an estimate of η for the truth, under the 0-1 loss."""
    mu, true, guessed = (
        {str(x): read_number(p, "a probability") for x, p in enumerate(row, start=1)}
        for row in (marginal, eta, estimate)
    )
    truth, believed = (from_posteriors(Table(mu), {0: None, 1: p}) for p in (true, guessed))
    best, risk = truth.solve(), truth.evaluate(believed.solve().rule).risk
    gap = {x: abs(guessed[x] - true[x]) for x in mu}
    mean_gap = sum((mu[x] * gap[x] for x in mu), Fraction())
    dashes = (((int(x) - 0.2, float(p)), (int(x) + 0.2, float(p)), BREAK) for x, p in true.items())
    marks: tuple[Mark, ...] = (
        Guide(0.5, "1/2", axis="y", colour="muted"),
        *(Curve(((int(x), float(true[x])), (int(x), float(guessed[x]))), "muted") for x in mu),
        Curve(tuple(point for dash in dashes for point in dash), "ink", "truth"),
        Dots(tuple((int(x), float(p)) for x, p in guessed.items()), "accent", "estimate"),
    )
    across = Axis("input x", 0.5, len(mu) + 0.5, tuple((int(x), x) for x in mu))
    return Estimate(
        marginal=mu,
        eta=true,
        gap=gap,
        table=Grid(
            ["$x$", r"$\mu(x)$", r"$\eta(x)$", r"$\hat\eta(x)$"],
            [(x, mu[x], true[x], guessed[x]) for x in mu],
        ),
        bayes_risk=best.risk,
        risk=risk,
        excess=risk - best.risk,
        mean_gap=mean_gap,
        bound=2 * mean_gap,
        figure=Figure((Panel(across, Axis("posterior of class 1", 0, 1), marks),)),
    )
