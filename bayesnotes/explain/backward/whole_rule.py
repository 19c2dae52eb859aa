"""The worked solution for a given rule: what it demands of the priors or the loss, and a choice."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from bayesnotes.explain.backward.statements import (
    in_decimals,
    range_tex,
    rounded_note,
    rounding_sentence,
    tie_sentence,
)
from bayesnotes.explain.forward import read_off, tables, weighting
from bayesnotes.explain.writing.algebra import LINE_WIDTH, Row, listed, sum_rows, times, total
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.backward.rounding import meant_boundaries
from bayesnotes.theory.backward.rule_constraints import Constraint, is_far_out
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.unknowns import Name
from bayesnotes.theory.exact.polynomials import clearing_factor
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.rules import solved_rule

_RELATIONS = {">": ">", ">=": r"\ge", "=": "="}


def constraint_steps(setting: Setting, answer: RuleAnswer) -> list[Step]:
    """Read off, turn the rule into inequalities, choose numbers that meet them, and check."""
    setting = in_decimals(setting, answer.roundings)
    steps = [
        step("read_off", "Read off", _read_off(setting, answer)),
        step("compare", "Compare", _compare(setting, answer)),
        step("solve", "Solve", _choose(setting, answer)),
    ]
    if answer.solution:
        steps.append(step("check", "Check", _check(setting, answer)))
    return steps


def _read_off(setting: Setting, answer: RuleAnswer) -> Iterator[Working]:
    yield f"{setting.legend()}The class-conditional distributions are:"
    yield from read_off.formulas(setting)
    if answer.rule.decisions:
        yield tables.likelihood_table(setting, answer.rule.decisions)
    elif any(density.tabulated for density in answer.problem.densities):
        decisions = {value: answer.rule(value) for value in answer.problem.values}
        yield tables.likelihood_table(setting, decisions)
    rule = answer.rule
    if rule.boundaries:
        rule = solved_rule(meant_boundaries(answer.problem, rule), rule.actions, rule.at_boundaries)
    yield f"The rule you want: {describe_rule(rule, setting.pen.style).clause()}"
    if answer.unknown == "priors":
        yield from weighting.loss(setting)
    else:
        yield weighting.priors_sentence(setting)


def _symbol(setting: Setting, answer: RuleAnswer, name: Name) -> str:
    position = setting.problem.classes.index
    if isinstance(name, tuple):
        return setting.pair(r"\ell", name[1], position(name[0]))
    return (setting.prior if answer.unknown == "priors" else setting.cost_symbol)(position(name))


def _compare(setting: Setting, answer: RuleAnswer) -> Iterator[Working]:
    first, last = setting.problem.classes[0], setting.problem.actions[-1]
    if answer.unknown != "priors":
        name: Name = (first, last)
        meaning = f"if you {setting.do(last)} when the truth is {setting.name(first)}"
        if answer.unknown == "costs":
            name, meaning = first, f"of getting {setting.who(first)} wrong"
        yield Key(f"Write ${_symbol(setting, answer, name)}$ for the cost {meaning}, and so on.")
    cost = "" if answer.unknown == "priors" and setting.zero_one else " × cost"
    yield (
        "At each $x$, what the rule predicts must have the smallest conditional risk. "
        f"Compare prior{cost} × {setting.height}, and keep the conditions that do not follow "
        "from the rest."
    )
    if not answer.complete:
        yield "With these densities there is a condition at every $x$. These are the main ones."
    if answer.roundings:
        yield "The boundaries are rounded, so compare at the first and last point that is certain."
    if {">", ">="} <= {constraint.relation for constraint in answer.constraints}:
        yield "A tie goes to the class listed later, so some conditions allow equality."
    for constraint in map(_rounded, answer.constraints) if answer.roundings else answer.constraints:
        if is_far_out(answer.problem, constraint) and not constraint.left:
            action, rival = setting.who(constraint.action), setting.who(constraint.rival)
            yield (
                f"{_far(constraint)}, {action} must be better than {rival}. But the likelihood "
                "ratio against it grows without limit, so no weight is enough."
            )
        else:
            yield Key(_demand(setting, constraint))
            yield Key(Display(_inequality(setting, answer, constraint)))
    if not answer.constraints and answer.choice:
        yield "None is left: the rule demands nothing."


def _rounded(constraint: Constraint) -> Constraint:
    """At a rounded boundary, exact factors would be long and tell nothing."""

    def floats(side: Mapping[Name, Number]) -> dict[Name, Number]:
        return {name: float(factor) for name, factor in side.items()}

    return replace(constraint, left=floats(constraint.left), right=floats(constraint.right))


def _far(constraint: Constraint) -> str:
    return f"For very {'negative' if constraint.point == -math.inf else 'large'} $x$"


def _demand(setting: Setting, constraint: Constraint) -> str:
    pen, place, point = setting.pen, constraint.place, constraint.point
    if is_far_out(setting.problem, constraint):
        where = _far(constraint)
    elif isinstance(point, str):
        where = f"At $x = {escape_tex(point)}$"
    elif read_off.is_flat(setting, place.low, place.high):
        where = f"From ${pen.short(place.low)}$ to ${pen.short(place.high)}$"
    else:
        side = {place.low: "Just right of", place.high: "Just left of"}.get(point, "At")
        where = f"{'At' if constraint.relation == '=' else side} $x = {pen.short(point)}$"
    action, rival = setting.who(constraint.action), setting.who(constraint.rival)
    factors = (*constraint.left.values(), *constraint.right.values())
    rounded = " (numbers rounded)" * any(not isinstance(factor, Fraction) for factor in factors)
    verb = {">": "be better than", ">=": "be at least as good as", "=": "tie with"}[
        constraint.relation
    ]
    return f"{where}, {action} must {verb} {rival}{rounded}:"


def _inequality(setting: Setting, answer: RuleAnswer, constraint: Constraint) -> list[Row]:
    """The constraint as read off, then with its fractions cleared."""

    def rows(scale: Number) -> list[Row]:
        def terms(side: Mapping[Name, Number]) -> list[str]:
            return [
                times(setting.pen.short(factor * scale), _symbol(setting, answer, name))
                for name, factor in side.items()
            ]

        left, right = terms(constraint.left), terms(constraint.right)
        sign = _RELATIONS[constraint.relation]
        if width(f"{total(left)} = {total(right)}") <= LINE_WIDTH:
            return [(total(left), f"{sign} {total(right)}")]
        return [*sum_rows("", left), *sum_rows(rf"\quad {sign}", right)]

    factors = [*constraint.left.values(), *constraint.right.values()]
    fractions = [factor for factor in factors if isinstance(factor, Fraction)]
    given = rows(Fraction(1))
    if len(fractions) < len(factors) or not fractions or len(given) > 1:
        return given
    cleared = rows(clearing_factor(fractions))
    return given + cleared if len(cleared) == 1 and cleared != given else given


def _choose(setting: Setting, answer: RuleAnswer) -> Iterator[Working]:
    reading, ties = rounding_sentence(answer.roundings), tie_sentence(setting, answer.ties)
    if answer.solution is None:
        nothing = "No priors give" if answer.unknown == "priors" else "No loss gives"
        verdict = f"{nothing} this rule" if answer.constraints else "There is no answer"
        rounded = ", even if its boundaries are rounded" * bool(answer.roundings)
        yield Key(f"{verdict}{rounded}: {escape_markdown(answer.reason or '')}.")
        return
    chosen = Setting(answer.solution.problem, setting.pen)
    if answer.unknown == "loss" or not (values := _values(chosen, answer)):
        yield Key(f"{reading}One loss that fits is:")
        yield Key(weighting.loss_grid(chosen))
        charges = any(chosen.cost(k, right) for k, right in enumerate(chosen.problem.right_actions))
        note = "Here even a right prediction has a cost. " * charges
        yield f"{note}It is not the only one: any loss that meets {_all(answer)} fits.{ties}"
        return
    choice = listed(
        [
            f"${_symbol(setting, answer, name)} {setting.pen.equal(value)}$"
            for name, value in zip(answer.problem.classes, values, strict=True)
        ]
    )
    if answer.unknown == "priors":
        given, only = "The priors must also add up to 1.", "The only choice that fits is"
    else:
        given, only = "Right predictions cost nothing.", "Up to a common factor, the only choice is"
    found = only if answer.unique else f"{_ranges(setting, answer)} One choice that fits is"
    yield Key(f"{reading}{given} {found} {choice}.{ties}", f"{reading}{found.strip()} {choice}.")


def _values(chosen: Setting, answer: RuleAnswer) -> Sequence[Number] | None:
    return chosen.problem.priors if answer.unknown == "priors" else chosen.class_costs


def _all(answer: RuleAnswer) -> str:
    return "the conditions" if answer.complete else "such conditions at every $x$"


def _ranges(setting: Setting, answer: RuleAnswer) -> str:
    """The range of each unknown. With two classes, that of the second says all."""
    if not answer.ranges:
        return f"A choice must meet {_all(answer)}."
    is_prior, (first, *others) = answer.unknown == "priors", answer.ranges
    names = [first, *others] if is_prior and len(others) > 1 else others
    over = "" if is_prior else f" / {_symbol(setting, answer, first)}"
    spans = [answer.ranges[name] for name in names]
    written = [
        f"${range_tex(setting.pen, _symbol(setting, answer, name) + over, span, math.inf)}$"
        for name, span in zip(names, spans, strict=True)
    ]
    bounds = f"{listed(written)}{rounded_note(*spans)}"
    if len(others) == 1:
        return f"Every choice with {bounds} fits, and no other."
    return f"This leaves {bounds}. Within these ranges, a choice must still meet {_all(answer)}."


def _check(setting: Setting, answer: RuleAnswer) -> Iterator[Working]:
    assert answer.solution is not None
    rule = describe_rule(answer.solution, setting.pen.style).clause()
    yield f"Solve forwards with this choice. The rule is then: {rule}"
    if answer.solution.ties:
        yield "Part of this rule rests on a tie, so other rules have the same risk."
