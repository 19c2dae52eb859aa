"""A decision problem with several inputs as a user gives it, and its solution."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.kinds.normal import Normal
from bayesnotes.theory.display import Displayed
from bayesnotes.theory.errors import ProblemError, concerning, quoted
from bayesnotes.theory.evaluation import Scores
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.multivariate.density import JointDensity
from bayesnotes.theory.multivariate.gaussians import Boundary, GaussianAnalysis
from bayesnotes.theory.multivariate.independent import Independent
from bayesnotes.theory.multivariate.normal import MAX_INPUTS as MAX_GAUSSIAN_INPUTS
from bayesnotes.theory.multivariate.normal import MultivariateNormal
from bayesnotes.theory.multivariate.observation import Observation
from bayesnotes.theory.multivariate.product_table import merged_rates, product_problem
from bayesnotes.theory.multivariate.quadratic import Quadratic
from bayesnotes.theory.names import match_name
from bayesnotes.theory.numbers import Number, NumberLike, read_list, read_number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.problem_parts import (
    by_class,
)
from bayesnotes.theory.solve.solver import Solution
from bayesnotes.theory.stakes import Stakes

Point = str | Iterable[NumberLike]
"""A value for each input, as a list or as a text such as "1.1; 4.4"."""


@dataclass(frozen=True, init=False)
class MultivariateProblem(Stakes):
    """A problem with several inputs. Its priors, loss and actions are those of `Problem`.

    ```python
    from fractions import Fraction

    from bayesnotes import Binomial, Independent, MultivariateProblem

    fair, bent = Binomial(1, "1/2"), Binomial(1, "3/4")
    tosses = MultivariateProblem({"fair": Independent([fair] * 2), "bent": Independent([bent] * 2)})
    assert tosses.posterior([1, 1])["bent"] == Fraction(9, 13)
    assert tosses.solve().rule("1; 0") == "fair"
    assert tosses.solve().risk == Fraction(11, 32)
    ```

    Args:
        densities: An `Independent` or a `MultivariateNormal` for each class, by name.

    Raises:
        ProblemError: The parts do not make a problem. The message names the cause.
    """

    densities: tuple[JointDensity, ...]

    def __init__(
        self,
        densities: Mapping[Any, Any],
        *,
        priors: Iterable[NumberLike | None] | Mapping[Any, NumberLike | None] | None = None,
        miss: NumberLike | None = None,
        false_alarm: NumberLike | None = None,
        loss: Iterable[Sequence[NumberLike]] | None = None,
        actions: Iterable[str | int] | None = None,
    ) -> None:
        given = _read_densities(densities)
        rows = (density.parts for density in given.values() if isinstance(density, Independent))
        self._read(given, zip(*rows, strict=True), priors, (loss, miss, false_alarm), actions)
        self.inputs  # noqa: B018 (reading them checks them)

    @property
    def size(self) -> int:
        """The number of inputs."""
        return self.densities[0].size

    @property
    def discrete(self) -> bool:
        """Whether every input takes separate values."""
        return bool(self.inputs) and all(each.discrete for each in self.inputs)

    @cached_property
    def inputs(self) -> tuple[Problem, ...]:
        """For each input, the problem in which only it is seen; empty unless all independent."""
        rows = [density.parts for density in self.densities if isinstance(density, Independent)]
        if len(rows) < len(self.classes):
            return ()
        columns = list(zip(*rows, strict=True))
        read: dict[object, Problem] = {}
        for n, column in enumerate(columns):
            if column not in read:
                alone = _read_input(n, dict(zip(self.classes, column, strict=True)))
                read[column] = alone.assuming(
                    priors=self.priors, actions=self.actions, loss=self.loss
                )
        return tuple(read[column] for column in columns)

    @property
    def readings(self) -> tuple[str, ...]:
        sentences = list(super().readings)
        for n, each in enumerate(self.inputs, 1):
            sentences += [f"Input {n}: {sentence}" for sentence in each.readings]
        return tuple(sentences)

    def at(self, point: Point) -> Observation:
        """The likelihoods, the posterior and the decision at one point."""
        values = self._read_point(point)
        # The inputs' tables are spelt alike, which the given ones need not be.
        own = [Independent(row) for row in zip(*(e.densities for e in self.inputs), strict=True)]
        heights = tuple(density.split(values) for density in own or self.densities)
        factors = tuple(density.factors(values) for density in own)
        known = tuple(
            all(isinstance(density(x), Fraction) for density in each.densities)
            for each, x in zip(self.inputs, values, strict=False)
        )
        return Observation(self, values, heights, factors, known)

    def joint(self, point: Point) -> dict[str, Number]:
        """Prior times density at the point, for each class."""
        return self.at(point).joint

    def posterior(self, point: Point) -> dict[str, Number]:
        """The probability of each class once the point is seen."""
        return self.at(point).posterior

    def conditional_risks(self, point: Point) -> dict[str, Number]:
        """The expected loss of each action once the point is seen."""
        return self.at(point).conditional_risks

    def solve(self) -> "MultivariateSolution":
        """The Bayes rule, and its risk wherever there is a sure method for that."""
        if normals := _normals(self.densities):
            gaussians = GaussianAnalysis(self, tuple(normals))
            line = gaussians.on_a_line
            rates = line.evaluation.rates if line else None
            return MultivariateSolution(self, rates, gaussians=gaussians)
        if self.discrete:
            if whole := product_problem(self.inputs):
                table = whole.solve()
                return MultivariateSolution(self, table.evaluation.rates, table=table)
            return MultivariateSolution(self, merged_rates(self.inputs))
        alike = _with_one_input(self.inputs)
        return MultivariateSolution(self, alike.solve().evaluation.rates if alike else None)

    def _read_point(self, point: Point) -> tuple[Fraction | str, ...]:
        typed = _split(point) if isinstance(point, str) else read_list(point, "the point")
        if len(typed) != self.size:
            raise ProblemError(
                f"the point needs a value for each of the {self.size} inputs, not {len(typed)}"
                + "; put a semicolon between them" * (isinstance(point, str) and len(typed) == 1)
            )
        values: list[Fraction | str] = []
        for n, x in enumerate(typed):
            what = f"input {n + 1}"
            if self.inputs and (each := self.inputs[n]).discrete:
                values.append(value := match_name(x, each.values))
                try:
                    each.joint(value)
                except ProblemError as error:
                    raise ProblemError(f"{what}: {error}") from None
                continue
            values.append(number := read_number(x, what))
            for name, density in zip(self.classes, self.densities, strict=True):
                part = density.parts[n] if isinstance(density, Independent) else None
                if isinstance(part, Continuous) and number in part.poles:
                    raise ProblemError(f"the density of {what} in class {name} is infinite at {x}")
        return tuple(values)


@dataclass(frozen=True)
class MultivariateSolution(Displayed):
    """The Bayes rule for several inputs.

    Attributes:
        problem: As given.
        rates: `rates[truth][action]` is P(action | truth). None where it is not known.
        table: The solution of the product table, if the inputs are discrete and it is small.
        gaussians: The analysis of the classes, if all are Gaussians.
    """

    problem: MultivariateProblem = field(repr=False)
    rates: dict[str, dict[str, Number]] | None
    table: Solution | None = field(default=None, repr=False)
    gaussians: GaussianAnalysis | None = field(default=None, repr=False)

    def rule(self, point: Point) -> str:
        """The action at a point."""
        return self.problem.at(point).action

    @property
    def scores(self) -> Scores | None:
        """The rule's `confusion`, `miss_rate`, `false_alarm_rate` and so on, where known."""
        return Scores(self.problem, self.rates) if self.rates else None

    @cached_property
    def risk(self) -> Number | None:
        """The Bayes risk, or None with a `reason`."""
        if self.gaussians:
            return self.gaussians.risk
        return self.scores.risk if self.scores else None

    @property
    def reason(self) -> str | None:
        """A sentence that says why there is no `risk`; None if there is one."""
        if self.risk is not None:
            return None
        if self.gaussians:
            return self.gaussians.reason
        if self.problem.discrete:
            return "The risk is not worked out: the inputs have too many combinations of values."
        return "There is no sure method here for the risk, which is an integral over all inputs."

    @property
    def error(self) -> Number | None:
        """The probability that the rule says a wrong class; None where it is not known."""
        if self.scores:
            return self.scores.error
        given = self.problem
        zero_one = tuple(tuple(a != right for a in given.actions) for right in given.right_actions)
        return self.risk if given.loss == zero_one and len(zero_one) == len(given.actions) else None

    @property
    def discriminants(self) -> dict[str, Quadratic]:
        """For Gaussians, each class's ln prior + ln density, less the term in 2π; else empty."""
        return self.gaussians.discriminants if self.gaussians else {}

    @property
    def boundaries(self) -> tuple[Boundary, ...]:
        """For Gaussians, the `equation` and the `shape` for each pair of `actions`; else empty."""
        return self.gaussians.boundaries if self.gaussians else ()

    @property
    def decisions(self) -> dict[str, str]:
        """The action for each point of the `table`, such as "0; 1"; empty without one."""
        return {x[1:-1]: action for x, action in self.table.decisions.items()} if self.table else {}


