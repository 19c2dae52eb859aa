"""The Bayes risk on each stretch of the letter."""

from collections.abc import Iterator
from fractions import Fraction

from bayesnotes.explain.forward.risk import rate_symbol
from bayesnotes.explain.letters.curves import factors_of
from bayesnotes.explain.letters.formulas import LetterPen, is_rounded
from bayesnotes.explain.writing.algebra import chain, product
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.theory.letters.every_value import RuleFamily, Stretch
from bayesnotes.theory.letters.lines import Line


def risks(family: RuleFamily, setting: Setting, write: LetterPen) -> Iterator[Block]:
    """The sum that gives the risk, and its value wherever it is a line in the letter."""
    weights, joint = factors_of(family), bool(setting.problem.form)
    outcomes = [
        (line, k, action)
        for action, lines in weights.items()
        for k, line in enumerate(lines)
        if line != Line()
    ]
    symbols = [
        f"P(f(X) = {setting.label(a)}, Y = {setting.labels[k]})"
        if joint
        else rate_symbol(setting, a, k)
        for _, k, a in outcomes
    ]
    if not outcomes:
        yield "Every cost is 0, so $R^* = 0$."
        return
    factors = "its cost" if joint else "its cost and by the prior of the true class"
    yield f"Multiply the probability of each outcome by {factors}:"
    yield Display(chain("R^*", [*map(write.term, (line for line, *_ in outcomes), symbols)]))

    def filled(stretch: Stretch) -> list[str]:
        outcome = stretch.example.evaluation
        rates = [*(outcome.confusion if joint else outcome.rates).values()]
        found = ((line, rates[k][action]) for line, k, action in outcomes)
        return [product(write.line(line), setting.pen(rate)) for line, rate in found if rate]

    for stretch in family.stretches:
        span = write.between(stretch.low, stretch.high) or write.symbol
        if (risk := stretch.risk) is None:
            yield (
                f"For ${span}$ these probabilities move with the boundary, so the risk is no "
                f"straight line in ${write.symbol}$. Put in a value to find it."
            )
            continue
        result = r"\approx " * is_rounded(risk.constant, risk.slope) + write.line(risk)
        rational = isinstance(risk.constant + risk.slope, Fraction)
        working = [filled(stretch)] if rational and len(family.stretches) <= 7 else []
        yield f"For ${span}$:"
        yield Display(chain("R^*", *working, result))
