"""The usual mistakes, and the answer that each gives in a particular task.

Most are a misreading of the problem: the solver is run on the problem as it was misread.
"""

import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeVar

from bayesnotes import Normal, Rule, cost_ratio_for, prior_for
from bayesnotes.practice.answers import best_actions, bounds, stretches
from bayesnotes.practice.task import Bounds, Slip
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.evaluation import evaluate
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import NumberLike
from bayesnotes.theory.solve.solver import Solution, solve

LECTURE = "lectures/decision-theory"


@dataclass(frozen=True)
class Mistake:
    """A usual mistake: its name, what was done, what is right, and the section to reread."""

    name: str
    done: str
    right: str
    link: str

    def giving(self, answer: object) -> Slip:
        """The mistake in a field where it leads to this answer."""
        return Slip(self.name, f"You may have {self.done}. {self.right}", self.link, answer)


COSTS_TRANSPOSED = Mistake(
    "Costs transposed",
    "swapped the two costs",
    "The right way: the cost of a miss (false negative) belongs to class 1, "
    "and that of a false alarm (false positive) to class 0.",
    f"{LECTURE}/approaches/#two-class-rule",
)
COSTS_LEFT_OUT = Mistake(
    "Costs left out",
    "given every mistake the cost 1",
    "Use the costs that the task gives.",
    f"{LECTURE}/approaches/#cost-sensitive",
)
PRIORS_LEFT_OUT = Mistake(
    "Priors left out of the rule",
    "used equal priors",
    "Multiply each likelihood by its prior before you compare.",
    f"{LECTURE}/approaches/#map",
)
PRIORS_LEFT_OUT_OF_ERROR = Mistake(
    "Priors left out of the error",
    "added or averaged the mistakes of the classes without their priors",
    "Multiply the probability of a mistake in each class by the prior of that class.",
    f"{LECTURE}/diagram-tasks/#recipe",
)
MARGINAL_LEFT_OUT = Mistake(
    "Marginal left out",
    "added or averaged over the inputs without their probabilities",
    "Multiply the value at each input by $P(X = x)$, and then add.",
    f"{LECTURE}/setup/#true-risk",
)
UNWEIGHTED_MARGINAL = Mistake(
    "Priors left out of the marginal",
    "added or averaged the likelihoods without the priors",
    "Multiply each likelihood by its prior, and then add.",
    f"{LECTURE}/zero-one-loss/#regression-function",
)
LIKELIHOOD_FOR_POSTERIOR = Mistake(
    "Likelihood taken for posterior",
    "used the likelihoods without the priors",
    "The posterior is prior times likelihood, divided by the sum of all such products.",
    "lectures/primer/#bayes-theorem",
)
NOT_NORMALISED = Mistake(
    "Not divided by the marginal",
    "stopped at prior times likelihood",
    "Divide this by the sum of all such products.",
    "lectures/primer/#bayes-vocabulary",
)
THRESHOLD_INVERTED = Mistake(
    "Threshold inverted",
    "swapped the numerator and the denominator of the threshold",
    "The right rule: predict 1 iff "
    r"$p(x \mid 1) / p(x \mid 0) \ge \pi_0 \ell_{10} / (\pi_1 \ell_{01})$.",
    f"{LECTURE}/approaches/#two-class-rule",
)
ODDS_INVERTED = replace(
    THRESHOLD_INVERTED,
    done=r"found $\pi_0$ instead of $\pi_1$",
    right="Multiply each likelihood by the prior of its own class.",
)
RATIO_INVERTED = Mistake(
    "Likelihood ratio inverted",
    "divided the two densities the other way round",
    r"The right way: $p(x \mid 1)$ is on top, and a larger $\sigma$ gives a lower peak.",
    f"{LECTURE}/approaches/#two-class-rule",
)
SIGN_AFTER_LOGARITHM = Mistake(
    "Sign slip after the logarithm",
    "given the logarithm the wrong sign, or inverted the ratio inside it",
    "Check the direction: if the prior or the cost of missing a class grows, "
    "the decision region of that class grows.",
    f"{LECTURE}/gaussians/#gaussian-boundary",
)
VARIANCE_FOR_SD = Mistake(
    "Variance and σ mixed up",
    r"mixed up $\sigma$ and $\sigma^2$",
    r"Divide by $2\sigma^2$ in the exponent, but by $\sigma$ in front of the exponential "
    r"and inside $\Phi$.",
    f"{LECTURE}/gaussians/#gaussian-boundary",
)
WRONG_SIDE = Mistake(
    "Right boundary, wrong side",
    "found the right boundary, but swapped its two sides",
    "Test one value on each side to see which side is which.",
    f"{LECTURE}/diagram-tasks/#decision-boundary",
)

