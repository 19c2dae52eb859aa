"""The whole worked solution of a problem that was stated by posteriors or by its joint table."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bayesnotes.explain.backward.conditions import demands_of
from bayesnotes.explain.criteria import OWN_STEPS
from bayesnotes.explain.forward import tables, weighting
from bayesnotes.explain.posteriors import continuous, discrete
from bayesnotes.explain.posteriors.sheet import ETA, MU, Sheet
from bayesnotes.explain.writing.algebra import Row, chain
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, WorkedSolution, Working, step
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.posteriors.form import PosteriorForm
from bayesnotes.theory.solve.solver import Solution

_ODDS = rf"\frac{{1 - {ETA}}}{{{ETA}}}"


def posterior_steps(setting: Setting, solution: Solution) -> list[Step]:
    """Threshold the posterior, then average. The priors appear only if the rule needs them."""
    sheet = _sheet(setting)
    if solution.ignores_x:
        first, *others = OWN_STEPS[solution.approach](setting, solution)
        found = [*_given(sheet, solution.decisions), *_priors(sheet), *weighting.loss(setting)]
        return [replace(first, blocks=step("", "", found).blocks), *others]
    working = discrete if setting.problem.discrete else continuous
    criterion = [*(_priors(sheet) if setting.ignores_priors else ()), *sheet.criterion()]
    compared = list(working.compare(sheet, solution))
    if sheet.form.total is None:
        title = "Find the threshold" if sheet.threshold is not None else "Find what decides"
        second = step("weight", title, criterion)
    else:
        second = step(
            "weight", "Find the posterior", discrete.from_joint(sheet, solution.decisions)
        )
        compared = [*criterion, *compared]
    return [
        step(
            "read_off", "Read off", [*_given(sheet, solution.decisions), *weighting.loss(setting)]
        ),
        second,
        step("compare", "Compare", compared),
        step(
            "solve", "Decide" if working is discrete else "Solve", working.decide(sheet, solution)
        ),
        step(
            "integrate",
            "Add up" if sheet.form.total else "Average",
            working.average(sheet, solution),
        ),
    ]


def backward_posterior_steps(
    setting: Setting, answer: Answer | RuleAnswer, usual: list[Step]
) -> list[Step]:
    """The steps to a cost ratio, in η. Other questions get the priors, then the `usual` steps."""
    if isinstance(answer, RuleAnswer) or answer.unknown == "prior":
        return [derivation(setting), *usual]
    sheet, named = _sheet(setting), WorkedSolution(tuple(usual))
    ratio = f"{setting.cost_symbol(1)} / {setting.cost_symbol(0)}"
    given = [*_given(sheet), Key(f"The unknown is the cost ratio $a = {ratio}$.")]
    rule: list[Working] = [
        Key(f"You {setting.do(setting.answers[1])} iff the posterior reaches the threshold:"),
        Key(Display([(ETA, r"\ge \frac{1}{1 + a}"), (r"\iff a", rf"\ge {_ODDS}")])),
    ]
    return [
        step("read_off", "Read off", given),
        step("compare", "Compare", rule),
        step("solve", "Solve", [*_bounds(sheet, answer), Key(named.solve.blocks[-1])]),
        *(each for each in usual if each.name == "check"),
    ]


def _bounds(sheet: Sheet, answer: Answer) -> Iterator[Working]:
    """What the posterior demands of the cost ratio, at each point that settles the question."""
    pen = sheet.setting.pen
    for demand in demands_of(sheet.setting, answer):
        eta = Fraction(0) if math.isinf(demand.critical) else 1 / (1 + demand.critical)
        said = f"{demand.place}, the posterior is ${ETA} {pen.equal(eta)}$"
        if eta in (0, 1):
            yield f"{said}, so the costs do not matter there."
            continue
        chance = sheet.short(eta)
        filled = sheet.marked([rf"\frac{{1 - {chance}}}{{{chance}}}"], [eta])
        yield Key(f"{said}. There you need $a {demand.relation} (1 - {ETA}) / {ETA}$:")
        yield Key(Display(chain(_ODDS, filled, *pen.result(demand.critical))))


def derivation(setting: Setting) -> Step:
    """The priors and class densities, for steps that are written in those."""
    sheet = _sheet(setting)
    joint = "P(x, y)" if sheet.form.total else rf"P(y \mid x)\,{MU}"
    blocks = [
        *_given(sheet),
        *_priors(sheet),
        "The class-conditional distributions are then:",
        Display([(r"p(x \mid y)", rf"= \frac{{{joint}}}{{\pi_y}}")]),
    ]
    return step("derive", "Find the priors", blocks)


def _sheet(setting: Setting) -> Sheet:
    assert isinstance(setting.problem.form, PosteriorForm)
    return Sheet(setting, setting.problem.form)


def _given(sheet: Sheet, decisions: dict[str, str] | None = None) -> Iterator[Working]:
    decisions = decisions or dict.fromkeys(sheet.setting.problem.values, "")
    return discrete.read_off(sheet, decisions) if decisions else continuous.read_off(sheet)


def _priors(sheet: Sheet) -> Iterator[Working]:
    setting, problem = sheet.setting, sheet.setting.problem
    how = (
        "Add up each class's joint probabilities."
        if sheet.form.total
        else f"Average each posterior with the weight ${MU}$."
    )
    yield f"The priors are needed, but not given. {how}"
    rows: list[Row] = []
    for k in sheet.shown:
        weights = sheet.only(k)
        sides: list[list[str]]
        if not problem.discrete:
            stretches = sheet.form.stretches
            sides = continuous.integrals(
                sheet, [(stretches[0].low, stretches[-1].high, weights)], {}
            )
        elif len(problem.values) <= tables.MOST_VALUES and not problem.endless:
            sides = discrete.by_value(sheet, dict.fromkeys(problem.values, weights))
        else:
            sides = [[rf"\sum_x {sheet.posteriors[k]}\,{MU}"]]
        rows += sheet.worked_out(setting.prior(k), sides, problem.priors[k])
    if sheet.has_eta:
        rows += chain(
            setting.prior(0), f"1 - {setting.prior(1)}", *setting.pen.result(problem.priors[0])
        )
    yield Display(rows)
