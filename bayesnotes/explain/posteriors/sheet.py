"""A problem in the notation of μ and η, and how its posteriors decide."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bayesnotes.explain.forward import read_off, risk, tables
from bayesnotes.explain.forward.constants import limit
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import Row, bracket, chain, product, times, total
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.pen import finer, roughly
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Working
from bayesnotes.theory.densities.kinds.piecewise_linear import PiecewiseLinear
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.posteriors.form import PosteriorForm
from bayesnotes.theory.solve.solver import Solution

MU, ETA = r"\mu(x)", r"\eta(x)"

Costs = Callable[[str], list[Number]]
"""What an action costs under each true class."""


@dataclass(frozen=True)
class Sheet:
    """A setting whose problem was stated by posteriors.

    With two classes η meets a threshold if it can. Otherwise each action has a score, a weighted
    sum of the posteriors: its conditional risk, or what MAP or ML makes largest.
    """

    setting: Setting
    form: PosteriorForm

    @property
    def has_eta(self) -> bool:
        """Whether there are two classes, so that η says it all."""
        return len(self.setting.labels) == 2

    @property
    def shown(self) -> Sequence[int]:
        """The classes whose posteriors are written out."""
        return [1] if self.has_eta else range(len(self.setting.labels))

    @cached_property
    def posteriors(self) -> list[str]:
        """The symbol of each class's posterior."""
        if self.has_eta:
            return [f"1 - {ETA}", ETA]
        return [rf"P({label} \mid x)" for label in self.setting.labels]

    @cached_property
    def threshold(self) -> Number | None:
        """The η from which the second class is predicted, if the rule is that simple."""
        setting, costs = self.setting, self.setting.class_costs
        if not self.has_eta:
            return None
        if not setting.uses_costs:
            return setting.problem.priors[1] if setting.ignores_priors else Fraction(1, 2)
        return costs[0] / sum(costs) if costs and sum(costs) else None

    @property
    def actions(self) -> tuple[str, ...]:
        """What the rule chooses from."""
        return self.setting.problem.actions if self.setting.uses_costs else self.setting.answers

    def costs(self, action: str) -> list[Number]:
        """The loss of an action under each true class."""
        return [self.setting.cost(k, action) for k in range(len(self.posteriors))]

    def mistakes(self, action: str) -> list[Number]:
        """The 0-1 loss of an action under each true class."""
        return [Fraction(name != action) for name in self.setting.answers]

    def only(self, k: int) -> list[Number]:
        """The weights that pick out one class's posterior."""
        return [Fraction(n == k) for n in range(len(self.posteriors))]

    def weights(self, action: str) -> list[Number]:
        """The factor of each posterior in an action's score."""
        if self.setting.uses_costs:
            return self.costs(action)
        pairs = zip(self.mistakes(action), self.setting.problem.priors, strict=True)
        return [(1 - m) / p if self.setting.ignores_priors else 1 - m for m, p in pairs]

    def score(self, action: str) -> str:
        """The symbol of an action's score."""
        if self.setting.uses_costs:
            return rf"R({self.setting.label(action)} \mid x)"
        k = self.setting.answers.index(action)
        over = f" / {self.setting.prior(k)}" * self.setting.ignores_priors
        return self.posteriors[k] + over

    def weighted(self, weights: Sequence[Number], terms: Sequence[str] = ()) -> list[str]:
        """The terms of a weighted sum of the posteriors' symbols, or of their formulas."""
        pairs = [(w, term) for w, term in zip(weights, terms or self.posteriors, strict=True) if w]
        if len(pairs) == 1 and pairs[0][0] == 1:
            return [pairs[0][1]]
        if terms:
            return [product(self.short(w), bracket(term)) for w, term in pairs]
        return [times(self.short(w), bracket(term)) for w, term in pairs]

    def loss_at_x(self, costs: Sequence[Number]) -> str:
        """The average cost at x, as a factor."""
        if not self.has_eta and sorted(costs) == [0, *[1] * (len(costs) - 1)]:
            return f"(1 - {self.posteriors[costs.index(0)]})"
        if len(set(costs)) == 1:
            return bracket(self.short(costs[0]))
        return bracket(total(self.weighted(costs)))

    def is_short(self, value: Number) -> bool:
        """Whether a number is written exactly inside a calculation."""
        exact_form = not isinstance(exact.revealed(value), float) and numbers.is_exact(value)
        return exact_form and width(self.setting.pen(value)) < 9

    def short(self, value: Number) -> str:
        """A number inside a calculation."""
        return self.setting.pen(value) if self.is_short(value) else finer(value)

    def marked(self, terms: list[str], values: Sequence[Number]) -> list[str]:
        """A side of a chain, with ≈ in front if one of its numbers was rounded."""
        return terms if all(map(self.is_short, values)) else roughly(terms)

    def criterion(self) -> Iterator[Working]:
        """How the posteriors decide. The priors must have been found if the rule is ML."""
        setting = self.setting
        if setting.ignores_priors:
            yield from self._likelihoods()
        elif not setting.uses_costs:
            ignored = "MAP ignores the costs. " * (not setting.zero_one)
            yield f"{ignored}At each $x$, the most probable class is wrong least often."
            if self.threshold is None:
                yield r"So predict the class with the largest posterior $P(y \mid x)$."
            else:
                yield from tables.threshold_rule(setting, self.threshold)
        elif self.threshold is not None:
            yield from tables.threshold_rule(setting, self.threshold)
        else:
            yield "The conditional risk of an action is the sum of cost × posterior:"
            sums = {a: self.weighted(self.costs(a)) for a in self.actions}
            flat = {a: [self.short(c[0])] for a in sums if len(set(c := self.costs(a))) == 1}
            rows = [row for a in sums for row in chain(self.score(a), (sums | flat)[a])]
            yield Key(Display(rows))
            yield "At each $x$, take the action with the smallest conditional risk."

    def _likelihoods(self) -> Iterator[Working]:
        yield "Maximum likelihood compares the class-conditional distributions. By Bayes' theorem,"
        yield Display([(r"p(x \mid y)", rf"= \frac{{P(y \mid x)\,{MU}}}{{\pi_y}}")])
        same = f"The factor ${MU}$ is the same for each class."
        if self.threshold is None:
            yield rf"{same} So predict the class with the largest $P(y \mid x) / \pi_y$."
            return
        setting, prior = self.setting, self.setting.prior(1)
        yield (
            rf"{same} So {setting.do(setting.answers[1])} iff "
            rf"${ETA} / {prior} \ge (1 - {ETA}) / (1 - {prior})$, that is, iff "
            rf"${ETA} \ge {prior} {setting.pen.equal(self.threshold)}$."
        )

    @property
    def verdict_header(self) -> list[str]:
        """The headings over `verdict`."""
        compared = [ETA] if self.threshold is not None else map(self.score, self.actions)
        classes_only = set(self.actions) <= set(self.setting.problem.classes)
        return [*(f"${symbol}$" for symbol in compared), "Predict" if classes_only else "Choose"]

    def verdict(self, chances: Sequence[Number] | None, action: str) -> list[str]:
        """The cells that show why an action is taken where the posteriors are these."""
        pen, name = self.setting.pen, self.setting.name(action)
        if chances is None:
            return [*["–"] * (len(self.verdict_header) - 1), name]
        if self.threshold is None:
            return [*(pen.cell(exact.dot(self.weights(a), chances)) for a in self.actions), name]
        sign = ">" if chances[1] > self.threshold else "<" if chances[1] < self.threshold else "="
        return [f"{pen.cell(chances[1])[:-1]} {sign} {self.short(self.threshold)}$", name]

    def averages(
        self, solution: Solution, sides: Callable[[Costs], list[list[str]]]
    ) -> Iterator[Working]:
        """The risk, and the error where it differs, each from the sides that lead to it."""
        symbol, working = risk.risk_symbol(solution), sides(self.costs)
        short = working[:1] if self.setting.problem.discrete else working[1:2]
        yield Key(*(Display(self.worked_out(symbol, s, solution.risk)) for s in (working, short)))
        if self.setting.has_separate_error:
            yield "For the probability of an error, leave out the costs."
            yield Display(self.worked_out(r"P(\text{error})", sides(self.mistakes), solution.error))

    def worked_out(self, symbol: str, sides: list[list[str]], value: Number) -> list[Row]:
        """A chain that ends in the value. An exact value skips the rounded sum before it."""
        result = self.setting.pen.result(value)
        if not result[0].startswith(r"\approx"):
            sides = [side for side in sides if side and not side[0].startswith(r"\approx")]
        return chain(symbol, *sides, *result)

    def interval(self, low: Number, high: Number) -> str:
        """Where a formula holds."""
        pen = self.setting.pen
        if math.isinf(low) != math.isinf(high):
            return rf"x \le {limit(pen, high)}" if math.isinf(low) else rf"x \ge {limit(pen, low)}"
        return rf"{limit(pen, low)} \le x \le {limit(pen, high)}"

    def opening(self) -> str:
        """The sentence that introduces μ and the posteriors."""
        label = self.setting.labels[1]
        marginal = f"{MU} = P(X = x)" if self.setting.problem.discrete else MU
        posterior = (
            rf"the posterior ${ETA} = P(Y = {label} \mid X = x)$"
            if self.has_eta
            else r"the posteriors $P(y \mid x)$"
        )
        given = f"{self.setting.legend()}You know the marginal ${marginal}$ and {posterior}."
        if None not in (posteriors := list(self.form.posteriors.values())):
            return given
        k = posteriors.index(None)
        if self.has_eta:
            other = rf"P({self.setting.labels[0]} \mid x)"
            return given + f" It is $1 - {other}$." * k
        return f"{given} They sum to 1, which gives ${self.posteriors[k]}$."

    def marginal(self) -> Iterator[Working]:
        """μ as a formula if it has one, and how its numbers were read."""
        marginal = self.form.marginal
        if isinstance(marginal, Table | PiecewiseLinear) and marginal.reading:
            yield f"The numbers of the marginal {escape_markdown(marginal.reading)}."
        if not marginal.tabulated:
            yield from read_off.named_formulas(self.setting.pen, [(MU, marginal)], f"${MU}$")

    def averaging(self, solution: Solution) -> str:
        """The sentence that says what is averaged."""
        what = (
            "the probability that your prediction is wrong"
            if self.setting.zero_one
            else "cost × posterior for what you predict"
        )
        ignored = solution.ignores_costs and not self.setting.zero_one
        reminder = " The rule ignores the costs; its risk does not." * ignored
        return f"At each $x$, take {what}. Average it with the weight ${MU}$.{reminder}"
