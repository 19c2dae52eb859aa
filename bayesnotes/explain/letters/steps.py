"""The steps with a letter: read off, compare, find the critical values, solve, add up the risk."""

from collections.abc import Iterator

from bayesnotes.explain.forward.read_off import formulas
from bayesnotes.explain.forward.tables import likelihood_table
from bayesnotes.explain.forward.weighting import loss_grid, two_costs
from bayesnotes.explain.letters.answer import whole_answer, writers_for
from bayesnotes.explain.letters.boundaries import moving_boundaries
from bayesnotes.explain.letters.critical import critical_values
from bayesnotes.explain.letters.curves import curves_of, sheet_of
from bayesnotes.explain.letters.formulas import LetterPen
from bayesnotes.explain.letters.risk import risks
from bayesnotes.explain.posteriors import continuous, discrete
from bayesnotes.explain.writing.algebra import Row, chain, listed
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.letters.every_value import RuleFamily
from bayesnotes.theory.letters.lines import Line


def letter_steps(family: RuleFamily, style: str | None = None) -> list[Step]:
    """The steps to the rule for every value. The last block of "solve" is the whole answer."""
    parts = (family, *writers_for(family, style))
    return [
        step("read_off", "Read off", _read_off(*parts)),
        step("compare", "Compare", _compare(*parts)),
        step("critical", "Find the critical values", critical_values(*parts)),
        step("solve", "Solve", [*moving_boundaries(*parts), Key(whole_answer(*parts))]),
        step("integrate", "Add up the risk", risks(*parts)),
    ]


def _has_named_costs(family: RuleFamily, setting: Setting) -> bool:
    """Whether the loss is no more than the costs of a miss and of a false alarm."""
    return setting.two_class and all(
        _cost(family, k, right) == Line() for k, right in enumerate(setting.answers)
    )


def _cost(family: RuleFamily, truth: int, action: str) -> Line:
    return family.lettered.loss[truth][family.lettered.example.actions.index(action)]


def _read_off(family: RuleFamily, setting: Setting, write: LetterPen) -> Iterator[Working]:
    problem, lettered = setting.problem, family.lettered
    values = dict.fromkeys(problem.values, "")
    if sheet := sheet_of(setting):
        yield from discrete.read_off(sheet, values) if values else continuous.read_off(sheet)
        yield from discrete.from_joint(sheet, values) if sheet.form.total else ()
    else:
        opening = r"Write $p(x \mid y)$ for $P(X = x \mid Y = y)$."
        yield setting.legend() + (opening if values else "The class-conditional densities are:")
        yield from formulas(setting)
        if any(density.tabulated for density in problem.densities):
            yield likelihood_table(setting, values)
        priors = [f"${setting.prior(k)} = {write.line(p)}$" for k, p in enumerate(lettered.priors)]
        yield f"The priors are {listed(priors)}."
    if lettered.in_priors and setting.zero_one:
        yield "Every mistake costs 1."
    elif _has_named_costs(family, setting):
        false_alarm, miss = (
            f"${setting.cost_symbol(k)} = {write.line(_cost(family, k, setting.answers[1 - k]))}$"
            for k in (0, 1)
        )
        yield two_costs(setting, miss, false_alarm)
    else:
        yield "The costs are:"
        yield loss_grid(setting, [[f"${write.line(c)}$" for c in row] for row in lettered.loss])
    if span := write.between(family.low, family.high, r"\le"):
        yield f"No {'prior' if lettered.in_priors else 'cost'} may be negative, so ${span}$."
    else:
        yield f"A negative cost is a gain, so ${write.symbol}$ may be any number."


def _compare(family: RuleFamily, setting: Setting, write: LetterPen) -> Iterator[Working]:
    found, sheet = family.thresholds, sheet_of(setting)
    if not found or (found.low, found.high) != (family.low, family.high):
        curves, largest = curves_of(family, setting)
        what = "posterior" if sheet else setting.height
        if largest:
            whose = "the cost" if sheet else "its prior and the cost"
            yield f"Multiply each class's {what} by {whose} of getting that class wrong."
        else:
            yield f"For each action, add up {'prior × ' * (not sheet)}cost × {what}."
        symbols = sheet.posteriors if sheet else [*map(setting.density, range(len(setting.labels)))]
        rows: list[Row] = []
        for symbol, weights in curves.items():
            rows += chain(symbol, [*map(write.term, weights, symbols)])
        yield Key(Display(rows))
        yield Key(f"At each $x$, choose the {'largest' if largest else 'smallest'} of these.")
        return
    false_alarm, miss = setting.cost_symbol(0), setting.cost_symbol(1)
    if not _has_named_costs(family, setting):
        no, yes = setting.answers
        extra = [_cost(family, 0, yes) - _cost(family, 0, no)]
        extra += [_cost(family, 1, no) - _cost(family, 1, yes)]
        yield (
            "Only what a mistake costs more than the right prediction matters. So count "
            f"${miss} = {write.line(extra[1])}$ and ${false_alarm} = {write.line(extra[0])}$."
        )
    predict = setting.do(setting.answers[1], capital=True)
    yield f"{predict} iff the posterior of class ${setting.labels[1]}$ reaches its threshold:"
    on_eta = rf"\frac{{{false_alarm}}}{{{false_alarm} + {miss}}}"
    yield Display([(r"\eta(x)", rf"\ge {on_eta} = {write.quotient(found.posterior)}")])
    if sheet:
        return
    yield "The same rule for the likelihood ratio is:"
    on_ratio = rf"\frac{{{setting.prior(0)}\,{false_alarm}}}{{{setting.prior(1)}\,{miss}}}"
    yield Display([(setting.ratio(), rf"\ge {on_ratio} = {write.quotient(found.ratio)}")])
