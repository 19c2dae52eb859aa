"""What all densities of a count share: x is 0, 1, 2 and so on."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.logarithms import log_size, unbounded_exp
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.names import read_value
from bayesnotes.theory.numbers import Number, NumberLike, quoted, read_end, read_number

MAX_EXACT_DIGITS = 4_000  # Python refuses to print a whole number much longer than this.
UNLISTED_MASS = 1e-9
LEAST_CHANCE = 1e-300  # Just above 0, a float has few digits left.
FAR_COUNT = 10**6  # Where an endless count is looked at to see how it ends.

_ZERO = Fraction(0)
_NEGLIGIBLE = -2_100  # No prior or cost within the limits on numbers makes up for this.


@dataclass(frozen=True)
class Growth:
    """A likelihood ratio start · base^x, once something has cancelled. The start is in TeX."""

    base: Fraction
    start: str
    log_start: str
    log_start_value: float
    cancelled: str


class Discrete(Density):
    """The distribution of a count. Call it for the probability of one count."""

    denominator = 1
    """A common denominator of its probabilities, if they are long exact fractions."""

    @abstractmethod
    def split(self, count: int) -> tuple[Fraction, float]:
        """(c, r) such that the probability is c·e^r; far tails then never round to zero."""

    @property
    @abstractmethod
    def chances(self) -> tuple[Number, ...]:
        """The probabilities of 0, 1, 2 and so on, until less than 1e-30 of the mass is left."""

    def is_rounded_away(self, count: int) -> bool:
        """Whether the probability is below `LEAST_CHANCE`, and `split` can only estimate it."""
        return False

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The counts that a solution lists."""
        return tuple(map(str, range(len(self.chances))))

    @property
    def endless(self) -> bool:
        """Whether there is mass beyond the listed counts."""
        return len(self.values) < len(self.chances)

    def __call__(self, x: NumberLike) -> Number:
        if (count := read_count(x)) is None:
            return _ZERO
        factor, exponent = self.split(count)
        return factor * math.exp(exponent) if exponent else factor

    def mass(self, low: NumberLike = -math.inf, high: NumberLike = math.inf) -> Number:
        low, high = read_end(low), read_end(high)
        if low <= 0 and high == math.inf:
            return Fraction(1)
        return exact.dot((low <= n <= high for n in range(len(self.chances))), self.chances)

    @property
    def outcomes(self) -> list[tuple[Fraction, Number]]:
        return [(Fraction(count), p) for count, p in enumerate(self.chances) if p]

    def growth(self, other: Density, pen: Pen) -> Growth | None:
        """The other density over this one, if that changes by the same factor with each count."""
        return None


def read_count(x: object) -> int | None:
    """The count that x stands for; None if it is some other number."""
    if isinstance(x, str) and x.isdecimal() and len(x) < 10:
        return int(x)
    number = read_number(x, "a count")
    return int(number) if number.denominator == 1 and number >= 0 else None


def check_together(densities: dict[str, Density]) -> None:
    """Refuse discrete densities, given by class name, that cannot describe the same count."""
    if not (counts := [density for density in densities.values() if isinstance(density, Discrete)]):
        return
    check_digits(counts)
    for name, density in densities.items():
        for value in density.values if isinstance(density, Table) else ():
            count = read_count(read_value(value, f"x is a count, so each value of class {name}"))
            if count is not None and str(count) != value:
                raise ProblemError(
                    f"x is a count, so in class {name} write {quoted(value)} as {count}",
                    about=(name,),
                )


def likelihoods(densities: Sequence[Density], x: NumberLike) -> list[Number]:
    """Each density's probability of x, times one positive factor that keeps them from underflow."""
    if not is_endless(densities) or (count := read_count(x)) is None:
        return [density(x) for density in densities]
    splits = [
        d.split(count) if isinstance(d, Discrete) else (exact.approximation(d(count)), 0.0)
        for d in densities
    ]
    logs = [log_size(c) + r for c, r in splits if c]
    top = max(logs, default=0.0)
    return [c * unbounded_exp(max(r - top, _NEGLIGIBLE)) if c else _ZERO for c, r in splits]


def is_endless(densities: Iterable[Density]) -> bool:
    """Whether x is a count without an upper limit."""
    return any(isinstance(density, Discrete) and density.endless for density in densities)


def check_digits(counts: Iterable[Discrete]) -> None:
    """Refuse counts whose exact probabilities are too long to add up."""
    if math.lcm(*(count.denominator for count in counts)) > 10**MAX_EXACT_DIGITS:
        raise ProblemError(
            f"exact binomial probabilities would need more than {MAX_EXACT_DIGITS} digits; "
            "use a smaller n, or a p with fewer digits"
        )
