"""What every problem with classes has, however many inputs it has: priors, actions and a loss."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.names import positive_comes_first
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem_parts import (
    Matrix,
    check_two_classes,
    equal_priors_reading,
    read_actions,
    read_loss_or_costs,
    read_priors,
    right_actions,
)


@dataclass(frozen=True)
class Stakes:
    """Checked classes, priors, actions and a loss. A subclass says what its densities are."""

    classes: tuple[str, ...]
    densities: tuple[object, ...]
    priors: tuple[Number, ...]
    actions: tuple[str, ...]
    loss: Matrix
    prior_reading: str = field(default="", compare=False)
    """How the priors were read, if other numbers were typed. It ends "The priors …"."""
    form: object = field(default=None, compare=False)
    """What was given in place of priors and densities, such as a joint table."""

    def _read(
        self,
        densities: Mapping[str, object],
        inputs: Iterable[Iterable[Density]],
        priors: object,
        costs: tuple[object, object, object],
        actions: object,
    ) -> None:
        """Fill a new problem from its checked densities, and a user's priors, loss and actions.

        `inputs` has the classes' densities of each input, and `costs` is (loss, miss, false_alarm).
        """
        classes = tuple(densities)
        names = read_actions(classes if actions is None else actions, classes)
        chances, reading, _ = read_priors(priors, classes)
        if priors is None:
            reading = max(map(equal_priors_reading, inputs), default="")
        loss = read_loss_or_costs(*costs, classes, names)
        Stakes.__init__(self, classes, tuple(densities.values()), chances, names, loss, reading)

    @property
    def readings(self) -> tuple[str, ...]:
        """A plain sentence for each input that was scaled to make it a probability."""
        return (f"The priors {self.prior_reading}.",) if self.prior_reading else ()

    def expected_losses(self, chances: Collection[Number]) -> dict[str, Number]:
        """The expected loss of each action, if the classes have these probabilities."""
        return {
            action: exact.dot(chances, (row[n] for row in self.loss))
            for n, action in enumerate(self.actions)
        }

    @cached_property
    def right_actions(self) -> tuple[str, ...]:
        """The right action for each class; empty if some class has none.

        An action with a name of its own (wait, treat) is right for the class where it is cheapest.
        """
        return right_actions(self.classes, self.actions, self.loss)

    @property
    def scales(self) -> tuple[Number, ...]:
        """What the solver multiplies each density by: its prior.

        The densities of a `form` were divided by the rounded priors. Exactly these keep its ties.
        """
        return tuple(Fraction(p) if self.form and isinstance(p, float) else p for p in self.priors)

    @property
    def has_miss_rate(self) -> bool:
        """Whether it is clear which mistake is a miss and which a false alarm."""
        return len(self.right_actions) == 2 and not positive_comes_first(self.classes)

    @property
    def miss(self) -> Number:
        """The cost of saying class 0 when the truth is class 1: the lecture's ℓ₀₁."""
        return self._cost(truth=1)

    @property
    def false_alarm(self) -> Number:
        """The cost of saying class 1 when the truth is class 0: the lecture's ℓ₁₀."""
        return self._cost(truth=0)

    @property
    def weights(self) -> tuple[Number, ...] | None:
        """Each class's prior times the extra cost of getting it wrong.

        The Bayes rule says the class with the highest weight times density. None if no such
        weights exist: there are extra actions, or a class's mistakes differ in cost or pay off.
        """
        if len(self.right_actions) != len(self.actions):
            return None
        weights = []
        for prior, row, right in zip(self.priors, self.loss, self.right_actions, strict=True):
            costs = dict(zip(self.actions, row, strict=True))
            if_right = costs.pop(right)
            if_wrong, *others = set(costs.values())
            if others or if_wrong < if_right:
                return None
            weights.append(prior * (if_wrong - if_right))
        return tuple(weights)

    def _cost(self, truth: int) -> Number:
        check_two_classes(self.right_actions, self.actions)
        return self.loss[truth][self.actions.index(self.right_actions[1 - truth])]
