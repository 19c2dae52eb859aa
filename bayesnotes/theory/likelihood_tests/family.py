"""The likelihood-ratio test at any threshold: the Bayes rule if the prior odds were that."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.discrete import Discrete
from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.evaluation import Evaluation, evaluate
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.likelihood_tests.likelihood_ratio import ratio_within, turning_points
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem_parts import check_order
from bayesnotes.theory.rules import Region, Rule, solved_rule
from bayesnotes.theory.solve.solver import is_gap, knot_intervals, solve

MAX_STRETCHES = 60
MAX_VALUES = 5_000

ZERO, ONE = Fraction(0), Fraction(1)


class Cut(NamedTuple):
    """The two rules that predict 1 where the ratio is `above` a threshold, or `at_least` that."""

    threshold: Number
    above: Evaluation
    at_least: Evaluation
    tied: tuple[Region, ...] = ()


class Stretch(NamedTuple):
    """An interval on which the ratio only rises, only falls or stays, and its value at each end."""

    low: Number
    high: Number
    ratios: tuple[Number, Number]


class Family(ABC):
    """All likelihood-ratio tests of a problem. They predict `no` for class 0 and `yes` for 1."""

    def __init__(self, problem: Model) -> None:
        self.problem = problem
        self.no, self.yes = problem.right_actions

    @property
    @abstractmethod
    def marks(self) -> list[Number]:
        """Thresholds from ∞ down to 0. Between two of them the tests change smoothly, if at all."""

    @abstractmethod
    def cut(self, mark: Number) -> Cut:
        """The tests at one threshold."""


class OnValues(Family):
    """The tests of a discrete x. An endless count has logarithms as marks, which fit a float."""

    def __init__(self, problem: Model) -> None:
        super().__init__(problem)
        counts = [len(d.chances) for d in problem.densities if isinstance(d, Discrete)]
        values = dict.fromkeys([*problem.values, *map(str, range(max(counts, default=0)))])
        _check_size(len(values), MAX_VALUES, "values of x")
        self.ranks = {x: rank for x in values if (rank := self._rank(x)) is not None}

    @cached_property
    def groups(self) -> dict[Number, list[str]]:
        """The values that occur, by their mark, from the highest down."""
        ordered = sorted(self.ranks, key=self.ranks.__getitem__, reverse=True)
        return {mark: list(values) for mark, values in groupby(ordered, self.ranks.__getitem__)}

    @cached_property
    def marks(self) -> list[Number]:
        lowest = -math.inf if self.problem.endless else ZERO
        return list(dict.fromkeys([math.inf, *self.groups, lowest]))

    def ratio(self, mark: Number) -> Number:
        """The threshold that a mark stands for."""
        if not self.problem.endless:
            return exact.revealed(mark)
        return ZERO if mark == -math.inf else float(exact.exp(mark))

    def cut(self, mark: Number) -> Cut:
        values = self.groups.get(mark, [])
        tied = tuple(Region(ZERO, ZERO, self.no, value=x) for x in values)
        return Cut(self.ratio(mark), self._test(mark, False), self._test(mark, True), tied)

    def _test(self, mark: Number, if_equal: bool) -> Evaluation:
        def action(x: int | str) -> str:
            rank = self.ranks[str(x)] if str(x) in self.ranks else self._rank(str(x))
            passes = if_equal and mark == self.marks[-1] if rank is None else rank > mark
            return self.yes if passes or (if_equal and rank == mark) else self.no

        return self.judged(action)

    def judged(self, action: Callable[[int | str], str]) -> Evaluation:
        """The rule that takes this action at each value."""
        decisions = ((x, action(x)) for x in self.problem.values)
        beyond = action if self.problem.endless else None
        rule = solved_rule(decisions=decisions, beyond=beyond, counts=self.problem.densities)
        return evaluate(self.problem, rule)

    def _rank(self, x: str) -> Number | None:
        """The mark of a value; None if it never occurs."""
        if self.problem.endless:
            first, second = (_log_chance(density, x) for density in self.problem.densities)
            return None if first == second == -math.inf else second - first
        p, q = (density(x) for density in self.problem.densities)
        return q / p if p else math.inf if q else None


class OnLine(Family):
    """The tests of a continuous x, each from the solver."""

    def __init__(self, problem: Model) -> None:
        super().__init__(problem)
        p, q = problem.curves
        self.knots = {*p.knots, *q.knots}
        spans = knot_intervals(problem)
        _check_size(len(spans), MAX_STRETCHES, "pieces")
        self.stretches = [
            Stretch(a, b, (self._ratio(a, *span), self._ratio(b, *span)))
            for span in spans
            if not is_gap(problem, *span)
            for a, b in pairwise(sorted({*span, *turning_points(p, q, *span)}))
        ]

    @cached_property
    def marks(self) -> list[Number]:
        ratios = (ratio for stretch in self.stretches for ratio in stretch.ratios)
        return sorted({math.inf, ZERO, *ratios}, reverse=True)

    def cut(self, mark: Number) -> Cut:
        odds = (ONE, ZERO) if mark == math.inf else (mark, ONE)
        zero_one = ((ZERO, ONE), (ONE, ZERO))
        found = solve(
            self.problem.assuming(priors=odds, actions=(self.no, self.yes), loss=zero_one)
        )
        above = at_least = evaluate(self.problem, found.rule)
        if found.ties:
            cells = (replace(c, action=self.no) if c.tied else c for c in found.cells)
            above = self.judged((cell.low, cell.action) for cell in cells)
        return Cut(mark, above, at_least, found.ties)

    def judged(self, starts: Iterable[tuple[Number, str]]) -> Evaluation:
        """The rule that takes each action from its start on."""
        lows, actions = zip(*(next(run) for _, run in groupby(starts, lambda s: s[1])), strict=True)
        return self._evaluated(lows[1:], actions, actions[1:])

    def moved(self, rule: Rule, places: Iterable[Number]) -> Evaluation:
        """The rule with its boundaries in other places."""
        return self._evaluated(places, rule.actions, rule.at_boundaries)

    def _evaluated(
        self, places: Iterable[Number], actions: Iterable[str], at: Iterable[str]
    ) -> Evaluation:
        return evaluate(self.problem, solved_rule(places, actions, at, curves=self.problem.curves))

    def _ratio(self, x: Number, low: Number, high: Number) -> Number:
        p, q = self.problem.curves
        ratio = exact.revealed(ratio_within(q, p, x, low, high))
        if math.isinf(x) or isinstance(x, Fraction):
            # A rounded 1/3 would miss a stretch on which the ratio is 1/3.
            return (simple(ratio, 1000) or ratio) if isinstance(ratio, float) else ratio
        return float(ratio)


def family_of(problem: Model) -> OnValues | OnLine:
    """The tests of a problem, which must have two classes and an action for each."""
    if len(problem.classes) != 2:
        raise ProblemError(f"a test decides between two classes, not {len(problem.classes)}")
    if not len(problem.right_actions) == len(problem.actions) == 2:
        raise ProblemError("a test needs two actions, one for each class, and no others")
    check_order(problem.classes, "list that class second")
    return OnValues(problem) if problem.discrete else OnLine(problem)


def simple(number: Number, most: int = 10**6) -> Fraction | None:
    """The short fraction that a rounded number may stand for."""
    if math.isinf(number):
        return None
    near = Fraction(float(number)).limit_denominator(most)
    return near if math.isclose(near, number, rel_tol=1e-12, abs_tol=1e-14) else None


def _log_chance(density: Density, x: str) -> float:
    is_count = isinstance(density, Discrete) and x.isdecimal()
    c, r = density.split(int(x)) if isinstance(density, Discrete) and is_count else (density(x), 0)
    return log_size(exact.approximation(c)) + r if c else -math.inf


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise ProblemError(f"a test can have up to {limit:,} {what}, and this one has {size:,}")
