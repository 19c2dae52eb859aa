"""The worked solution for Gaussians: take logs, solve for x, and look up Φ."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import dropwhile

from bayesnotes.explain.forward import action_pairs, curves, weighting
from bayesnotes.explain.forward.action_pairs import Duel
from bayesnotes.explain.writing.algebra import (
    Row,
    bracket,
    chain,
    listed,
    product,
    times,
    total,
    without_repeats,
)
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.expressions.notation import parentheses
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.equations import Equation
from bayesnotes.theory.solve.solver import Solution


def _bells(setting: Setting, duel: Duel) -> list[Continuous]:
    return [setting.problem.curves[k] for k in duel.classes]


def _equation(solution: Solution, duel: Duel) -> Equation | None:
    """The equation that holds on the whole line. There is none between equal densities."""
    return solution.equation(*duel.actions, Fraction(0))


def exponent_formula(pen: Pen, bell: Continuous, x: str = "x") -> str:
    """(x − μ)² / (2σ²), with the numbers put in."""
    square = f"{parentheses(total([x, pen.limit(-bell.mean)])) if bell.mean or x != 'x' else x}^2"
    spread = 2 * bell.width**2
    return square if spread == 1 else rf"\frac{{{square}}}{{{pen.limit(spread)}}}"


def compare(setting: Setting, solution: Solution) -> Step:
    """The comparison of the curves, turned by logs into one of their exponents."""
    pairs = action_pairs.pairs(setting, solution)
    found = [duel for pair in pairs if (duel := action_pairs.duel_of(setting, *pair))]
    if not found or len(found) < len(pairs):
        return curves.compare(setting, solution)
    return step("compare", "Compare", _compare(setting, solution, found))


def _compare(setting: Setting, solution: Solution, found: list[Duel]) -> Iterator[Working]:
    yield f"{weighting.criterion(setting)} Take logs, using"
    bell = r"-\frac{(x - \mu_y)^2}{2\sigma_y^2}"
    yield Display(chain(r"\ln p(x \mid y)", [bell, r"-\ln \sigma_y", r"-\ln \sqrt{2\pi}"]))
    for duel in found:
        yield action_pairs.simplified(setting, duel)
        one, other = _bells(setting, duel)
        cancels = (
            "The last two terms cancel" if one.width == other.width else "The last term cancels"
        )
        opening = f"{cancels}. With the constants moved to the right,"
        opening = opening if duel is found[0] else "Likewise,"
        wins = f"{action_pairs.wins(setting, duel)} iff"
        yield Key(f"{opening} {wins}", f"In logs, {wins}")
        yield Key(Display(_in_logs(setting, duel, _equation(solution, duel))))


def _in_logs(setting: Setting, duel: Duel, equation: Equation | None) -> list[Row]:
    pen, (one, other) = setting.pen, _bells(setting, duel)
    spreads = (
        ["1", "1"] if one.width == other.width else [pen.limit(other.width), pen.limit(one.width)]
    )
    top, bottom = map(product, map(pen.limit, duel.weights), spreads)
    filled = rf"\ln {top}" if bottom == "1" else rf"\ln \frac{{{top}}}{{{bottom}}}"
    if bottom == "1" and not top.replace(".", "").isdigit():
        filled = rf"\ln({top})"
    sides = [filled, pen(equation.level if equation else exact.log(duel.threshold))]
    rounded = any(not isinstance(weight, Fraction) for weight in duel.weights)
    right = (r" \approx " if rounded else " = ").join(dict.fromkeys(sides))
    left = f"{exponent_formula(pen, one)} - {exponent_formula(pen, other)}"
    if one.width == other.width or not setting.largest_wins:
        return [("", left), ("", rf"\quad \ge {right}")]
    above, below = (
        " ".join([*setting.factor_symbols(k), rf"\sigma_{{{setting.labels[rival]}}}"])
        for k, rival in (duel.classes, duel.classes[::-1])
    )
    symbols, sign = rf"\ln \frac{{{above}}}{{{below}}}", r"\approx" if rounded else "="
    return [("", left), ("", rf"\quad \ge {symbols}"), ("", rf"\quad {sign} {right}")]


def boundaries(setting: Setting, solution: Solution) -> Iterator[Working]:
    """Each boundary from a linear equation, or from a quadratic if the spreads differ."""
    pairs = action_pairs.pairs(setting, solution)
    if not all(action_pairs.duel_of(setting, *pair) for pair in pairs):
        yield from curves.boundaries(setting, solution)
        return
    for pair in pairs:
        duel, between = action_pairs.duel_of(setting, *pair), action_pairs.between(setting, pair)
        assert duel is not None
        equation = _equation(solution, duel)
        if equation and equation.curve.degree == 2:
            one, other = _bells(setting, duel)
            how = "Collect the squares" if one.mean == other.mean else "Multiply out: $x^2$ stays"
            equal = f"{between}{how}. At a boundary, the two sides are equal:"
            yield Key(equal, f"{between}At a boundary:")
            yield from _quadratic(setting, duel, equation, action_pairs.switches(solution, pair))
        elif equation:
            yield f"{between}Multiply out: $x^2$ cancels. At the boundary, the two sides are equal:"
            yield Display(_linear(setting, duel, equation))
        else:
            tie = " It is a tie, so either prediction is as good." * (duel.threshold == 1)
            yield f"{between}The densities are the same, so $x$ tells you nothing.{tie}"


def _linear(setting: Setting, duel: Duel, equation: Equation) -> list[Row]:
    pen, (one, other) = setting.pen, _bells(setting, duel)
    gap, level, spread = equation.curve, equation.level, exact.approximation(2 * one.width**2)
    slope, middle = gap[1], (one.mean + other.mean) / 2
    multiplied = pen.expanded(spread * gap)
    shifted = total(["x", pen(-middle)])
    rows: list[Row] = [
        (rf"\frac{{{multiplied}}}{{{pen.limit(spread)}}}", f"= {pen(level)}"),
        (shifted, action_pairs.equal_to(pen, level / slope)),
    ]
    solved = chain("x", *pen.result(equation.solutions[0]))
    return without_repeats([*rows[: 2 if middle else 1], *solved])


def _quadratic(
    setting: Setting, duel: Duel, equation: Equation, roots: list[Number]
) -> Iterator[Working]:
    pen, (one, other) = setting.pen, _bells(setting, duel)
    rows, solutions = action_pairs.solving(pen, equation), equation.solutions
    if one.mean == other.mean:
        # The left side is a square already, so there is none to complete.
        square = f"{bracket(total(['x', pen(-one.mean)]))}^{{2}}"
        rest = dropwhile(lambda row: row[0] != square, rows)
        rows = without_repeats([(times(pen(equation.curve[2]), square), rows[0][1]), *rest])
    yield Key(Display(rows), Display(rows).ends())
    wide = setting.do(duel.actions[other.width > one.width])
    if len(solutions) == 2 and not roots:
        yield "The two roots are too close together to be told apart."
    elif len(solutions) < 2:
        meet = f"The {setting.compared} only touch" if solutions else "A square is never negative"
        yield Key(f"{meet}, so of the two, {wide} everywhere.", f"{meet}.")
    elif len(roots) == 2:
        both = listed([f"$x {pen.equals(exact.rounded(x))}$" for x in roots])
        yield f"The boundaries are {both}. Outside them, {wide}."
    else:
        yield f"Only $x {pen.equals(roots[0])}$ counts: at the other, you predict neither."