Misread = TypeVar("Misread", bound=Model)

_solved = lru_cache(maxsize=16)(solve)  # a rule's field and its risk's misread the same problem


def for_rule(solution: Solution) -> Iterator[Slip]:
    """The rules that the usual mistakes give."""
    problem = solution.assumed
    if len(problem.actions) == 2 and not problem.discrete and solution.boundaries:
        other = dict(zip(problem.actions, reversed(problem.actions), strict=True))
        sides = [
            replace(s, actions=tuple(map(other.__getitem__, s.actions)))
            for s in stretches(solution)
        ]
        yield WRONG_SIDE.giving(tuple(sides))
    for mistake, misread in _misreadings(problem):
        if misread != problem:
            yield mistake.giving(best_actions(_solved(misread)))


def for_boundary(solution: Solution) -> Iterator[Slip]:
    """Where the usual mistakes put the boundary."""
    for mistake, misread in _misreadings(solution.assumed):
        if len(found := _solved(misread).boundaries) == len(solution.boundaries):
            yield mistake.giving(found[0])


def for_risk(solution: Solution, measure: Literal["risk", "error"] = "risk") -> Iterator[Slip]:
    """What the usual mistakes make of the risk or error: in the last step, or from the start."""
    problem, even = solution.problem, solution.problem.replace(priors=None)

    def measured(misread: Model, rule: Rule = solution.rule) -> float:
        return float(getattr(evaluate(misread, rule), measure))

    def unweighted(rule: Rule) -> Iterator[Slip]:
        averaged = measured(even, rule)
        yield PRIORS_LEFT_OUT_OF_ERROR.giving(averaged * len(problem.classes))
        yield PRIORS_LEFT_OUT_OF_ERROR.giving(averaged)

    yield from unweighted(solution.rule)
    for mistake, misread in (*_cost_misreadings(problem), *_spread_misreadings(problem)):
        yield mistake.giving(measured(misread))
    for mistake, misread in _misreadings(solution.assumed):
        found = _solved(misread)
        slips = []
        for rule in _rules(found):
            slips.append(mistake.giving(measured(problem, rule)))
            if mistake is PRIORS_LEFT_OUT:
                slips += unweighted(rule)
            elif solution.assumed == problem and misread.priors == problem.priors:
                slips.append(mistake.giving(measured(misread, rule)))
        # With a tie on either side, the misread rule can be a right one.
        by_rule = not (found.ties or solution.ties)
        yield from (replace(slip, by_rule=by_rule) for slip in slips)


def for_posterior(problem: Model, name: str, x: NumberLike) -> Iterator[Slip]:
    """What the usual mistakes make of one class's posterior at x."""
    yield LIKELIHOOD_FOR_POSTERIOR.giving(problem.densities[problem.classes.index(name)](x))
    yield LIKELIHOOD_FOR_POSTERIOR.giving(problem.replace(priors=None).posterior(x)[name])
    yield NOT_NORMALISED.giving(problem.joint(x)[name])


