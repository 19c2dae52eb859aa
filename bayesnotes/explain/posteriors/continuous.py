"""The steps for a continuous x, from μ and the posteriors as formulas."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, groupby, pairwise

from bayesnotes.explain.forward import risk
from bayesnotes.explain.forward.constants import limit
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.posteriors.sheet import MU, Sheet
from bayesnotes.explain.writing.algebra import Row, bracket, chain, listed, total
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.rules import MOST_BOUNDARIES, describe_rule
from bayesnotes.explain.writing.setting import ruler_for
from bayesnotes.explain.writing.steps import Display, Key, Working
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.posteriors.form import Stretch, value_at
from bayesnotes.theory.posteriors.ratios import as_ratio
from bayesnotes.theory.solve.solver import Solution

_MOST_INTEGRALS = 6

Region = tuple[Number, Number, Sequence[Number]]
"""An interval, and the factor of each posterior in what is averaged over it."""


def read_off(sheet: Sheet) -> Iterator[Working]:
    """What the sheet gives."""
    yield sheet.opening()
    yield from sheet.marginal()
    yield Display(
        [
            (sheet.posteriors[k], f"= {stretch.formulas[k].tex()}", *_where(sheet, stretch))
            for k in sheet.shown
            for stretch in sheet.form.stretches
        ]
    )


def compare(sheet: Sheet, solution: Solution) -> Iterator[Working]:
    """The criterion, with the formulas put in."""
    stretches = sheet.form.stretches
    if sheet.threshold is not None:
        second, level = sheet.setting.answers[1], sheet.short(sheet.threshold)
        yield f"Put in the formula. You {sheet.setting.do(second)} iff"
        yield Display(
            [(s.formulas[1].tex(), rf"\ge {level}", *_where(sheet, s)) for s in stretches]
        )
        return
    yield "Put in the formulas."
    for stretch in stretches:
        rows: list[Row] = []
        for action in sheet.actions:
            weights = sheet.weights(action)
            filled = sheet.weighted(weights, [formula.tex() for formula in stretch.formulas])
            is_plain = len(set(weights)) == 1 or [w for w in weights if w] == [1]
            sides = [] if is_plain else [sheet.marked(filled, weights)]
            rows += chain(sheet.score(action), *sides, _formula(sheet, stretch, weights))
        yield from (f"For ${where}$:" for where in _where(sheet, stretch))
        yield Display(rows)


def decide(sheet: Sheet, solution: Solution) -> Iterator[Working]:
    """The boundaries, the winner between them, and the rule."""
    ruler = ruler_for(sheet.setting.pen, solution.boundaries, solution.problem)
    few = len(solution.boundaries) <= MOST_BOUNDARIES
    if few:
        yield from _boundaries(sheet, solution, ruler)
        if solution.boundaries:
            yield "Test one point in each region to find its decision."
        else:
            yield "The decision never changes, so there is no boundary. Test one point."
        yield _tests(sheet, solution, ruler)
    yield Key(describe_rule(solution, sheet.setting.pen.style).markdown())
    spans = [f"${ruler.short(tie.low)} < x < {ruler.short(tie.high)}$" for tie in solution.ties]
    if few and spans:
        yield f"For {listed(spans)} there is a tie: another prediction would be just as good."


def average(sheet: Sheet, solution: Solution) -> Iterator[Working]:
    """The risk as an integral over each region."""
    regions, names = risk.regions(solution), _names(sheet, solution)
    yield sheet.averaging(solution)
    yield from sheet.averages(
        solution, lambda costs: integrals(sheet, [(a, b, costs(c)) for a, b, c in regions], names)
    )


def integrals(
    sheet: Sheet, regions: Sequence[Region], names: Mapping[Number, str]
) -> list[list[str]]:
    """The sides that integrate a weighted sum of the posteriors times μ over each region."""
    pen, problem, marginal = sheet.setting.pen, sheet.setting.problem, sheet.form.marginal
    symbols, filled, primitives, values = [], [], [], []
    for low, high, weights, stretch in _cuts(sheet, regions):
        pairs = zip(problem.priors, problem.curves, strict=True)
        if not (value := exact.dot(weights, [p * d.between(low, high) for p, d in pairs])):
            continue
        lower, upper = (names.get(x) or limit(pen, x) for x in (low, high))
        limits = f"_{{{lower}}}^{{{upper}}}"
        symbols.append(rf"\int{limits} {sheet.loss_at_x(weights)}\,{MU}\,dx")
        curve, piece = _polynomial(stretch, weights), marginal.piece_at(inside(low, high))
        height = pen.formula(piece.curve) if piece else MU
        factors = [bracket(f) for f in (_formula(sheet, stretch, weights), height) if f != "1"]
        integrand = (r"\," if height == MU else r" \cdot ").join(factors) or "1"
        filled.append(rf"\int{limits} {integrand}\,dx")
        if curve is not None and piece:
            primitives.append(
                rf"\left[{pen.expanded((curve * piece.curve).integral())}\right]{limits}"
            )
        values.append(value)
    if len(values) > _MOST_INTEGRALS:
        return []
    sides = [symbols, filled, *[primitives] * (len(primitives) == len(values))]
    return [*sides, sheet.marked([*map(sheet.short, values)], values)] if values else []


def _cuts(
    sheet: Sheet, regions: Sequence[Region]
) -> Iterator[tuple[Number, Number, Sequence[Number], Stretch]]:
    """The regions, divided wherever μ or a posterior changes its formula."""
    knots = sorted({end for piece in sheet.form.marginal.pieces for end in (piece.low, piece.high)})
    for start, end, weights in regions:
        for stretch in sheet.form.stretches:
            low, high = max(start, stretch.low), min(end, stretch.high)
            if low < high:
                for a, b in pairwise([low, *(x for x in knots if low < x < high), high]):
                    yield a, b, weights, stretch


def _names(sheet: Sheet, solution: Solution) -> dict[Number, str]:
    """A symbol for each solved boundary that is too long to be a limit of an integral."""
    ends = {end for stretch in sheet.form.stretches for end in stretch[:2]}
    long = [x for x in solution.boundaries if not (isinstance(x, Fraction) or x in ends)]
    return {x: "x^*" if len(long) == 1 else f"x_{{{n}}}" for n, x in enumerate(long, 1)}


def _polynomial(stretch: Stretch, weights: Sequence[Number]) -> Poly | None:
    """A weighted sum of the posteriors, if that is a polynomial."""
    if len(set(weights)) == 1 and isinstance(weights[0], Fraction):
        return Poly([weights[0]])
    whole = Poly()
    for weight, formula in zip(weights, stretch.formulas, strict=True):
        if weight:
            ratio = as_ratio(formula)
            if not ratio or ratio[1].degree or not isinstance(weight, Fraction):
                return None
            whole += ratio[0] * weight
    return whole


def _formula(sheet: Sheet, stretch: Stretch, weights: Sequence[Number]) -> str:
    """A weighted sum of the posteriors, multiplied out if it can be."""
    if (curve := _polynomial(stretch, weights)) is not None:
        return sheet.setting.pen.expanded(curve)
    return total(sheet.weighted(weights, [formula.tex() for formula in stretch.formulas]))


def _where(sheet: Sheet, stretch: Stretch) -> list[str]:
    return [sheet.interval(stretch.low, stretch.high)] * (len(sheet.form.stretches) > 1)


def _boundaries(sheet: Sheet, solution: Solution, ruler: Pen) -> Iterator[Working]:
    equations: dict[tuple[str, ...], list[Number]] = {}
    jumps, names = [], _names(sheet, solution)
    for x, pair in zip(solution.boundaries, pairwise(solution.actions), strict=True):
        if (stretch := next((s for s in sheet.form.stretches if s.low < x < s.high), None)) is None:
            jumps.append(f"$x {ruler.equal(x)}$")
        elif sheet.threshold is not None:
            sides = stretch.formulas[1].tex(), sheet.short(sheet.threshold)
            equations.setdefault(("the two sides are equal", *sides), []).append(x)
        else:
            a, b = sorted(pair, key=sheet.actions.index)
            left, right = (_formula(sheet, stretch, sheet.weights(action)) for action in (a, b))
            reason = f"${sheet.score(a)} = {sheet.score(b)}$"
            equations.setdefault((reason, left, right), []).append(x)
    for (reason, left, right), zeros in equations.items():
        yield Key(f"The decision changes where {reason}:")
        solved = [row for x in zeros for row in chain(names.get(x, "x"), *ruler.result(x))]
        yield Key(Display([(left, f"= {right}")] * (left != "x") + solved))
    if jumps:
        also = "also " * bool(equations)
        yield f"The decision {also}changes at {listed(jumps)}, where a new interval begins."


def _tests(sheet: Sheet, solution: Solution, ruler: Pen) -> Grid:
    rows = []
    for action, run in groupby(solution.cells, key=lambda cell: cell.action):
        cell = min(run, key=lambda cell: bool(cell.tied))
        x = _simple_point(cell.low, cell.high)
        stretch = next(s for s in sheet.form.stretches if s.low <= x <= s.high)
        chances = [value_at(formula, x) for formula in stretch.formulas]
        rows.append([f"${ruler(x)}$", *sheet.verdict(chances, action)])
    return Grid(["$x$", *sheet.verdict_header], rows)


def _simple_point(low: Number, high: Number) -> Fraction:
    """A point with few digits, strictly between two ends."""
    middle = inside(low, high)
    if math.isinf(low) != math.isinf(high):
        middle = inside(high - 2, high) if math.isinf(low) else inside(low, low + 2)
    grid = (Fraction(round(middle * scale), scale) for n in count() for scale in (10**n, 2 * 10**n))
    return next(x for x in grid if low < x < high)
