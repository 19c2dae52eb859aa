"""Surrogate losses: convex stand-ins for the 0-1 loss, as functions of the margin y·f(x).

Labels are −1 and +1, and η is the posterior of label +1.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number, NumberLike, quoted, read_end, read_number

_ZERO, _HALF, _ONE = Fraction(0), Fraction(1, 2), Fraction(1)


@dataclass(frozen=True)
class BestScore:
    """The score with the least conditional risk at one posterior.

    Attributes:
        eta: The posterior of label +1.
        score: The lecture's best score f*. It is ±∞ where no finite score is best.
        low: The lowest of all best scores.
        high: The highest. It differs from `low` only where η is 0, 1/2 or 1.
        risk: The least conditional risk, or its limit if the score is infinite.
    """

    eta: Fraction
    score: Number
    low: Number
    high: Number
    risk: Number

    @property
    def label(self) -> int:
        """The sign of the score. A score of 0 is a tie, which goes to +1 as in Theorem 2."""
        return 1 if self.score >= 0 else -1


@dataclass(init=False, unsafe_hash=True)
class Surrogate:
    """The hinge, squared, squared hinge, exponential or logistic loss, chosen by name.

    ```python
    from bayesnotes import Surrogate

    best = Surrogate("exponential").best_score(eta=0.8)
    assert (str(best.score), best.label) == ("ln 2", 1)
    ```
    """

    name: str

    def __init__(self, name: str) -> None:
        plain = re.sub(r"[\s_-]+", " ", str(name).strip().lower())
        if plain not in SURROGATES:
            choices = ", ".join(SURROGATES)
            raise ProblemError(f"there is no surrogate loss {quoted(name)}; choose from {choices}")
        self.name = plain

    def loss(self, margin: NumberLike) -> Number:
        """What the loss charges for a margin, which may be infinite."""
        return _FORMULAS[self.name].loss(read_end(margin, "the margin"))

    def conditional_risk(self, score: NumberLike, eta: NumberLike) -> Number:
        """The expected loss of a score t at one input: η·loss(t) + (1 − η)·loss(−t)."""
        t, posterior = read_end(score, "the score"), _read_eta(eta)
        loss = _FORMULAS[self.name].loss
        return exact.dot((posterior, 1 - posterior), (loss(t), loss(-t)))

    def best_score(self, eta: NumberLike) -> BestScore:
        """The score that minimises the conditional risk, with that risk and its label."""
        posterior, formulas = _read_eta(eta), _FORMULAS[self.name]
        score = low = high = formulas.best_score(posterior)
        if self.name == "hinge" and posterior == _HALF:
            low, high = -_ONE, _ONE
        elif self.name in ("hinge", "squared hinge"):
            # These are flat from margin 1 on, so a certain label allows any bolder score.
            low = -math.inf if posterior == 0 else low
            high = math.inf if posterior == 1 else high
        return BestScore(posterior, score, low, high, formulas.least_risk(posterior))


def _read_eta(eta: NumberLike) -> Fraction:
    posterior = read_number(eta, "the posterior η")
    if not 0 <= posterior <= 1:
        raise ProblemError(f"the posterior η must lie from 0 to 1, not {quoted(eta)}")
    return posterior


def _hinge(margin: Number) -> Number:
    return 1 - margin if margin < 1 else _ZERO


def _exponential(margin: Number) -> Number:
    if math.isinf(margin):
        return math.inf if margin < 0 else _ZERO
    loss = exact.exp(-exact.approximation(margin))
    return loss if isinstance(margin, Fraction) else float(loss)


def _logistic(margin: Number) -> Number:
    # ln(1 + e^−m), rearranged so that it cannot overflow.
    m = float(margin)
    return (max(0, -m) + math.log1p(math.exp(-abs(m)))) / math.log(2)


def _log_odds(eta: Fraction) -> Number:
    if eta in (0, 1):
        return math.inf if eta else -math.inf
    return exact.log(eta / (1 - eta))


def _half_log_odds(eta: Fraction) -> Number:
    # Where the odds are a square, write ln 2 rather than ½·ln 4.
    if 0 < eta < 1 and isinstance(root := exact.sqrt(eta / (1 - eta)), Fraction):
        return exact.log(root)
    return _HALF * _log_odds(eta)


def _entropy(eta: Fraction) -> Number:
    nats = sum((-p * exact.log(p) for p in (eta, 1 - eta) if p), Fraction(0))
    bits = exact.approximation(nats) / exact.approximation(exact.log(Fraction(2)))
    return bits if eta in (0, _HALF, 1) else float(bits)


class _Formulas(NamedTuple):
    loss: Callable[[Number], Number]
    best_score: Callable[[Fraction], Number]
    least_risk: Callable[[Fraction], Number]


_SQUARED = _Formulas(
    loss=lambda margin: (1 - margin) ** 2,
    best_score=lambda eta: 2 * eta - 1,
    least_risk=lambda eta: 4 * eta * (1 - eta),
)
_FORMULAS = {
    "hinge": _Formulas(
        loss=_hinge,
        best_score=lambda eta: Fraction((eta > _HALF) - (eta < _HALF)),
        least_risk=lambda eta: 2 * min(eta, 1 - eta),
    ),
    "squared": _SQUARED,
    "squared hinge": _SQUARED._replace(loss=lambda margin: _hinge(margin) ** 2),
    "exponential": _Formulas(
        loss=_exponential,
        best_score=_half_log_odds,
        least_risk=lambda eta: 2 * exact.sqrt(eta * (1 - eta)),
    ),
    "logistic": _Formulas(loss=_logistic, best_score=_log_odds, least_risk=_entropy),
}

SURROGATES = tuple(_FORMULAS)
"""The names of the surrogate losses."""
