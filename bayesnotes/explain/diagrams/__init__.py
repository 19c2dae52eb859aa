"""The diagrams of a decision problem, as data for `bayesnotes.plots` to draw.

A continuous x gives curves and a discrete x bars. `x_label` names the x-axis, and `x_range`
is the pair of its ends, by default wide enough for every class and the boundaries near them.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from bayesnotes.explain.diagrams.axes import Axes, Heights, XRange, is_drawable, value_label
from bayesnotes.explain.figure import Dots, Figure, Guide, Mark, Panel
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.rules import Rule
from bayesnotes.theory.solve.solver import Solution

_MOST_SHADES = 3
"""With more classes than this, errors in their own colours would only make mud."""


def densities_figure(
    problem: Problem, *, weighted: bool = False, x_label: str = "x", x_range: XRange = None
) -> Figure:
    """Each class's density, times its prior if `weighted`. It gives no solution away."""
    axes = Axes(problem, x_label, x_range, sums=True)
    weights = problem.priors if weighted else None
    return Figure((axes.panel(_y_label(problem, weighted), _class_series(axes, weights)),))


def marginal_figure(problem: Problem, *, x_label: str = "x", x_range: XRange = None) -> Figure:
    """The density of x over all classes, above the weighted densities that add up to it."""
    axes = Axes(problem, x_label, x_range, sums=True)
    (marginal,) = axes.measure(lambda x: [problem.marginal(x)])
    total = axes.series(marginal, "ink", "their sum P(x)" if problem.discrete else "their sum p(x)")
    marks = [*_class_series(axes, problem.priors), total]
    return Figure((axes.panel(_y_label(problem, True), marks),))


def decision_figure(solution: Solution, *, x_label: str = "x", x_range: XRange = None) -> Figure:
    """The curves that a rule compares, its regions, and its risk as a shaded area.

    The risk lies under the curves weighted by the true priors and costs. If the rule ignores
    some of those, as ML does, the curves that it compares get a panel of their own. For a
    discrete x the risk is a panel of bars. A region too narrow to be seen gets a close-up.
    """
    problem = solution.problem
    axes = Axes(problem, x_label, x_range, solution.rule, sums=True)
    weights = _error_weights(problem)
    panels = []
    compares_classes = solution.ignores_costs and not solution.ignores_x
    if compares_classes and not _proportional(solution.weights, weights):
        weighted = not solution.ignores_priors
        marks = _class_series(axes, problem.priors if weighted else None)
        panels.append(axes.panel(_y_label(problem, weighted), marks, "What the rule compares"))
    title = "What its errors cost" if panels else ""
    if problem.discrete:
        if not panels:
            panels.append(axes.panel(*_compared(axes, weights)))
        panels.append(_risk_bars(axes, solution))
    else:
        panels.append(_shaded(axes, solution, title))
        if not x_range and (ends := _close_up(axes, solution.rule)):
            panels.append(
                _shaded(
                    Axes(problem, x_label, ends, solution.rule, sums=True), solution, "Close-up"
                )
            )
    return Figure(tuple(panels))


def _shaded(axes: Axes, solution: Solution, title: str) -> Panel:
    weights = _error_weights(solution.problem)
    label, marks = _compared(axes, weights)
    return axes.panel(label, [*marks, *_risk_areas(axes, solution, weights)], title)


def _close_up(axes: Axes, rule: Rule) -> tuple[float, float] | None:
    """The surroundings of the narrowest region, if it is too narrow to be seen."""
    axis = axes.axis
    shown = [float(x) for x in rule.boundaries if axis.low < x < axis.high]
    low, high = min(pairwise(shown), key=lambda r: r[1] - r[0], default=(axis.low, axis.high))
    length = high - low
    if length > (axis.high - axis.low) / 50 or length < 1e-12 or not is_drawable(low, high):
        return None
    return low - length, high + length


