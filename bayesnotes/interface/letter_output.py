"""The rule for every value of a letter as plain data, for programs."""

from decimal import Decimal

from bayesnotes.explain.letters.answer import rule_on, writers_for
from bayesnotes.explain.letters.formulas import LetterPen
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.plain_text import plain_formula, plain_sentence
from bayesnotes.interface.json_output import Data, number_data
from bayesnotes.theory.letters.boundaries import MovingBoundary
from bayesnotes.theory.letters.every_value import Boundary, RuleFamily, Stretch
from bayesnotes.theory.numbers import Number


class _FullPen(Pen):
    """Rounds nothing, as a program will calculate with the formulas."""

    def __call__(self, value: Number) -> str:
        if isinstance(value, float):
            return f"{Decimal(repr(value)):f}"
        return super().__call__(value)


def letter_data(family: RuleFamily) -> Data:
    """The rule for each stretch of a letter's values."""
    setting, for_readers = writers_for(family, "exact")
    write = LetterPen(_FullPen(decimals=False), family.letter)

    def boundary_data(boundary: Boundary) -> Data:
        if not isinstance(boundary, MovingBoundary):
            return number_data(value=boundary)
        ratio = {"likelihood_ratio": plain_formula(write.quotient(boundary.threshold))}
        if boundary.formula:
            return {"formula": plain_formula(write.boundary(boundary.formula)), **ratio}
        return number_data(between=boundary.between) | ratio

    def stretch_data(stretch: Stretch) -> Data:
        rule: Data = {"decisions": stretch.decisions}
        if not stretch.decisions:
            boundaries = [*map(boundary_data, stretch.boundaries)]
            rule = {"boundaries": boundaries, "actions": [*stretch.actions]}
        risk = stretch.risk and {
            "formula": plain_formula(write.line(stretch.risk)),
            **number_data(constant=stretch.risk.constant, slope=stretch.risk.slope),
        }
        return {
            **number_data(low=stretch.low, high=stretch.high),
            "rule": plain_sentence(rule_on(stretch, setting, for_readers)),
            **rule,
            "risk": risk,
        }

    found = family.thresholds
    thresholds = found and {
        "posterior": plain_formula(write.quotient(found.posterior)),
        "likelihood_ratio": plain_formula(write.quotient(found.ratio)),
        **number_data(low=found.low, high=found.high),
    }
    return {
        "letter": family.letter,
        **number_data(low=family.low, high=family.high),
        "thresholds": thresholds,
        **number_data(critical_values=family.critical_values),
        "stretches": [*map(stretch_data, family.stretches)],
    }
