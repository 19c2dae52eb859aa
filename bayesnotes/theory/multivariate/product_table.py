"""Independent discrete inputs as one table, which has a cell for each combination of values."""

import math
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import product

from bayesnotes.theory.densities.discrete import Discrete
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.multivariate.observation import best_actions
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.best_actions import Ranking
from bayesnotes.theory.solve.size_limit import MAX_SIZE

MAX_CELLS = 5_000
MAX_PRODUCTS = 200_000

Cell = tuple[Number, ...]
"""The probability of some combinations of values, in each class."""

_BITS_PER_PRODUCT = 500  # A product of longer fractions counts several times.


def product_problem(inputs: Sequence[Problem]) -> Problem | None:
    """The problem whose one input is the whole point, as in "(0; 1)"; None if that is too large."""
    first = inputs[0]
    cells = math.prod(len(each.values) for each in inputs)
    if cells > MAX_CELLS or any(each.endless for each in inputs):
        return None
    columns = [_cells(each) for each in inputs]
    cost = _cost(sum(map(_bits, columns))) * len(first.classes) * max(len(first.actions), 2)
    if cells * cost > MAX_SIZE // 3:
        return None
    names = [f"({'; '.join(point)})" for point in product(*(each.values for each in inputs))]
    chances = [
        map(math.prod, product(*([cell[k] for cell in column] for column in columns)))
        for k in range(len(first.classes))
    ]
    tables = (Table.computed(dict(zip(names, row, strict=True))) for row in chances)
    return first.assuming(densities=tuple(tables))


def merged_rates(inputs: Sequence[Problem]) -> dict[str, dict[str, Number]] | None:
    """P(action | class) under the Bayes rule; None if that needs more than `MAX_PRODUCTS`.

    Cells with the same likelihood ratios get the same action, so they are merged after each input.
    That leaves 101 cells of the 2¹⁰⁰ for a hundred tosses of a coin.
    """
    first = inputs[0]
    size = len(first.classes)
    cells: list[Cell] = [(Fraction(1),) * size]
    work = bits = 0
    for n, column in enumerate(map(_cells, inputs)):
        bits += _bits(column)
        work += len(cells) * len(column) * (each := size * _cost(bits))
        if work + len(cells) * each * (len(inputs) - n - 1) > MAX_PRODUCTS:
            return None
        merged: dict[Hashable, Cell] = {}
        for before, own in product(cells, column):
            if any(cell := tuple(a * b for a, b in zip(before, own, strict=True))):
                known = merged.get(key := _ratios(cell))
                merged[key] = tuple(map(sum, zip(known, cell, strict=True))) if known else cell
        cells = list(merged.values())
    if work + len(cells) * size * len(first.actions) * _cost(bits) > MAX_PRODUCTS:
        return None
    ranking = Ranking(first)
    regions: dict[str, list[Cell]] = {action: [] for action in first.actions}
    for cell in cells:
        heights = [(exact.approximation(p), Fraction(0)) for p in cell]
        regions[best_actions(ranking, heights, float not in map(type, cell))[-1]].append(cell)
    return {
        name: {a: exact.dot([1] * len(own), (c[k] for c in own)) for a, own in regions.items()}
        for k, name in enumerate(first.classes)
    }


def _cells(one: Problem) -> list[Cell]:
    """A cell for each value of one input. An endless count loses less than 1e-30 of its mass."""
    if not one.endless:
        return [tuple(exact.rounded(d(x)) for d in one.densities) for x in one.values]
    last = max(len(d.chances) for d in one.densities if isinstance(d, Discrete))
    values = dict.fromkeys([*one.values, *map(str, range(last))])
    return [tuple(float(d(x)) for d in one.densities) for x in values]


def _ratios(cell: Cell) -> Hashable:
    top = max(cell)
    return tuple(f"{r:.11e}" if isinstance(r := p / top, float) else r for p in cell)


def _bits(column: Sequence[Cell]) -> int:
    fractions = (p for cell in column for p in cell if isinstance(p, Fraction))
    return max((p.denominator.bit_length() for p in fractions), default=0)


def _cost(bits: int) -> int:
    return 1 + bits // _BITS_PER_PRODUCT + (bits // (10 * _BITS_PER_PRODUCT)) ** 2
