"""Whether a link holds in every case, or in the same cases as another."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bayesnotes.publish.relations import arithmetic, calculus
from bayesnotes.publish.relations.evaluation import Case, holds
from bayesnotes.publish.relations.grammar import Node, UnreadableError, read
from bayesnotes.publish.relations.scope import SIGNED, Definition
from bayesnotes.publish.relations.tex import Link
from bayesnotes.publish.relations.world import NO_VALUE, World

DRAWS = 6
"""The cases in each world, for a link that has a variable."""
MAX_INTEGRATED = 2
"""Integrals are slow, so a link that needs them is tried in this many continuous cases only."""
ROOT_WORLDS = 4
"""The worlds that are searched for the points where the two sides meet."""
_ANYWHERE = sorted(sign * size for sign in (-1, 1) for size in (1e-3, 0.3, 0.9, 3, 10, 100, 1e4))


@dataclass(frozen=True)
class Trial:
    """A link's two sides in one case."""

    link: Link
    case: Case
    left: float
    right: float
    slack: float

    @property
    def is_true(self) -> bool:
        return holds(self.left, self.link.relation, self.right, self.slack)

    @property
    def is_tie(self) -> bool:
        """Books differ on ≥ and >, so a tie tells nothing about an inequality."""
        return self.link.is_inequality and holds(self.left, "=", self.right)

    def __str__(self) -> str:
        seen = (f"{name} = {v:.4g}" for name, v in self.case.seen.items() if not callable(v))
        where = "; ".join(filter(None, (self.case.world.description, ", ".join(seen))))
        sides = f"the left side is {self.left:.6g} and the right {self.right:.6g}"
        return f"{sides} for {where}".replace("^°", r"^\circ")


