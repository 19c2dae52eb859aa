"""A discrete input, given as a table of probabilities."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from bayesnotes.theory.densities.density import (
    MAX_PIECES,
    Density,
)
from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.names import meaning, read_value
from bayesnotes.theory.numbers import (
    Number,
    NumberLike,
    quoted,
    read_end,
    read_name,
    read_names,
)
from bayesnotes.theory.shares import read_shares

_ZERO = Fraction(0)


class Table(Density):
    """A discrete input: the probability of each value. Values are names, so 1 and "1" agree.

    ```python
    from bayesnotes import Table

    test = Table({"negative": "75%", "positive": "25%"})
    assert test("positive") == 1 / 4
    assert Table({"negative": 30, "positive": 10}) == test
    ```

    Counts are divided by their sum. In a problem, values that differ only in quotes, dashes or
    spacing are one value. A likely slip, such as "gren" for "green", is refused unless some table
    lists both.
    """

    name, other_names = "table", ("discrete", "categorical")
    keys: ClassVar[tuple[Key, ...]] = (Key("probabilities", holds="table"),)
    tabulated = True
    reading, sample_size = "", 0

    @concerning("probabilities")
    def __init__(self, probabilities: Mapping[Any, NumberLike]) -> None:
        if not isinstance(probabilities, Mapping):
            raise ProblemError(f"a table maps values to probabilities, not {quoted(probabilities)}")
        if len(probabilities) > MAX_PIECES:
            raise ProblemError(f"a table can have at most {MAX_PIECES} values")
        values = read_names(probabilities, "the table's values")
        first: dict[str, str] = {}
        for value in values:
            if (other := first.setdefault(meaning(value), value)) != value:
                cause = f"{quoted(other)} and {quoted(value)} are one value; list it once"
                raise ProblemError(cause, about=(value,))
        given = zip(values, probabilities.values(), strict=True)
        named = {f"the probability of {value}": number for value, number in given}
        shares = read_shares(named, "the table's probabilities", values)
        numbers, self.reading, self.sample_size = shares
        self.probabilities: Mapping[str, Number] = dict(zip(values, numbers, strict=True))

    @staticmethod
    def computed(probabilities: Mapping[str, Number]) -> "Table":
        """A table of numbers as they are. The constructor would read them as typed ones."""
        table = object.__new__(Table)
        table.probabilities = probabilities
        return table

    def respelt(self, spellings: Mapping[str, str]) -> "Table":
        """The same table with each value spelt as given. A mixture may have had one in two ways."""
        if all(spellings[value] == value for value in self.values):
            return self
        joined: dict[str, Number] = {}
        for value, p in self.probabilities.items():
            joined[spellings[value]] = joined.get(spellings[value], _ZERO) + p
        table = Table.computed(joined)
        scaled = any(isinstance(part, Table) and part.reading for _, part in self.summands)
        table.reading = "are scaled to sum to 1 in each part" if scaled else self.reading
        table.sample_size = self.sample_size
        return table

    def __hash__(self) -> int:
        return hash(frozenset(self.probabilities.items()))

    @property
    def values(self) -> tuple[str, ...]:
        """The values of x, in the order given."""
        return tuple(self.probabilities)

    def __call__(self, x: NumberLike) -> Number:
        return self.probabilities.get(read_name(x), _ZERO)

    def mass(self, low: NumberLike = -math.inf, high: NumberLike = math.inf) -> Number:
        low, high = read_end(low), read_end(high)
        if (low, high) == (-math.inf, math.inf):
            return Fraction(1)
        inside = (x for x in self.values if low <= read_value(x, "a table's value") <= high)
        return sum(map(self, inside), Fraction(0))

    @cached_property
    def outcomes(self) -> list[tuple[Fraction, Number]]:
        chances: dict[Fraction, Number] = {}
        for name, p in self.probabilities.items():
            x = read_value(name, "a value of Y")
            chances[x] = chances.get(x, _ZERO) + p
        return sorted((x, p) for x, p in chances.items() if p)

    @property
    def given_numbers(self) -> Iterable[object]:
        return self.probabilities.values()
