"""What the symbols of `notation.md` mean, so that the checks can test every formula.

Results come from the solver. A formula is tested on the problems in which all its symbols exist.
"""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any

from bayesnotes import Normal, Problem, Regression, Rule, Table
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.samples import SCORES, Draw, draws
from bayesnotes.publish.relations.world import MeaninglessError, Outcome, World
from bayesnotes.theory.surrogates import SURROGATES, Surrogate

ASSUMPTIONS: dict[str, dict[str, Any]] = {
    "0-1 loss": {"costs": (1, 1)},
    "a miss costs a": {"unit": True},
    "equal priors": {"prior": Fraction(1, 2)},
    "equal variances": {"kinds": ("equal variances",)},
    "no input": {"kinds": ("no input",)},
    "regression": {"kinds": ("regression",)},
    "reject option": {"costs": (1, 1), "reject": True},
    "signed labels": {"signed": True},
    **{f"{name} surrogate": {"signed": True, "surrogates": (name,)} for name in SURROGATES},
    "natural logarithm": {"scale": math.log(2)},
}
RULE = "f^*(x) = 1"
EVENTS = "ABDH"


@dataclass(frozen=True)
class Classifier:
    """A rule as a function of numbers: classes count from 0, and so do named inputs."""

    problem: Problem
    rule: Rule

    def __call__(self, x: float) -> float:
        return self.problem.actions.index(self.rule(_input(self.problem, x)))


@cache
def _inputs(problem: Problem) -> dict[float, str]:
    return _numbered(problem.values)


def _numbered(names: Sequence[str]) -> dict[float, str]:
    return {int(name) if name.isdigit() else 100 + i: name for i, name in enumerate(names)}


def _input(problem: Problem, x: float) -> Any:
    return _at(_inputs(problem), x) if problem.discrete else Fraction(round(x * 2**44), 2**44)


def _at(items: Any, index: float) -> Any:
    if index not in (items if isinstance(items, dict) else range(len(items))):
        raise MeaninglessError(f"nothing has the index {index}")
    return items[int(index)]


def _lacking(*_: float) -> float:
    raise MeaninglessError("this problem has no such thing")


_UNLESS_GIVEN = dict.fromkeys(
    ("x^*", "x_b", "R_·", r"\sigma", r"\sigma_·", r"\mu_·", r"\ell_·", r"\eta(x)", "g_·(x)"),
    _lacking,
)


def _variables(x: float, y: float) -> dict[str, float]:
    """Z stands for any random variable, as in the tower property."""
    return {"X": x, "Y": y, "Z": (x + 1) * (y + 2)}


def _constants(values: dict[str, Any]) -> dict[str, Callable[[], float]]:
    return {name: partial(float, value) for name, value in values.items()}