def posterior_figure(
    problem: Problem, *, regions: bool = True, x_label: str = "x", x_range: XRange = None
) -> Figure:
    """Each class's posterior. With `regions`, also the Bayes rule and the threshold it uses."""
    axes = Axes(problem, x_label, x_range, problem.solve().rule if regions else None)
    columns = _where_defined(axes, problem.posterior, len(problem.classes))
    marks = [
        axes.series(column, index, f"P({problem.classes[index]} | x)", whole=True)
        for index, column in enumerate(columns)
    ]
    if regions and (threshold := _posterior_threshold(problem)) is not None:
        marks.append(Guide(float(threshold), value_label(threshold, "threshold"), "y", 1))
    return Figure((axes.panel("posterior", marks, at_least=1),))


def conditional_risk_figure(
    problem: Problem, *, x_label: str = "x", x_range: XRange = None
) -> Figure:
    """The expected loss of each action once x is seen. The Bayes rule takes the lowest."""
    axes = Axes(problem, x_label, x_range, problem.solve().rule)
    columns = _where_defined(axes, problem.conditional_risks, len(problem.actions))
    return Figure((axes.panel("conditional risk", _action_series(axes, columns)),))


def threshold_risk_figure(
    problem: Problem, *, x_label: str = "threshold t", x_range: XRange = None
) -> Figure:
    """The risk of taking one action below t and the other from t on, with the best t marked.

    Of the two ways round, it shows the one that does better.
    """
    if len(problem.actions) != 2:
        raise ProblemError(f"a threshold needs two actions, not {len(problem.actions)}")
    bayes = problem.solve().rule
    axes = Axes(problem, x_label, x_range, bayes)
    below = _masses_below(axes)
    tried = [
        (_threshold_risks(problem, below, action), action)
        for action in reversed(problem.right_actions or problem.actions)
    ]
    risks, upper = min(tried, key=lambda trial: round(min(trial[0]), 12))
    marks = [axes.series(risks, "ink", f"{axes.action_label(upper)} if x ≥ t", whole=True)]
    if not problem.discrete:
        marks += _best_threshold(axes, risks, bayes)
    return Figure((axes.panel("risk", marks, regions=False),))


def _masses_below(axes: Axes) -> list[Heights]:
    """For each class, the probability that x lies before each threshold."""
    problem = axes.problem
    if not problem.discrete:
        return axes.measure(lambda t: [d.below(float(t)) for d in problem.curves])
    position = {value: index for index, value in enumerate(problem.values)}
    totals = [[0.0, *accumulate(float(d(x)) for x in problem.values)] for d in problem.densities]
    return axes.measure(lambda t: [total[position[str(t)]] for total in totals])


def _threshold_risks(problem: Problem, below: list[Heights], upper: str) -> Heights:
    """The risk at each threshold, if the action `upper` is taken from there on."""
    n = problem.actions.index(upper)
    shares = [
        [prior * (costs[1 - n] * mass + costs[n] * (1 - mass)) for mass in masses]
        for prior, costs, masses in zip(problem.priors, problem.loss, below, strict=True)
    ]
    return [sum(parts) for parts in zip(*shares, strict=True)]


def _best_threshold(axes: Axes, risks: Heights, bayes: Rule) -> list[Mark]:
    """The lowest point of the curve, if it is a Bayes boundary and not just the picture's edge."""
    risk_at = dict(zip(axes.xs, risks, strict=True))
    for t in bayes.boundaries:
        if math.isclose(risk_at.get(float(t), math.inf), min(risks), abs_tol=1e-12):
            return [Guide(float(t), value_label(t, "t")), Dots(((float(t), min(risks)),), "accent")]
    return []


def _y_label(problem: Model, weighted: bool, costs: bool = False) -> str:
    height = "likelihood" if problem.discrete else "density"
    return "cost × " * costs + "prior × " * weighted + height


def _class_name(name: str) -> str:
    return f"class {name}" if len(name) == 1 or name.isdigit() else name


def _weighted(axes: Axes, weights: Sequence[Number]) -> list[Heights]:
    columns = axes.measure(lambda x: [density(x) for density in axes.problem.densities])
    return [[float(w) * y for y in column] for w, column in zip(weights, columns, strict=True)]