@concerning("densities")
def _read_densities(densities: Mapping[Any, Any]) -> dict[str, JointDensity]:
    given = by_class(densities)
    for name, density in given.items():
        if not isinstance(density, JointDensity):
            cause = f"class {name} needs a density of several inputs, not {quoted(density)}"
            raise ProblemError(cause, about=(name,))
    first, *others = given
    for name in others:
        if (size := given[name].size) != given[first].size:
            cause = f"class {name} has {size} inputs, but class {first} has {given[first].size}"
            raise ProblemError(cause.replace("has 1 inputs", "has 1 input"), about=(name,))
    if whole := [name for name in given if not isinstance(given[name], Independent)]:
        for name, density in given.items():
            if name not in whole and not all(isinstance(p, Continuous) for p in density.parts):
                cause = f"class {name} has a discrete input, but class {whole[0]} is continuous"
                raise ProblemError(cause, about=(name,))
    return given


def _read_input(position: int, densities: dict[str, Any]) -> Problem:
    try:
        alone = Problem(densities)
        if stray := [value for value in alone.values if ";" in value]:
            raise ProblemError(f"a semicolon parts the inputs, so leave it out of {stray[0]}")
    except ProblemError as error:
        raise ProblemError(f"input {position + 1}: {error}", error.about[:2]) from None
    return alone


