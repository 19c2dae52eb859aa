"""Backward questions for two classes: which prior, or which cost ratio, gives this result?

Only the ratio of the two weights matters. Class 1 wins at x when weight 1 / weight 0 is at least
p(x | 0) / p(x | 1), so each question is first answered for that ratio and then translated.
"""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, cast

from bayesnotes.theory.backward.question_size import check_size
from bayesnotes.theory.backward.ranges import Range
from bayesnotes.theory.backward.ratio_samples import Sample, extremes, limit_at
from bayesnotes.theory.backward.rounding import (
    Rounding,
    Zone,
    as_meant,
    rounding_of,
    shown,
    zone_of,
)
from bayesnotes.theory.densities.discrete import likelihoods
from bayesnotes.theory.display import Displayed
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.likelihood_tests.likelihood_ratio import agree
from bayesnotes.theory.numbers import (
    Number,
    NumberLike,
    quoted,
    read_end,
    read_list,
    read_name,
    read_number,
    read_real,
)
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.rules import Region
from bayesnotes.theory.solve.solver import Solution, is_gap, knot_intervals, same_point

Unknown = Literal["prior", "cost_ratio"]

_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Target:
    """What is wanted: a `boundary`, or an `action` either `at` one x or `on` an interval."""

    boundary: Number | None = None
    action: str | None = None
    at: Number | str | None = None
    on: tuple[Number, Number] | None = None


@dataclass(frozen=True)
class Answer(Displayed):
    """The priors of class 1, or the ratios miss / false alarm, that give the target.

    They run from `low` to `high`; if there are none, both are None and `reason` says why. Both
    classes must count, so a prior of 0 or 1 and a ratio of 0 are left out. Ties go to class 1,
    unless the target can only be had by sharing a tie out.

    Attributes:
        point: The x that settles the question.
        heights: p(x | 0) and p(x | 1) at that point; at a jump, on the side that counts.
        ties: The stretches next to the boundary on which the answer makes both classes tie.
        roundings: The boundary, if it was read as rounded because nothing gives it exactly. It
            is `typed`, and stands for the numbers from `low` to `high`.
        limits: For a rounded boundary, the points near it that settle `low` and `high`.
    """

    problem: Problem = field(repr=False)
    unknown: Unknown
    target: Target
    low: Number | None = None
    high: Number | None = None
    low_closed: bool = False
    high_closed: bool = False
    reason: str | None = None
    point: Number | str | None = None
    heights: tuple[Number, ...] = ()
    ties: tuple[Region, ...] = ()
    roundings: tuple[Rounding, ...] = ()
    limits: tuple[Sample, ...] = field(default=(), repr=False)

    @property
    def unique(self) -> bool:
        """Whether exactly one number gives the target."""
        return self.value is not None

    @property
    def value(self) -> Number | None:
        """The answer, if it is a single number."""
        return self.low if self.low == self.high else None

    @property
    def critical(self) -> Number | None:
        """The number at which the result flips, if there is exactly one."""
        top = 1 if self.unknown == "prior" else math.inf
        ends = {end for end in (self.low, self.high) if end not in (None, 0, top)}
        return ends.pop() if len(ends) == 1 else None

    @property
    def example(self) -> Number | None:
        """One number that gives the target."""
        if self.low is None or self.high is None or self.low == self.high:
            return self.low
        if math.isinf(self.high):
            return Fraction(math.floor(exact.approximation(self.low) * Fraction(11, 10)) + 1)
        low, high = exact.approximation(self.low), exact.approximation(self.high)
        near = (((low + high) / 2).limit_denominator(10**digits) for digits in range(400))
        return next(number for number in near if low < number < high)

    @cached_property
    def solution(self) -> Solution | None:
        """The problem solved forward with `example` put in."""
        if (number := self.example) is None:
            return None
        if self.unknown == "prior":
            problem = self.problem.assuming(priors=(1 - number, number))
        else:
            problem = self.problem.replace(miss=1, false_alarm=1)
            misses = tuple(number if cost else cost for cost in problem.loss[1])
            problem = problem.assuming(loss=(problem.loss[0], misses))
        return problem.solve()

    def __contains__(self, number: NumberLike) -> bool:
        if self.low is None or self.high is None:
            return False
        span = Range(self.low, self.high, self.low_closed, self.high_closed)
        return read_end(number, "the number") in span


