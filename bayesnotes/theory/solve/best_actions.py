"""Which actions are best at one x, found by comparing them two at a time."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from bayesnotes.theory.densities.discrete import likelihoods
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.weighted_sums import Sum, balance_at, collected, sign_at
from bayesnotes.theory.stakes import Stakes

_LEVEL = 1e-12  # Risks this close at a rounded point are equal.


class Ranking:
    """The actions of a problem, compared two at a time."""

    def __init__(self, problem: Stakes) -> None:
        extras = [action for action in problem.actions if action not in problem.right_actions]
        self.ranking = [*extras, *problem.right_actions]  # A tie goes to the last.
        columns = dict(zip(problem.actions, zip(*problem.loss, strict=True), strict=True))
        self.weights = {
            (a, b): [
                prior * (first - second)
                for prior, first, second in zip(problem.scales, columns[a], columns[b], strict=True)
            ]
            for a, b in combinations(self.ranking, 2)
        }

    def best(self, saving: Callable[[tuple[str, str]], Number]) -> tuple[str, ...]:
        """The best actions, given the sign of what the second of a pair saves."""
        best = self.ranking[:1]
        for action in self.ranking[1:]:
            saved = saving((best[0], action))
            if saved >= 0:
                best = [action] if saved else [*best, action]
        return tuple(best)


class Contest(Ranking):
    """The actions of a problem with one input, compared at its points."""

    def __init__(self, problem: Model) -> None:
        super().__init__(problem)
        self.problem = problem

    @cached_property
    def sums(self) -> dict[tuple[str, str], Sum]:
        """For each pair of actions, the risk of the first less that of the second."""
        return {
            pair: collected(zip(weights, self.problem.curves, strict=False))
            for pair, weights in self.weights.items()
        }

    def best_at(self, x: Fraction) -> tuple[str, ...]:
        """The best actions at a point of the line; the last wins the tie."""
        return self.best(lambda pair: sign_at(self.sums[pair], x))

    def best_for(self, chances: Sequence[Number]) -> tuple[str, ...]:
        """The best actions for an observation with this chance under each class."""

        def saving(pair: tuple[str, str]) -> Number:
            return exact.dot(self.weights[pair], chances)

        return self.best(saving)

    def best_for_count(self, count: int) -> str:
        """The action for any count, however large."""
        return self.best_for(likelihoods(self.problem.densities, count))[-1]

    def level_with(self, action: str, x: Number, ignored: set[str]) -> tuple[str, ...]:
        """An action and the rivals that are as good at a point with density; empty if none is."""
        point, slack = exact.approximation(x), 0 if isinstance(x, Fraction) else _LEVEL
        level = {
            name
            for pair, terms in self.sums.items()
            if action in pair and not ignored >= set(pair)
            if abs(balance_at(terms, point)) <= slack
            for name in pair
        }
        occurs = any(density.split(point)[0] for density in self.problem.curves)
        return tuple(name for name in self.ranking if name in level and occurs)
