"""Risk, Bayes risk and Bayes classifier, in a problem small enough to list every classifier."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from bayesnotes import Problem, Rule, Table
from bayesnotes.explain.grid import Grid
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution


@dataclass(frozen=True)
class RainForecast:
    """The four forecasts' risks. `follow_the_sky` is that of "rain if cloudy, dry if clear"."""

    joints: Grid
    clear_rain: Number
    cloudy_dry: Number
    follow_the_sky: Number
    classifiers: Grid
    solution: Solution


def rain_forecast(
    *, clear: tuple[str, str] = ("0.55", "0.05"), cloudy: tuple[str, str] = ("0.15", "0.25")
) -> RainForecast:
    """Predicting rain under the 0-1 loss, from each sky's joint probabilities (dry, rain)."""
    joints = {
        weather: {"clear": Fraction(if_clear), "cloudy": Fraction(if_cloudy)}
        for weather, if_clear, if_cloudy in zip(("dry", "rain"), clear, cloudy, strict=True)
    }
    priors = {weather: sum(column.values()) for weather, column in joints.items()}
    problem = Problem(
        {
            weather: Table({sky: joint / priors[weather] for sky, joint in column.items()})
            for weather, column in joints.items()
        },
        priors=list(priors.values()),
    )

    def risk(if_clear: str, if_cloudy: str) -> Number:
        return problem.evaluate(Rule(decisions={"clear": if_clear, "cloudy": if_cloudy})).risk

    return RainForecast(
        joints=Grid(
            ("Sky", "Dry", "Rain"),
            ((sky, *problem.joint(sky).values()) for sky in ("clear", "cloudy")),
        ),
        clear_rain=joints["rain"]["clear"],
        cloudy_dry=joints["dry"]["cloudy"],
        follow_the_sky=risk("dry", "rain"),
        classifiers=Grid(
            ("Predict if clear", "Predict if cloudy", "Risk"),
            ((*forecast, risk(*forecast)) for forecast in product(problem.classes, repeat=2)),
        ),
        solution=problem.solve(),
    )
