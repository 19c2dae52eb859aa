"""The Gaussian density."""

import math
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.decaying import Decaying
from bayesnotes.theory.densities.keys import Key, Shape
from bayesnotes.theory.densities.standard_form import Constant
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.stand_in import StandIn, stand_in
from bayesnotes.theory.numbers import Number, NumberLike, read_number, read_positive

_ROOT_OF_TWO_PI = Constant(r"\sqrt{2\pi}", 1 / Fraction(1 / math.sqrt(2 * math.pi)))
_SPREADS = ("sigma", "σ", "std")
_SQUARES = tuple(sd + two for sd in ("sd", "sigma", "σ") for two in ("^2", "²"))


class Normal(Decaying):
    """A Gaussian, by its standard deviation σ (`sd`) or by its `variance` σ².

    ```python
    from bayesnotes import Normal

    assert round(Normal(10, 2).mass(8, 12), 4) == 0.6827
    assert Normal(0, variance=2) == Normal(0, "sqrt(2)")
    ```
    """

    name, other_names = "normal", ("gauss", "gaussian")
    keys = (
        Key("mean", "Mean μ", lambda k: 4 * k + 2, other_names=("mu", "μ")),
        Key("sd", "Spread σ, not σ²", lambda k: 2, other_names=_SPREADS, optional=True),
        Key("variance", "Variance σ²", lambda k: 4, other_names=("var", *_SQUARES), optional=True),
    )
    shapes = (
        Shape("gaussian", "Gaussian, given σ", place=5, leaves_out=("variance",)),
        Shape("gaussian-variance", "Gaussian, given the variance σ²", place=5, leaves_out=("sd",)),
    )
    family, gaussian = "normal", True
    legend = (
        r"Here $\mathcal{N}(x; \mu, \sigma^2)$ is the Gaussian density with mean $\mu$ and "
        r"variance $\sigma^2$."
    )
    mean: Fraction

    def __init__(
        self, mean: NumberLike, sd: NumberLike | None = None, *, variance: NumberLike | None = None
    ) -> None:
        if (sd is None) == (variance is None):
            both = "" if sd is None else ", not both"
            raise ProblemError(f"a Gaussian needs sd (σ) or variance (σ²){both}", about=("sd",))
        self.mean, self._by_variance = read_number(mean, "mean"), sd is None
        if sd is None:
            self.sd = stand_in(exact.sqrt(square := read_positive(variance, "variance")))
        else:
            self.sd = read_positive(sd, "sd", "the spread σ")
            square = self.sd**2
        self.variance, self.medians = square, (self.mean, self.mean)
        super().__init__(
            1 / self.sd, constant=_ROOT_OF_TWO_PI, centre=self.mean, scale=self.sd, power=2
        )

    @cached_property
    def arguments(self) -> dict[str, object]:
        return {"mean": self.mean, "sd": self.sd}

    def below(self, x: Number) -> Number:
        return exact.phi(self.z(x))

    def above(self, x: Number) -> Number:
        return exact.phi(-self.z(x))

    def _distance_within(self, guess: Number) -> Number:
        z, root = abs(float(self.z(guess))), math.sqrt(2)
        return self.sd * (root / math.sqrt(math.pi) * math.exp(-z * z / 2) + z * math.erf(z / root))

    def statement(self, pen: Pen) -> str:
        variance = pen.power(self.sd, "2").replace("^{2}", "^2")
        if self._by_variance or isinstance(self.sd, StandIn):
            variance = pen.limit(self.variance)
        return rf"\mathcal{{N}}(x; {pen.limit(self.mean)}, {variance})"