def _class_series(axes: Axes, weights: Sequence[Number] | None) -> list[Mark]:
    classes = axes.problem.classes
    columns = _weighted(axes, weights or [Fraction(1)] * len(classes))
    return [axes.series(column, n, _class_name(classes[n])) for n, column in enumerate(columns)]


def _action_series(axes: Axes, columns: list[Heights]) -> list[Mark]:
    return [
        axes.series(column, axes.colour(action), axes.action_label(action), whole=True)
        for action, column in zip(axes.problem.actions, columns, strict=True)
    ]


def _error_weights(problem: Model) -> tuple[Number, ...] | None:
    """Prior times cost for each class, if the risk is just the area of its errors so weighted."""
    rows = zip(problem.loss, problem.right_actions, strict=False)
    return None if any(row[problem.actions.index(a)] for row, a in rows) else problem.weights


def _proportional(first: Sequence[Number] | None, second: Sequence[Number] | None) -> bool:
    if first is None or second is None or not any(second):
        return False
    pairs = zip(first, second, strict=True)
    return all(math.isclose(a * sum(second), b * sum(first)) for a, b in pairs)


def _expected_losses(axes: Axes) -> list[Heights]:
    """For each action, its conditional risk times the density of x."""
    joints = list(zip(*_weighted(axes, axes.problem.priors), strict=True))
    return [
        [sum(float(cost) * y for cost, y in zip(costs, joint, strict=True)) for joint in joints]
        for costs in zip(*axes.problem.loss, strict=True)
    ]


def _compared(axes: Axes, weights: Sequence[Number] | None) -> tuple[str, list[Mark]]:
    """The y label and curves: one for each class if weights exist, else one for each action."""
    problem = axes.problem
    if weights is None:
        return "conditional risk × p(x)", _action_series(axes, _expected_losses(axes))
    return _y_label(problem, True, weights != problem.priors), _class_series(axes, weights)


def _loss_taken(axes: Axes, rule: Rule) -> Heights:
    losses = dict(zip(axes.problem.actions, _expected_losses(axes), strict=True))
    return [losses[rule(x)][index] for index, x in enumerate(axes.inputs)]


def _risk_areas(axes: Axes, solution: Solution, weights: Sequence[Number] | None) -> list[Mark]:
    problem = solution.problem
    if weights is None:
        label = value_label(solution.risk, "risk")
        return axes.area(_loss_taken(axes, solution.rule), "muted", label)
    taken = [solution.rule(x) for x in axes.inputs]
    areas = []
    for index, column in enumerate(_weighted(axes, weights)):
        right = problem.right_actions[index]
        wrong = [0 if action == right else y for action, y in zip(taken, column, strict=True)]
        if len(problem.classes) <= _MOST_SHADES:
            areas += axes.area(wrong, index, f"errors on {_class_name(problem.classes[index])}")
        else:
            areas += axes.area(wrong, "muted", "errors (darker where they overlap)")
    return areas


def _risk_bars(axes: Axes, solution: Solution) -> Panel:
    label = value_label(solution.risk, "sum", "both")
    bars = axes.series(_loss_taken(axes, solution.rule), "muted", label)
    return axes.panel("share of the risk", [bars], regions=False)


def _where_defined(
    axes: Axes, quantities: Callable[[Fraction | str], dict[str, Number]], count: int
) -> list[Heights]:
    def at(x: Fraction | str) -> list[Number]:
        try:
            return list(quantities(x).values())
        except ProblemError:  # This x never occurs, so it has no posterior.
            return [math.nan] * count

    return axes.measure(at)


def _posterior_threshold(problem: Problem) -> Number | None:
    """The posterior of class 1 from which a two-class Bayes rule predicts it."""
    if len(problem.classes) != 2 or _error_weights(problem) is None:
        return None
    costs = problem.false_alarm + problem.miss
    return problem.false_alarm / costs if costs else None
