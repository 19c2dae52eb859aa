"""The values of a letter under which a whole rule is the Bayes rule.

Each value is a mix of the two ends of the letter's range. The risk is linear in the two shares,
and their common scale is free, so they are sought like two costs.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from bayesnotes.theory.backward.choices import choose
from bayesnotes.theory.backward.observations import points_suffice
from bayesnotes.theory.backward.question_size import check_size
from bayesnotes.theory.backward.ranges import Range, ranges
from bayesnotes.theory.backward.readings import readings
from bayesnotes.theory.backward.rule_constraints import Constraint, demands, essential
from bayesnotes.theory.backward.unknowns import Unknowns
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.evaluation import check_rule
from bayesnotes.theory.letters.lines import Line, weighted
from bayesnotes.theory.letters.reading import LetteredProblem
from bayesnotes.theory.letters.sought import ADVICE, Condition, LetterAnswer
from bayesnotes.theory.numbers import MAX_EXPONENT, Number
from bayesnotes.theory.rules import Rule

_ENDS = ("low", "high")


def letter_for_rule(task: LetteredProblem, rule: Rule) -> LetterAnswer:
    """The whole range of the letter for this rule. A range that would not be sure is refused."""
    problem, shares = task.example, _shares(task)
    check_rule(problem, rule)
    check_size(problem, rule)
    noun = "priors" if task.in_priors else "costs"
    unsure = ProblemError(f"{task.letter} cannot be found beside these {noun}; {ADVICE}")
    if math.isinf(task.low) and math.isinf(task.high):
        raise unsure
    for reading in chain(*readings(problem, rule)):
        needed = demands(problem, shares, reading.observations, reading.any_tie)
        if (found := choose(needed, shares)) is not None:
            break
    conditions = tuple(_condition(task, each) for each in essential(needed, shares))
    answer = LetterAnswer(task, conditions=conditions, roundings=reading.roundings)
    if found is None:
        return replace(answer, reason="the rule's conditions cannot all be met")
    if max(found) > min(found) * 10**MAX_EXPONENT:
        raise unsure
    lines = chain(task.priors, *task.loss)
    is_exact = all(isinstance(n, Fraction) for line in lines for n in (line.constant, line.slope))
    is_rounded = not is_exact or reading.is_blurred or any(each.is_rounded for each in needed)
    ratio: Number = found[1] / found[0]
    if is_rounded and max(found[1].numerator, found[0].numerator, found[1].denominator) >= 1000:
        ratio = float(ratio)
    odds = ranges(needed, shares, [Fraction(1), ratio], is_rounded)["high"]
    span = Range(_value(task, odds.low), _value(task, odds.high), odds.low_closed, odds.high_closed)
    solution = task.at(choice := _value(task, ratio)).solve()
    differences = tuple(place for place, _ in reading.disagreements(solution))
    if differences and not reading.any_tie:
        raise unsure
    if not _is_settled(task) and (differences or span.low != span.high):
        raise unsure
    ties = solution.ties or differences
    return replace(answer, span=span, choice=choice, solution=solution, ties=ties)


def _shares(task: LetteredProblem) -> Unknowns:
    problem = task.example
    scales = task.priors if task.in_priors else [Line(scale) for scale in problem.scales]

    def advantage(action: str, rival: str, heights: Sequence[Number]) -> list[Number]:
        own, other = map(problem.actions.index, (action, rival))
        rows = zip(scales, task.loss, strict=True)
        savings = [scale * (row[other] - row[own]) for scale, row in rows]
        # Each class goes to the end first, so that a weight of 0 there is exactly 0.
        return [
            weighted((Line(_at_end(line, end)) for line in savings), heights).constant
            for end in (task.low, task.high)
        ]

    return Unknowns("costs", _ENDS, [1, 1], advantage, lambda n: task.at(_value(task, n[1] / n[0])))


def _at_end(line: Line, end: Number) -> Number:
    """The line's value; at an infinite end, how fast it grows on the way there."""
    if math.isinf(end):
        return line.slope if end > 0 else -line.slope
    return line(end)


def _value(task: LetteredProblem, odds: Number) -> Number:
    """The letter at which the share of the high end is `odds` times that of the low end."""
    if not odds or math.isinf(odds):
        return task.high if odds else task.low
    if math.isinf(task.high):
        return task.low + odds
    if math.isinf(task.low):
        return task.high - 1 / odds
    return (task.low + odds * task.high) / (1 + odds)


def _condition(task: LetteredProblem, given: Constraint) -> Condition:
    at_low, at_high = (given.left.get(end, 0) - given.right.get(end, 0) for end in _ENDS)
    if math.isinf(task.low):
        saving = Line(at_high + at_low * task.high, -at_low)
    else:
        slope = at_high if math.isinf(task.high) else (at_high - at_low) / (task.high - task.low)
        saving = Line(at_low - slope * task.low, slope)
    return Condition(saving, given.relation, given.action, given.rival, given.point)


def _is_settled(task: LetteredProblem) -> bool:
    """Whether the points that were tested settle the rule at every x, for every value."""
    has_weights = (task.at(_value(task, Fraction(odds))).weights is not None for odds in (1, 2))
    return points_suffice(task.example) or all(has_weights)
