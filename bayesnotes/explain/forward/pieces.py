"""The worked solution for boxes, triangles and other densities made of polynomial pieces."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from math import lcm

from bayesnotes.explain.forward import action_pairs, risk, weighting
from bayesnotes.explain.forward.action_pairs import Pair
from bayesnotes.explain.forward.read_off import pieces_of
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import Row, chain, product, times, without_repeats
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly, clearing_factor
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

_LARGEST_DENOMINATOR = 1000


@dataclass(frozen=True)
class Stretch:
    """An interval on which each class's density is one polynomial."""

    low: Fraction
    high: Fraction
    densities: tuple[Poly, ...]

    def curve(self, setting: Setting, action: str) -> Poly:
        """The action's curve on this interval."""
        terms = zip(setting.weights(action), self.densities, strict=True)
        return sum((exact.approximation(weight) * p for weight, p in terms), Poly())

    def difference(self, setting: Setting, first: str, second: str) -> Poly:
        """The first action's curve less the second's."""
        return self.curve(setting, first) - self.curve(setting, second)


def stretches(setting: Setting) -> list[Stretch]:
    """The line from the first corner of any density to the last, cut at every corner."""
    pieces = [pieces_of(density) for density in setting.problem.densities]
    corners = sorted({end for each in pieces for low, high, _ in each for end in (low, high)})
    return [
        Stretch(
            a, b, tuple(next((p for lo, hi, p in each if lo <= a < hi), Poly()) for each in pieces)
        )
        for a, b in pairwise(corners)
    ]


def compare(setting: Setting, solution: Solution) -> Step:
    """Which curve wins, interval by interval."""
    return step("compare", "Compare", _compare(setting, solution))


def _compare(setting: Setting, solution: Solution) -> Iterator[Working]:
    yield f"{weighting.criterion(setting)} Go from left to right."
    pen = setting.pen
    for verdict, run in groupby(stretches(setting), lambda s: _no_contest(setting, solution, s)):
        group = list(run)
        if verdict:
            yield f"From ${pen(group[0].low)}$ to ${pen(group[-1].high)}$, {verdict}."
        else:
            for stretch in group:
                yield from _contest(setting, solution, stretch)


def _winners(solution: Solution, stretch: Stretch) -> list[str]:
    regions = risk.regions(solution)
    return [action for low, high, action in regions if low < stretch.high and stretch.low < high]


def _no_contest(setting: Setting, solution: Solution, stretch: Stretch) -> str:
    """The verdict where there is nothing to compare."""
    present = [n for n, p in zip(setting.answers, stretch.densities, strict=True) if p]
    winner = _winners(solution, stretch)[0]
    if not present:
        return "every density is 0, so the prediction does not matter"
    if present != [winner]:
        return ""
    if not all(stretch.difference(setting, winner, a) for a in setting.actions if a != winner):
        return ""
    only = setting.problem.classes[setting.answers.index(winner)]
    return f"only class {setting.name(only)} is possible: {setting.do(winner)}"


def _contest(setting: Setting, solution: Solution, stretch: Stretch) -> Iterator[Working]:
    pen, winners = setting.pen, _winners(solution, stretch)
    rivals = [a for a in setting.actions if stretch.curve(setting, a) or a in winners]
    if not setting.largest_wins or len(rivals) < 2:
        rivals = list(setting.actions)
    rows, curves = [], [stretch.curve(setting, action) for action in rivals]
    for action, curve in zip(rivals, curves, strict=True):
        end = _comparable(pen, curve, curves) if curve.degree == 0 else [pen.formula(curve)]
        rows += chain(setting.curve(action), _filled(setting, stretch, action), *end)
    yield Key(f"From ${pen(stretch.low)}$ to ${pen(stretch.high)}$:")
    yield Key(Display(rows))

    best, winner = setting.best(len(rivals)), winners[0]
    tied = [a for a in rivals if not stretch.difference(setting, a, winner)]
    if len(winners) > 1:
        first, *later = (f"${setting.curve(action)}$" for action in winners)
        yield f"They cross here. First {first} is the {best}, then {', then '.join(later)}."
    elif len(tied) > 1:
        equal = " = ".join(map(setting.curve, tied))
        yield f"A tie: ${equal}$, so the risk is the same. By convention, {setting.do(winner)}."
    else:
        yield f"Here ${setting.curve(winner)}$ is the {best}: {setting.do(winner)}."


