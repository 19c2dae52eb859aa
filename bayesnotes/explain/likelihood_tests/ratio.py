"""The step that all likelihood-ratio tests start with, and how they write their numbers."""

import math
from collections.abc import Iterator
from fractions import Fraction

from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.likelihood_tests.family import Family, OnLine, OnValues
from bayesnotes.theory.likelihood_tests.likelihood_ratio import agree
from bayesnotes.theory.numbers import Number

MOST_ROWS = 12


def equals(pen: Pen, value: Number) -> str:
    """The number with = or ≈ in front. A float is rounded, however short it looks."""
    if isinstance(value, float) and math.isfinite(value):
        return rf"\approx {numbers.tex(value, 'decimal')}"
    return pen.equals(value)


def cell(pen: Pen, value: Number) -> str:
    """The number in a table."""
    is_rounded = isinstance(value, float) and math.isfinite(value)
    return rf"${{\approx}}\,{numbers.tex(value, 'decimal')}$" if is_rounded else pen.cell(value)


def interval(pen: Pen, low: Number, high: Number) -> str:
    """An open interval in TeX."""
    return rf"({pen.limit(low)},\ {pen.limit(high)})"


def ratio_step(setting: Setting, family: Family, near: Number = math.inf) -> Step:
    """The likelihood ratio. Of a long table, only the values whose ratio is `near` are shown."""
    no, yes = setting.labels
    lines: list[Working] = [
        Key(setting.legend().strip()),
        Key(rf"The likelihood ratio is $\Lambda(x) = {setting.ratio()}$."),
        rf"A test will {setting.do(family.yes)} where $\Lambda(x)$ is above a threshold $t$. "
        rf"Its false-alarm rate $\alpha$ is the probability of a wrong prediction in class ${no}$ "
        rf"(a false positive). Its miss rate $\beta$ is that in class ${yes}$ (a false negative). "
        "The priors play no part.",
    ]
    if isinstance(family, OnValues):
        lines += _values(setting, family, near)
    elif isinstance(family, OnLine):
        lines += _stretches(setting, family)
    return step("ratio", "Form the likelihood ratio", lines)


def _values(setting: Setting, family: OnValues, near: Number) -> Iterator[Working]:
    listed = set(setting.problem.values)
    groups = family.groups.items()
    values = [(x, family.ratio(mark)) for mark, xs in groups for x in xs if x in listed]
    middle = sum(ratio > near for _, ratio in values)
    start = max(0, min(middle - MOST_ROWS // 2, len(values) - MOST_ROWS))
    yield "Sort the values of $x$ by their ratio." + (
        f" Only {MOST_ROWS} of them are shown." * (len(values) > MOST_ROWS)
    )
    rows = [
        (x, [*(density(x) for density in setting.problem.densities), ratio])
        for x, ratio in values[start : start + MOST_ROWS]
    ]
    yield Grid(
        ["$x$", f"${setting.density(0)}$", f"${setting.density(1)}$", r"$\Lambda(x)$"],
        [(f"${escape_tex(x)}$", *(cell(setting.pen, n) for n in rest)) for x, rest in rows],
    )


def _stretches(setting: Setting, family: OnLine) -> Iterator[Working]:
    pen, shown = setting.pen, family.stretches[:MOST_ROWS]
    formulas: dict[str, list[Number]] = {}
    for low, high, ratios in shown:
        near = inside(low, high)
        bottom, top = (d.lives_at(near) and d.tex(pen, near) for d in setting.problem.curves)
        if top and bottom and not agree(*ratios):
            formulas.setdefault(rf"\frac{{{top}}}{{{bottom}}}", []).extend([low, high])
    for formula, ends in formulas.items() if len(formulas) < 4 else ():
        if ends[1:-1:2] == ends[2::2]:
            yield f"For $x$ in ${interval(pen, ends[0], ends[-1])}$:"
            yield Display([(r"\Lambda(x)", f"= {formula}")])

    def course(first: Number, last: Number) -> str:
        if agree(first, last):
            return f"stays at {cell(pen, first)}"
        verb = "rises" if first < last else "falls"
        return f"{verb} from {cell(pen, first)} to {cell(pen, last)}"

    rows = [(f"${interval(pen, low, high)}$", course(*ratios)) for low, high, ratios in shown]
    yield Grid(["$x$ in", r"$\Lambda(x)$"], rows)
    ends = [end for low, high, _ in shown for end in (low, high) if math.isfinite(end)]
    if not all(isinstance(end, Fraction) for end in ends):
        yield "The ends of the intervals are rounded."
    if more := len(family.stretches) - len(shown):
        yield f"The table leaves out {more} more intervals."
