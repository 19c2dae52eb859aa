"""The ways to read a given rule, from the letter of it to the most lenient."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bayesnotes.theory.backward import observations as points
from bayesnotes.theory.backward.observations import Observation
from bayesnotes.theory.backward.rounding import (
    Rounding,
    Zone,
    meant_boundaries,
    rounding_of,
    zone_of,
)
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.rules import Region, Rule, continued
from bayesnotes.theory.solve.solver import Solution, same_point


@dataclass(frozen=True)
class Reading:
    """A rule whose boundaries lie anywhere in their `zones`.

    With `any_tie` a tie may go to either action, and not only to the one listed later.
    """

    problem: Problem
    rule: Rule
    zones: Sequence[Zone] = ()
    turns: Sequence[Number] = ()
    roundings: tuple[Rounding, ...] = ()
    any_tie: bool = False

    @property
    def is_blurred(self) -> bool:
        """Whether some boundary is not known exactly."""
        return any(low != high for low, high in self.zones)

    @cached_property
    def places(self) -> list[Region]:
        """The stretches on which the rule is certain."""
        return points.places_of(self.problem, self.rule, self.zones)

    @cached_property
    def observations(self) -> list[Observation]:
        """Where the rule is tested to begin with."""
        if self.problem.discrete:
            return list(points.at_values(self.problem, self.rule))
        found = (points.on_stretch(self.problem, place, self.turns) for place in self.places)
        return [seen for stretch in found for seen in stretch]

    def disagreements(self, solution: Solution) -> Iterator[tuple[Region, Observation]]:
        """The stretches or values where a solution says otherwise, each with a point to test."""
        if self.problem.discrete:
            solved = continued(solution.rule)
            for seen in self.observations:
                if (action := solved(seen.point)) != seen.place.action:
                    yield replace(seen.place, tied=(seen.place.action, action)), seen
            return
        for place in self.places:
            for region in solution.rule.regions(place.low, place.high):
                ends = region.low, region.high
                if region.action == place.action or same_point(self.problem, *ends):
                    continue
                if at := points.observe(self.problem, place, points.middle_of(*ends), lasts=True):
                    yield replace(region, tied=(place.action, region.action)), at


def readings(problem: Problem, rule: Rule) -> list[list[Reading]]:
    """Groups of readings that say the same, up to the error of computing a boundary."""
    if problem.discrete:
        groups = [[Reading(problem, rule)]]
    else:
        xs = meant_boundaries(problem, rule)
        exactly = Reading(problem, rule, [(x, x) for x in xs], points.turns_of(problem))
        computed = replace(exactly, zones=[zone_of(problem, x) for x in xs])
        groups = [[exactly] if computed.zones == exactly.zones else [exactly, computed]]
        if any(rounded := [rounding_of(text) for text in rule.typed]):
            zones = [zone_of(problem, *pair) for pair in zip(xs, rounded, strict=True)]
            groups.append([replace(exactly, zones=zones, roundings=tuple(filter(None, rounded)))])
    return [
        variant
        for group in groups
        for variant in (group, [replace(reading, any_tie=True) for reading in group])
    ]