@dataclass(frozen=True)
class Setting:
    """The worlds in which a formula claims to hold, and the conditions on their cases."""

    worlds: Sequence[World]
    definitions: Mapping[str, Definition]
    conditions: Sequence[Link] = ()

    def __hash__(self) -> int:
        """A verdict is kept for its setting, since many pages repeat a formula."""
        return hash(tuple(self.worlds))

    def trials(self, link: Link) -> Iterator[Trial]:
        """The link in every case in which it has a meaning."""
        integrated = 0
        for world in self.worlds:
            for draw in range(0 if world.edges and integrated >= MAX_INTEGRATED else DRAWS):
                case = Case(world, draw, self.definitions)
                if trial := self._tried(link, case):
                    yield trial
                    integrated += bool(case.integrated)
                if not case.unknowns or case.integrated:
                    break

    @lru_cache(maxsize=4096)  # noqa: B019
    def counterexample(self, link: Link) -> Trial | None:
        """A case in which the link is false."""
        cases = {}
        for trial in self.trials(link):
            if not trial.is_true:
                return trial
            cases[trial.case.world] = trial.case
        if not cases:
            raise UnreadableError(f"{link} has a value in none of the problems that test it")
        # A threshold in an indicator or a case that is a little off shows only close to it.
        for world, case in list(cases.items())[:ROOT_WORLDS]:
            for sides in [] if case.integrated else list(case.compared):
                for near in self._near_roots(sides, world, 1e-3):
                    if (close := self._tried(link, near)) and not close.is_true:
                        return close
        return None

    @lru_cache(maxsize=4096)  # noqa: B019
    def breach(self, bound: Link) -> Trial | None:
        """A case that breaks an inequality, also where its sides come closest. A tie does not."""
        trials = list(self.trials(bound))
        larger, smaller = read(bound.left), read(bound.right)
        sides = (larger, smaller) if bound.relation in (">", r"\ge") else (smaller, larger)
        varied = dict.fromkeys(trial.case.world for trial in trials if trial.case.unknowns)
        for world in list(varied)[:ROOT_WORLDS]:
            for name, gap, grid in self._gaps(sides, world):
                is_signed = name in SIGNED or name in world.variables
                closest = calculus.lowest(gap, [value for value in grid if is_signed or value > 0])
                case = Case(world, 0, self.definitions, {name: closest}, seen={name: closest})
                trials += filter(None, [self._tried(bound, case)])
        return next((trial for trial in trials if not trial.is_true and not trial.is_tie), None)

    @lru_cache(maxsize=4096)  # noqa: B019
    def disagreement(self, link: Link, other: Link, *, one_way: bool = False) -> str | None:
        """A case that tells two conditions apart. With `one_way`, `other` must imply `link`."""
        both_held = False
        for case in self._telling_cases(link, other):
            mine, theirs = self._tried(link, case), self._tried(other, case)
            if not mine or not theirs or mine.is_tie or theirs.is_tie:
                continue
            if mine.is_true != theirs.is_true and not (one_way and mine.is_true):
                verdicts = ("false", "true")
                return (
                    f"it is {verdicts[mine.is_true]} where {other} is {verdicts[theirs.is_true]}: "
                    f"{mine}"
                )
            both_held |= mine.is_true and theirs.is_true
        return None if both_held else f"it never holds together with {other}"

    def _telling_cases(self, *links: Link) -> Iterator[Case]:
        """Seeded cases first, and then those in which a link is about to change its truth."""
        for world in self.worlds:
            for draw in range(DRAWS):
                yield (case := Case(world, draw, self.definitions))
                if case.integrated or not case.unknowns:
                    break
        meaningful = dict.fromkeys(trial.case.world for trial in self.trials(links[0]))
        for world in list(meaningful)[:ROOT_WORLDS]:
            for link in links:
                sides = read(link.left), read(link.right)
                if self._tried(link, Case(world, 0, self.definitions)):
                    yield from self._near_roots(sides, world, 1e-3 * links[0].is_inequality)

    def _near_roots(self, sides: tuple[Node, Node], world: World, share: float) -> Iterator[Case]:
        """The cases just below and above each point where the sides meet."""
        for name, gap, grid in self._gaps(sides, world):
            for root in calculus.roots(gap, grid):
                step = share * (abs(root) + 1e-2)
                for value in {root - step, root + step}:
                    yield Case(world, 0, self.definitions, {name: value})

    def _gaps(
        self, sides: tuple[Node, Node], world: World
    ) -> Iterator[tuple[str, calculus.Function, list[float]]]:
        r"""For each real unknown, the sides' difference as a function of it, and values to try.

        The sides' only symbol, such as \pi_1, counts as their unknown.
        """
        case = Case(world, 0, self.definitions)
        if math.isnan(self._gap(sides, case)) or case.integrated:
            return
        for name in list(case.unknowns or (case.seen if len(case.seen) == 1 else ())):
            if name in world.real or name not in world.variables:

                def gap(value: float, name: str = name) -> float:
                    return self._gap(sides, case.where({name: value}))

                yield name, gap, sorted(world.variables.get(name, _ANYWHERE))

    def _gap(self, sides: tuple[Node, Node], case: Case) -> float:
        try:
            gap = case.number(sides[0]) - case.number(sides[1])
            return gap if self._is_met(case) else math.nan
        except NO_VALUE:
            return math.nan

    def _is_met(self, case: Case) -> bool:
        return all(case.number(read(condition.tex)) for condition in self.conditions)

    def _tried(self, link: Link, case: Case) -> Trial | None:
        numbers = [arithmetic.number(side, link.is_rounded) for side in (link.left, link.right)]
        slack = sum(shown.slack for shown in numbers if shown and link.is_equation)
        try:
            left, right = case.number(read(link.left)), case.number(read(link.right))
            is_met = self._is_met(case)
        except NO_VALUE:
            return None
        except (TypeError, AttributeError):
            raise UnreadableError(f"a symbol in {link} has the wrong kind of argument") from None
        return Trial(link, case, left, right, slack) if is_met else None
