"""The numbers of multiple-choice questions: each key, and what the usual slips make of it."""

from dataclasses import dataclass

from bayesnotes.examples._fresh import fresh_numbers
from bayesnotes.examples._one_input import SEEN, one_input
from bayesnotes.theory.numbers import Number, NumberLike


@dataclass(frozen=True)
class PositiveResult:
    """The chance of illness after a positive test."""

    prior: Number
    if_ill: Number
    if_healthy: Number
    joint: Number
    evidence: Number
    posterior: Number
    priors_left_out: Number


@fresh_numbers(
    prior=["0.2", "0.1", "0.05", "0.1", "0.2", "0.02"],
    if_ill=["0.6", "0.7", "0.6", "0.9", "0.9", "0.7"],
    if_healthy=["0.2", "0.2", "0.1", "0.2", "0.4", "0.1"],
)
def positive_result(
    *, prior: NumberLike = "0.1", if_ill: NumberLike = "0.9", if_healthy: NumberLike = "0.3"
) -> PositiveResult:
    """The posterior of an illness, from how often the ill and the healthy test positive."""
    problem = one_input((if_healthy, if_ill), prior)
    return PositiveResult(
        prior=problem.priors[1],
        if_ill=problem.densities[1](SEEN),
        if_healthy=problem.densities[0](SEEN),
        joint=problem.joint(SEEN)["1"],
        evidence=problem.marginal(SEEN),
        posterior=problem.posterior(SEEN)["1"],
        priors_left_out=one_input((if_healthy, if_ill)).posterior(SEEN)["1"],
    )
