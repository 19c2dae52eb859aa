"""The worked solution for any continuous densities: by hand where that works, else numerically."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from bayesnotes.explain.forward import action_pairs, risk
from bayesnotes.explain.forward.action_pairs import Duel, Pair
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import (
    LINE_WIDTH,
    Row,
    bracket,
    product,
    total,
    without_repeats,
)
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.explain.writing.rules import MOST_BOUNDARIES
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.polynomials import Poly, X
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.equations import Equation
from bayesnotes.theory.solve.solver import Solution

_FEW_STRETCHES = 3
"""Of more stretches than this, only those that hold a boundary are worked through."""


def compare(setting: Setting, solution: Solution) -> Step:
    """The criterion, as a threshold for the likelihood ratio where it is one."""
    pairs = action_pairs.pairs(setting, solution)[:MOST_BOUNDARIES]
    found = [duel for pair in pairs if (duel := action_pairs.duel_of(setting, *pair))]
    return step("compare", "Compare", action_pairs.by_ratio(setting, found))


def boundaries(setting: Setting, solution: Solution) -> Iterator[Working]:
    """Each boundary: an equation where the curves cross, a reason where they do not."""
    if len(solution.boundaries) > MOST_BOUNDARIES:
        yield f"There are {len(solution.boundaries)} boundaries, too many to work through by hand."
    else:
        for pair in action_pairs.pairs(setting, solution):
            yield from _crossings(setting, solution, pair)
    notes = [(tie, "there is a tie: another prediction is as good") for tie in solution.ties]
    notes += [
        (gap, "every density is 0, so the prediction does not matter") for gap in solution.gaps
    ]
    for region, note in notes[:MOST_BOUNDARIES]:
        if region.low < region.high:
            yield f"For ${_range(setting.pen, region.low, region.high)}$, {note}."


def _crossings(setting: Setting, solution: Solution, pair: Pair) -> Iterator[Working]:
    """The boundaries between two actions, stretch by stretch between the densities' corners."""
    pen, found, duel = (
        setting.pen,
        action_pairs.switches(solution, pair),
        action_pairs.duel_of(setting, *pair),
    )
    rivals = [setting.problem.curves[k] for k in duel.classes] if duel else setting.problem.curves
    corners = {x for density in rivals for x in density.knots}
    ends: list[Number] = [-math.inf, *sorted(corners), math.inf]
    stretches = [
        (low, high)
        for low, high in pairwise(ends)
        if sum(density.lives_at(inside(low, high)) for density in rivals) > 1
    ]
    show_all = len(setting.actions) == 2 and len(stretches) <= _FEW_STRETCHES and duel
    for low, high in stretches:
        roots = [x for x in found if low < x < high]
        if roots or show_all:
            where = f" for ${_range(pen, low, high)}$" if corners else ""
            between = action_pairs.between(setting, pair)
            yield Key(f"{between}Set the {setting.compared} equal{where}:")
            yield from _equation(setting, solution, pair, (low, high), roots)
    for x in found:
        if x in corners:
            n = solution.rule.boundaries.index(x)
            first, second = map(setting.name, solution.actions[n : n + 2])
            change = f"the decision changes from {first} to {second}"
            yield Key(f"At $x = {pen(x)}$, {_corner(setting, x)}, and {change}.")


def _equation(
    setting: Setting, solution: Solution, pair: Pair, span: risk.Span, roots: list[Number]
) -> Iterator[Working]:
    pen, near, duel = setting.pen, inside(*span), action_pairs.duel_of(setting, *pair)
    yield Key(Display(_both_sides(setting, pair, duel, near)))
    rivals = tuple(setting.problem.curves[k] for k in duel.classes) if duel else ()
    equation = solution.equation(*pair, near)
    if rivals and rivals[0] == rivals[1]:
        yield Key("The densities are the same, so $x$ tells you nothing.")
    elif equation and rivals and equation.densities == rivals and _is_by_hand(equation):
        yield from _by_hand(pen, equation, span, roots)
    elif equation and rivals and equation.curve.degree < 1 and all(d.pieces for d in rivals):
        yield Key(_cancelled(equation))
    else:
        yield Key(f"This is solved numerically. {action_pairs.outcome(pen, roots)}")


def _is_by_hand(equation: Equation) -> bool:
    return equation.in_logs or isinstance(equation.level, Fraction)


