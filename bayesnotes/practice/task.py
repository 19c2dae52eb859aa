"""A task as data: what the student sees, the fields to fill in, and how each is marked.

Texts are Markdown with TeX. The browser gets the same structure as JSON.
"""

from dataclasses import dataclass, replace
from typing import Literal

from bayesnotes.explain.figure import Figure
from bayesnotes.practice.recipes import Recipe
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number


@dataclass(frozen=True)
class Stretch:
    """A stretch of the x-axis, and every action that is right on it."""

    low: Number
    high: Number
    actions: tuple[str, ...]


@dataclass(frozen=True)
class Bounds:
    """A range of numbers. An end that the question doesn't bound is None."""

    low: Number | None
    high: Number | None


@dataclass(frozen=True)
class Slip:
    """A usual mistake, with the answer that it gives in this very field.

    `answer` has the form of the field's own; `link` is relative to the site's root.
    A risk's slip is `by_rule` if it works through a wrong rule, so that a right rule clears it.
    """

    name: str
    message: str
    link: str
    answer: object
    by_rule: bool = False


@dataclass(frozen=True, kw_only=True)
class Field:
    """One thing to answer. Its `id` is unique within the task, and starts with its part's label.

    It has a `skill` only where that differs from its part's.
    """

    id: str
    label: str
    points: Number
    slips: tuple[Slip, ...] = ()
    skill: str = ""
    recipe: Recipe | None = None


@dataclass(frozen=True)
class FollowThrough:
    """A risk or error is also right if it is right for the student's own rule in `field`."""

    field: str
    problem: Model
    measure: Literal["risk", "error"]


@dataclass(frozen=True, kw_only=True)
class NumberField(Field):
    """One number. `slack` widens the tolerance where the task supplies rounded values."""

    answer: Number
    slack: float = 0
    follows: FollowThrough | None = None


@dataclass(frozen=True, kw_only=True)
class ChoiceField(Field):
    """One of several options; `answer` lists the positions of all the right ones."""

    options: tuple[str, ...]
    answer: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class DecisionsField(Field):
    """An action for each value of a discrete x; `answer` gives every right one."""

    actions: tuple[str, ...]
    answer: dict[str, tuple[str, ...]]


@dataclass(frozen=True, kw_only=True)
class RuleField(Field):
    """Boundaries and the actions between them. Outside the stretches any action is right."""

    actions: tuple[str, ...]
    answer: tuple[Stretch, ...]


@dataclass(frozen=True, kw_only=True)
class RangeField(Field):
    """An inequality for `symbol` (TeX). Unless the task fixes ties, > and ≥ are both right."""

    symbol: str
    answer: Bounds
    closed: bool | None = None


@dataclass(frozen=True, kw_only=True)
class FitField(Field):
    """Priors or costs of the student's choice, marked by solving `problem` forward with them.

    They are right if the best rule keeps to `answer`. "costs" are one for misclassifying each
    class, "loss" is the whole matrix. `example` is one right entry, in reading order.
    A tie with an action that `answer` rules out is right, unless the field is `strict`.
    """

    unknown: Literal["priors", "costs", "loss"]
    problem: Model
    answer: tuple[Stretch, ...] | dict[str, tuple[str, ...]]
    example: tuple[Number, ...]
    strict: bool = False


@dataclass(frozen=True, kw_only=True)
class Part:
    """Part (a), (b), … of a task. Its points are those of its fields.

    `skill` is the id of the section of the exam guide that it counts towards.
    """

    label: str
    skill: str
    level: Literal["easy", "harder", "backwards"]
    question: str
    hint: str
    fields: tuple[Field, ...]
    solution: str
    figure: Figure | None = None


@dataclass(frozen=True, kw_only=True)
class Task:
    """A task. Its family derives the id from its parameters, so a link never shows another task."""

    id: str = ""
    family: str = ""
    title: str
    intro: str
    figure: Figure | None = None
    alt: str = ""
    parts: tuple[Part, ...]

    def towards(self, skill: str) -> "Task":
        """The same task, all of which counts towards one skill."""
        parts = (
            replace(part, skill=skill, fields=tuple(replace(f, skill="") for f in part.fields))
            for part in self.parts
        )
        return replace(self, parts=tuple(parts))
