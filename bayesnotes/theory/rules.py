"""Decision rules: an action for every x."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from bayesnotes.theory.densities.density import Continuous, Density, parts_of
from bayesnotes.theory.densities.discrete import read_count
from bayesnotes.theory.densities.horizons import check_count, check_known
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.names import refuse_range
from bayesnotes.theory.numbers import (
    Number,
    NumberLike,
    described,
    quoted,
    read_list,
    read_name,
    read_names,
    read_real,
)


@dataclass(frozen=True)
class Region:
    """A stretch of inputs that gets one action.

    `tied` lists the equally good actions in a tie. For a table a region is the single `value`,
    and `low` and `high` are its position in the table.
    """

    low: Number
    high: Number
    action: str
    tied: tuple[str, ...] = ()
    low_closed: bool = True
    high_closed: bool = True
    value: str | None = None

    def __repr__(self) -> str:
        place = ["low", "high"] if self.value is None else ["value"]
        return described(self, *place, "action", *(["tied"] if self.tied else []))


@dataclass(frozen=True)
class _RuleParts:
    boundaries: tuple[Number, ...]
    actions: tuple[str, ...]
    decisions: Mapping[str, str] = field(hash=False)
    at_boundaries: tuple[str, ...] = field(compare=False, repr=False)
    beyond: str | Callable[[int], str] | None = field(default=None, compare=False, repr=False)
    """What a solved rule does with counts that `decisions` does not list."""
    typed: tuple[object, ...] = field(default=(), compare=False, repr=False)
    """The boundaries as they were given, whose digits show how far they are rounded."""
    curves: tuple[Continuous, ...] = field(default=(), compare=False, repr=False)
    """The densities that it was solved for. It is known only as far out as they are."""
    counts: tuple[Density, ...] = field(default=(), compare=False, repr=False)
    """The same for the counts that `beyond` decides."""


@dataclass(frozen=True, init=False)
class Rule(_RuleParts):
    """An action for every x: `actions` left to right between `boundaries`, or `decisions` by value.

    A boundary itself gets the action on its right, unless `at_boundaries` names one for each.
    Single points carry no risk, so rules that differ only there are equal. Boundaries also work
    for counts and for tables of numbers.

    ```python
    from bayesnotes import Rule

    rule = Rule(boundaries=[3], actions=["healthy", "ill"])
    assert [rule(2.9), rule(3)] == ["healthy", "ill"]
    assert Rule(decisions={"red": "stop", "green": "go"})("red") == "stop"
    ```

    Args:
        boundaries: Where the action changes, ascending.
        actions: The actions from left to right: one more than there are boundaries.
        decisions: The action for each value of a discrete x, in place of the two above.
        at_boundaries: The action at each boundary itself.
    """

    def __init__(
        self,
        *,
        boundaries: Iterable[NumberLike] = (),
        actions: Iterable[str | int] = (),
        decisions: Mapping[Any, str | int] | None = None,
        at_boundaries: Iterable[str | int] | None = None,
    ) -> None:
        typed = read_list(boundaries, "the boundaries")
        points = tuple(read_real(x, "a boundary") for x in typed)
        names = tuple(map(read_name, read_list(actions, "the actions")))
        table = {}
        if decisions is not None:
            if points or names or not decisions or not isinstance(decisions, Mapping):
                raise ProblemError(
                    "a rule has either boundaries and actions, or decisions by value"
                )
            values = read_names(decisions, "the rule's values")
            table = dict(zip(values, map(read_name, decisions.values()), strict=True))
        elif len(names) != len(points) + 1:
            raise ProblemError(
                f"a rule needs one more action than boundaries: {len(points) + 1}, not {len(names)}"
            )
        for left, right in pairwise(points):
            if left >= right:
                raise ProblemError(f"the boundaries must ascend, but {right} follows {left}")
        at = names[1:] if at_boundaries is None else tuple(map(read_name, at_boundaries))
        if len(at) != len(points):
            raise ProblemError("at_boundaries needs one action for each boundary")
        super().__init__(points, names, table, at, typed=typed)

    def __call__(self, x: NumberLike) -> str:
        """The action at x."""
        if self.decisions:
            if read_name(x) in self.decisions:
                return self.decisions[read_name(x)]
            if self.beyond is None or (count := read_count(x)) is None:
                raise ProblemError(f"the rule has no decision for the value {quoted(x)}")
            check_count(self.counts, count)
            return self.beyond if isinstance(self.beyond, str) else self.beyond(count)
        if not (self.boundaries or self.curves):
            return self.actions[0]
        # A computed point may have more digits than a typed one may, and any size.
        if isinstance(x, Fraction) or (isinstance(x, Number) and x in self._points):
            point = x
        else:
            refuse_range(x, "x")
            point = read_real(x, "x")
        check_known(self.curves, point)
        index = bisect_left(self.boundaries, point)
        on_boundary = self.boundaries[index : index + 1] == (point,)
        return self.at_boundaries[index] if on_boundary else self.actions[index]

    def __repr__(self) -> str:
        return described(self, *(["decisions"] if self.decisions else ["boundaries", "actions"]))

    @cached_property
    def _points(self) -> frozenset[Number]:
        return frozenset(self.boundaries)

    def regions(self, low: Number = -math.inf, high: Number = math.inf) -> tuple[Region, ...]:
        """The stretches between the boundaries, cut off at `low` and `high`."""
        ends = (-math.inf, *self.boundaries, math.inf)
        at = (None, *self.at_boundaries, None)
        return tuple(
            Region(
                max(ends[n], low),
                min(ends[n + 1], high),
                action,
                low_closed=at[n] == action or ends[n] < low,
                high_closed=at[n + 1] == action or ends[n + 1] > high,
            )
            for n, action in enumerate(self.actions)
            if ends[n] < high and ends[n + 1] > low
        )


def solved_rule(
    boundaries: Iterable[Number] = (),
    actions: Iterable[str] = (),
    at: Iterable[str] = (),
    decisions: Iterable[tuple[str, str]] = (),
    beyond: str | Callable[[int], str] | None = None,
    curves: tuple[Continuous, ...] = (),
    counts: tuple[Density, ...] = (),
) -> Rule:
    """A rule from computed parts, whose floats must not be taken for typed decimals."""
    rule = object.__new__(Rule)
    if all(math.isinf(end) for part in parts_of(curves) for end in part.horizons):
        curves = ()
    parts = tuple(boundaries), tuple(actions), dict(decisions), tuple(at), beyond
    _RuleParts.__init__(rule, *parts, curves=curves, counts=counts)
    return rule


def continued(rule: Rule) -> Rule:
    """The rule with an action for every count, also where that rests on an estimated tail."""
    return (
        solved_rule(decisions=rule.decisions.items(), beyond=rule.beyond) if rule.counts else rule
    )
