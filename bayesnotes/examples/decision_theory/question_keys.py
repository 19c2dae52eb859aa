"""The numbers of multiple-choice questions: each key, and what the usual slips make of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from bayesnotes.examples._fresh import fresh_numbers
from bayesnotes.examples._one_input import OTHER, SEEN, one_input
from bayesnotes.theory.densities.kinds.normal import Normal
from bayesnotes.theory.densities.kinds.triangular import Triangular
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.regression import Regression
from bayesnotes.theory.rules import Rule
from bayesnotes.theory.surrogates import SURROGATES, Surrogate

_Pair = tuple[NumberLike, NumberLike]
_Triple = tuple[NumberLike, NumberLike, NumberLike]


@dataclass(frozen=True)
class FlippingCost:
    """The least cost of a miss at which the Bayes decision rule predicts 1."""

    eta: Fraction
    cost: Number
    inverted: Number
    false_alarm_certain: Fraction
    miss_certain: Fraction


@fresh_numbers(eta=["0.1", "0.25", "0.4", "0.05", "0.125", "0.3"])
def flipping_cost(*, eta: NumberLike = "0.2") -> FlippingCost:
    """The cost that turns the decision at this posterior, if a false alarm costs 1."""
    eta = read_number(eta, "eta")
    cost = (1 - eta) / eta
    return FlippingCost(eta, cost, 1 / cost, false_alarm_certain=1 / eta, miss_certain=1 - eta)


@dataclass(frozen=True)
class TwoInputs:
    """The Bayes error from the marginal and the posterior."""

    marginal: tuple[Fraction, ...]
    eta: tuple[Fraction, ...]
    smaller: tuple[Fraction, ...]
    error: Number
    unweighted_sum: Number
    unweighted_mean: Number
    input_ignored: Number


@fresh_numbers(
    share=["0.6", "0.7", "0.9", "0.3", "0.8", "0.1"],
    eta=[
        ("0.2", "0.9"),
        ("0.95", "0.4"),
        ("0.3", "0.9"),
        ("0.9", "0.2"),
        ("0.95", "0.2"),
        ("0.9", "0.4"),
    ],
)
def two_inputs(*, share: NumberLike = "0.8", eta: _Pair = ("0.1", "0.7")) -> TwoInputs:
    """The Bayes error when the first of two inputs has this share."""
    first = read_number(share, "share")
    marginal, posteriors = (first, 1 - first), tuple(read_number(p, "eta") for p in eta)
    ones = [weight * p for weight, p in zip(marginal, posteriors, strict=True)]
    prior = sum(ones, Fraction(0))
    problem = one_input(((first - ones[0]) / (1 - prior), ones[0] / prior), prior)
    smaller = tuple(min(p, 1 - p) for p in posteriors)
    return TwoInputs(
        marginal=marginal,
        eta=posteriors,
        smaller=smaller,
        error=problem.solve().risk,
        unweighted_sum=smaller[0] + smaller[1],
        unweighted_mean=(smaller[0] + smaller[1]) / 2,
        input_ignored=problem.solve("prior").risk,
    )


@dataclass(frozen=True)
class FlippingPrior:
    """The least prior at which MAP predicts 1."""

    given_0: Number
    given_1: Number
    prior: Number
    swapped: Number
    likelihood_ratio: Number
    likelihoods_ignored: Fraction = Fraction(1, 2)


@fresh_numbers(
    given_0=["0.4", "0.6", "0.5", "0.5", "0.7", "0.5"],
    given_1=["0.1", "0.4", "0.2", "0.3", "0.3", "0.1"],
)
def flipping_prior(*, given_0: NumberLike = "0.6", given_1: NumberLike = "0.2") -> FlippingPrior:
    """The prior that turns the decision at an input with these two likelihoods."""
    problem = one_input((given_0, given_1))
    zero, one = (density(SEEN) for density in problem.densities)
    prior = zero / (zero + one)
    return FlippingPrior(zero, one, prior, swapped=1 - prior, likelihood_ratio=one / zero)


@dataclass(frozen=True)
class RivalScores:
    """The Bayes predictor of each surrogate loss, by its name."""

    eta: Fraction
    scores: Mapping[str, Number]


@fresh_numbers(eta=["0.8", "0.1", "0.95", "0.2", "0.85", "0.05"])
def rival_scores(*, eta: NumberLike = "0.9") -> RivalScores:
    """The scores that the surrogate losses prefer at one posterior."""
    scores = {name: Surrogate(name).best_score(eta).score for name in SURROGATES}
    return RivalScores(read_number(eta, "eta"), scores)


@dataclass(frozen=True)
class BestNumber:
    """Four ways to name the centre of an output."""

    outputs: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]
    mean: Number
    median: Number
    likeliest: Fraction
    unweighted: Fraction


@fresh_numbers(
    outputs=[(0, 4, 5), (1, 5, 6), (2, 3, 10), (0, 1, 8), (1, 6, 8), (2, 4, 12)],
    chances=[
        ("0.4", "0.3", "0.3"),
        ("0.2", "0.35", "0.45"),
        ("0.3", "0.3", "0.4"),
        ("0.45", "0.35", "0.2"),
        ("0.3", "0.3", "0.4"),
        ("0.4", "0.35", "0.25"),
    ],
)
def best_number(
    *, outputs: _Triple = (1, 2, 9), chances: _Triple = ("0.4", "0.3", "0.3")
) -> BestNumber:
    """The best prediction of an output with three values, and its rivals."""
    ys = tuple(read_number(y, "an output") for y in outputs)
    ps = tuple(read_number(p, "a probability") for p in chances)
    output = {SEEN: Table({str(y): p for y, p in zip(ys, ps, strict=True)})}
    mean, median = (
        Regression(output, loss=loss).solve().at[SEEN].value for loss in ("squared", "absolute")
    )
    return BestNumber(ys, ps, mean, median, ys[ps.index(max(ps))], sum(ys, Fraction(0)) / len(ys))


@dataclass(frozen=True)
class RiskFromRates:
    """The risk of a rule whose two error rates are known."""

    problem: Problem
    miss_rate: Fraction
    false_alarm_rate: Fraction
    risk: Number
    costs_left_out: Number
    costs_swapped: Number
    priors_left_out: Number


@fresh_numbers(
    prior=["0.1", "0.3", "0.4", "0.2", "0.25", "0.6"],
    miss_rate=["0.4", "0.2", "0.1", "0.1", "0.4", "0.3"],
    false_alarm_rate=["0.2", "0.1", "0.3", "0.2", "0.2", "0.2"],
    miss=[3, 4, 2, 10, 3, 2],
)
def risk_from_rates(
    *,
    prior: NumberLike = "0.2",
    miss_rate: NumberLike = "0.3",
    false_alarm_rate: NumberLike = "0.1",
    miss: NumberLike = 5,
) -> RiskFromRates:
    """The risk of a rule with these error rates, if a false alarm costs 1."""
    missed = read_number(miss_rate, "miss_rate")
    alarmed = read_number(false_alarm_rate, "false_alarm_rate")
    plain = one_input((alarmed, 1 - missed), prior)
    problem = plain.replace(miss=miss, false_alarm=1)
    rule = Rule(decisions={SEEN: "1", OTHER: "0"})
    return RiskFromRates(
        problem=problem,
        miss_rate=missed,
        false_alarm_rate=alarmed,
        risk=problem.evaluate(rule).risk,
        costs_left_out=plain.evaluate(rule).risk,
        costs_swapped=plain.replace(miss=1, false_alarm=miss).evaluate(rule).risk,
        priors_left_out=read_number(miss, "miss") * missed + alarmed,
    )


@dataclass(frozen=True)
class OverlapError:
    """The Bayes error of two mirrored triangles with equal priors."""

    overlap: tuple[Fraction, Fraction]
    height: Number
    error: Number
    priors_left_out: Number
    misses_only: Number


@fresh_numbers(overlap=[(2, 3), (1, 6), (2, 8), (0, 7), (1, 10), (1, "2.5")])
def overlap_error(*, overlap: _Pair = (1, 4)) -> OverlapError:
    """The Bayes error when one triangle falls and the other rises across this overlap."""
    low, high = (read_number(end, "an end of the overlap") for end in overlap)
    falling, rising = Triangular(low - 1, low, high), Triangular(low, high, high + 1)
    error = Problem({"0": falling, "1": rising}).solve().error
    height = falling((low + high) / 2)
    return OverlapError(
        (low, high), height, error, priors_left_out=2 * error, misses_only=error / 2
    )


@dataclass(frozen=True)
class GaussianShift:
    """The MAP boundary between two Gaussians of the same width."""

    problem: Problem
    variance: Fraction
    boundary: Number
    sign_slip: Number
    sd_for_variance: Number
    priors_left_out: Number


@fresh_numbers(
    means=[(0, 2), (2, 6), (1, 3), (-2, 2), (0, 6), (1, 9)],
    sd=[4, 4, 4, 4, 9, 4],
    prior=["1/3", "2/3", "3/4", "1/6", "2/3", "1/3"],
)
def gaussian_shift(
    *, means: _Pair = (1, 5), sd: NumberLike = 4, prior: NumberLike = "1/4"
) -> GaussianShift:
    """The boundary for this prior of class 1."""
    sd, prior = read_number(sd, "sd"), read_number(prior, "the prior")

    def bells(width: NumberLike, share: Fraction) -> Problem:
        densities = {str(y): Normal(mean, width) for y, mean in enumerate(means)}
        return Problem(densities, priors=[1 - share, share])

    problem = bells(sd, prior)
    return GaussianShift(
        problem=problem,
        variance=sd**2,
        boundary=problem.solve().boundaries[0],
        sign_slip=bells(sd, 1 - prior).solve().boundaries[0],
        sd_for_variance=bells(sqrt(sd), prior).solve().boundaries[0],
        priors_left_out=problem.solve("ml").boundaries[0],
    )


@dataclass(frozen=True)
class ThreeRivals:
    """The class that each approach predicts at one input."""

    priors: tuple[Number, ...]
    likelihoods: tuple[Fraction, ...]
    joint: Mapping[str, Number]
    picks: Mapping[str, str]
    posterior: Number


@fresh_numbers(
    priors=[
        ("0.5", "0.2", "0.3"),
        ("0.3", "0.1", "0.6"),
        ("0.2", "0.3", "0.5"),
        ("0.4", "0.1", "0.5"),
        ("0.2", "0.5", "0.3"),
        ("0.3", "0.5", "0.2"),
    ],
    likelihoods=[
        ("0.2", "0.5", "0.4"),
        ("0.4", "0.8", "0.1"),
        ("0.7", "0.6", "0.3"),
        ("0.3", "0.8", "0.2"),
        ("0.4", "0.1", "0.3"),
        ("0.6", "0.2", "0.7"),
    ],
)
def three_rivals(
    *, priors: _Triple = ("0.6", "0.3", "0.1"), likelihoods: _Triple = ("0.1", "0.3", "0.5")
) -> ThreeRivals:
    """The prediction among A, B and C by the priors, by ML and by MAP."""
    chances = tuple(read_number(p, "a likelihood") for p in likelihoods)
    tables = {y: Table({SEEN: p, OTHER: 1 - p}) for y, p in zip("ABC", chances, strict=True)}
    problem = Problem(tables, priors=priors)
    picks = {approach: problem.solve(approach).rule(SEEN) for approach in ("prior", "ml", "map")}
    posterior = problem.posterior(SEEN)[picks["map"]]
    return ThreeRivals(problem.priors, chances, problem.joint(SEEN), picks, posterior)
