"""The one solver: at every x, take the action with the least conditional risk.

The line is cut at every knot and crossing. Within a cell the best action cannot change, so one
point decides it; equal neighbours are then joined into regions.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from bayesnotes.theory.densities.density import parts_of
from bayesnotes.theory.densities.discrete import likelihoods
from bayesnotes.theory.display import Displayed
from bayesnotes.theory.evaluation import Evaluation, evaluate
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.rules import Region, Rule, solved_rule
from bayesnotes.theory.solve.best_actions import Contest
from bayesnotes.theory.solve.crossings import Crossings, crossings
from bayesnotes.theory.solve.equations import Equation
from bayesnotes.theory.solve.horizons import known_part, within_horizons
from bayesnotes.theory.solve.size_limit import check_size
from bayesnotes.theory.solve.weighted_sums import sign_at

Crossed = dict[tuple[Number, Number], dict[tuple[str, str], Crossings]]
"""For each interval between knots and each pair of actions, where their risks are equal."""


@dataclass(frozen=True)
class Solution(Displayed):
    """The best rule under one approach.

    Attributes:
        problem (bayesnotes.Problem): As given. `risk` and `error` use its priors and loss.
        assumed (bayesnotes.Problem): The problem as the approach sees it: 0-1 loss for MAP, equal
            priors too for ML.
        regions: Where each action is taken, from one end of the support to the other.
        ties: Where several actions are equally good.
        gaps: Where no class has density. A gap continues the action on its left.
        cells: The stretches between neighbouring knots and crossings, without the gaps.
    """

    problem: Model = field(repr=False)
    approach: str
    rule: Rule
    assumed: Model = field(repr=False)
    regions: tuple[Region, ...] = field(repr=False)
    ties: tuple[Region, ...]
    gaps: tuple[Region, ...]
    cells: tuple[Region, ...] = field(repr=False)
    _crossed: Crossed = field(repr=False, compare=False)
    # What played no part in choosing the rule. Steps and diagrams ask this, not for the name.
    ignores_x: bool = field(default=False, repr=False)
    ignores_priors: bool = field(default=False, repr=False)
    ignores_costs: bool = field(default=False, repr=False)

    @property
    def is_bayes(self) -> bool:
        """Whether the rule uses x, the priors and the costs, so that no rule has less risk."""
        return not (self.ignores_x or self.ignores_priors or self.ignores_costs)

    @property
    def boundaries(self) -> tuple[Number, ...]:
        """Where the action changes, ascending."""
        return tuple(map(exact.revealed, self.rule.boundaries))

    @property
    def actions(self) -> tuple[str, ...]:
        """The actions between the boundaries, left to right."""
        return self.rule.actions

    @property
    def decisions(self) -> dict[str, str]:
        """The action for each value of a discrete x."""
        return dict(self.rule.decisions)

    @property
    def weights(self) -> tuple[Number, ...] | None:
        """What the approach multiplies each density by (1 for ML); see `Problem.weights`."""
        if self.ignores_priors:
            return (Fraction(1),) * len(self.problem.classes)
        return self.assumed.weights

    def equation(self, first: str, second: str, x: Fraction) -> Equation | None:
        """What was solved around x to compare two actions; the first one's side is on the left."""
        for (low, high), pairs in self._crossed.items():
            if low <= x <= high:
                if equation := pairs.get((first, second), Crossings()).equation:
                    return equation
                if equation := pairs.get((second, first), Crossings()).equation:
                    return equation.turned()
        return None

    @cached_property
    def touches(self) -> tuple[Region, ...]:
        """Single points where a rival is just as good, but the action does not change."""
        if self.problem.discrete or self.ignores_x:
            return ()
        contest = Contest(self.assumed)
        return tuple(
            Region(left.high, left.high, left.action, tied)
            for left, right in pairwise(self.cells)
            if (left.high, left.action) == (right.low, right.action)
            if (tied := contest.level_with(left.action, left.high, {*left.tied, *right.tied}))
        )

    @cached_property
    def evaluation(self) -> Evaluation:
        """The rule's masses, rates and errors."""
        return evaluate(self.problem, self.rule)

    @property
    def risk(self) -> Number:
        """The rule's expected loss; for the approach "bayes", the Bayes risk."""
        return self.evaluation.risk

    @property
    def error(self) -> Number:
        """The probability that the rule says a wrong class."""
        return self.evaluation.error


def solve(problem: Model, *, blind: bool = False) -> Solution:
    """The rule with the least risk; if `blind`, among those that do not look at x."""
    contest = Contest(problem)
    check_size(contest)
    fixed = contest.best_for([Fraction(1)] * len(problem.classes)) if blind else None
    sums = {} if blind or problem.discrete else contest.sums
    crossed = {
        span: {
            pair: within_horizons(problem, terms, crossings(terms, *span))
            for pair, terms in sums.items()
        }
        for span in (() if problem.discrete else knot_intervals(problem))
    }
    found = list(
        _values(contest, fixed) if problem.discrete else _stretches(contest, fixed, crossed)
    )

    cells: list[Region] = []
    gaps: list[Region] = []
    action = next(best[-1] for _, best in found if best)
    for place, best in found:
        action = best[-1] if best else action
        cell = replace(place, action=action, tied=best if len(best) > 1 else ())
        (cells if best else gaps).append(cell)

    if problem.discrete:
        regions = tuple(sorted(cells + gaps, key=lambda region: region.low))
        beyond = (action if blind else contest.best_for_count) if problem.endless else None
        decisions = ((str(r.value), r.action) for r in regions)
        rule = solved_rule(
            decisions=decisions, beyond=beyond, counts=() if blind else problem.densities
        )
    else:
        rule = _rule(contest, cells, blind)
        regions = rule.regions(cells[0].low, cells[-1].high)
        gaps = [gap for gap in gaps if cells[0].low < gap.low < cells[-1].high]
    ties = _joined([cell for cell in cells if cell.tied])
    name = "constant" if blind else "bayes"
    return Solution(
        problem, name, rule, problem, regions, ties, _joined(gaps), tuple(cells), crossed, blind
    )


