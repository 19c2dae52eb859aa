"""A density's formula in the one form that the solver and the steps calculate with."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import Number

MAX_DEGREE = 20
"""Beyond this degree, exact roots take too long."""

_ZERO, _ONE = Poly(), Poly([1])
_BESIDE_POLE = Fraction(1, 10**330)  # Nearer than any float.


@dataclass(frozen=True)
class Constant:
    """An irrational number that a formula is divided by, such as √(2π), and its rounded value."""

    tex: str = ""
    value: Fraction = Fraction(1)


@dataclass(frozen=True)
class StandardForm:
    """The height top(x) / bottom(x) · e^exponent(x).

    Attributes:
        constant: What `top` has been divided by. It cancels against its like.
        powers: Further factors base(x)^power that are no polynomials, such as √x.
        folded: Whether this is one side of a formula with an absolute value.
    """

    top: Poly
    bottom: Poly = _ONE
    exponent: Poly = _ZERO
    constant: Constant = Constant()
    powers: tuple[tuple[Poly, Fraction], ...] = ()
    folded: bool = False

    def differs_only_in_exponent(self, other: "StandardForm") -> bool:
        """Whether its ratio to the other is a number times a power of e."""
        tops = self.top * other.top.leading, other.top * self.top.leading
        return tops[0] == tops[1] and self.bottom == other.bottom

    def split(self, x: Fraction) -> tuple[Fraction, Fraction]:
        """(c, r) such that the height at x is c·e^r. At a pole, it is the height right beside."""
        exponent = self.exponent(x)
        for base, power in self.powers:
            if power > 0 and not base(x):
                return Fraction(0), Fraction(0)
            exponent += power * Fraction(log_size(base(x) or _BESIDE_POLE))
        return self.top(x) / self.bottom(x), exponent

    def log_of_powers_over(self, other: "StandardForm") -> Number | None:
        """The logarithm of its powers over the other's; None unless x cancels from that."""
        shapes = ([(base / base.leading, p) for base, p in f.powers] for f in (self, other))
        if next(shapes) != next(shapes):
            return None
        pairs = zip(self.powers, other.powers, strict=True)
        return sum((p * exact.log(a.leading / b.leading) for (a, p), (b, _) in pairs), Fraction(0))


@dataclass(frozen=True)
class Piece:
    """A polynomial from `low` to `high`."""

    low: Fraction
    high: Fraction
    curve: Poly

    def __call__(self, x: Fraction) -> Fraction:
        return self.curve(x)

    @cached_property
    def area(self) -> Poly:
        """The area under the piece from its left end to x."""
        return self.curve.integral(self.low)
