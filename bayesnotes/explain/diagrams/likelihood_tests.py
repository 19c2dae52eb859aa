"""The diagrams of deciding without a prior."""

import math
from bisect import bisect_right
from itertools import pairwise

from bayesnotes.explain.diagrams.axes import Axes, value_label
from bayesnotes.explain.figure import Area, Axis, Curve, Dots, Figure, Guide, Mark, Panel
from bayesnotes.theory.likelihood_tests.best import Minimax, RatioTest, cost_lines, minimax
from bayesnotes.theory.likelihood_tests.family import family_of
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.model import Model
from bayesnotes.theory.rules import solved_rule

_MOST_DOTS = 20
_COIN = "coin"


def roc_figure(problem: Model | Roc, test: RatioTest | None = None) -> Figure:
    """The ROC curve, with the area under it, or else with one test marked on it."""
    roc = problem if isinstance(problem, Roc) else Roc(family_of(problem))
    points = tuple((float(x), float(y)) for x, y in roc.points)
    marks: list[Mark] = [Curve(((0, 0), (1, 1)), "muted", "guessing", faint=True)]
    marks.append(Curve(points, "ink", "ROC curve"))
    if roc.problem.discrete and len(points) <= _MOST_DOTS:
        marks.append(Dots(points, "ink", "no coin"))
    if test:
        place = float(test.false_alarm_rate), 1 - float(test.miss_rate)
        marks.append(Guide(place[0], value_label(test.false_alarm_rate, "α")))
        marks.append(Dots((place,), "accent", "the test"))
    else:
        marks.insert(0, Area(points, "muted", value_label(roc.auc, "AUC")))
    return Figure((Panel(Axis("false-alarm rate", 0, 1), Axis("hit rate", 0, 1.04), (*marks,)),))


def risk_by_prior_figure(problem: Model | Minimax) -> Figure:
    """The Bayes risk at each prior, under the line of the minimax rule, which touches its top."""
    best = problem if isinstance(problem, Minimax) else minimax(problem)
    (right0, extra0), (right1, extra1) = (map(float, line) for line in cost_lines(best.problem))
    # Each test's risk is a line over the prior, and the Bayes risk is the lowest of them.
    points = Roc(best.family).points
    lines = [(right0 + extra0 * float(x), right1 + extra1 * (1 - float(y))) for x, y in points]
    steps = [(abs(c - a), abs(d - b)) for (a, b), (c, d) in pairwise(lines)]
    worst = best.least_favourable_priors[1]
    corners = {round(a / (a + b), 4) for a, b in steps if a + b}
    priors = sorted({0.0, 1.0, float(worst), *corners})
    curve = tuple((p, min(a + (b - a) * p for a, b in lines)) for p in priors)
    first, second = map(float, best.risks)
    heights = [0, first, second, *(y for _, y in curve)]
    room = (max(heights) - min(heights) or 1) / 8
    marks = (
        Curve(curve, "ink", "Bayes risk"),
        Curve(((0, first), (1, second)), "accent", "minimax rule"),
        Guide(float(worst), value_label(worst, "prior")),
        Dots(((float(worst), float(best.risk)),), "accent"),
    )
    x = Axis(f"prior of class {best.problem.classes[1]}", 0, 1)
    return Figure((Panel(x, Axis("risk", min(heights), max(heights) + room), marks),))


def regions_figure(test: RatioTest) -> Figure:
    """The two densities over the test's decision regions, and where it tosses its coin."""
    problem, rule = test.problem, test.rule
    if test.coin:
        other = test.cut.at_least.rule
        ends = sorted({*rule.boundaries, *other.boundaries})
        pairs = [
            [each.actions[bisect_right(each.boundaries, x)] for each in (rule, other)]
            for x in (() if problem.discrete else (-math.inf, *ends))
        ]
        actions = [a if a == b else _COIN for a, b in pairs]
        decisions = [(x, rule(x) if rule(x) == other(x) else _COIN) for x in problem.values]
        rule = solved_rule(ends, actions, actions[1:], decisions, rule.beyond)
        loss = tuple((*row, max(row) + 1) for row in problem.loss)
        problem = problem.assuming(actions=(*problem.actions, _COIN), loss=loss)
    axes = Axes(problem, "x", None, rule, sums=True)
    columns = axes.measure(lambda x: [density(x) for density in problem.densities])
    marks = [axes.series(ys, n, f"class {problem.classes[n]}") for n, ys in enumerate(columns)]
    return Figure((axes.panel("likelihood" if problem.discrete else "density", marks),))


def result_figure(result: Roc | RatioTest) -> Figure:
    """The curve on which a result lies, under the decision regions if it is one test."""
    if isinstance(result, Roc):
        return roc_figure(result)
    curve = (
        risk_by_prior_figure(result)
        if isinstance(result, Minimax)
        else roc_figure(Roc(result.family), result)
    )
    return Figure((*regions_figure(result).panels, *curve.panels))
