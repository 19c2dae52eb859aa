"""The steps of a backward question whose unknown is a letter among given numbers."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bayesnotes.explain.backward.conditions import point_tex
from bayesnotes.explain.backward.statements import (
    in_decimals,
    range_tex,
    rounded_note,
    rounding_sentence,
    tie_sentence,
)
from bayesnotes.explain.backward.two_classes import backward_steps
from bayesnotes.explain.forward import read_off, tables, weighting
from bayesnotes.explain.writing.algebra import listed, times, total
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.setting import Setting, pen_for
from bayesnotes.explain.writing.steps import Display, Key, Step, WorkedSolution, Working, step
from bayesnotes.theory.backward.ranges import Range
from bayesnotes.theory.expressions import parse
from bayesnotes.theory.letters.lines import Line, Quotient
from bayesnotes.theory.letters.sought import LetterAnswer

_RELATIONS = {">": ("be better than", ">"), ">=": ("be as good as", r"\ge"), "=": ("tie with", "=")}


def sought_steps(answer: LetterAnswer) -> WorkedSolution:
    """The working, then the step "answer" that states the letter, and a check."""
    problem, letter = answer.task.example, parse(answer.task.letter).tex()
    pen = pen_for(
        problem, "exact" if all(density.pieces for density in problem.densities) else None
    )
    setting = in_decimals(Setting(problem, replace(pen, dots=pen.decimals)), answer.roundings)
    steps = _usual_working(setting, answer) or [
        step("read_off", "Read off", _read_off(setting, answer)),
        step("compare", "Compare", _compare(setting, answer, letter)),
    ]
    if answer.solution and answer.choice is not None:
        rule = describe_rule(answer.solution, setting.pen.style).clause()
        given = f"{letter} {setting.pen.equal(answer.choice)}"
        steps.append(step("check", "Check", [f"With ${given}$ the rule is: {rule}"]))
    blocks = [Key(_meaning(setting, answer, letter)), Key(_conclusion(setting, answer, letter))]
    return WorkedSolution((*steps, step("answer", "Answer", blocks)))


def _usual_working(setting: Setting, answer: LetterAnswer) -> list[Step]:
    """The steps to the prior or the ratio, unless they could give the letter a second meaning."""
    task, zero, one = answer.task, Fraction(0), Fraction(1)
    is_ratio = task.letter == "a" and answer.quantity == Quotient(Line(zero, one), Line(one))
    is_free = task.letter != "d" if task.in_priors else is_ratio
    if answer.general is None or task.example.form or not is_free:
        return []
    return [each for each in backward_steps(setting, answer.general) if each.name != "check"]


def _read_off(setting: Setting, answer: LetterAnswer) -> Iterator[Working]:
    yield f"{setting.legend()}The class-conditional distributions are:"
    yield from read_off.formulas(setting)
    if any(density.tabulated for density in setting.problem.densities):
        yield tables.likelihood_table(setting, dict.fromkeys(setting.problem.values, ""))
    if answer.task.in_priors:
        yield from weighting.loss(setting)
    else:
        yield weighting.priors_sentence(setting)


def _compare(setting: Setting, answer: LetterAnswer, letter: str) -> Iterator[Working]:
    pen, general, quantity = setting.pen, answer.general, answer.quantity
    yield f"{_meaning(setting, answer, letter)} Compare prior × cost × {setting.height}."
    for each in answer.conditions:
        verb, sign = _RELATIONS[each.relation]
        yield (
            f"At $x = {point_tex(setting, each.point)}$, {setting.who(each.action)} must {verb} "
            f"{setting.who(each.rival)}. "
            "The difference of their conditional risks is proportional to:"
        )
        yield Key(Display([(_line(setting, each.saving, letter), f"{sign} 0")]))
    if not general or not quantity or general.low is None or general.high is None:
        return
    if general.point is not None and general.heights:
        heights = [f"${setting.density(k)} {pen.equals(h)}$" for k, h in enumerate(general.heights)]
        yield f"At $x = {point_tex(setting, general.point)}$, {listed(heights)}."
    top, bottom = (_line(setting, line, letter) for line in (quantity.top, quantity.bottom))
    noun = f"${setting.prior(1)}$"
    if not answer.task.in_priors:
        noun = "the ratio of what the two mistakes cost beyond the right prediction"
    wanted = Range(general.low, general.high, general.low_closed, general.high_closed)
    symbol = top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}"
    yield f"This gives a condition on {noun}{rounded_note(wanted)}:"
    yield Key(Display([(range_tex(pen, symbol, wanted, math.inf), "")]))


def _line(setting: Setting, line: Line, letter: str) -> str:
    constant, slope = map(setting.pen.short, (line.constant, line.slope))
    term = f"-{letter}" if line.slope == -1 else times(slope, letter)
    return total([constant] * bool(line.constant) + [term] * bool(line.slope))


def _meaning(setting: Setting, answer: LetterAnswer, letter: str) -> str:
    """Where the letter stands. It may be the name given to an entry that was left blank."""
    task = answer.task
    entries = [(setting.prior(k), line) for k, line in enumerate(task.priors)] + [
        (setting.pair(r"\ell", action, k), line)
        for k, row in enumerate(task.loss)
        for action, line in zip(task.example.actions, row, strict=True)
    ]
    named = [f"${name} = {_line(setting, line, letter)}$" for name, line in entries if line.slope]
    return f"The unknown is ${letter}$, with {listed(named)}."


def _conclusion(setting: Setting, answer: LetterAnswer, letter: str) -> str:
    def bounds(span: Range) -> str:
        if span.low == -math.inf:
            sign = r"\le" if span.high_closed else "<"
            return f"${letter} {sign} {setting.pen.short(span.high)}${rounded_note(span)}"
        return f"${range_tex(setting.pen, letter, span, math.inf)}${rounded_note(span)}"

    if answer.span is None:
        allowed = bounds(Range(answer.task.low, answer.task.high, False, False))
        return f"No value with {allowed} fits: {escape_markdown(answer.reason or '')}."
    found = f"every value with {bounds(answer.span)} fits."
    if answer.value is not None:
        found = f"${letter} {setting.pen.equals(answer.value)}$, and no other value fits."
    return f"{rounding_sentence(answer.roundings)}So {found}{tie_sentence(setting, answer.ties)}"