def _by_hand(
    pen: Pen, equation: Equation, span: risk.Span, roots: list[Number]
) -> Iterator[Working]:
    method, first_line = (_in_logs if equation.in_logs else _cross_multiplied)(pen, equation)
    yield method
    if not equation.in_logs and equation.curve.leading < 0:
        equation = equation.turned()
    curve = equation.curve
    if curve.degree < 1:
        yield Display([first_line])
        yield Key(_cancelled(equation))
        return
    if not equation.in_logs and any(formula.top.degree for formula in equation.formulas):
        yield Display(without_repeats([first_line, _lone_power(pen, curve)]))
        yield Key(action_pairs.outcome(pen, roots))
        return
    rows = action_pairs.solving(pen, equation)
    if curve.degree == 1 and not curve[0] and not first_line[0].count(" "):
        rows = rows[curve[1] != 1 :]  # The first line is already of the form a·x = number.
    yield Display(without_repeats([first_line, *rows]))
    if not equation.solutions:
        yield Key("A square is never negative, so there is no solution here.")
    elif not any(span[0] < x < span[1] for x in equation.solutions):
        yield Key(f"No solution lies in ${_range(pen, *span)}$.")
    else:
        yield Key(action_pairs.outcome(pen, roots))


def _lone_power(pen: Pen, curve: Poly) -> Row:
    """The equation curve = 0, divided by its lowest power of x, with its number on the right."""
    lowest = next(n for n, c in enumerate(curve.coefficients) if c)
    rest = curve // X**lowest / curve.leading
    return pen.expanded(rest - rest[0]), f"= {pen(-rest[0])}"


def _cancelled(equation: Equation) -> str:
    tie = equation.curve[0] == equation.level
    return f"Here $x$ cancels, and the two sides are {'always' if tie else 'never'} equal."


def _both_sides(setting: Setting, pair: Pair, duel: Duel | None, near: Fraction) -> list[Row]:
    pen, curves = setting.pen, setting.problem.curves
    if duel is None:
        return [(setting.curve(pair[0]), f"= {setting.curve(pair[1])}")]
    left, right = (
        product(pen.factor(w), curves[k].tex(pen, near) or setting.density(k))
        for w, k in zip(duel.weights, duel.classes, strict=True)
    )
    if width(f"{left} = {right}") <= LINE_WIDTH:
        return [(left, f"= {right}")]
    return [("", left), ("", rf"\quad = {right}")]


def _in_logs(pen: Pen, equation: Equation) -> tuple[str, Row]:
    """What is done to the two curves, and the line that results."""
    one, other = equation.formulas
    right = action_pairs.equal_to(pen, equation.level)
    if one.constant != other.constant and numbers.is_exact(equation.ratio):
        above = product(pen.limit(equation.ratio), other.constant.tex or "1")
        right = rf"= \ln({'/'.join(filter(None, [above, one.constant.tex]))})"
    left = [pen.formula(equation.left)]
    if equation.right:
        left.append("-" + bracket(pen.formula(equation.right)))
    method = "Take"
    if one.folded or other.folded:
        method = "Resolve the absolute value, take"
    elif one.powers:
        method = "Cancel the powers of $x$, take"
    elif one.top.degree:
        method = f"Divide by ${pen.expanded(one.top / one.top.leading)}$, take"
    return f"{method} logs, and move the constants to the right:", (total(left), right)


def _cross_multiplied(pen: Pen, equation: Equation) -> tuple[str, Row]:
    constant = equation.formulas[0].constant.tex
    common = f"${constant}$" if constant else "the common factors"
    method = f"Cancel {common}, cross-multiply, and multiply out:"
    return method, (pen.expanded(equation.left), f"= {pen.expanded(equation.right)}")


def _corner(setting: Setting, x: Number) -> str:
    for k, density in enumerate(setting.problem.curves):
        if x in density.support:
            return f"${setting.density(k)}$ {'begins' if x == density.support[0] else 'ends'}"
    return "a density changes its formula"


def _range(pen: Pen, low: Number, high: Number) -> str:
    if math.isinf(low) == math.isinf(high):
        return f"{pen.short(low)} < x < {pen.short(high)}"
    return f"x < {pen.short(high)}" if math.isinf(low) else f"x > {pen.short(low)}"
