"""Tests at a level and minimax rules, which need no prior."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Normal, Problem, Table
from bayesnotes.examples._fresh import fresh_numbers
from bayesnotes.explain.diagrams.likelihood_tests import risk_by_prior_figure, roc_figure
from bayesnotes.explain.figure import Figure
from bayesnotes.explain.grid import Grid
from bayesnotes.theory.likelihood_tests.best import Minimax, MostPowerful
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.numbers import Number, NumberLike, read_number


@dataclass(frozen=True)
class ThreeReadings:
    """A sensor with three readings, and what can be decided without a prior."""

    problem: Problem
    table: Grid
    ratios: dict[str, Number]
    medium: tuple[Number, Number]
    roc: Roc
    level: Fraction
    test: MostPowerful
    power: Number
    power_without_coin: Number
    minimax: Minimax
    roc_figure: Figure
    risk_figure: Figure


def three_readings(*, level: NumberLike = "0.15") -> ThreeReadings:
    """The ROC curve, the most powerful test at this level, and the minimax rule."""
    sound = Table({"low": "0.7", "medium": "0.2", "high": "0.1"})
    faulty = Table({"low": "0.1", "medium": "0.3", "high": "0.6"})
    problem = Problem({"0": sound, "1": faulty})
    ratios = {x: faulty(x) / sound(x) for x in problem.values}
    rows = [(x, sound(x), faulty(x), f"${ratio}$") for x, ratio in ratios.items()]
    test, minimax = problem.most_powerful(level), problem.minimax()
    assert test.without_coin
    return ThreeReadings(
        problem=problem,
        table=Grid(["$x$", r"$p(x \mid 0)$", r"$p(x \mid 1)$", r"$\Lambda(x)$"], rows),
        ratios=ratios,
        medium=(sound("medium"), faulty("medium")),
        roc=problem.roc(),
        level=read_number(level, "the level"),
        test=test,
        power=1 - test.miss_rate,
        power_without_coin=1 - test.without_coin.miss_rate,
        minimax=minimax,
        roc_figure=roc_figure(problem),
        risk_figure=risk_by_prior_figure(problem),
    )


@dataclass(frozen=True)
class GaussianLevel:
    """The most powerful test between two Gaussians of spread 1, at 0 and at `mean`."""

    mean: Fraction
    level: Fraction
    boundary: Number
    power: Number


def gaussian_level(*, mean: NumberLike = 2, level: NumberLike = "0.05") -> GaussianLevel:
    """The boundary and the power at this level."""
    test = Problem({"0": Normal(0, 1), "1": Normal(mean, 1)}).most_powerful(level)
    return GaussianLevel(
        read_number(mean), read_number(level), test.rule.boundaries[0], 1 - test.miss_rate
    )


@dataclass(frozen=True)
class ScreeningCounts:
    """A test's results on ill and healthy people, and the shares that they give."""

    ill: int
    found: int
    healthy: int
    alarms: int
    specificity: Fraction
    sensitivity: Fraction
    false_alarm_rate: Fraction
    ill_if_positive: Fraction


@fresh_numbers(ill=[40, 100, 20], found=[30, 60, 15], healthy=[200, 400, 100], alarms=[20, 20, 35])
def screening_counts(
    *, ill: int = 50, found: int = 45, healthy: int = 420, alarms: int = 105
) -> ScreeningCounts:
    """The specificity, beside the shares that it is confused with."""
    return ScreeningCounts(
        ill,
        found,
        healthy,
        alarms,
        specificity=1 - Fraction(alarms, healthy),
        sensitivity=Fraction(found, ill),
        false_alarm_rate=Fraction(alarms, healthy),
        ill_if_positive=Fraction(found, found + alarms),
    )
