"""The way in: a decision problem as a user gives it, and what can be asked of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bayesnotes.theory.criteria import CRITERIA
from bayesnotes.theory.criteria.comparison import Comparison, compare
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.evaluation import Evaluation, evaluate
from bayesnotes.theory.likelihood_tests.best import Minimax, MostPowerful, minimax, most_powerful
from bayesnotes.theory.likelihood_tests.family import family_of
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import NumberLike, quoted, written
from bayesnotes.theory.problem_parts import (
    read_classes,
    read_costs,
)
from bayesnotes.theory.rules import Rule
from bayesnotes.theory.solve.solver import Solution


@dataclass(frozen=True, init=False)
class Problem(Model):
    """All that is known before x is seen.

    ```python
    from fractions import Fraction

    from bayesnotes import Problem, Triangular

    densities = {"healthy": Triangular(0, 2, 4), "ill": Triangular(2, 4, 6)}
    solution = Problem(densities, priors=["2/3", "1/3"]).solve()
    assert solution.boundaries == (Fraction(10, 3),)
    assert solution.risk == Fraction(1, 9)
    ```

    A number may be a `Fraction`, an `int`, a text such as "1/3" or "30%", or a `float`, which
    means the decimal typed. There may be up to 30 classes and 30 actions.

    Args:
        densities: The density or `scipy.stats` distribution of each class, by name. The second
            is the lecture's class 1.
        priors: One for each class, as a list or by name, or odds such as "2:1". Counts and
            rounded thirds are scaled to 1, and one `None` takes the rest. Equal if left out.
        miss: With two classes, the cost of saying class 0 when the truth is class 1.
        false_alarm: With two classes, the cost of saying class 1 when the truth is class 0.
        loss: A row for each true class and a column for each action. 0-1 if left out.
        actions: What one may say. The classes if left out. Actions with names of their own
            need a `loss`, which shows the class that each is right for.

    Raises:
        ProblemError: The parts do not make a problem. The message names the cause.
    """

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
        given = read_classes(densities)
        self._read(given, [given.values()], priors, (loss, miss, false_alarm), actions)

    def replace(self, **changes: Any) -> "Problem":
        """A copy with some of the constructor's arguments changed."""
        given: dict[str, Any] = {
            "densities": dict(zip(self.classes, self.densities, strict=True)),
            "priors": self.priors,
            "actions": None if self.actions == self.classes else self.actions,
        }
        if "loss" not in changes and changes.keys() & {"miss", "false_alarm"}:
            given |= {"miss": self.miss, "false_alarm": self.false_alarm}
        else:
            given["loss"] = self.loss
        given |= changes
        renamed = self.right_actions not in ((), self.classes)
        if renamed and given.get("loss") is None and not changes.keys() & {"actions", "densities"}:
            costs = given.pop("miss", None), given.pop("false_alarm", None)
            given["loss"] = read_costs(*costs, self.classes, self.actions, self.right_actions)
        return Problem(**given).assuming(**self._origin_after(changes))

    def solve(self, approach: str = "bayes") -> Solution:
        """The best rule under one approach.

        "bayes" uses everything. "map" ignores the costs, "ml" the priors too, and "prior" always
        says the likeliest class. "constant" is the cheapest action if x is not seen.
        """
        if approach not in CRITERIA:
            known = ", ".join(CRITERIA)
            raise ProblemError(f"the approach {quoted(approach)} is not one of {known}")
        return CRITERIA[approach].solve(self)

    def compare(self) -> Comparison:
        """The prior-only, ML, MAP and cost rules side by side. Print the result for a table.

        ```python
        from bayesnotes import Problem, Uniform

        problem = Problem({"0": Uniform(0, 4), "1": Uniform(2, 8)}, miss=3)
        rules = problem.compare()
        assert rules["map"].boundaries == (4,) and rules["map"].risk == 0.5
        assert rules["bayes"].boundaries == (2,) and rules["bayes"].risk == 0.25
        ```
        """
        return compare(self)

    def evaluate(self, rule: Rule) -> Evaluation:
        """The risk and the errors of any rule.

        ```python
        from bayesnotes import Binomial, Problem, Rule

        coins = Problem({"fair": Binomial(2, "1/2"), "bent": Binomial(2, "3/4")})
        result = coins.evaluate(Rule(boundaries=[2], actions=["fair", "bent"]))
        assert (result.false_alarm_rate, result.miss_rate) == (1 / 4, 7 / 16)
        ```

        For a Poisson count, `decisions` must cover `values`; the last decision then goes on.
        """
        return evaluate(self, rule)

    def roc(self) -> Roc:
        """The ROC curve of the likelihood-ratio tests of two classes, and the area under it."""
        return Roc(family_of(self))

    def most_powerful(self, level: NumberLike) -> MostPowerful:
        """The test with the fewest misses whose false-alarm rate is at most `level`."""
        return most_powerful(self, level)

    def minimax(self) -> Minimax:
        """The rule for two classes whose largest risk over all priors is the least."""
        return minimax(self)

    def __repr__(self) -> str:
        parts = [written(dict(zip(self.classes, self.densities, strict=True)))]
        parts += [f"priors={written(self.priors)}", f"loss={written(self.loss)}"]
        if self.actions != self.classes:
            parts.append(f"actions={written(self.actions)}")
        return f"Problem({', '.join(parts)})"