def for_range(answer: Answer) -> Iterator[Slip]:
    """The ranges of priors or cost ratios that the usual mistakes give."""
    right, problem = bounds(answer), answer.problem
    if (right.low is None) != (right.high is None):
        yield WRONG_SIDE.giving(Bounds(right.high, right.low))

    # The other class's prior, or the ratio false alarm / miss.
    prior, one = answer.unknown == "prior", Fraction(1)
    turn = operator.sub if prior else operator.truediv

    def turned(mistake: Mistake, ends: Bounds) -> Iterator[Slip]:
        low, high = (None if end is None else turn(one, end) for end in (ends.low, ends.high))
        yield mistake.giving(Bounds(high, low))
        if (low is None) != (high is None):
            yield mistake.giving(Bounds(low, high))

    yield from turned(_inverted(problem, ODDS_INVERTED) if prior else COSTS_TRANSPOSED, right)

    ask = prior_for if prior else cost_ratio_for
    if (found := ask(_swapped(problem), **vars(answer.target))).reason is None:
        yield from turned(_inverted(problem), bounds(found))
    others = _cost_misreadings(problem) if prior else _prior_misreadings(problem)
    for mistake, misread in (*others, *_spread_misreadings(problem)):
        if (found := ask(misread, **vars(answer.target))).reason is None:
            yield mistake.giving(bounds(found))


def for_critical_value(answer: Answer) -> Iterator[Slip]:
    """What the usual mistakes make of the one prior or cost ratio at which the result flips."""
    for slip in for_range(answer):
        assert isinstance(slip.answer, Bounds)
        if len(ends := {slip.answer.low, slip.answer.high} - {None}) == 1:
            yield replace(slip, answer=ends.pop())


def _rules(solution: Solution) -> Iterator[Rule]:
    """The solution's rule and, for a table, the one that settles each tie the other way."""
    yield solution.rule
    if solution.problem.discrete and solution.ties:
        others = {str(tie.value): min({*tie.tied} - {tie.action}) for tie in solution.ties}
        yield Rule(decisions={**solution.decisions, **others})


def _misreadings(problem: Model) -> Iterator[tuple[Mistake, Model]]:
    yield from _cost_misreadings(problem)
    yield from _prior_misreadings(problem)
    if len(problem.classes) == 2 and problem.weights:
        yield _inverted(problem), _swapped(problem)
    yield from _spread_misreadings(problem)


def _swapped(problem: Misread) -> Misread:
    """The problem whose threshold is the inverse."""
    return problem.replace(
        priors=problem.priors[::-1], miss=problem.false_alarm, false_alarm=problem.miss
    )


def _inverted(problem: Model, otherwise: Mistake = THRESHOLD_INVERTED) -> Mistake:
    """With Gaussians of one spread, an inverted ratio just turns the sign of its logarithm."""
    first, second = problem.densities
    alike = first.gaussian and second.gaussian and first.variance == second.variance
    return SIGN_AFTER_LOGARITHM if alike else otherwise


def _prior_misreadings(problem: Misread) -> Iterator[tuple[Mistake, Misread]]:
    if len(set(problem.priors)) > 1:
        yield PRIORS_LEFT_OUT, problem.replace(priors=None)


def _cost_misreadings(problem: Misread) -> Iterator[tuple[Mistake, Misread]]:
    if problem.actions != problem.classes or (plain := problem.replace(loss=None)) == problem:
        return
    mistake = COSTS_TRANSPOSED
    if len(problem.classes) > 2:
        mistake = replace(
            mistake,
            done="used the cost of the predicted class",
            right="The right way: use the cost of the true class.",
        )
    yield mistake, problem.replace(loss=list(zip(*problem.loss, strict=True)))
    yield COSTS_LEFT_OUT, plain


def _spread_misreadings(problem: Misread) -> Iterator[tuple[Mistake, Misread]]:
    pairs = zip(problem.classes, problem.densities, strict=True)
    normals = {name: density for name, density in pairs if isinstance(density, Normal)}
    if len(normals) == len(problem.classes) and any(d.sd != 1 for d in normals.values()):
        for power in (0.5, 2):
            misread = {
                y: Normal(d.mean, round(math.pow(d.sd, power), 9)) for y, d in normals.items()
            }
            yield VARIANCE_FOR_SD, problem.replace(densities=misread)