def prior_for(
    problem: Problem,
    *,
    boundary: NumberLike | None = None,
    action: str | int | None = None,
    at: NumberLike | None = None,
    on: tuple[NumberLike, NumberLike] | None = None,
) -> Answer:
    """The priors of class 1 that give a boundary, or an action at a point or on an interval.

    The problem's costs are kept and its priors ignored.

    ```python
    from bayesnotes import Problem, Triangular, prior_for

    problem = Problem({"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)})
    assert prior_for(problem, boundary=2.5).value == 3 / 4
    ```
    """
    question = Answer(problem, "prior", _read_target(problem, boundary, action, at, on))
    weights = problem.replace(priors=None).weights
    if weights is None or not all(weights):
        return replace(question, reason="one action is never worse, whatever the prior")
    answer = _weight_ratios(question, weights[0] / weights[1], rounding_of(boundary))
    if answer.low is None or answer.high is None:
        return answer
    low, high = (
        _ONE if math.isinf(odds) else odds / (1 + odds) for odds in (answer.low, answer.high)
    )
    if high == 0 or low == 1:
        return replace(question, reason="the prior would be too close to 0 or 1 to write down")
    return replace(answer, low=low, high=high)


def cost_ratio_for(
    problem: Problem,
    *,
    boundary: NumberLike | None = None,
    action: str | int | None = None,
    at: NumberLike | None = None,
    on: tuple[NumberLike, NumberLike] | None = None,
) -> Answer:
    """The ratios miss / false alarm for a boundary, or an action at a point or on an interval.

    The problem's priors are kept and its costs ignored.

    ```python
    from bayesnotes import Problem, Uniform, cost_ratio_for

    problem = Problem({"0": Uniform(0, 4), "1": Uniform(2, 8)})
    answer = cost_ratio_for(problem, action="1", on=(2, 4))
    assert answer.low == 3 / 2 and 10 in answer
    ```
    """
    question = Answer(problem, "cost_ratio", _read_target(problem, boundary, action, at, on))
    if not all(problem.priors):
        return replace(question, reason="one class has prior 0, so the costs change nothing")
    return _weight_ratios(question, problem.scales[0] / problem.scales[1], rounding_of(boundary))


def cost_ratio_for_threshold(threshold: NumberLike) -> Fraction:
    """The ratio miss / false alarm under which class 1 is said from this posterior upwards.

    ```python
    from bayesnotes import cost_ratio_for_threshold

    assert cost_ratio_for_threshold("1/10") == 9
    ```
    """
    posterior = read_number(threshold, "the threshold")
    if not 0 < posterior < 1:
        raise ProblemError(f"the threshold must lie strictly between 0 and 1, not {posterior}")
    return (1 - posterior) / posterior


def _read_target(
    problem: Problem, boundary: object, action: object, at: object, on: object
) -> Target:
    if not len(problem.right_actions) == len(problem.actions) == 2:
        raise ProblemError(
            "this question needs two classes and two actions; use priors_for_rule or loss_for_rule"
        )
    check_size(problem)
    places = sum(place is not None for place in (boundary, at, on))
    if places != 1 or (boundary is None) == (action is None):
        raise ProblemError("ask for a boundary, or for an action with either at or on")
    if boundary is not None:
        if problem.discrete:
            raise ProblemError("a discrete x has no boundary; ask for an action at a value")
        return Target(boundary=_point(problem, boundary, "the boundary"))
    if (name := read_name(action)) not in problem.actions:
        raise ProblemError(f"the action {quoted(name)} is not one of {', '.join(problem.actions)}")
    if at is not None:
        return Target(
            action=name, at=read_name(at) if problem.discrete else _point(problem, at, "at")
        )
    ends = [as_meant(problem, read_end(end), end) for end in read_list(on, "on")]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ProblemError(f"on must be an interval (low, high), not {quoted(on)}")
    return Target(action=name, on=(ends[0], ends[1]))


def _point(problem: Problem, typed: object, what: str) -> Number:
    return as_meant(problem, read_real(typed, what), typed)


def _weight_ratios(question: Answer, scale: Number, rounding: Rounding | None) -> Answer:
    """The ratios weight 1 / weight 0 that give the target, times `scale`."""
    x = question.target.boundary
    answer = _decision(question) if x is None else _boundary(question, x, rounding)
    if answer.low is None or answer.high is None:
        return answer
    low, high = (end * scale for end in (answer.low, answer.high))
    return replace(answer, low=low, high=high)


def _decision(question: Answer) -> Answer:
    problem, action = question.problem, question.target.action
    samples = extremes(problem, question.target.at, question.target.on)
    if not samples:
        return replace(question, reason="no class has any probability there")
    says_one = action == problem.right_actions[1]
    ratio = (max if says_one else min)(sample.ratio for sample in samples)
    hardest = max((s for s in samples if s.ratio == ratio), key=lambda sample: sample.lasts)
    question = replace(question, point=hardest.point, heights=hardest.heights)
    if ratio == (math.inf if says_one else 0):
        where = "at" if question.target.on is None or problem.discrete else "towards"
        return replace(question, reason=_hopeless(problem, says_one, where, hardest.point))
    if says_one:
        return replace(question, low=ratio, high=math.inf, low_closed=ratio > 0)
    closed = math.isfinite(ratio) and not hardest.lasts
    return replace(question, low=_ZERO, high=ratio, high_closed=closed)