def knot_intervals(problem: Model, cuts: Iterable[Number] = ()) -> list[tuple[Number, Number]]:
    """The intervals on which every density keeps one formula, divided further at `cuts`."""
    ends: set[Number] = {x for d in problem.curves for x in (*d.knots, *d.support)}
    first, last = min(ends), max(ends)
    return list(pairwise(sorted(ends | {x for x in cuts if first < x < last})))


def is_gap(problem: Model, low: Number, high: Number) -> bool:
    """Whether no class has density in an interval that holds no knot."""
    middle = inside(low, high)
    return not any(density.lives_at(middle) for density in problem.curves)


def same_point(problem: Model, a: Number, b: Number) -> bool:
    """Whether two points agree: exactly if both are rational, else up to rounding."""
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    width = min(density.width for density in problem.curves)
    return math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-8 * width)


Found = Iterator[tuple[Region, tuple[str, ...]]]
"""Places, each with its best actions; a gap has none."""


def _values(contest: Contest, fixed: tuple[str, ...] | None) -> Found:
    for position, value in enumerate(contest.problem.values):
        chances = likelihoods(contest.problem.densities, value)
        place = Region(Fraction(position), Fraction(position), "", value=value)
        yield place, (fixed or contest.best_for(chances)) if any(chances) else ()


def _stretches(contest: Contest, fixed: tuple[str, ...] | None, crossed: Crossed) -> Found:
    for (low, high), pairs in crossed.items():
        if is_gap(contest.problem, low, high):
            yield Region(low, high, "", low_closed=False, high_closed=False), ()
            continue
        cuts = _distinct([x for found in pairs.values() for x in found.zeros])
        for left, right in pairwise([low, *cuts, high]):
            cell = Region(left, right, "", (), math.isfinite(left), math.isfinite(right))
            yield cell, fixed or _best_in(contest, left, right)


def _best_in(contest: Contest, low: Number, high: Number) -> tuple[str, ...]:
    """The best actions throughout a cell."""
    x = _probe(contest.problem, *known_part(contest.problem, low, high))
    if len(best := contest.best_at(x)) == 1:
        return best
    # Where a polynomial touches 0, as in the middle of a U, actions tie at that point alone.
    pieces = [piece for p in parts_of(contest.problem.curves) if (piece := p.piece_at(x))]
    if all(piece(x) for piece in pieces):
        return best
    while not all(piece(x) for piece in pieces):
        x = inside(low, x)
    return contest.best_at(x)


def _probe(problem: Model, low: Number, high: Number) -> Fraction:
    """A point of a cell, not so far in a tail that rounded densities look alike there."""
    if math.isfinite(low) and math.isfinite(high):
        return inside(low, high)
    narrowest = min(problem.curves, key=lambda density: density.width)
    if math.isinf(low) and math.isinf(high):
        return Fraction(narrowest.middle)
    end, side = (
        (exact.approximation(low), 1) if math.isinf(high) else (exact.approximation(high), -1)
    )
    return end + side * max(exact.approximation(narrowest.width), abs(end) / 10**9)


def _distinct(points: list[Number]) -> list[Number]:
    """The points in order. One that was found twice, up to rounding, keeps its exact form."""
    kept: list[Number] = []
    for x in sorted(points):
        rounded = kept and float in (type(x), type(kept[-1]))
        if not kept or exact.rounded(x) - exact.rounded(kept[-1]) > (
            8 * math.ulp(x) if rounded else 0
        ):
            kept.append(x)
        elif type(x) is not float:
            kept[-1] = x
    return kept


def _rule(contest: Contest, cells: list[Region], blind: bool) -> Rule:
    boundaries, actions, at = [], [cells[0].action], []
    knots = {x for density in contest.problem.curves for x in density.knots}
    for left, right in pairwise(cells):
        if left.action != right.action:
            sides = sorted((left.action, right.action), key=contest.ranking.index)
            # A crossing is a tie, but at a jump one side may win.
            saved = 0
            if right.low in knots:
                saved = sign_at(contest.sums[sides[0], sides[1]], exact.approximation(right.low))
            boundaries.append(right.low)
            actions.append(right.action)
            at.append(sides[saved >= 0])
    return solved_rule(boundaries, actions, at, curves=() if blind else contest.problem.curves)


def _joined(cells: list[Region]) -> tuple[Region, ...]:
    joined: list[Region] = []
    for cell in cells:
        if joined and (joined[-1].high, joined[-1].tied) == (cell.low, cell.tied):
            joined[-1] = replace(joined[-1], high=cell.high, high_closed=cell.high_closed)
        else:
            joined.append(cell)
    return tuple(joined)
