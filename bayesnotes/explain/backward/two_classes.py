"""The worked solution of a two-class backward question: which prior, or which cost ratio?"""

import math
from collections.abc import Iterator
from fractions import Fraction

from bayesnotes.explain.backward.conditions import Demand, demands_of, point_tex
from bayesnotes.explain.backward.statements import (
    in_decimals,
    range_tex,
    rounded_note,
    rounding_sentence,
    tie_sentence,
)
from bayesnotes.explain.forward import action_pairs, read_off, weighting
from bayesnotes.explain.forward.gaussians import exponent_formula
from bayesnotes.explain.writing.algebra import Row, chain, product, signed, times, without_repeats
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.pen import about
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.backward.ranges import Range
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.exact.polynomials import clearing_factor
from bayesnotes.theory.likelihood_tests.likelihood_ratio import ratio_of
from bayesnotes.theory.numbers import Number, read_point


def backward_steps(setting: Setting, answer: Answer) -> list[Step]:
    """Read off the densities where it matters, set up the condition, solve it, and check."""
    setting = in_decimals(setting, answer.roundings)
    demands = demands_of(setting, answer)
    return [
        step("read_off", "Read off", _read_off(setting, answer, demands)),
        step("compare", "Compare", _compare(setting, answer)),
        step("solve", "Solve", _solve(setting, answer, demands)),
        *([step("check", "Check", [_check(setting, answer)])] if answer.solution else []),
    ]


def _unknown(setting: Setting, answer: Answer) -> str:
    return setting.prior(1) if answer.unknown == "prior" else "a"


def _read_off(setting: Setting, answer: Answer, demands: list[Demand]) -> Iterator[Working]:
    pen, problem, target = setting.pen, setting.problem, answer.target
    if answer.unknown == "prior":
        prior, rest = setting.prior(1), setting.prior(0)
        unknown = f"The unknown is ${prior}$, and ${rest} = 1 - {prior}$."
        yield from weighting.loss(setting, f"{setting.legend()}{unknown} ")
    else:
        ratio = f"{setting.cost_symbol(1)} / {setting.cost_symbol(0)}"
        unknown = f"The unknown is the cost ratio $a = {ratio}$."
        yield Key(
            f"{setting.legend()}{unknown} "
            f"Set ${setting.cost_symbol(1)} = a$ and ${setting.cost_symbol(0)} = 1$. "
            + weighting.priors_sentence(setting),
            unknown,
        )
    if target.on and target.action and demands and demands[0].point != "x":
        yield (
            "In the interval, the likelihood ratio is least in favour of "
            f"{setting.who(target.action)} at $x = {point_tex(setting, demands[0].point)}$. "
            "If it is predicted there, it is predicted in the whole interval."
        )
    if demands and not all(d.gaussian or d.pieces or d.tabulated for d in problem.densities):
        yield from read_off.formulas(setting)
    for demand in demands:
        if all(d.gaussian for d in problem.densities) and isinstance(demand.point, Fraction):
            yield from _gaussian_ratio(setting, demand.place, demand.point)
        else:
            yield f"{demand.place}:"
            yield Display([row for k in (0, 1) for row in _height(setting, k, demand)])
    if not demands and answer.point is not None and answer.heights:
        x = point_tex(setting, answer.point)
        heights = [f"${setting.density(k)} {pen.equals(h)}$" for k, h in enumerate(answer.heights)]
        yield f"At $x = {x}$, the densities are {' and '.join(heights)}."


def _height(setting: Setting, k: int, demand: Demand) -> list[Row]:
    pen, x, height = setting.pen, demand.point, demand.heights[k]
    density, sides = setting.problem.densities[k], []
    # At a jump the height that counts may be that of the other piece.
    if setting.problem.discrete and not density.tabulated and str(x).isdecimal():
        x = read_point(x)
    if isinstance(x, Fraction) and height and math.isclose(density(x), height):
        formula = density.tex(pen, x)
        sides = [pen.put_in(formula, x)] * ("x" in formula)
    return chain(setting.density(k), *sides, action_pairs.equal_to(pen, height).removeprefix("= "))


