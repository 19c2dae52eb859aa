"""The four approaches side by side, and the threshold that two costs set."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes.examples._fresh import fresh_numbers
from bayesnotes.explain.figure import Flowchart
from bayesnotes.theory.numbers import NumberLike, read_number


@dataclass(frozen=True)
class FourApproaches:
    """What each rule is built from."""

    flowchart: Flowchart


def four_approaches() -> FourApproaches:
    """The routes from priors, likelihoods and costs to the four rules."""
    priors, likelihoods, posterior, costs = "Priors", "Likelihoods", "Posterior", "Costs"
    rules = ("1. Larger prior", "2. Maximum likelihood", "3. MAP", "4. Bayes decision rule")
    by_prior, by_likelihood, by_posterior, by_risk = rules
    rows = (
        (priors, "", likelihoods),
        (by_prior, posterior, by_likelihood),
        (by_posterior, by_risk, costs),
    )
    arrows = (
        (priors, by_prior),
        (likelihoods, by_likelihood),
        (priors, posterior),
        (likelihoods, posterior),
        (posterior, by_posterior),
        (posterior, by_risk),
        (costs, by_risk),
    )
    return FourApproaches(Flowchart(rows, arrows, highlighted=rules))


@dataclass(frozen=True)
class CostThreshold:
    """The threshold on the posterior, and what three common slips make of it."""

    miss: Fraction
    false_alarm: Fraction
    threshold: Fraction
    costs_swapped: Fraction
    costs_ignored: Fraction
    cost_ratio: Fraction


@fresh_numbers(miss=[3, 7, 3, 5, 9, 5], false_alarm=[1, 3, 2, 3, 1, 2])
def cost_threshold(*, miss: NumberLike = 4, false_alarm: NumberLike = 1) -> CostThreshold:
    """The posterior from which the Bayes decision rule predicts 1."""
    miss, false_alarm = read_number(miss, "miss"), read_number(false_alarm, "false_alarm")
    return CostThreshold(
        miss=miss,
        false_alarm=false_alarm,
        threshold=false_alarm / (false_alarm + miss),
        costs_swapped=miss / (false_alarm + miss),
        costs_ignored=Fraction(1, 2),
        cost_ratio=false_alarm / miss,
    )