def _hopeless(problem: Problem, k: int, where: str, x: Number | str) -> str:
    """Why no weight makes class k win at x."""
    name = problem.classes[k]
    if isinstance(x, float) and math.isinf(x):
        end = "∞" if x > 0 else "−∞"
        return f"towards x = {end} class {name} becomes ever less likely next to the other"
    if problem.discrete or isinstance(x, str):
        occurs = bool(likelihoods(problem.densities, x)[k])
    else:
        curve = problem.curves[k]
        occurs = x not in curve.knots and not curve.pieces
        occurs = occurs and bool(curve.split(exact.approximation(x))[0])
    subject = f"{where} x = {shown(x)} class {name}"
    if occurs:
        return f"{subject} is so unlikely that the answer is too long to write"
    return f"{subject} has no probability next to the other"


def _boundary(question: Answer, x: Number, rounding: Rounding | None) -> Answer:
    """The ratios for a boundary at x; if there are none, for one at whatever rounds to x."""
    problem = question.problem
    answer, zone = _exact_boundary(question, x), zone_of(problem, x, rounding)
    if answer.low is not None or zone[0] == zone[1]:
        return answer
    samples = [*extremes(problem, None, zone), *(s for end in zone for s in _sides(problem, end))]
    limits = [pick(samples, key=lambda s: s.ratio) for pick in (min, max) if samples]
    low, high = [limit.ratio for limit in limits] or (_ZERO, _ZERO)
    # Where the curves only touch, the error of computing x must not make a range of its own.
    if low == high or (not rounding and math.isclose(low, high, rel_tol=1e-6)):
        return answer
    return replace(
        question,
        low=low and float(low),
        high=float(high),
        low_closed=_switches(problem, low, zone),
        high_closed=_switches(problem, high, zone),
        point=x,
        roundings=(rounding,) if rounding else (),
        limits=tuple(replace(at, heights=tuple(map(float, at.heights))) for at in limits),
    )


def _exact_boundary(question: Answer, x: Number) -> Answer:
    problem = question.problem
    if not (sides := _sides(problem, x)):
        return replace(question, reason=f"no class has density on one side of x = {shown(x)}")
    low, high = sorted(side.ratio for side in sides)
    telling = max(sides, key=lambda side: 0 < side.ratio < math.inf)
    question = replace(question, point=x, heights=telling.heights)
    start, end = (cast(Number, side.point) for side in sides)
    if not agree(low, high):
        closed = [_switches(problem, ratio, (end, end)) for ratio in (low, high)]
        return replace(question, low=low, high=high, low_closed=closed[0], high_closed=closed[1])
    if not 0 < low < math.inf:
        return replace(question, reason=_hopeless(problem, low > 0, "around", x))
    ties = tuple(
        Region(*cell, problem.right_actions[1], tied=problem.right_actions)
        for cell in knot_intervals(problem)
        if cell[0] <= end and start <= cell[1]
        if any(sample.lasts for sample in extremes(problem, None, cell))
    )
    if ties or _switches(problem, low, (end, end)):
        return replace(question, low=low, high=low, low_closed=True, high_closed=True, ties=ties)
    reason = f"the weighted densities can meet at x = {shown(x)}, but the decision stays the same"
    return replace(question, reason=reason)


def _sides(problem: Problem, x: Number) -> tuple[Sample, ...]:
    """The ratio just left and just right of x; nothing if one side has no density."""
    cells = [cell for cell in knot_intervals(problem, [x]) if not is_gap(problem, *cell)]
    before, after = [c for c in cells if c[1] <= x], [c for c in cells if c[0] >= x]
    if not before or not after:
        return ()
    # Across a gap every cut is as good as any other, so the sides are those of the gap.
    return limit_at(problem, before[-1][1], *before[-1]), limit_at(problem, after[0][0], *after[0])


def _switches(problem: Problem, ratio: Number, zone: Zone) -> bool:
    """Whether this ratio of the weights puts a boundary in the zone."""
    if not 0 < ratio < math.inf:
        return False
    trial = problem.replace(miss=1, false_alarm=1).assuming(priors=(_ONE, ratio))
    return any(
        zone[0] < x < zone[1] or any(same_point(problem, x, end) for end in zone)
        for x in trial.solve().boundaries
    )