def _gaussian_ratio(setting: Setting, place: str, x: Fraction) -> Iterator[Working]:
    pen, at, (first, second) = setting.pen, setting.pen.limit(x), setting.problem.curves
    spreads = " The spreads give the factor in front." * (first.width != second.width)
    yield f"{place}, divide one density by the other.{spreads} The exponents differ by $d$:"
    exponents = [exponent_formula(pen, second, at), "-" + exponent_formula(pen, first, at)]
    yield Display(chain("d", exponents, pen(first.split(x)[1] - second.split(x)[1])))
    ratio = setting.ratio(0, 1)
    value = ratio_of(first, second, first.split(x), second.split(x))
    working = chain(ratio, times(pen(second.width / first.width), "e^{d}"), *pen.result(value))
    yield Key(Display(working), f"{place}, ${ratio} {pen.equals(value)}$.")


def _compare(setting: Setting, answer: Answer) -> Iterator[Working]:
    target, curves = answer.target, [f"g_{{{label}}}" for label in setting.labels]
    one, other = (f"${curve}$" for curve in curves[::-1])
    if target.action is not None:
        sign = r"\ge" if target.action == setting.answers[1] else "<"
        wins = f"{curves[1]}(x) {sign} {curves[0]}(x)"
        yield f"You {setting.do(target.action)} iff ${wins}$."
    elif answer.limits:
        yield (
            f"The {setting.compared} must cross close to the boundary, so {one} must be "
            f"the larger at one point there, and {other} at another."
        )
    elif answer.low is not None and answer.value is None:
        yield (
            f"A density jumps here, so {one} and {other} need not be equal. "
            f"Instead {one} must be the larger on one side, and {other} on the other."
        )
    else:
        yield f"At a boundary, ${curves[1]}(x) = {curves[0]}(x)$."
    yield f"The {setting.compared} are:"
    rows: list[Row] = []
    for k in (1, 0):
        factors = [factor for factor in _factors(setting, answer)[k] if factor != "1"]
        symbols = rf"{setting.prior(k)} {setting.cost_symbol(k)}\,{setting.density(k)}"
        filled = product(*factors, setting.density(k))
        rows += chain(f"{curves[k]}(x)", *[symbols] * _has_plain_costs(setting, answer), filled)
    yield Display(rows)
    if not _has_plain_costs(setting, answer):
        yield "Each cost here is what a mistake costs beyond the right prediction."


def _has_plain_costs(setting: Setting, answer: Answer) -> bool:
    return answer.unknown != "prior" or setting.class_costs is not None


def _known(setting: Setting, answer: Answer) -> list[Number]:
    """The known factor of each class's weight: its prior, or the extra cost of a mistake."""
    if answer.unknown != "prior":
        return list(setting.problem.priors)
    return [
        setting.cost(k, setting.answers[1 - k]) - setting.cost(k, setting.answers[k])
        for k in (0, 1)
    ]


def _factors(setting: Setting, answer: Answer) -> list[list[str]]:
    """Each class's prior and cost, with the unknown as a symbol."""
    known, unknown = [*map(setting.pen, _known(setting, answer))], _unknown(setting, answer)
    if answer.unknown == "prior":
        return [[f"1 - {unknown}", known[0]], [unknown, known[1]]]
    return [[known[0], "1"], [known[1], unknown]]


def _solve(setting: Setting, answer: Answer, demands: list[Demand]) -> Iterator[Working]:
    for demand in demands:
        if demand.critical in (0, _top(answer)) and any(demand.heights) and not all(demand.heights):
            only = setting.name(setting.problem.classes[bool(demand.heights[1])])
            yield Key(f"{demand.place}, only class {only} is possible, so it is always predicted.")
            continue
        other, one = (f"g_{{{label}}}(x)" for label in setting.labels)
        yield Key(f"{demand.place}, you need ${one} {demand.relation} {other}$:")
        working = Display(_working(setting, answer, demand))
        yield Key(working, working.ends())
        if demand.relation == r"\le" and answer.target.on:
            yield "Equality is allowed, because a tie at a single point changes nothing."
    yield Key(_conclusion(setting, answer))


