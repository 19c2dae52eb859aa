"""Predicting a real output Y under the squared, the absolute or the linear loss."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from bayesnotes.theory.densities.density import MAX_PIECES, Density
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.kinds.formula import Formula
from bayesnotes.theory.densities.quantiles import quantiles
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import (
    Number,
    NumberLike,
    described,
    quoted,
    read_list,
    read_names,
    read_real,
)
from bayesnotes.theory.shares import read_shares

LOSSES = ("squared", "absolute", "linear")
MAX_COST_RATIO = 10**6  # Beyond it, a quantile lies so far out that its risk loses digits.

_NO_INPUT = "any"
_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class BestGuess:
    """The best prediction at one input.

    Attributes:
        value: The mean under the squared loss, the lowest median under the absolute loss, and the
            lowest quantile under the linear loss.
        high: The highest prediction that is as good. All from `value` to `high` are best.
        risk: Its conditional risk. Under the squared loss this is the variance of Y.
    """

    value: Number
    high: Number
    risk: Number

    def __repr__(self) -> str:
        return described(self, "value", "high", "risk")


@dataclass(frozen=True)
class BestPredictor:
    """The best prediction at each input, and the Bayes risk."""

    at: Mapping[str, BestGuess]
    risk: Number
    problem: "Regression" = field(compare=False)

    @property
    def predictor(self) -> Number | dict[str, Number]:
        """The prediction for each input, or one number if there is no input."""
        values = {x: guess.value for x, guess in self.at.items()}
        return values if self.problem.has_input else values[_NO_INPUT]

    def __repr__(self) -> str:
        return described(self, "predictor", "risk")


@dataclass(frozen=True)
class Decomposition:
    """The risk of a predictor, split into `excess` plus `noise`.

    Attributes:
        risk: The expected loss.
        excess: What a better predictor could save. Under the squared loss it is E|f(X) − η(X)|²,
            by Proposition 3.
        noise: The Bayes risk, which no predictor can remove.
    """

    risk: Number
    excess: Number
    noise: Number

    def __repr__(self) -> str:
        return described(self, "risk", "excess", "noise")


@dataclass(frozen=True)
class _Parts:
    """What a `Regression` holds once its arguments are read."""

    outputs: Mapping[str, Density]
    marginal: Mapping[str, Number]
    loss: str
    too_low: Number
    too_high: Number
    reading: str = field(compare=False)
    """If counts or rounded probabilities were typed, the end of the sentence "They …"."""


class Regression(_Parts):
    """A real output Y to predict, from an input X with finitely many values or from nothing.

    ```python
    from bayesnotes import Regression, Table, Uniform

    task = Regression({"a": Table({1: 0.5, 3: 0.5}), "b": Uniform(0, 6)})
    assert task.solve().predictor == {"a": 2, "b": 3}
    assert task.solve().risk == 2
    assert task.evaluate({"a": 0, "b": 3}).excess == 2

    shop = Regression(Uniform(0, 100), loss="linear", too_low=3, too_high=1)
    assert shop.solve().predictor == 75
    ```

    Args:
        outputs: The distribution of Y at each value of X, or a single one if there is no input.
            Each is any density, or a `scipy.stats` distribution. A table's values are numbers.
        marginal: The probability of each value of X, as a list or by name. Equal if left out.
        loss: "squared", "absolute" or "linear".
        too_low: Under the linear loss, the cost of each unit by which a prediction is below Y.
        too_high: The same for each unit above Y. Neither is over a million times the other.
    """

    given_jointly = False
    """Whether it was made from a joint table, from which its steps then start."""

    def __init__(
        self,
        outputs: object,
        *,
        marginal: Iterable[NumberLike] | Mapping[Any, NumberLike] | None = None,
        loss: str = "squared",
        too_low: NumberLike | None = None,
        too_high: NumberLike | None = None,
    ) -> None:
        given = outputs if isinstance(outputs, Mapping) else {_NO_INPUT: outputs}
        inputs = _read_inputs(given)
        ys = {}
        for x, y in zip(inputs, given.values(), strict=True):
            with concerning("outputs", x):
                ys[x] = _read_output(y)
        equal = [Fraction(1, len(inputs))] * len(inputs)
        with concerning("marginal"):
            stated = equal if marginal is None else _with_rest(marginal, inputs)
            chances = _by_input(stated, inputs, "the marginal")
            named = {f"the probability of X = {x}": p for x, p in chances.items()}
            shares = read_shares(named, "the probabilities of X", inputs)
        read = dict(zip(inputs, shares.numbers, strict=True))
        super().__init__(ys, read, *_read_loss(loss, too_low, too_high), shares.reading)

    @staticmethod
    def from_joint(
        joint: Mapping[Any, Mapping[Any, NumberLike]],
        *,
        loss: str = "squared",
        too_low: NumberLike | None = None,
        too_high: NumberLike | None = None,
    ) -> "Regression":
        """The task with the table P(X = x, Y = y), by x and then by y. It may hold counts.

        ```python
        from bayesnotes import Regression

        task = Regression.from_joint({"a": {1: 0.25, 3: 0.25}, "b": {1: 0.5}})
        assert task.solve().predictor == {"a": 2, "b": 1}
        ```
        """
        return _JointRegression(joint, *_read_loss(loss, too_low, too_high))

    def __hash__(self) -> int:
        return hash((frozenset(self.outputs.items()), frozenset(self.marginal.items()), self.loss))

    def __repr__(self) -> str:
        costs = ("too_low", "too_high") if self.loss == "linear" else ()
        return described(self, "outputs", "marginal", "loss", *costs).removeprefix("_Joint")

    @property
    def has_input(self) -> bool:
        """Whether there is an X to look at."""
        return list(self.outputs) != [_NO_INPUT]

    @property
    def share(self) -> Number:
        """How much of Y lies below the best prediction, unless the loss is the squared one."""
        return self.too_low / (self.too_low + self.too_high)

    def solve(self) -> BestPredictor:
        """The Bayes predictor and its risk: the conditional mean, median or quantile.

        Raises:
            ProblemError: Y has no mean, as under a Cauchy density, or no variance under the
                squared loss. Every prediction then has an infinite risk.
        """
        at = {x: self._best_guess(y) for x, y in self.outputs.items()}
        return BestPredictor(at, self._average({x: guess.risk for x, guess in at.items()}), self)

    def evaluate(
        self, predictor: NumberLike | Iterable[NumberLike] | Mapping[Any, NumberLike]
    ) -> Decomposition:
        """The risk of any predictor: a constant, or one prediction for each value of X."""
        if isinstance(predictor, str) or not isinstance(predictor, Iterable):
            predictor = [predictor] * len(self.outputs)
        risks = {
            x: self._conditional_risk(self.outputs[x], read_real(guess, "a prediction"))
            for x, guess in _by_input(predictor, tuple(self.outputs), "the predictor").items()
        }
        risk, noise = self._average(risks), self.solve().risk
        return Decomposition(risk, max(Fraction(0), risk - noise), noise)

    def _best_guess(self, y: Density) -> BestGuess:
        low, high = (y.mean,) * 2 if self.loss == "squared" else quantiles(y, self.share)
        return BestGuess(low, high, self._conditional_risk(y, low))

    def _conditional_risk(self, y: Density, guess: Number) -> Number:
        if self.loss == "squared":
            return (guess - y.mean) ** 2 + y.variance
        if self.too_low == self.too_high:
            return self.too_low * y.mean_distance(guess)
        return exact.dot((self.too_low, self.too_high), mean_gaps(y, guess))

    def _average(self, values: Mapping[str, Number]) -> Number:
        return exact.dot(self.marginal.values(), (values[x] for x in self.marginal))


class _JointRegression(Regression):
    given_jointly = True

    def __init__(self, joint: object, loss: str, too_low: Number, too_high: Number) -> None:
        ys, marginal = {}, {}
        with concerning("joint"):
            rows, reading = _read_joint(joint)
        for x, row in rows.items():
            with concerning("joint", x):
                if not (whole := sum(row.values(), _ZERO)):
                    raise ProblemError(f"X = {x} has the probability 0, so leave it out")
                marginal[x] = whole
                ys[x] = _read_output(Table({y: p / whole for y, p in row.items()}))
        _Parts.__init__(self, ys, marginal, loss, too_low, too_high, reading)


def mean_gaps(y: Density, guess: Number) -> tuple[Number, Number]:
    """By how much a guess is too low on average, E max(0, Y − guess), and by how much too high."""
    distance, lead = y.mean_distance(guess), y.mean - guess
    return max(_ZERO, (distance + lead) / 2), max(_ZERO, (distance - lead) / 2)


def _with_rest(marginal: object, inputs: tuple[str, ...]) -> object:
    """One input that is not named takes the rest, as a class without a prior does."""
    if not isinstance(marginal, Mapping):
        return marginal
    missing = set(inputs) - set(read_names(marginal, "the inputs of the marginal"))
    if len(missing) != 1:
        return marginal
    taken = sum((read_real(p, "the probability of X") for p in marginal.values()), _ZERO)
    return {**marginal, missing.pop(): 1 - taken} if taken <= 1 else marginal


def _by_input(given: object, inputs: tuple[str, ...], what: str) -> dict[str, object]:
    """One item for each value of X, from a list in their order or a mapping by name."""
    if not isinstance(given, Mapping):
        items = read_list(given, what)
        if len(items) != len(inputs):
            raise ProblemError(f"{what} has {len(items)} entries, but X has {len(inputs)} values")
        return dict(zip(inputs, items, strict=True))
    named = dict(zip(read_names(given, f"the inputs of {what}"), given.values(), strict=True))
    for x in sorted(named.keys() ^ set(inputs)):
        fault = "names the unknown" if x in named else "leaves out the"
        raise ProblemError(f"{what} {fault} input {quoted(x)}")
    return {x: named[x] for x in inputs}


def _read_inputs(given: Mapping[Any, object]) -> tuple[str, ...]:
    if not 1 <= len(given) <= MAX_PIECES:
        raise ProblemError(f"X needs 1 to {MAX_PIECES} values, not {len(given)}")
    return read_names(given, "the values of X")


def _read_loss(loss: object, too_low: object, too_high: object) -> tuple[str, Number, Number]:
    if (name := str(loss).strip().lower()) not in LOSSES:
        cause = f"the loss must be squared, absolute or linear, not {quoted(loss)}"
        raise ProblemError(cause, about=("loss",))
    costs = []
    for side, given in (("low", too_low), ("high", too_high)):
        what = f"the cost of each unit too {side}"
        with concerning(f"too_{side}"):
            if name != "linear" and given is not None:
                raise ProblemError(f"{what} belongs to the linear loss, not the {name} loss")
            if name == "linear" and given is None:
                raise ProblemError(f"the linear loss needs {what}")
            if (cost := _ONE if given is None else read_real(given, what)) <= 0:
                raise ProblemError(f"{what} must be positive, not {cost}")
        costs.append(cost)
    if max(costs) > MAX_COST_RATIO * min(costs):
        cause = "one cost of the linear loss is over a million times the other"
        raise ProblemError(cause, about=("too_low",))
    return name, costs[0], costs[1]


def _read_joint(joint: object) -> tuple[dict[str, dict[str, Number]], str]:
    """The probabilities by x and by y, and how they were read."""
    if not isinstance(joint, Mapping) or not all(isinstance(r, Mapping) for r in joint.values()):
        raise ProblemError("a joint table needs, for each value of X, a probability for each Y")
    if sum(map(len, joint.values())) > MAX_PIECES:
        raise ProblemError(f"a joint table can have at most {MAX_PIECES} entries")
    rows = {
        x: dict(zip(read_names(row, f"the values of Y at X = {x}"), row.values(), strict=True))
        for x, row in zip(_read_inputs(joint), joint.values(), strict=True)
    }
    cells = [(x, y) for x, row in rows.items() for y in row]
    named = {f"the probability of X = {x} and Y = {y}": rows[x][y] for x, y in cells}
    try:
        shares = read_shares(named, "the probabilities of the joint table")
    except ProblemError as error:
        error.about = cells[int(error.about[0])] if error.about else ()
        raise
    chances = iter(shares.numbers)
    return {x: {y: next(chances) for y in row} for x, row in rows.items()}, shares.reading


def _read_output(y: object) -> Density:
    density = as_density(y)
    if not isinstance(density, Density):
        raise ProblemError(f"Y needs a Table or another density, not {quoted(y)}")
    for part in (density, *(part for _, part in density.summands)):
        if isinstance(part, Formula) and part.unknown and part.unknown.letter in "yY":
            raise ProblemError("write the density of Y with the letter x; y would be a constant")
    if density.tabulated:
        _ = density.outcomes  # Refuses values that are not numbers.
    return density
