"""The steps for a discrete x, from a joint table or from μ and the posteriors."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from bayesnotes.explain.forward import tables
from bayesnotes.explain.posteriors.sheet import ETA, MU, Costs, Sheet
from bayesnotes.explain.writing.algebra import Row, chain, product, total
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.steps import Block, Display, Key, Working
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution


def read_off(sheet: Sheet, decisions: Mapping[str, str]) -> Iterator[Working]:
    """What the sheet gives."""
    setting, form = sheet.setting, sheet.form
    if form.total is None:
        yield sheet.opening()
        yield from sheet.marginal()
        if rows := _formulas(sheet):
            yield Display(rows)
        yield _posterior_table(sheet, decisions)
        return
    counted = f"The table counts {form.total} cases. Divide by {form.total} to get"
    yield (
        f"{setting.legend()}{'The table gives' if form.total == 1 else counted} "
        "the joint probabilities $P(x, y) = P(X = x, Y = y)$."
    )
    header = [f"$P(x, {label})$" for label in setting.labels]
    yield tables.value_table(
        decisions, header, lambda x: [*map(setting.pen.cell, _joints(sheet, x))]
    )


def from_joint(sheet: Sheet, decisions: Mapping[str, str]) -> Iterator[Working]:
    """From a joint table to μ and the posteriors."""
    setting, marginal = sheet.setting, sheet.form.marginal
    share = (
        f"The share of class ${setting.labels[1]}$ in it is the posterior ${ETA}$."
        if sheet.has_eta
        else r"Each class's share in it is its posterior $P(y \mid x)$."
    )
    yield f"At each $x$, the joint probabilities add up to the marginal ${MU}$. {share}"
    x = next(x for x in decisions if marginal(x))
    joints, pen = _joints(sheet, x), setting.pen
    if all(map(sheet.is_short, joints)):
        rows = chain(MU, [*map(pen, joints)], pen(marginal(x)))
        for k in sheet.shown[:3]:
            quotient = pen.quotient(joints[k], marginal(x))
            result = pen.result(joints[k] / marginal(x))[-pen.decimals :]
            rows += chain(sheet.posteriors[k], quotient, *result)
        yield f"At $x = {escape_tex(x)}$:"
        yield Display(rows)
    yield _posterior_table(sheet, decisions)


def compare(sheet: Sheet, solution: Solution) -> Iterator[Working]:
    """The reason for the decision at each value."""
    decisions = solution.decisions
    yield "Check this at each value of $x$."
    table = tables.value_table(
        decisions, sheet.verdict_header, lambda x: sheet.verdict(_chances(sheet, x), decisions[x])
    )
    yield Key(table)


def decide(sheet: Sheet, solution: Solution) -> Iterator[Working]:
    """The rule, and where it is a matter of convention."""
    yield Key(describe_rule(solution).markdown())
    yield from tables.ties_and_gaps(solution)


def average(sheet: Sheet, solution: Solution) -> Iterator[Working]:
    """The risk as a sum over the values."""
    setting, decisions = sheet.setting, solution.decisions
    if len(decisions) > tables.MOST_VALUES or setting.problem.endless:
        yield sheet.averaging(solution)
        yield from sheet.averages(solution, lambda costs: _by_action(sheet, solution, costs))
        return
    if sheet.form.total is None:
        yield sheet.averaging(solution)
    else:
        yield tables.adding_joints(setting, solution)
    yield from sheet.averages(solution, lambda costs: by_value(sheet, _charged(decisions, costs)))


def by_value(sheet: Sheet, weights: Mapping[str, list[Number]]) -> list[list[str]]:
    """The sides that add up weight × joint probability, with weights by value and then class."""
    filled, used, values = [], [], []
    for x, row in weights.items():
        if (chances := _chances(sheet, x)) is None:
            continue
        mass = sheet.form.marginal(x)
        factors = _joints(sheet, x) if sheet.form.total else chances
        pairs = [(w, p) for w, p in zip(row, factors, strict=True) if w and p]
        terms = [product(*map(sheet.short, pair)) for pair in pairs]
        used += [number for pair in pairs for number in pair]
        if sheet.form.total:
            filled += terms
            values += [w * p for w, p in pairs]
        elif pairs:
            filled.append(product(total(terms), sheet.short(mass)))
            used.append(mass)
            values.append(mass * exact.dot(row, chances))
    return [sheet.marked(filled, used), sheet.marked([*map(sheet.short, values)], values)]


def _charged(decisions: Mapping[str, str], costs: Costs) -> dict[str, list[Number]]:
    return {x: costs(action) for x, action in decisions.items()}


def _by_action(sheet: Sheet, solution: Solution, costs: Costs) -> list[list[str]]:
    rows = solution.evaluation.confusion.values()
    shares = {a: exact.dot(costs(a), [row[a] for row in rows]) for a in sheet.actions}
    shares = {action: share for action, share in shares.items() if share}
    sums = [
        rf"\sum_{{f(x) = {sheet.setting.label(a)}}} {sheet.loss_at_x(costs(a))}\,{MU}"
        for a in shares
    ]
    values = list(shares.values())
    return [sums, sheet.marked([*map(sheet.short, values)], values)]


def _chances(sheet: Sheet, x: str) -> list[Number] | None:
    occurs = sheet.setting.problem.endless or sheet.form.marginal(x)
    return sheet.form.at(x) if occurs else None


def _joints(sheet: Sheet, x: str) -> list[Number]:
    chances = _chances(sheet, x) or [Fraction(0)] * len(sheet.posteriors)
    return [sheet.form.marginal(x) * chance for chance in chances]


def _posterior_table(sheet: Sheet, decisions: Mapping[str, str]) -> Block:
    cell = sheet.setting.pen.cell

    def cells(x: str) -> list[str]:
        chances = _chances(sheet, x)
        posteriors = [cell(chances[k]) if chances else "–" for k in sheet.shown]
        return [cell(sheet.form.marginal(x)), *posteriors]

    header = [f"${MU}$", *(f"${sheet.posteriors[k]}$" for k in sheet.shown)]
    return tables.value_table(decisions, header, cells)


def _formulas(sheet: Sheet) -> list[Row]:
    """The posteriors that were given as formulas."""
    rows: list[Row] = []
    for k, parts in enumerate(sheet.form.posteriors.values()):
        symbol = (
            sheet.posteriors[k] if k in sheet.shown else rf"P({sheet.setting.labels[k]} \mid x)"
        )
        for formula, low, high, _ in parts if isinstance(parts, tuple) else ():
            where = [sheet.interval(low, high)] * (len(parts or ()) > 1)
            rows.append((symbol, f"= {formula.tex()}", *where))
    return rows
