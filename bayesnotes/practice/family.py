"""A family of tasks, and how its variants are drawn from a seed."""

import dataclasses
import hashlib
import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Generic, TypeVar

from bayesnotes.practice.task import Task

Item = TypeVar("Item")
Parameters = TypeVar("Parameters")

_DRAWS_PER_VARIANT = 2000


class Dice:
    """Seeded choices. They use `random()` alone, the one method that Python keeps the same."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(int(_digest(seed), 16))

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._random.random() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> tuple[Item, ...]:
        """The items in any order."""
        return tuple(sorted(items, key=lambda _: self._random.random()))

    def tenths(self, size: int) -> tuple[int, ...]:
        """Positive whole numbers that add up to ten."""
        cuts = sorted(self.shuffled(range(1, 10))[: size - 1])
        return tuple(high - low for low, high in pairwise([0, *cuts, 10]))


@dataclass(frozen=True)
class Kind(Generic[Parameters]):
    """Tasks that ask the same questions about other numbers.

    Attributes:
        draw: Throws the parameters of one task: whole numbers, fractions and strings, in tuples,
            dicts or dataclasses.
        build: The task for these parameters, or None if they make a poor one.
        name: Part of the seed and of each id, so it never changes. A family's first kind has none.
    """

    draw: Callable[[Dice], Parameters]
    build: Callable[[Parameters], Task | None]
    name: str = ""
    count: int = 50


@dataclass(frozen=True, kw_only=True)
class Family:
    """Tasks on one topic.

    Attributes:
        link: The section that teaches such tasks, relative to the site's root.
        position: Its place in the list of families.
        exam_shaped: Whether each task has 4 points: an easy, a harder and a backward part.
        kinds: A new one goes last, where it cannot displace a published task.
        optional: Whether its chapter is optional, so that only those who opt in get it.
    """

    id: str
    title: str
    summary: str
    link: str
    position: int
    exam_shaped: bool
    kinds: tuple[Kind[Any], ...]
    optional: bool = False

    @property
    def count(self) -> int:
        """The number of variants."""
        return sum(kind.count for kind in self.kinds)

    def variants(self) -> tuple[Task, ...]:
        """The family's tasks, no two of which open with the same text and diagram.

        Each has dice of its own, so a stricter `build` changes only the variants it rejects.
        """
        tasks: dict[tuple[str, str], Task] = {}
        for kind, number in ((each, n) for each in self.kinds for n in range(each.count)):
            seed = f"{self.id} {kind.name}".strip()
            dice = Dice(f"{seed} {number}")
            for _ in range(_DRAWS_PER_VARIANT):
                parameters = kind.draw(dice)
                task = kind.build(parameters)
                if task and (task.intro, task.alt) not in tasks:
                    name = task_id(self.id, (kind.name, parameters) if kind.name else parameters)
                    tasks[task.intro, task.alt] = dataclasses.replace(task, id=name, family=self.id)
                    break
            else:
                raise ValueError(f"the family {seed} ran out of variants after {number}")
        return tuple(tasks.values())


def task_id(family: str, parameters: object) -> str:
    """The name of the task that a family builds from these parameters."""
    return f"{family}-{_digest(json.dumps(parameters, default=_plain, sort_keys=True))[:8]}"


def handy(*numbers: object, limit: int = 100) -> bool:
    """Whether all are fractions that work on paper, with no term above `limit`."""
    return all(
        isinstance(number, int | Fraction)
        and max(abs(number.numerator), number.denominator) <= limit
        for number in numbers
    )


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    raise TypeError(f"a {type(value).__name__} cannot be a parameter of a task")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
