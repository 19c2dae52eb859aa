"""The last step for a continuous input: the probability of each mistake, as an area."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from bayesnotes.explain.forward import risk
from bayesnotes.explain.forward.read_off import pieces_of
from bayesnotes.explain.forward.risk import Span
from bayesnotes.explain.writing.algebra import bracket, product, total
from bayesnotes.explain.writing.pen import Pen, finer, roughly
from bayesnotes.explain.writing.setting import Setting, ruler_for
from bayesnotes.explain.writing.steps import Block, Display, Step, step
from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.integrated import Integrated
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.expressions.notation import parentheses
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

_MOST_SPANS = 4
"""A sum of more areas than this is given by its value alone."""


def integrate(setting: Setting, solution: Solution) -> Step:
    """The risk, with each area found in the way that suits its density."""
    densities = setting.problem.curves

    def spans(truth: int, action: str) -> list[Span]:
        start, end = densities[truth].support
        regions = risk.regions(solution)
        return [(a, b) for a, b, chosen in regions if chosen == action and a < end and start < b]

    masses = risk.costly_masses(setting, solution)
    needed = sorted(
        {k for (k, a), mass in masses.items() if mass and len(spans(k, a)) <= _MOST_SPANS}
    )
    ruled = replace(setting, pen=ruler_for(setting.pen, solution.boundaries, setting.problem))
    blocks = risk.from_masses(
        setting,
        solution,
        lambda k, action: _working(ruled, k, spans(k, action)),
        list(_method(setting, needed if solution.boundaries else [])),
    )
    return step("integrate", "Integrate", blocks)


def _method(setting: Setting, classes: list[int]) -> Iterator[Block]:
    densities = [setting.problem.curves[k] for k in classes]
    bells = sum(density.gaussian for density in densities)
    degree = max((curve.degree for d in densities for *_, curve in pieces_of(d)), default=-1)
    area = "Each is an area under the true class's density"
    if degree == 0 and all(map(pieces_of, densities)):
        area += ": width × height"
    elif degree == 1:
        area += " (for a triangle, half of width × height)"
    phi = r"tandardise each boundary, and look up the standard normal distribution function $\Phi$."
    rows = [
        (f"F_{{{setting.labels[k]}}}(x)", f"= {formula}", *[where] * bool(where))
        for k, density in zip(classes, densities, strict=True)
        for formula, where in density.below_tex(setting.pen)
    ]
    sentences = [f"S{phi}"] if 0 < bells == len(densities) else [f"{area}."]
    sentences += [f"For a Gaussian, s{phi}"] * (0 < bells < len(densities))
    if any(isinstance(density, Integrated) for density in densities):
        sentences.append("The integrals of a formula are found numerically here.")
    if any(not (d.gaussian or pieces_of(d) or isinstance(d, Integrated)) for d in densities):
        sentences.append(r"Write $F_y(x)$ for the area under $p(x \mid y)$ to the left of $x$.")
    yield " ".join(sentences)
    if rows:
        yield Display(rows)
        yield "Put in the boundaries:"


def _working(setting: Setting, truth: int, spans: list[Span]) -> list[list[str]]:
    """The sides of the chain that finds a class's probability of falling in the intervals."""
    pen, density = setting.pen, setting.problem.curves[truth]
    if len(spans) > _MOST_SPANS:
        return []
    if density.gaussian:
        sides = [
            _differences(density, spans, lambda x: _phi(_standardised(pen, density, x))),
            _differences(density, spans, lambda x: _phi(_fine(Pen(decimals=True), _z(density, x)))),
        ]
    elif pieces_of(density):
        return _under_pieces(pen, density, spans)
    elif isinstance(density, Integrated):
        start, end = density.support
        cut = [(max(low, start), min(high, end)) for low, high in spans]
        integrals = [
            rf"\int_{{{_fine(pen, low)}}}^{{{_fine(pen, high)}}} {setting.density(truth)}\,dx"
            for low, high in cut
        ]
        values = [finer(density.between(*span)) for span in cut]
        return [*_marked([integrals], spans), *[roughly(values)] * (len(cut) > 1)]
    else:
        name = f"F_{{{setting.labels[truth]}}}"
        sides = [_differences(density, spans, lambda x: f"{name}({_fine(pen, x)})")]
        if len(sides[0]) > 1:
            values = _differences(density, spans, lambda x: finer(density.below(x)))
            return [*_marked(sides, spans), roughly(values)]
    return _marked(sides, spans)


def _marked(sides: list[list[str]], spans: list[Span]) -> list[list[str]]:
    """The sides with ≈ in front, if they hold rounded boundaries."""
    rounded = any(
        not isinstance(end, Fraction) and math.isfinite(end) for span in spans for end in span
    )
    return [*map(roughly, sides)] if rounded else sides


def _differences(
    density: Continuous, spans: list[Span], below: Callable[[Number], str]
) -> list[str]:
    """The terms F(high) − F(low) of each interval, with 1 and 0 beyond the density's ends."""
    start, end = density.support
    terms = []
    for low, high in spans:
        terms.append("1" if high >= end else below(high))
        terms += [f"-{below(low)}"] if low > start else []
    return terms


def _fine(pen: Pen, x: Number) -> str:
    is_plain = isinstance(x, Fraction) or math.isinf(x)
    return pen.limit(x) if is_plain or pen.places(x) else finer(x)


def _phi(z: str) -> str:
    return r"\Phi" + parentheses(z)


def _z(bell: Continuous, x: Number) -> Number:
    return exact.standard_score(x, *map(exact.approximation, (bell.mean, bell.width)))


def _standardised(pen: Pen, bell: Continuous, x: Number) -> str:
    top = total([_fine(pen, x), pen.limit(-bell.mean)])
    return top if bell.width == 1 else rf"\frac{{{top}}}{{{pen.limit(bell.width)}}}"


def _under_pieces(pen: Pen, density: Continuous, spans: list[Span]) -> list[list[str]]:
    cuts = [
        (max(low, start), min(high, end), curve)
        for low, high in spans
        for start, end, curve in pieces_of(density)
        if max(low, start) < min(high, end)
    ]
    limits = [f"_{{{_fine(pen, low)}}}^{{{_fine(pen, high)}}}" for low, high, _ in cuts]
    integrals, primitives = [], []
    for ends, (*_, curve) in zip(limits, cuts, strict=True):
        integrals.append(rf"\int{ends} {bracket(pen.formula(curve))}\,dx")
        primitives.append(rf"\left[{pen.expanded(curve.integral())}\right]{ends}")
    if any(not isinstance(end, Fraction) for cut in cuts for end in cut[:2]):
        return [roughly(integrals), roughly(primitives)]
    values = [pen(density.between(low, high)) for low, high, _ in cuts]
    straight = all(curve.degree <= 1 for *_, curve in cuts)
    return [integrals, [_area(pen, *cut) for cut in cuts] if straight else primitives, values]


def _area(pen: Pen, low: Number, high: Number, curve: Poly) -> str:
    """The area of a rectangle, a triangle or a trapezium, as a product."""
    span, heights = pen(high - low), [curve.at(low), curve.at(high)]
    if heights[0] == heights[1]:
        return product(span, pen(heights[0]))
    return product(
        pen(Fraction(1, 2)), span, " + ".join(pen(height) for height in heights if height)
    )
