"""How well a given rule does."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.discrete import Discrete
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number, described, quoted
from bayesnotes.theory.problem_parts import check_order
from bayesnotes.theory.rules import Rule
from bayesnotes.theory.stakes import Stakes


class Scores:
    """What follows from how often a rule takes each action in each class."""

    def __init__(self, problem: Stakes, rates: dict[str, dict[str, Number]]) -> None:
        self.problem, self.rates = problem, rates

    @property
    def confusion(self) -> dict[str, dict[str, Number]]:
        """The joint masses: `confusion[truth][action]` is P(truth and action)."""
        return {
            truth: {action: exact.dot([prior], [rate]) for action, rate in row.items()}
            for prior, (truth, row) in zip(self.problem.priors, self.rates.items(), strict=True)
        }

    @property
    def class_risks(self) -> dict[str, Number]:
        """Each true class's share of the risk."""
        return {
            truth: exact.dot(costs, row.values())
            for costs, (truth, row) in zip(self.problem.loss, self.confusion.items(), strict=True)
        }

    @property
    def risk(self) -> Number:
        """The expected loss."""
        return sum(self.class_risks.values(), Fraction(0))

    @property
    def class_errors(self) -> dict[str, Number]:
        """Each true class's share of the error: P(that class, and the rule says another)."""
        names = self.problem.right_actions
        if not names:
            raise ProblemError("the error is undefined, as the actions are not the classes")
        return {
            truth: sum((row[name] for name in names if name != right), Fraction(0))
            for right, (truth, row) in zip(names, self.confusion.items(), strict=True)
        }

    @property
    def error(self) -> Number:
        """The probability of saying a wrong class. An extra action such as reject is no error."""
        return sum(self.class_errors.values(), Fraction(0))

    @property
    def miss_rate(self) -> Number:
        """P(say class 0 | class 1)."""
        return self._rate(truth=1)

    @property
    def false_alarm_rate(self) -> Number:
        """P(say class 1 | class 0)."""
        return self._rate(truth=0)

    def _rate(self, truth: int) -> Number:
        if len(self.problem.right_actions) != 2:
            raise ProblemError("miss and false-alarm rates need two classes, each with an action")
        check_order(self.problem.classes, "list that class second, or look at the rates")
        return self.rates[self.problem.classes[truth]][self.problem.right_actions[1 - truth]]


@dataclass(frozen=True)
class Evaluation(Scores):
    """The risk and the errors of a rule, from `Problem.evaluate`.

    Attributes:
        problem (bayesnotes.Problem): The problem whose priors and loss are used.
        rule: The rule that is judged.
        rates: `rates[truth][action]` is P(action | truth).
    """

    problem: Model
    rule: Rule
    rates: dict[str, dict[str, Number]]

    def __repr__(self) -> str:
        return described(self, "rule", "risk", *(["error"] if self.problem.right_actions else []))


def evaluate(problem: Model, rule: Rule) -> Evaluation:
    """The risk and the errors of a rule under the problem's priors and loss."""
    check_rule(problem, rule)
    rates = (_rates(problem, density, rule) for density in problem.densities)
    return Evaluation(problem, rule, dict(zip(problem.classes, rates, strict=True)))


def check_rule(problem: Model, rule: Rule) -> None:
    """Refuse a rule that does not fit the problem."""
    if not isinstance(rule, Rule):
        raise ProblemError(f"expected a Rule, not {quoted(rule)}")
    if rule.decisions and not problem.discrete:
        raise ProblemError("x is continuous, so the rule needs boundaries and actions")
    for action in (*rule.actions, *rule.decisions.values()):
        if action not in problem.actions:
            known = ", ".join(problem.actions)
            raise ProblemError(f"the rule chooses {quoted(action)}, but the actions are {known}")


def _rates(problem: Model, density: Density, rule: Rule) -> dict[str, Number]:
    masses: dict[str, list[Number]] = {action: [] for action in problem.actions}
    for action, mass in _masses(problem, density, rule):
        masses[action].append(mass)
    return {action: exact.dot([1] * len(parts), parts) for action, parts in masses.items()}


def _masses(problem: Model, density: Density, rule: Rule) -> Iterator[tuple[str, Number]]:
    """The density's mass in parts, each with the action that it gets."""
    if isinstance(density, Continuous) and density.pieces:
        below = [Fraction(0), *(_below(density, x) for x in rule.boundaries), Fraction(1)]
        yield from zip(rule.actions, (b - a for a, b in pairwise(below)), strict=True)
    elif isinstance(density, Continuous):
        for region in rule.regions():
            yield region.action, density.between(region.low, region.high)
    elif isinstance(density, Discrete):
        yield from _count_masses(density, rule)
    else:
        yield from ((rule(value), density(value)) for value in problem.values)


def _count_masses(density: Discrete, rule: Rule) -> Iterator[tuple[str, Number]]:
    actions = [rule(value) for value in density.values]
    # A list of decisions has to stop somewhere, and its last action then goes on.
    stops = bool(rule.decisions) and rule.beyond is None
    for count in range(len(actions), len(density.chances)):
        actions.append(actions[-1] if stops and str(count) not in rule.decisions else rule(count))
    constant = len({*rule.actions, *rule.decisions.values()}) == 1 and not callable(rule.beyond)
    if density.endless and constant:
        yield actions[0], Fraction(1)
    else:
        yield from zip(actions, density.chances, strict=True)


def _below(density: Continuous, x: Number) -> Number:
    """The mass to the left of a boundary. It can be exact although the boundary is irrational."""
    piece = None if isinstance(x, Fraction) else density.piece_at(exact.approximation(x))
    if piece is None:
        return density.below(x)
    return density.below(piece.low) + piece.area.at(x)
