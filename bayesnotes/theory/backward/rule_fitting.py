"""Backward questions for any number of classes: which priors, or which loss, give this rule?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, pairwise, product

from bayesnotes.theory.backward import unknowns as sought
from bayesnotes.theory.backward.choices import choose
from bayesnotes.theory.backward.observations import Observation, points_suffice
from bayesnotes.theory.backward.question_size import check_size, loss_refusal
from bayesnotes.theory.backward.ranges import Range, ranges
from bayesnotes.theory.backward.readings import Reading, readings
from bayesnotes.theory.backward.rounding import Rounding, shown
from bayesnotes.theory.backward.rule_constraints import (
    Constraint,
    Demand,
    demands,
    essential,
    is_far_out,
    recognised,
)
from bayesnotes.theory.backward.unknowns import Kind, Name, Unknowns
from bayesnotes.theory.display import Displayed
from bayesnotes.theory.evaluation import check_rule
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.inequalities import dot, whole
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.numbers import MAX_EXPONENT, Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.problem_parts import Matrix
from bayesnotes.theory.rules import Region, Rule
from bayesnotes.theory.solve.solver import Solution

_ROUNDS = 8
_LEVEL = Fraction(1, 10**9)  # Risks this close, relative to their terms, are a tie.


@dataclass(frozen=True)
class RuleAnswer(Displayed):
    """The priors or the loss under which a rule is the Bayes rule.

    Attributes:
        unknown: "priors"; "costs", one for getting each class wrong; or "loss", every entry.
        constraints: What the rule demands of the unknowns. If there is no choice, they
            contradict each other.
        choice: Priors, or a loss matrix, that meet them; None if `reason` says why there is none.
        solution: The problem solved forward with the choice put in.
        ranges: By class, how far its prior can go, or its cost over that of the first class.
            Each has `low`, `high`, `low_closed` and `high_closed`. Empty for a whole loss, and
            where the constraints are not complete and leave a choice.
        complete: Whether the constraints are all that the rule demands. They may not be with
            curved densities and three classes under a general loss.
        ties: Where the rule, with this choice, takes one of several equally good actions.
        roundings: The boundaries that were read as rounded, as nothing gives them exactly. Each
            is `typed`, and stands for the numbers from `low` to `high`.
    """

    problem: Problem = field(repr=False)
    rule: Rule
    unknown: Kind
    constraints: tuple[Constraint, ...] = ()
    choice: tuple[Number, ...] | Matrix | None = None
    reason: str | None = None
    solution: Solution | None = field(default=None, repr=False)
    ranges: dict[Name, Range] = field(default_factory=dict, hash=False)
    complete: bool = True
    ties: tuple[Region, ...] = ()
    roundings: tuple[Rounding, ...] = ()

    @property
    def unique(self) -> bool:
        """Whether the choice is the only one, apart from a factor common to all costs."""
        return bool(self.ranges) and all(each.low == each.high for each in self.ranges.values())


def priors_for_rule(problem: Problem, rule: Rule) -> RuleAnswer:
    """The positive priors under which the rule is the Bayes rule for the problem's loss.

    If there are none, a tie may go to either action; and if there are still none, a boundary
    typed as a decimal stands for whatever rounds to it.

    ```python
    from bayesnotes import Problem, Rule, Triangular, priors_for_rule

    problem = Problem({"A": Triangular(0, 2, 4), "B": Triangular(2, 4, 6)})
    rule = Rule(boundaries=[2.5], actions=["A", "B"])
    assert priors_for_rule(problem, rule).choice == (1 / 4, 3 / 4)
    ```
    """
    check_rule(problem, rule)
    check_size(problem, rule)
    return _first_fit(problem, rule, [sought.priors(problem)])


def loss_for_rule(problem: Problem, rule: Rule) -> RuleAnswer:
    """A loss under which the rule is the Bayes rule for the problem's priors.

    The simplest form that works is used: one cost for getting each class wrong; else a cost for
    each kind of mistake; else a loss that charges for right answers too.

    ```python
    from bayesnotes import Problem, Rule, Triangular, loss_for_rule

    problem = Problem({"A": Triangular(0, 2, 4), "B": Triangular(2, 4, 6)})
    rule = Rule(boundaries=[2.5], actions=["A", "B"])
    assert loss_for_rule(problem, rule).choice == ((0, 1), (3, 0))
    ```
    """
    check_rule(problem, rule)
    check_size(problem, rule)
    has_class_costs = len(problem.right_actions) == len(problem.actions)
    forms = [sought.class_costs(problem)] if has_class_costs else []
    if not (too_large := loss_refusal(problem, rule)):
        forms += [
            sought.whole_loss(problem, rule, right_is_free) for right_is_free in (True, False)
        ]
    elif not forms:
        raise too_large
    answer = _first_fit(problem, rule, forms)
    if too_large and not answer.choice:
        raise too_large
    return answer


def _first_fit(problem: Problem, rule: Rule, forms: Sequence[Unknowns]) -> RuleAnswer:
    """The answer under the strictest reading that has one, in the simplest form that has one."""
    for group in readings(problem, rule):
        for unknowns, reading in product(forms, group):
            if reading.any_tie and not all(unknowns.floors):
                continue  # If right answers may cost as much as wrong ones, any rule is a tie.
            outcome = _fit(reading, unknowns)
            if isinstance(outcome, RuleAnswer):
                return outcome
            if not reading.any_tie:
                failure = reading, unknowns, outcome
    return _refusal(*failure)


def _fit(reading: Reading, unknowns: Unknowns) -> RuleAnswer | list[Demand] | str:
    """An answer that was checked by solving forward; or demands that clash; or another reason.

    A sum of curved densities may overtake another anywhere. Where it does, that is a new demand.
    """
    problem, seen = reading.problem, list(reading.observations)
    for _ in range(_ROUNDS):
        needed = demands(problem, unknowns, seen, reading.any_tie)
        if (found := choose(needed, unknowns)) is None:
            return needed
        if max(found) * len(found) > 10**MAX_EXPONENT:
            return "any numbers that might do it are too far apart to write down"
        is_rounded = _is_rounded(reading, needed)
        # Long fractions made from rounded heights are no more exact than a float.
        numbers = [
            recognised(x, needed, unknowns)
            if is_rounded and max(x.as_integer_ratio()) >= 1000
            else x
            for x in found
        ]
        # As a stand-in, a float that happens to be short is not taken for a typed decimal.
        solution = unknowns.put_in([*map(stand_in, numbers)]).solve()
        differences = list(reading.disagreements(solution))
        lost = [at for place, at in differences if not _is_level(unknowns, numbers, place, at)]
        if not lost and (reading.any_tie or not differences):
            is_loss = unknowns.kind == "loss"
            weighted = unknowns.kind == "costs" or (not is_loss and problem.weights is not None)
            complete = weighted or points_suffice(problem)
            telling = _telling(reading.rule, needed, found) if is_loss and not complete else needed
            spans = {} if is_loss else ranges(needed, unknowns, numbers, is_rounded)
            is_sure = complete or all(span.low == span.high for span in spans.values())
            return RuleAnswer(
                problem,
                reading.rule,
                unknowns.kind,
                constraints=essential(telling, unknowns),
                choice=solution.problem.priors
                if unknowns.kind == "priors"
                else solution.problem.loss,
                solution=solution,
                ranges=spans if is_sure else {},
                complete=complete,
                ties=solution.ties or tuple(place for place, _ in differences),
                roundings=reading.roundings,
            )
        if not lost or problem.discrete:
            break
        seen += lost
    return "none was found: each choice tried gave another rule"


def _refusal(reading: Reading, unknowns: Unknowns, cause: list[Demand] | str) -> RuleAnswer:
    answer = RuleAnswer(reading.problem, reading.rule, unknowns.kind, roundings=reading.roundings)
    if isinstance(cause, str):
        return replace(answer, reason=cause)
    clash = essential(cause, unknowns)
    return replace(answer, constraints=clash, reason=_contradiction(reading.problem, clash))


def _is_rounded(reading: Reading, needed: Sequence[Demand]) -> bool:
    given = chain(reading.problem.priors, *reading.problem.loss)
    is_exact = all(type(number) is Fraction for number in given) and not reading.is_blurred
    return not is_exact or any(demand.is_rounded for demand in needed)


def _telling(rule: Rule, needed: Sequence[Demand], found: Sequence[Fraction]) -> list[Demand]:
    """Of endlessly many demands: the equations, and those between actions that share a boundary."""
    neighbours, x = {frozenset(pair) for pair in pairwise(rule.actions)}, whole(found)

    def tells(demand: Demand) -> bool:
        place = demand.seen.place
        is_near = {place.action, demand.rival} in neighbours or demand.rival not in rule.actions
        return (is_near and demand.seen.point in (place.low, place.high)) or not dot(demand.row, x)

    return list(filter(tells, needed)) or list(needed)


def _is_level(
    unknowns: Unknowns, numbers: Sequence[Number], place: Region, at: Observation
) -> bool:
    """Whether the first action that a place calls `tied` is as good, up to rounding."""
    factors = unknowns.advantage(place.tied[0], place.tied[1], at.sizes)
    terms = [
        exact.approximation(a) * exact.approximation(b)
        for a, b in zip(factors, numbers, strict=True)
    ]
    saved, lost = (sum(max(side * term, Fraction(0)) for term in terms) for side in (1, -1))
    return lost * (1 - _LEVEL) <= saved


def _contradiction(problem: Problem, clash: Sequence[Constraint]) -> str:
    def demand(c: Constraint) -> str:
        if is_far_out(problem, c):
            where = "for very negative x" if c.point == -math.inf else "for very large x"
        else:
            where = f"at x = {shown(c.point)}"
        return f"{c.action} to be better than {c.rival} {where}"

    wishes = " and ".join(dict.fromkeys(map(demand, clash)))
    return f"the rule needs {wishes}, which is impossible"
