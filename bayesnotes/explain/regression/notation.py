"""How the steps of a regression task write one input, and its numbers."""

import re
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import bracket
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.pen import Pen, pen_suiting
from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.regression import BestGuess, Regression

MOST_INPUTS = 8
MOST_TERMS = 12
"""A sum or a table with more entries than this is not written out."""


@dataclass(frozen=True)
class At:
    """One value of X with its best prediction. Without an input, the symbols leave X out."""

    task: Regression
    x: str
    best: BestGuess
    pen: Pen

    @property
    def y(self) -> Density:
        """The distribution of Y here."""
        return self.task.outputs[self.x]

    @property
    def outcomes(self) -> list[tuple[Fraction, Number]]:
        """The values of Y with their probabilities, if they are few enough to write."""
        return outcomes if len(outcomes := self.y.outcomes) <= MOST_TERMS else []

    @property
    def opening(self) -> str:
        """The words that start the work on this input."""
        return f"At $X = {escape_tex(self.x)}$:" if self.task.has_input else ""

    @property
    def predictor(self) -> str:
        """The symbol of the best prediction."""
        return self.of("f^*") if self.task.has_input else "q^*"

    def of(self, function: str) -> str:
        """A function of the input, as in η(a)."""
        return f"{function}({escape_tex(self.x)})" if self.task.has_input else function

    def given(self, function: str, inside: str) -> str:
        """Something conditional on the input, as in E(Y | a)."""
        condition = rf" \mid X = {escape_tex(self.x)}" if self.task.has_input else ""
        return f"{function}({inside}{condition})"

    def summed(self, terms: list[str], *used: Number) -> list[str]:
        """A sum as one side of a chain, with ≈ in front if a number in it was rounded."""
        is_exact = all(not isinstance(n, float) or numbers.is_exact(n) for n in used)
        first, *rest = [term for term in terms if term != "0"] or ["0"]
        return [first if is_exact else rf"\approx {first}", *rest]

    def weighted(self, chance: Number, value: Number) -> str:
        """A probability times a value, which is written even if it is 1."""
        return rf"{bracket(self.pen(chance))} \cdot {bracket(self.pen(value))}"

    def cell(self, chance: Number) -> str:
        """A probability in a table: as the sums use it, if it is a fraction."""
        is_short = isinstance(chance, Fraction) and chance.denominator < 10**6
        return f"${self.pen(chance)}$" if is_short else self.pen.cell(chance)

    def minus(self, left: Number, right: Number) -> str:
        """A difference in brackets, not yet worked out."""
        first, second = self.pen(left), self.pen(right)
        inside = f"{first} - ({second})" if second[0] == "-" else f"{first} - {second}"
        return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"


def in_y(formula: str, letter: str = "y") -> str:
    """A density's formula with y, or another letter, in place of x."""
    return re.sub(r"\\[a-zA-Z]+|x", lambda found: letter if found[0] == "x" else found[0], formula)


def pen_for(task: Regression, style: str | None) -> Pen:
    """The pen for a style. With none, it writes decimals if the inputs look like decimals."""
    given: list[object] = [task.too_low, task.too_high]
    for x, y in task.outputs.items():
        if task.given_jointly:
            given += [task.marginal[x] * p for _, p in y.outcomes]
        else:
            given += y.given_numbers
    return pen_suiting(given, style)