def classification(problem: Problem, f: Rule | None = None, labels: Sequence[int] = ()) -> World:
    """The symbols of a problem with classes. `f` is any rule, and `labels` are Y's values."""
    best, count = problem.solve(), len(problem.classes)
    draw = random.Random(repr(problem))

    @cache
    def heights(x: float) -> list[float]:
        return [float(density(_input(problem, x))) for density in problem.densities]

    @cache
    def posterior(x: float) -> list[float]:
        return [float(p) for p in problem.posterior(_input(problem, x)).values()]

    @cache
    def risks(x: float) -> list[float]:
        return [float(r) for r in problem.conditional_risks(_input(problem, x)).values()]

    @cache
    def outcomes_at(x: float) -> list[Outcome]:
        return [
            (
                {**_variables(x, label), **{event: draw.random() < 0.6 for event in EVENTS}},
                float(prior) * height,
            )
            for label, prior, height in zip(
                labels or range(count), problem.priors, heights(x), strict=True
            )
        ]

    @cache
    def risk(rule: Rule) -> float:
        return float(problem.evaluate(rule).risk)

    @cache
    def loss(y: float, prediction: float) -> float:
        return float(_at(_at(problem.loss, y), prediction))

    @cache
    def marginal(x: float) -> float:
        return float(problem.marginal(_input(problem, x)))

    names: dict[str, float] = {
        name: i for i, name in enumerate(problem.classes) if not name.isdigit()
    }
    names |= {name: x for x, name in _inputs(problem).items() if not name.isdigit()}
    symbols: dict[str, Callable[..., Any]] = {
        **_UNLESS_GIVEN,
        **_constants({"R^*": best.risk, **names}),
        r"\pi_·": lambda y: float(_at(problem.priors, y)),
        "p(·|·)": lambda x, y: _at(heights(x), y),
        "p(x)": marginal,
        r"\mu(x)": marginal,
        r"\ell(·,·)": loss,
        r"\ell(·,·,·)": lambda _, y, prediction: loss(y, prediction),
        "R(·|·)": lambda prediction, x: _at(risks(x), prediction),
        "R(·)": lambda predictor: risk(predictor.rule),
        "f^*(x)": Classifier(problem, best.rule),
        "f^°(x)": Classifier(problem, best.rule),
        "f(x)": Classifier(problem, f or best.rule),
        "e_·(x)": lambda predictor, x: 1 - posterior(x)[predictor(x)],
    }
    variables: dict[str, Sequence[Any]] = dict.fromkeys(("y", "y'", r"\haty"), range(count))
    if count == 2:
        symbols[r"\eta(x)"] = lambda x: posterior(x)[1]
    if count == 2 and problem.weights:
        weights = [float(weight) for weight in problem.weights]
        symbols |= _constants({r"\ell_01": loss(1, 0), r"\ell_10": loss(0, 1)})
        symbols |= {
            "c": lambda: weights[0] / weights[1],
            "k": lambda: weights[1] / weights[0],
            r"\eta_1(x)": lambda x: posterior(x)[1] - posterior(x)[0],
            "g_·(x)": lambda y, x: _at(weights, y) * _at(heights(x), y),
            r"\alpha": cache(lambda: float(problem.evaluate(f or best.rule).false_alarm_rate)),
            r"\beta": cache(lambda: float(problem.evaluate(f or best.rule).miss_rate)),
            r"\Lambda(x)": lambda x: heights(x)[1] / heights(x)[0],
        }
    if "reject" in problem.actions:
        reject = problem.actions.index("reject")
        symbols |= _constants({"reject": reject, "d": loss(0, reject)})
    edges: list[float] = []
    if problem.discrete:
        variables["x"] = list(_inputs(problem))
        if len(problem.values) <= 4:
            choices = product(problem.actions, repeat=len(problem.values))
            rules = (Rule(decisions=dict(zip(problem.values, c, strict=True))) for c in choices)
            variables["f"] = [Classifier(problem, rule) for rule in rules]
    else:
        boundaries = [float(x) for x in best.boundaries]
        edges = sorted({*_span(problem, 7, 14), *boundaries, *SCORES})
        edges = sorted({*edges, *(float(x) for curve in problem.curves for x in curve.knots)})
        variables["x"] = _span(problem, 1.6, 10)
        symbols |= _constants({"x_b": min(boundaries, key=abs)} if boundaries else {})
        symbols |= _constants({"x^*": boundaries[0]} if len(boundaries) == 1 else {})
        symbols["R_·"] = lambda t: risk(Rule(boundaries=[t], actions=problem.actions[:2]))
    if gaussians := [d for d in problem.densities if isinstance(d, Normal)]:
        symbols[r"\mu_·"] = lambda y: float(_at(gaussians, y).mean)
        symbols[r"\sigma_·"] = lambda y: float(_at(gaussians, y).sd)
        if len({gaussian.sd for gaussian in gaussians}) == 1:
            symbols |= _constants({r"\sigma": gaussians[0].sd})
    variables |= {
        "X": variables["x"],
        "t": SCORES,
        "m": SCORES,
        "p": (0.001, 0.1, 0.3, 0.6, 0.8, 0.999),
    }
    real = ("m", "p", "t", "x") if edges else ("m", "p", "t")
    events = [event for event in EVENTS if event not in names]
    return World(repr(problem), symbols, variables, outcomes_at, edges, real, events)


def _span(problem: Problem, reach: float, steps: int) -> list[float]:
    """Even steps over all that lies within `reach` standard deviations of some class's mean."""
    ends = [
        float(density.mean) + side * reach * math.sqrt(density.variance)
        for density in problem.densities
        for side in (-1, 1)
    ]
    low, high = min(ends), max(ends)
    return [round(low + (high - low) * step / steps, 3) for step in range(steps + 1)]


