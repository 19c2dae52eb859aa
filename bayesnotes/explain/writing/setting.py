"""A problem in the lecture's notation: its symbols, its names, and the curves that decide."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.explain.writing.pen import Pen, pen_suiting
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number


@dataclass(frozen=True)
class Setting:
    """A problem, the pen that writes its numbers, and what the rule makes no use of.

    Where a mistake's cost depends only on the true class, each class has a weighted curve g and
    the largest wins, as in the lecture. Otherwise each action has a risk r and the smallest wins.
    """

    problem: Model
    pen: Pen
    ignores_priors: bool = False
    ignores_costs: bool = False
    equal_weights: bool = False

    @property
    def unweighted(self) -> bool:
        """Whether the densities are compared as they are."""
        return self.ignores_priors or self.equal_weights

    @property
    def answers(self) -> tuple[str, ...]:
        """The action that is right for each class: its own name, or one such as "treat"."""
        return self.problem.right_actions or self.problem.classes

    def cost(self, truth: int, action: str) -> Number:
        """The loss of an action when the class at this position is true."""
        return self.problem.loss[truth][self.problem.actions.index(action)]

    def costly_outcomes(self) -> Iterator[tuple[int, str]]:
        """The pairs of truth and action that count towards the risk or the error."""
        for truth, name in enumerate(self.answers):
            for action in self.problem.actions:
                if self.cost(truth, action) or (self.has_separate_error and action != name):
                    yield truth, action

    @cached_property
    def class_costs(self) -> tuple[Number, ...] | None:
        """The cost of getting each class wrong, if the loss says no more than that."""
        classes = self.answers
        if set(self.problem.actions) != set(classes):
            return None
        costs = []
        for truth, name in enumerate(classes):
            wrong = {self.cost(truth, action) for action in classes if action != name}
            if self.cost(truth, name) or len(wrong) != 1 or min(wrong) < 0:
                return None
            costs.append(wrong.pop())
        return tuple(costs)

    @property
    def zero_one(self) -> bool:
        """Whether the loss is the 0-1 loss."""
        return set(self.class_costs or ()) == {1}

    @property
    def two_class(self) -> bool:
        """Whether there are two classes, and predicting them is all you can do."""
        return len(self.answers) == 2 and set(self.problem.actions) == set(self.answers)

    @property
    def has_separate_error(self) -> bool:
        """Whether the probability of an error deserves a line beside the risk."""
        return self.class_costs is not None and not self.zero_one

    @property
    def uses_costs(self) -> bool:
        """Whether the rule depends on costs other than those of the 0-1 loss."""
        return not (self.ignores_costs or self.zero_one)

    @property
    def largest_wins(self) -> bool:
        """Whether the curves are the classes' g, not the actions' r."""
        return self.ignores_costs or self.class_costs is not None

    @property
    def actions(self) -> tuple[str, ...]:
        """What the rule chooses from."""
        return self.answers if self.largest_wins else self.problem.actions

    def factors(self, k: int) -> list[Number]:
        """What the density of class k is multiplied by to give its g."""
        prior = [] if self.unweighted else [self.problem.priors[k]]
        return [*prior, self.class_costs[k]] if self.uses_costs and self.class_costs else prior

    def factor_symbols(self, k: int) -> list[str]:
        """The symbols of `factors`."""
        return [self.prior(k)] * (not self.unweighted) + [self.cost_symbol(k)] * self.uses_costs

    def weights(self, action: str) -> list[Number]:
        """The factor of each class's density in the action's curve."""
        if self.largest_wins:
            own = math.prod(self.factors(self.answers.index(action)), start=Fraction(1))
            return [own if name == action else Fraction(0) for name in self.answers]
        return [exact.dot([p], [self.cost(k, action)]) for k, p in enumerate(self.problem.priors)]

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The classes' subscripts: their names if these are single characters, else numbers."""
        names = self.problem.classes
        if all(re.fullmatch("[A-Za-z0-9]", name) for name in names):
            return names
        # Numbering would clash with a name such as "1" or "10".
        if any(name.isdigit() for name in (*names, *self.problem.actions)):
            return tuple(map(escape_tex, names))
        return tuple(map(str, range(len(names))))

    def legend(self) -> str:
        """How the input was read, and which class is which where the subscripts do not say so."""
        pairs = [
            f"class {label} is “{escape_markdown(name)}”"
            for label, name in zip(self.labels, self.problem.classes, strict=True)
            if label != escape_tex(name)
        ]
        sentences = [f"Here {listed(pairs)}."] if pairs else []
        if self.answers != self.problem.classes:
            rights = zip(self.answers, self.labels, strict=True)
            parts = [f"{quoted(action)} is right for class ${label}$" for action, label in rights]
            sentences.append(f"By the loss, {listed(parts)}.")
        sentences += map(escape_markdown, self.problem.readings)
        return "".join(f"{sentence} " for sentence in sentences)

    def label(self, action: str) -> str:
        """The subscript of a class or of another action."""
        classes = self.answers
        return self.labels[classes.index(action)] if action in classes else escape_tex(action)

    def name(self, action: str) -> str:
        """A class or action in a sentence."""
        return quoted(action)

    def who(self, action: str) -> str:
        """A class or action as the subject of a sentence, where a bare 0 would be misread."""
        return (
            f"class {action}"
            if quoted(action) == action and action in self.problem.classes
            else quoted(action)
        )

    def do(self, action: str, capital: bool = False) -> str:
        """Taking the action, in a sentence: "predict 1", or "choose “reject”"."""
        verb = "predict" if action in self.problem.classes else "choose"
        return f"{verb.capitalize() if capital else verb} {quoted(action)}"

    def prior(self, k: int) -> str:
        """The symbol of a class's prior."""
        return rf"\pi_{{{self.labels[k]}}}"

    def density(self, k: int) -> str:
        """The symbol of a class's density."""
        return rf"p(x \mid {self.labels[k]})"

    def ratio(self, top: int = 1, bottom: int = 0) -> str:
        """One class's density over another's, in symbols."""
        return rf"\frac{{{self.density(top)}}}{{{self.density(bottom)}}}"

    def pair(self, letter: str, action: str, truth: int) -> str:
        """A symbol with the lecture's double subscript: first the prediction, then the truth."""
        first, second = self.label(action), self.labels[truth]
        return f"{letter}_{{{first}{'' if len(first + second) == 2 else ','}{second}}}"

    @property
    def height(self) -> str:
        """What p(x | y) is called: a table has no density."""
        return "class-conditional probability" if self.problem.discrete else "density"

    def cost_symbol(self, k: int) -> str:
        """The symbol for the cost of getting class k wrong."""
        if self.two_class:
            return self.pair(r"\ell", self.answers[1 - k], k)
        return rf"\ell_{{{self.labels[k]}}}"

    def curve(self, action: str) -> str:
        """The symbol of the curve that stands for an action."""
        if self.unweighted:
            return self.density(self.answers.index(action))
        return f"{'g' if self.largest_wins else 'r'}_{{{self.label(action)}}}(x)"

    @property
    def compared(self) -> str:
        """What the curves are called."""
        if not self.largest_wins:
            return "weighted sums"
        return "weighted " * (not self.unweighted) + (
            "probabilities" if self.problem.discrete else "densities"
        )

    def best(self, among: int) -> str:
        """The word for the winning one of this many curves."""
        return ("larg" if self.largest_wins else "small") + ("er" if among == 2 else "est")


def pen_for(problem: Model, style: str | None) -> Pen:
    """The pen for a style. With none: decimals for Gaussians and for inputs that look so."""
    if style:
        return pen_suiting((), style)
    inputs = [*problem.priors, *(cost for row in problem.loss for cost in row)]
    given = [number for density in problem.densities for number in density.given_numbers]
    rounds = any(density.gaussian for density in problem.densities)
    return pen_suiting([*inputs, *given], style, rounds)


def ruler_for(pen: Pen, boundaries: Sequence[Number], problem: Model | None = None) -> Pen:
    """The pen for positions: fine enough for the narrowest region and the narrowest density."""
    lengths = [high - low for low, high in pairwise(boundaries)]
    lengths += [density.width for density in problem.curves] if problem else []
    return replace(pen, detail=float(min(filter(None, lengths), default=math.inf)))


def quoted(name: str) -> str:
    """A user's name in a sentence: in quotation marks, unless it is a number or one letter."""
    return name if escape_tex(name) == name else f"“{escape_markdown(name)}”"
