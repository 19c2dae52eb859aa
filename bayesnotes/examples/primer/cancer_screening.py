"""The primer's screening test, as a table and as densities. All medical figures are invented."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes import Normal, Problem, Table
from bayesnotes.explain.diagrams import decision_figure, densities_figure
from bayesnotes.explain.figure import Area, Figure
from bayesnotes.explain.grid import Grid
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

_LOW, _HIGH = 1200, 1600
_ANSWERS = {
    "low": f"Low: under {_LOW}",
    "middle": f"Middle: {_LOW}–{_HIGH}",
    "high": f"High: over {_HIGH}",
}


@dataclass(frozen=True)
class Screening:
    """One patient's diagnosis, then the rule for everybody.

    `misses` and `false_alarms` are the shares of all people whom the Bayes rule gets wrong.
    """

    problem: Problem
    miss: Number
    false_alarm: Number
    calories: int
    answer: str
    likelihood: Mapping[str, Number]
    joint: Mapping[str, Number]
    marginal: Number
    posterior: Mapping[str, Number]
    risks: Mapping[str, Number]
    decision: str
    turning_ratios: Mapping[str, Number]
    cheapest: Solution
    most_probable: Solution
    misses: Number
    false_alarms: Number
    likelihoods: Grid
    posteriors: Grid
    decisions: Grid
    comparison: Grid


def screening(
    *,
    prevalence: str = "0.1",
    healthy: tuple[str, str, str] = ("0.01", "0.1", "0.89"),
    cancer: tuple[str, str, str] = ("0.2", "0.5", "0.3"),
    miss: float = 5,
    false_alarm: float = 1,
    calories: int = 1400,
) -> Screening:
    """Screening from a low, middle or high calorie intake, when a miss has its own cost."""
    tables = {
        "healthy": Table(dict(zip(_ANSWERS, healthy, strict=True))),
        "cancer": Table(dict(zip(_ANSWERS, cancer, strict=True))),
    }
    prior = Fraction(prevalence)
    problem = Problem(tables, priors=[1 - prior, prior], miss=miss, false_alarm=false_alarm)
    answer = "low" if calories < _LOW else "middle" if calories <= _HIGH else "high"
    cheapest, most_probable = problem.solve(), problem.solve("map")
    rates = problem.evaluate(cheapest.rule)
    eta = {x: problem.posterior(x)["cancer"] for x in _ANSWERS}
    return Screening(
        problem=problem,
        miss=problem.loss[1][0],
        false_alarm=problem.loss[0][1],
        calories=calories,
        answer=answer,
        likelihood={name: table(answer) for name, table in tables.items()},
        joint=problem.joint(answer),
        marginal=problem.marginal(answer),
        posterior=problem.posterior(answer),
        risks=problem.conditional_risks(answer),
        decision=cheapest.rule(answer),
        turning_ratios={x: (1 - eta[x]) / eta[x] for x in _ANSWERS},
        cheapest=cheapest,
        most_probable=most_probable,
        misses=prior * rates.miss_rate,
        false_alarms=(1 - prior) * rates.false_alarm_rate,
        likelihoods=Grid(
            ("Calories", "Healthy", "Cancer"),
            ((label, *(table(x) for table in tables.values())) for x, label in _ANSWERS.items()),
        ),
        posteriors=Grid(
            ("$x$", "Healthy", "Cancer", "Sum", r"$\eta(x)$"),
            ((x, *problem.joint(x).values(), problem.marginal(x), eta[x]) for x in _ANSWERS),
        ),
        decisions=Grid(
            ("$x$", r"$R(0 \mid x)$", r"$R(1 \mid x)$", "Predict"),
            ((x, *problem.conditional_risks(x).values(), cheapest.rule(x)) for x in _ANSWERS),
        ),
        comparison=Grid(
            ("Rule", "Error", "Risk"),
            (
                ("More probable class", most_probable.error, most_probable.risk),
                ("Bayes decision rule", cheapest.error, cheapest.risk),
            ),
        ),
    )


@dataclass(frozen=True)
class CalorieCurves:
    """Screening from the exact intake. All but `costly_boundary` use the 0-1 loss."""

    means: Mapping[str, int]
    sd: int
    ill: int
    healthy: int
    people: int
    miss: float
    solution: Solution
    boundary: Number
    unweighted_boundary: Number
    costly_boundary: Number
    misses: Number
    false_alarms: Number
    densities: Figure
    weighted: Figure
    shaded: Figure


def calorie_curves(
    *,
    ill: int = 400,
    healthy: int = 800,
    cancer_mean: int = 1400,
    healthy_mean: int = 2000,
    sd: int = 300,
    miss: float = 5,
) -> CalorieCurves:
    """Two normal densities, weighted by a survey's counts: the boundary and the Bayes risk."""
    means = {"healthy": healthy_mean, "cancer": cancer_mean}
    prior = Fraction(ill, ill + healthy)
    problem = Problem(
        {name: Normal(mean, sd) for name, mean in means.items()}, priors=[1 - prior, prior]
    )
    solution = problem.solve()
    rates = problem.evaluate(solution.rule)
    shaded = decision_figure(solution, x_label="calories a day")
    return CalorieCurves(
        means=means,
        sd=sd,
        ill=ill,
        healthy=healthy,
        people=ill + healthy,
        miss=miss,
        solution=solution,
        boundary=solution.boundaries[0],
        unweighted_boundary=problem.solve("ml").boundaries[0],
        costly_boundary=problem.replace(miss=miss, false_alarm=1).solve().boundaries[0],
        misses=prior * rates.miss_rate,
        false_alarms=(1 - prior) * rates.false_alarm_rate,
        densities=densities_figure(problem, x_label="calories a day"),
        weighted=_unshaded(shaded),
        shaded=shaded,
    )


def _unshaded(figure: Figure) -> Figure:
    (panel,) = figure.panels
    marks = tuple(mark for mark in panel.marks if not isinstance(mark, Area))
    return Figure((replace(panel, marks=marks),))
