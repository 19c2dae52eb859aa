"""The binomial distribution."""

import math
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.discrete import Discrete, Growth, check_digits
from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact.stand_in import StandIn
from bayesnotes.theory.numbers import NumberLike, read_number

MAX_TRIALS = 2_000

_ZERO = Fraction(0)


class Binomial(Discrete):
    """The number of successes in `n` independent trials. Its probabilities are exact.

    ```python
    from fractions import Fraction

    from bayesnotes import Binomial

    assert Binomial(3, "1/2")(2) == Fraction(3, 8)
    ```

    Args:
        n: The number of trials, at most 2,000. The denominator of `p` to the power `n` may have
            at most 4,000 digits.
        p: The probability of a success.
    """

    name = "binomial"
    keys = (Key("n"), Key("p"))

    def __init__(self, n: NumberLike, p: NumberLike) -> None:
        trials, p = read_number(n, "n"), read_number(p, "p")
        if trials.denominator != 1 or not 0 <= trials <= MAX_TRIALS:
            raise ProblemError(
                f"n must be a whole number from 0 to {MAX_TRIALS}, not {trials}", about=("n",)
            )
        if not 0 <= p <= 1:
            raise ProblemError(f"p must lie from 0 to 1, not {p}", about=("p",))
        self.n, self.p = int(trials), p
        self.denominator = 1 if isinstance(p, StandIn) else p.denominator**self.n
        check_digits([self])

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        if self.p == 1:
            return (_ZERO,) * self.n + (Fraction(1),)
        odds, chances = self.p / (1 - self.p), [(1 - self.p) ** self.n]
        for count in range(self.n):
            chances.append(chances[-1] * (odds * (self.n - count) / (count + 1)))
        return tuple(chances)

    def split(self, count: int) -> tuple[Fraction, float]:
        return self.chances[count] if count <= self.n else _ZERO, 0.0

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        rest = pen.power(1 - self.p, f"{self.n} - x")
        return rf"\binom{{{self.n}}}{{x}}\,{pen.power(self.p)} \cdot {rest}"

    def growth(self, other: Density, pen: Pen) -> Growth | None:
        if (
            not isinstance(other, Binomial)
            or not 0 < self.n == other.n
            or {self.p, other.p} & {0, 1}
        ):
            return None
        failures = (1 - other.p) / (1 - self.p)
        return Growth(
            base=other.p / self.p / failures,
            start=pen.power(failures, str(self.n)),
            log_start=pen.times(str(self.n), pen.ln(failures)),
            log_start_value=self.n * math.log(failures),
            cancelled="the binomial coefficient",
        )
