"""A backward question on two classes whose unknown is a letter among given numbers."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from bayesnotes.theory.backward.ranges import Range
from bayesnotes.theory.backward.rounding import Rounding
from bayesnotes.theory.backward.two_classes import Answer, cost_ratio_for, prior_for
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.letters.lines import Line, Quotient, not_negative, value_between
from bayesnotes.theory.letters.reading import LetteredProblem
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.rules import Region
from bayesnotes.theory.solve.solver import Solution

ADVICE = "write ? for all of them, or ask for the Bayes rule at every value of the letter"


@dataclass(frozen=True)
class Condition:
    """That `action` beats `rival` at `point`, as: `saving relation 0`."""

    saving: Line
    relation: str
    action: str
    rival: str
    point: Number | str


@dataclass(frozen=True)
class LetterAnswer:
    """The values of the letter, strictly between the ends that `task` has, that give a target.

    Attributes:
        span: The values that fit; None if `reason` says why there are none.
        choice: One of them, with which `solution` is solved.
        general: For a boundary or an action, the answer for the prior or the cost ratio.
        quantity: That prior or ratio in terms of the letter.
        conditions: For a whole rule, what it demands of the letter.
    """

    task: LetteredProblem
    span: Range | None = None
    reason: str | None = None
    choice: Number | None = None
    solution: Solution | None = None
    ties: tuple[Region, ...] = ()
    roundings: tuple[Rounding, ...] = ()
    general: Answer | None = None
    quantity: Quotient | None = None
    conditions: tuple[Condition, ...] = ()

    @property
    def value(self) -> Number | None:
        """The answer, if it is a single number."""
        return self.span.low if self.span and self.span.low == self.span.high else None


def letter_for(task: LetteredProblem, **target: Any) -> LetterAnswer:
    """The values of the letter for a target that `prior_for` and `cost_ratio_for` take."""
    general = (prior_for if task.in_priors else cost_ratio_for)(task.example, **target)
    if task.in_priors:
        quantity = Quotient(task.priors[1], Line(Fraction(1)))
    else:
        task, quantity = _cost_ratio(task)
    answer = LetterAnswer(task, general=general, quantity=quantity, roundings=general.roundings)
    if general.low is None or general.high is None:
        return replace(answer, reason=general.reason)
    wanted = Range(general.low, general.high, general.low_closed, general.high_closed)
    if (span := _values(task, quantity, wanted)) is None:
        noun = "prior" if task.in_priors else "cost ratio"
        return replace(answer, reason=f"the {noun} that is needed is out of its reach")
    choice = span.low if span.low == span.high else value_between(span.low, span.high)
    solution = task.at(choice).solve()
    return replace(answer, span=span, choice=choice, solution=solution, ties=general.ties)


def _cost_ratio(task: LetteredProblem) -> tuple[LetteredProblem, Quotient]:
    """The task where each mistake costs more than the right answer, and the ratio of the extras."""
    rights = map(task.example.actions.index, task.example.right_actions)
    extras = [row[1 - right] - row[right] for row, right in zip(task.loss, rights, strict=True)]
    low, high = not_negative(extras)
    low, high = max(low, task.low), min(high, task.high)
    if low >= high or any(not extra.slope and extra.constant <= 0 for extra in extras):
        raise ProblemError(
            f"to find {task.letter}, each mistake must cost more than the right answer; "
            f"check the costs, {ADVICE}"
        )
    return replace(task, low=low, high=high), Quotient(extras[1], extras[0])


def _values(task: LetteredProblem, quantity: Quotient, wanted: Range) -> Range | None:
    """Where a positive quantity lies in the wanted range. It only rises, only falls, or stays."""
    top, bottom = quantity.top, quantity.bottom
    if not quantity.varies:
        fits = quantity(value_between(task.low, task.high)) in wanted
        return Range(task.low, task.high, False, False) if fits else None

    def limit(end: Number) -> Number:
        above, below = (top.slope, bottom.slope) if math.isinf(end) else (top(end), bottom(end))
        return above / below if below else math.inf

    def solved(level: Number) -> Number:
        return (top - bottom * level).zero

    (least, start), (most, stop) = sorted((limit(end), end) for end in (task.low, task.high))
    if wanted.high <= least or wanted.low >= most:
        return None
    first = (solved(wanted.low), wanted.low_closed) if wanted.low > least else (start, False)
    last = (solved(wanted.high), wanted.high_closed) if wanted.high < most else (stop, False)
    (low, low_closed), (high, high_closed) = sorted([first, last])
    return Range(low, high, low_closed, high_closed)
