"""A decision rule in one sentence."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import quoted, ruler_for
from bayesnotes.explain.writing.steps import Sentence
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.rules import Rule, continued
from bayesnotes.theory.solve.solver import Solution

MOST_BOUNDARIES = 12
"""Of more boundaries than this, only the first few and the last are written out."""
_MOST_VALUES = 20
_LARGEST_COUNT = 10**9

Run = tuple[int, float, str]


def describe_rule(rule: Rule | Solution, style: str | None = None) -> Sentence:
    """The rule in one sentence, such as "Predict 1 if x ≥ 3, and 0 otherwise."

    With `style="decimal"`, a boundary such as 5/2 is written 2.5.
    """
    verb, problem = "Predict", None
    if isinstance(rule, Solution):
        if not set(rule.problem.actions) <= set(rule.problem.classes) and rule.is_bayes:
            verb = "Choose"
        problem = rule.problem
        rule = rule.rule
    runs = count_runs(rule)
    if len(actions := {*rule.decisions.values(), *rule.actions, *(run[2] for run in runs)}) == 1:
        return Sentence(f"{verb} {quoted(actions.pop())} for every $x$.")
    pen = ruler_for(Pen(decimals=style == "decimal"), rule.boundaries, problem)
    clauses = _by_value(rule, runs) if rule.decisions else _by_interval(rule, pen)
    return Sentence(f"{verb} {', '.join(clauses[:-1])}, and {clauses[-1]}.")


def count_runs(rule: Rule) -> list[Run]:
    """The first and last count of each stretch with one action; none unless x is 0, 1, 2, …"""
    if any(value != str(position) for position, value in enumerate(rule.decisions)):
        return []
    actions = list(rule.decisions.values())
    starts = [n for n, action in enumerate(actions) if not n or action != actions[n - 1]]
    rule, known = continued(rule), len(actions) - 1
    # The list of an endless count stops where the mass does, but the rule may still change.
    while rule.beyond is not None and known < _LARGEST_COUNT:
        ahead = range(known, 2 * known + 2)
        if rule(ahead[-1]) == (action := rule(known)):
            known = ahead[-1]
        else:
            known += bisect_left(ahead, True, key=lambda count: rule(count) != action)
            starts.append(known)
    ends = [*(start - 1 for start in starts[1:]), known if rule.beyond is None else math.inf]
    return [(start, end, rule(start)) for start, end in zip(starts, ends, strict=False)]


def _by_value(rule: Rule, runs: list[Run]) -> list[str]:
    places: dict[str, list[str]] = {}
    for first, last, action in runs:
        if last - first < 3:
            values = [str(count) for count in range(first, int(last) + 1)]
        else:
            values = [
                rf"{first}, {first + 1}, \dots" if math.isinf(last) else rf"{first}, \dots, {last}"
            ]
            if action in places and math.isfinite(last):  # "0, 4, …, 26" would suggest steps of 4.
                values = [rf"{first}, {first + 1}, \dots, {last}"]
        places.setdefault(action, []).extend(values)
    for value, action in () if runs else rule.decisions.items():
        places.setdefault(action, []).append(escape_tex(value))
    return [
        f"{quoted(action)} for ${_one_of(values[:_MOST_VALUES])}$"
        + " and further values" * (len(values) > _MOST_VALUES)
        for action, values in places.items()
    ]


def _one_of(values: list[str]) -> str:
    if len(values) == 1 and r"\dots" not in values[0]:
        return f"x = {values[0]}"
    # A set cannot break across lines, and a few points of several inputs fill a phone's width.
    if all(value.startswith(r"\text{(") and ";" in value for value in values):
        return f"x = {'$ or $'.join(values)}"
    return rf"x \in \{{{', '.join(values)}\}}"


def _by_interval(rule: Rule, pen: Pen) -> list[str]:
    ends, actions = rule.boundaries, rule.actions
    if len(ends) == 1:
        sign = r"\ge" if rule(ends[0]) == actions[1] else ">"
        return [
            f"{quoted(actions[1])} if ${_beyond(sign, ends[0], pen)}$",
            f"{quoted(actions[0])} otherwise",
        ]
    clauses = [f"{quoted(a)} if ${_interval(rule, n, pen)}$" for n, a in enumerate(actions)]
    if len(ends) == 2 and actions[0] == actions[2]:
        clauses = [clauses[1], f"{quoted(actions[0])} otherwise"]
    if len(ends) > MOST_BOUNDARIES:
        clauses[4:-1] = [f"so on through {len(actions) - 5} more intervals"]
    if any(not isinstance(end, Fraction) for end in ends):
        clauses[-1] += " (boundaries rounded)"
    return clauses


def _beyond(sign: str, end: Number, pen: Pen) -> str:
    sides: Sequence[str] = pen.result(end)
    if not numbers.is_exact(end) or sides[0].startswith(r"\approx"):
        return f"x {sign} x^* {pen.equals(end)}"
    return f"x {sign} {pen.equals(end).removeprefix('= ')}"


def _interval(rule: Rule, position: int, pen: Pen) -> str:
    ends, action = rule.boundaries, rule.actions[position]
    if position == len(ends):
        sign = r"\ge" if rule(ends[-1]) == action else ">"
        return f"x {sign} {pen.short(ends[-1])}"
    signs = [r"\le" if rule(end) == action else "<" for end in (ends[position - 1], ends[position])]
    low = f"{pen.short(ends[position - 1])} {signs[0]} " if position else ""
    return f"{low}x {signs[1]} {pen.short(ends[position])}"
