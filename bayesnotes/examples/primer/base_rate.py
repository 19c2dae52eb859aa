"""The primer's opening picture: a population in which everyone takes a test."""

from dataclasses import dataclass

from bayesnotes.examples._one_input import OTHER, SEEN, one_input
from bayesnotes.theory.numbers import Number, NumberLike

_PEOPLE = 1000


@dataclass(frozen=True)
class Population:
    """The test's probabilities of a positive result, and how many people get each result."""

    people: int
    prior: Number
    if_ill: Number
    if_healthy: Number
    true_positives: Number
    false_positives: Number
    true_negatives: Number
    false_negatives: Number
    positives: Number
    posterior: Number


def population(*, prior: NumberLike = "0.04") -> Population:
    """The share of ill people among those who test positive, at one base rate."""
    problem = one_input(("0.1", "0.8"), prior)
    positive, negative = problem.joint(SEEN), problem.joint(OTHER)
    return Population(
        people=_PEOPLE,
        prior=problem.priors[1],
        if_ill=problem.densities[1](SEEN),
        if_healthy=problem.densities[0](SEEN),
        true_positives=_PEOPLE * positive["1"],
        false_positives=_PEOPLE * positive["0"],
        true_negatives=_PEOPLE * negative["0"],
        false_negatives=_PEOPLE * negative["1"],
        positives=_PEOPLE * problem.marginal(SEEN),
        posterior=problem.posterior(SEEN)["1"],
    )
