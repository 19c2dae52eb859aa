"""The rule for every value of a letter as plain data, for programs."""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from bayesnotes.explain.letters.answer import rule_on, writers_for
from bayesnotes.explain.letters.formulas import LetterPen
from bayesnotes.explain.writing.algebra import Pen
from bayesnotes.explain.writing.plain_text import plain_formula, plain_sentence
from bayesnotes.theory.letters.boundaries import MovingBoundary
from bayesnotes.theory.letters.every_value import Boundary, RuleFamily, Stretch
from bayesnotes.theory.numbers import Number


class _FullPen(Pen):
    """Rounds nothing, as a program will calculate with the formulas."""

    def __call__(self, value: Number) -> str:
        if isinstance(value, float):
            return f"{Decimal(repr(value)):f}"
        return super().__call__(value)


def _plain(value: Number) -> float | None:
    return float(value) if math.isfinite(value) else None


def family_data(family: RuleFamily, number: Callable[[Number], Any] = _plain) -> dict[str, Any]:
    """The answer as dicts, lists and texts. `number` writes each number, infinite ones too."""
    setting, for_readers = writers_for(family, "exact")
    write = LetterPen(_FullPen(decimals=False), family.letter)

    def boundary_data(boundary: Boundary) -> dict[str, Any]:
        if not isinstance(boundary, MovingBoundary):
            return {"value": number(boundary)}
        ratio = {"likelihood_ratio": plain_formula(write.quotient(boundary.threshold))}
        if boundary.formula:
            return {"formula": plain_formula(write.boundary(boundary.formula)), **ratio}
        return {"between": [*map(number, boundary.between or ())], **ratio}

    def stretch_data(stretch: Stretch) -> dict[str, Any]:
        rule: dict[str, Any] = {"decisions": stretch.decisions}
        if not stretch.decisions:
            boundaries = [*map(boundary_data, stretch.boundaries)]
            rule = {"boundaries": boundaries, "actions": [*stretch.actions]}
        risk = stretch.risk and {
            "formula": plain_formula(write.line(stretch.risk)),
            "constant": number(stretch.risk.constant),
            "slope": number(stretch.risk.slope),
        }
        return {
            "low": number(stretch.low),
            "high": number(stretch.high),
            "rule": plain_sentence(rule_on(stretch, setting, for_readers)),
            **rule,
            "risk": risk,
        }

    found = family.thresholds
    thresholds = found and {
        "posterior": plain_formula(write.quotient(found.posterior)),
        "likelihood_ratio": plain_formula(write.quotient(found.ratio)),
        "low": number(found.low),
        "high": number(found.high),
    }
    return {
        "letter": family.letter,
        "low": number(family.low),
        "high": number(family.high),
        "thresholds": thresholds,
        "critical_values": [*map(number, family.critical_values)],
        "stretches": [*map(stretch_data, family.stretches)],
    }
