"""The rule for every value of the letter, in sentences."""

from collections.abc import Iterator

from bayesnotes.explain.letters.formulas import LetterPen, is_rounded
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.setting import Setting, pen_for, quoted
from bayesnotes.theory.letters.boundaries import BoundaryFormula, MovingBoundary
from bayesnotes.theory.letters.changes import blurred_ends
from bayesnotes.theory.letters.every_value import RuleFamily, Stretch


def writers_for(family: RuleFamily, style: str | None) -> tuple[Setting, LetterPen]:
    """The symbols and the pen. Decimals are chosen by the given numbers, not by the letter's."""
    lettered = family.lettered
    lines = [*lettered.priors, *(cost for row in lettered.loss for cost in row)]
    given = tuple(number for line in lines for number in (line.constant, line.slope))
    pen = pen_for(lettered.example.assuming(priors=(), loss=(given,)), style)
    marks = (family.low, *family.critical_values, family.high)
    return Setting(lettered.example, pen), LetterPen(pen, family.letter, marks)


def whole_answer(family: RuleFamily, setting: Setting, write: LetterPen) -> str:
    """The threshold, and the rule on each stretch."""
    rules = [rule_on(stretch, setting, write) for stretch in family.stretches]
    if len(rules) == 1:
        span = write.between(family.low, family.high) or write.symbol
        paragraphs = [f"For all ${span}$: {rules[0]}"]
    else:
        values = listed([f"${write.equals(t)}$" for t in family.critical_values])
        paragraphs = [
            f"The rule changes at {values}." if len(rules) <= 7 else "",
            "\n".join(
                f"- For ${write.between(stretch.low, stretch.high)}$: {rule}"
                for stretch, rule in zip(family.stretches, rules, strict=True)
            ),
            "Where two ranges meet, their rules are equally good."
            + " The ends are rounded." * (not all(map(write.is_short, family.critical_values))),
        ]
    for end in blurred_ends(family.lettered, family.places):
        paragraphs.append(f"Extremely close to ${write.equals(end)}$, the rule may change again.")
    return "\n\n".join(filter(None, [threshold_sentence(family, setting, write), *paragraphs]))


def threshold_sentence(family: RuleFamily, setting: Setting, write: LetterPen) -> str:
    """The two-class rule as a threshold on the quantity that does not depend on the letter."""
    if not (found := family.thresholds):
        return ""
    if family.lettered.in_priors:
        test = rf"{setting.ratio()} \ge {write.quotient(found.ratio)}"
    else:
        test = rf"\eta(x) \ge {write.quotient(found.posterior)}"
    sentence = f"{setting.do(setting.answers[1], capital=True)} iff ${test}$"
    if (found.low, found.high) == (family.low, family.high):
        return f"{sentence}."
    return f"{sentence}, as long as ${write.between(found.low, found.high)}$."


def rule_on(stretch: Stretch, setting: Setting, write: LetterPen) -> str:
    """The rule of one stretch, in a sentence."""
    if not any(isinstance(boundary, MovingBoundary) for boundary in stretch.boundaries):
        return describe_rule(stretch.example, setting.pen.style).markdown()
    write = LetterPen(setting.pen, write.letter, stretch.example.boundaries)
    names: list[str] = []
    named: dict[str, MovingBoundary] = {}
    alone = len(stretch.boundaries) == 1
    for boundary in stretch.boundaries:
        if not isinstance(boundary, MovingBoundary):
            names.append(write.end(boundary))
        elif alone and boundary.formula and not _is_rounded(boundary.formula):
            names.append(write.boundary(boundary.formula))
        else:
            names.append("x^*" if alone else f"x_{{{len(named) + 1}}}")
            named[names[-1]] = boundary
    meanings = [*_meanings(named, setting, write)]
    verb = "Predict" if set(stretch.actions) <= set(setting.problem.classes) else "Choose"
    *clauses, last = _clauses(stretch, names)
    return f"{verb} {', '.join(clauses)}, and {last}." + f" Here {listed(meanings)}." * bool(
        meanings
    )


def stated(name: str, formula: BoundaryFormula, write: LetterPen) -> str:
    """That a boundary has a formula."""
    sign = r"\approx" if _is_rounded(formula) else "="
    return f"${name} {sign} {write.boundary(formula)}$"


def _meanings(
    named: dict[str, MovingBoundary], setting: Setting, write: LetterPen
) -> Iterator[str]:
    """The boundaries' formulas, and then once each equation that defines some of the others."""
    equations: dict[str, dict[str, str]] = {}
    for name, boundary in named.items():
        if boundary.formula:
            yield stated(name, boundary.formula, write)
        elif boundary.between:
            equation = " = ".join(defining_sides(boundary, setting, write))
            equations.setdefault(equation, {})[name] = write.between(*boundary.between, symbol=name)
    for equation, spans in equations.items():
        where = listed([f"${span}$" for span in spans.values() if span])
        solve = f"{listed([f'${name}$' for name in spans])} solve{'s' * (len(spans) == 1)}"
        yield f"{solve} ${equation}$" + f", with {where}" * bool(where)


def defining_sides(boundary: MovingBoundary, setting: Setting, write: LetterPen) -> tuple[str, str]:
    """The two sides of a boundary's equation: in η if the sheet gave that, else in the ratio."""
    if setting.problem.form and boundary.on_posterior:
        return r"\eta(x)", write.quotient(boundary.on_posterior)
    return setting.ratio(), write.quotient(boundary.threshold)


def _is_rounded(formula: BoundaryFormula) -> bool:
    top, bottom = formula.inner.top, formula.inner.bottom
    lines = top.constant, top.slope, bottom.constant, bottom.slope
    return is_rounded(formula.offset, formula.factor, formula.centre, *lines)


def _clauses(stretch: Stretch, names: list[str]) -> Iterator[str]:
    actions, at = stretch.actions, stretch.example.rule.at_boundaries

    def clause(n: int) -> str:
        left, right = (0 <= k < len(at) and at[k] == actions[n] for k in (n - 1, n))
        below, above = (r"\le" if closed else "<" for closed in (left, right))
        if n == len(names):
            return f"{quoted(actions[n])} if $x " + (r"\ge" if left else ">") + f" {names[-1]}$"
        start = f"{names[n - 1]} {below} " if n else ""
        return f"{quoted(actions[n])} if ${start}x {above} {names[n]}$"

    if len(actions) == 2 or actions == (actions[0], actions[1], actions[0]):
        yield from (clause(1), f"{quoted(actions[0])} otherwise")
    else:
        yield from map(clause, range(len(actions)))
