"""How each boundary that moves with the letter is found."""

from collections.abc import Iterator

from bayesnotes.explain.letters.answer import defining_sides, stated
from bayesnotes.explain.letters.formulas import LetterPen, is_rounded
from bayesnotes.explain.writing.algebra import Row, listed, product, total
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.theory.densities.discrete import Discrete
from bayesnotes.theory.letters.boundaries import MovingBoundary
from bayesnotes.theory.letters.every_value import RuleFamily, Stretch


def moving_boundaries(family: RuleFamily, setting: Setting, write: LetterPen) -> Iterator[Block]:
    """The working for each boundary that moves, once however many stretches have it."""
    if setting.problem.endless:
        yield from _counts(family.stretches[0], setting, write)
    workings: dict[tuple[str, tuple[Row, ...]], dict[str, None]] = {}
    for stretch in family.stretches:
        for n, boundary in enumerate(stretch.boundaries):
            if isinstance(boundary, MovingBoundary) and boundary.equation:
                pair = sorted(stretch.actions[n : n + 2], key=setting.problem.actions.index)
                key = listed([*map(setting.name, pair)]), _equation(boundary, setting, write)
                results = workings.setdefault(key, {})
                if boundary.formula:
                    results[stated("x", boundary.formula, write)] = None
    for (between, rows), results in workings.items():
        how = (
            "the posterior meets its threshold" if setting.problem.form else "put in the densities"
        )
        yield f"At a boundary between {between}, {how}:"
        yield Display(rows)
        yield f"So {listed([*results], 'or')}." if results else ""


def _counts(stretch: Stretch, setting: Setting, write: LetterPen) -> Iterator[Block]:
    (first, second), (boundary,), pen = setting.problem.densities, stretch.boundaries, setting.pen
    assert isinstance(first, Discrete) and isinstance(boundary, MovingBoundary)
    growth = first.growth(second, pen)
    assert growth
    yield f"In the ratio, {growth.cancelled} cancels. Take logs to find the boundary:"
    powers = product(growth.start, pen.power(growth.base))
    logs = total([rf"x\,{pen.ln(growth.base)}", growth.log_start])
    threshold = boundary.threshold
    yield Display([(powers, f"= {write.quotient(threshold)}"), (logs, f"= {write.ln(threshold)}")])


def _equation(boundary: MovingBoundary, setting: Setting, write: LetterPen) -> tuple[Row, ...]:
    equation, threshold, pen = boundary.equation, boundary.threshold, setting.pen
    assert equation
    side, other = defining_sides(boundary, setting, write)
    first = (side, f"= {other}")
    if setting.problem.form:
        return (first,)
    if equation.in_logs:
        sign = r"\approx" if is_rounded(equation.level) else "="
        level = total([pen(equation.level), write.ln(threshold)])
        return first, (pen.expanded(equation.curve), f"{sign} {level}")
    left = product(write.line(threshold.bottom), pen.formula(equation.right))
    return first, (left, f"= {product(write.line(threshold.top), pen.formula(equation.left))}")