def with_scores(world: World, surrogate: Surrogate, scale: float, *, signed: bool) -> World:
    """Adds a surrogate loss. With `signed` labels, f* is its Bayes predictor, a score."""
    eta = world.symbols[r"\eta(x)"]

    @cache
    def best(x: float) -> float:
        return float(surrogate.best_score(eta(x)).score)

    @cache
    def risk(x: float, t: float) -> float:
        return scale * float(surrogate.conditional_risk(t, eta(x)))

    symbols: dict[str, Callable[..., Any]] = {
        **world.symbols,
        r"\ell(·)": lambda margin: scale * float(surrogate.loss(margin)),
        "R_·(·)": risk,
        "t^*(x)": best,
        **({"f^*(x)": best} if signed else {}),
    }
    description = f"{world.description}, the {surrogate.name} surrogate" * signed
    return replace(world, symbols=symbols, description=description or world.description)


def regression(task: Regression, f: Sequence[Fraction] = ()) -> World:
    """The symbols of a task with a real output. `f` is any predictor, input by input."""
    best, inputs = task.solve(), _numbered(list(task.outputs))

    def eta(x: float) -> float:
        return float(best.at[_at(inputs, x)].value)

    @cache
    def outcomes_at(x: float) -> list[Outcome]:
        chance, output = task.marginal[_at(inputs, x)], task.outputs[_at(inputs, x)]
        return [(_variables(x, float(y)), float(chance * p)) for y, p in output.outcomes]

    @cache
    def risk(x: float, prediction: float) -> float:
        return float(Regression(task.outputs[_at(inputs, x)]).evaluate(prediction).risk)

    @cache
    def loss(y: float, prediction: float) -> float:
        return float(Regression(Table({y: 1})).evaluate(prediction).risk)

    symbols: dict[str, Callable[..., Any]] = {
        **_constants({"R^*": best.risk}),
        **dict.fromkeys((r"\eta(x)", "f^*(x)", "f^°(x)"), eta),
        "f(x)": lambda x: float(_at(f, x)),
        r"\mu(x)": lambda x: float(task.marginal[_at(inputs, x)]),
        r"\ell(·,·,·)": lambda _, y, prediction: loss(y, prediction),
        "r(·);x": lambda q, x: risk(x, q),
        "R(·)": lambda predictor: float(task.evaluate(list(map(predictor, inputs))).risk),
    }
    ys = sorted({float(y) for output in task.outputs.values() for y, _ in output.outcomes})
    variables = {"x": list(inputs), "X": list(inputs), "y": ys}
    return World(repr(task), symbols, variables, outcomes_at)


def _world(
    draw: Draw,
    *,
    kinds: Sequence[str] = ("tables", "equal variances", "tables", "unequal variances", "tables"),
    costs: tuple[int, ...] = (),
    unit: bool = False,
    reject: bool = False,
    prior: Fraction | None = None,
    signed: bool = False,
    surrogates: Sequence[str] = tuple(SURROGATES),
    scale: float = 1,
) -> World:
    """A drawn problem under the options of `ASSUMPTIONS`."""
    if (kind := kinds[draw.number % len(kinds)]) == "regression":
        return regression(*draw.regression())
    densities, f = draw.densities(kind)
    stakes = draw.stakes(prior, costs)
    if unit:
        stakes["false_alarm"] = 1
    problem = (
        draw.rejecting(densities, stakes["priors"]) if reject else Problem(densities, **stakes)
    )
    world = classification(problem, f, (-1, 1) if signed else ())
    if unit:
        world = replace(world, symbols={**world.symbols, "a": lambda: stakes["miss"]})
    surrogate = Surrogate(surrogates[draw.number // 3 % len(surrogates)])
    return with_scores(world, surrogate, scale, signed=signed)


@cache
def worlds(*, extreme: bool = False, **options: Any) -> list[World]:
    """The seeded problems that meet these assumptions."""
    return [_world(draw, **options) for draw in draws(extreme)]


def example(part: Any) -> World | None:
    """The world of a problem, or of anything that is about one, such as its solution."""
    for name in ("answer", "check", "solution", "best", "problem"):
        inner = getattr(part, name, None)
        if isinstance(inner, Problem | Regression) or hasattr(inner, "problem"):
            part = inner
    return _example(part) if isinstance(part, Problem | Regression) else None


@cache
def _example(problem: Problem | Regression) -> World:
    return classification(problem) if isinstance(problem, Problem) else regression(problem)


def notation(_above: Notation) -> Notation:
    """The notation of every page. A chapter may extend it."""
    return Notation(worlds, example, ASSUMPTIONS, RULE)