def _normals(densities: Sequence[Any]) -> list[MultivariateNormal]:
    """Each density as a Gaussian of all inputs; empty unless all are, and of a size that fits."""
    normals = []
    for density in densities:
        if isinstance(density, Independent):
            bells = [part for part in density.parts if isinstance(part, Normal)]
            if not len(bells) == density.size <= MAX_GAUSSIAN_INPUTS:
                return []
            cov = [[b.variance * (i == j) for j in range(len(bells))] for i, b in enumerate(bells)]
            density = MultivariateNormal([bell.mean for bell in bells], cov)
        normals.append(density)
    return normals


def _with_one_input(inputs: Sequence[Problem]) -> Problem | None:
    """A problem with one input and the same rates, such as the distance along two means' line."""
    if len(inputs) <= 1:
        return next(iter(inputs), None)
    square: Number = Fraction(0)
    for each in inputs:
        match each.densities:
            case (Normal() as first, Normal() as second) if first.variance == second.variance:
                square += (second.mean - first.mean) ** 2 / first.variance
            case _:
                return None
    return inputs[0].assuming(densities=(Normal(0, 1), Normal(exact.sqrt(square), 1)))


def _split(text: str) -> Sequence[str]:
    """The values of "1; 2", "(1; 2)" or "(1, 2)". In "1,5" the comma is a decimal one."""
    inside = re.fullmatch(r"\(([^()]*[;,][^()]*)\)|\[([^\[\]]*)\]|(.*)", text.strip(), re.S)
    values = inside[inside.lastindex or 0] if inside else text
    return [x.strip() for x in values.rstrip("; ").split(";" if ";" in values else ", ")]