def _working(setting: Setting, answer: Answer, demand: Demand) -> list[Row]:
    pen, unknown, sign = setting.pen, _unknown(setting, answer), demand.relation
    known, factors = _known(setting, answer), _factors(setting, answer)
    is_prior = answer.unknown == "prior"
    other, own = (known[k] * demand.heights[k] for k in (0, 1))
    rows: list[Row]
    is_short = all(width(pen(height)) < 9 for height in demand.heights) or not (other and own)
    if isinstance(other, Fraction) and isinstance(own, Fraction) and is_short:
        right, left = (product(*factors[k], pen(demand.heights[k])) for k in (0, 1))
        scale = clearing_factor([other, own])
        other, own = other * scale, own * scale
        rest = times(pen(other), f"(1 - {unknown})") if other != 1 else f"1 - {unknown}"
        rows = [(left, f"{sign} {right}")]
        rows.append((times(pen(own), unknown), f"{sign} {rest if is_prior else pen(other)}"))
        if is_prior:
            rows.append((times(pen(own + other), unknown), f"{sign} {pen(other)}"))
    else:
        ratio = setting.ratio(0, 1)
        scale_written = "1" if known[0] == known[1] else pen.quotient(known[0], known[1])
        odds = rf"\frac{{{unknown}}}{{1 - {unknown}}}" if is_prior else unknown
        rows = [(odds, f"{sign} {product(scale_written, ratio)}")]
        if is_prior and demand.critical != 1:
            value = demand.critical / (1 - demand.critical)
            is_short = isinstance(value, Fraction) and width(pen(value)) < 9
            rows.append(("", f"= {pen(value)}" if is_short else about(float(value))))
    exact_side, *decimal = pen.result(demand.critical)
    if exact_side.startswith(r"\approx"):
        exact_side = exact_side if sign == "=" else f"{sign} {pen.short(demand.critical)}"
        last = [(unknown, exact_side)]
    else:
        if rows[-1][0] == unknown and r"\mid" not in rows[-1][1]:
            rows.pop()
        last = [(unknown, " ".join([sign, exact_side, *map(signed, decimal)]))]
    return without_repeats(rows + last)


def _top(answer: Answer) -> float:
    return 1 if answer.unknown == "prior" else math.inf


def _conclusion(setting: Setting, answer: Answer) -> str:
    pen, unknown, low, high = setting.pen, _unknown(setting, answer), answer.low, answer.high
    noun = "prior" if answer.unknown == "prior" else "cost ratio"
    if low is None or high is None:
        return f"No {noun} does this: {escape_markdown(answer.reason or '')}."
    span = Range(low, high, answer.low_closed, answer.high_closed)
    if answer.unique:
        found = f"the {noun} is ${unknown} {pen.equals(low)}$, and no other fits."
    elif not low and high == _top(answer):
        found = f"any {noun} fits, as long as both classes count."
    else:
        bounds = range_tex(pen, unknown, span, _top(answer))
        found = f"every {noun} with ${bounds}${rounded_note(span)} fits."
    return f"{rounding_sentence(answer.roundings)}So {found}{tie_sentence(setting, answer.ties)}"


def _check(setting: Setting, answer: Answer) -> str:
    assert answer.solution is not None and answer.example is not None
    rule = describe_rule(answer.solution, setting.pen.style).clause()
    given = f"{_unknown(setting, answer)} {setting.pen.equal(answer.example)}"
    shared = " Within the tie, the decision may just as well change at the boundary you want."
    return f"Solve forwards with ${given}$. The rule is then: {rule}{shared * bool(answer.ties)}"