def _comparable(pen: Pen, level: Poly, curves: list[Poly]) -> list[str]:
    """A constant curve's height. Fractions get a common denominator, unless it is too large."""
    height, common = level[0], lcm(*(curve[0].denominator for curve in curves))
    if pen.decimals or common > _LARGEST_DENOMINATOR:
        return pen.result(height)
    if common == height.denominator or any(curve.degree > 0 for curve in curves):
        return [pen(height)]
    return [pen(height), rf"\frac{{{height * common}}}{{{common}}}"]


def _filled(setting: Setting, stretch: Stretch, action: str) -> list[str]:
    """The terms of an action's curve with the densities put in, not yet simplified."""
    terms = zip(setting.weights(action), stretch.densities, strict=True)
    return [product(setting.pen(w), setting.pen.formula(p)) for w, p in terms if w and p]


def boundaries(setting: Setting, solution: Solution) -> Iterator[Working]:
    """Each boundary: an equation where the curves cross, a reason where they do not."""
    pen, parts = setting.pen, stretches(setting)
    solved = set()
    for x, (first, second) in zip(
        solution.rule.boundaries, pairwise(solution.actions), strict=True
    ):
        left = next((s for s in parts if x <= s.high), parts[-1])
        right = next((s for s in parts if x < s.high), parts[-1])
        before, after = (s.difference(setting, first, second) for s in (left, right))
        change = f"the decision changes from {setting.name(first)} to {setting.name(second)}"
        if left is not right and not any(left.densities):
            yield f"At $x = {pen(x)}$ the gap ends, and {change}."
        elif left is not right and (before.at(x) or after.at(x)):
            yield f"At $x = {pen(x)}$ a density jumps, and {change}. No equation is needed."
        elif not before or not after:
            yield f"At $x = {pen(x)}$ the tie {'begins' if before else 'ends'}, and {change}."
        elif (left, second, first) not in solved and (left, first, second) not in solved:
            solved.add((left, first, second))
            roots = action_pairs.switches(solution, (first, second))
            span = f"between ${pen(left.low)}$ and ${pen(left.high)}$"
            yield Key(f"Set the {setting.compared} equal {span}:", f"The boundary {span}:")
            inner = [root for root in roots if root == x or left.low < root < left.high]
            yield from _equation(setting, solution, left, (first, second), inner)


def _equation(
    setting: Setting, solution: Solution, stretch: Stretch, pair: Pair, roots: list[Number]
) -> Iterator[Working]:
    """From the two curves to their crossings: clear the fractions, collect, and solve."""
    pen, (left, right) = setting.pen, (stretch.curve(setting, action) for action in pair)
    factor = clearing_factor([*left.coefficients, *right.coefficients])
    rows: list[Row] = [
        (setting.curve(pair[0]), f"= {setting.curve(pair[1])}"),
        (pen.formula(left), f"= {pen.formula(right)}"),
        (pen.expanded(factor * left), f"= {pen.expanded(factor * right)}"),
    ]
    difference = factor * (left - right if (left - right).leading > 0 else right - left)
    if difference.degree == 1:
        if difference[1] != 1:
            rows.append((times(pen(difference[1]), "x"), f"= {pen(-difference[0])}"))
        rows = [row for row in rows if row[1] != "= x" or row[0] != pen(roots[0])]
        working = Display(without_repeats(rows + chain("x", *pen.result(roots[0]))))
        yield Key(working, working.ends(1))
        return
    rows.append((pen.expanded(difference), "= 0"))
    equation = solution.equation(*pair, (stretch.low + stretch.high) / 2)
    if equation and difference.degree == 2:
        rows += action_pairs.solving(pen, equation)[1:]
    yield Key(Display(without_repeats(rows)), Display(rows[1:2]))
    by_hand = difference.degree == 2 or numbers.is_exact(roots)
    yield Key("This is solved numerically. " * (not by_hand) + action_pairs.outcome(pen, roots))
