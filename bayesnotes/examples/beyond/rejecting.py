"""Rules that may decline to predict, at a cost."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Problem, Triangular
from bayesnotes.examples._fresh import fresh_numbers
from bayesnotes.explain.diagrams import conditional_risk_figure
from bayesnotes.explain.figure import Axis, Curve, Dots, Figure, Panel
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.solve.solver import Solution

REJECT = "reject"


@dataclass(frozen=True)
class RejectRule:
    """The Bayes decision rule at one cost of rejecting."""

    cost: Fraction
    problem: Problem
    solution: Solution

    @property
    def rejected(self) -> Number:
        """The probability of rejecting."""
        masses = self.problem.evaluate(self.solution.rule).confusion
        return sum((row[REJECT] for row in masses.values()), Fraction(0))

    @property
    def misses(self) -> Number:
        """The probability of a miss."""
        return self.problem.evaluate(self.solution.rule).class_errors["1"]

    @property
    def coverage(self) -> Number:
        """The probability of predicting a class."""
        return 1 - self.rejected

    @property
    def selective_error(self) -> Number:
        """The share of errors among the predictions."""
        return self.solution.error / self.coverage


@dataclass(frozen=True)
class RejectRamps:
    """A falling and a rising density, with and without the option to reject."""

    width: int
    best: RejectRule
    never: RejectRule
    figure: Figure
    trade_off: Figure


def reject_ramps(*, cost: NumberLike = "0.3") -> RejectRamps:
    """The rule for this cost of rejecting, and the errors at every coverage."""
    width = 10
    densities = {"0": Triangular(0, 0, width), "1": Triangular(0, width, width)}

    def rule(d: Fraction) -> RejectRule:
        problem = Problem(densities, actions=("0", "1", REJECT), loss=[[0, 1, d], [1, 0, d]])
        return RejectRule(d, problem, problem.solve())

    best = rule(read_number(cost, "the cost"))
    rules = [rule(Fraction(n, 40)) for n in range(1, 21)]
    figure = conditional_risk_figure(best.problem, x_range=(0, width))
    return RejectRamps(width, best, rule(Fraction(1)), figure, _trade_off(rules, best))


def _trade_off(rules: list[RejectRule], marked: RejectRule) -> Figure:
    selective = tuple((float(r.coverage), float(r.selective_error)) for r in [*rules, marked])
    overall = tuple((float(r.coverage), float(r.solution.error)) for r in [*rules, marked])
    marks = (
        Curve(selective[:-1], "accent", "selective error"),
        Curve(overall[:-1], "ink", "error"),
        Dots((selective[-1], overall[-1]), "ink", f"d = {float(marked.cost):g}"),
    )
    return Figure((Panel(Axis("coverage", 0, 1), Axis("probability", 0, 0.3), marks),))


@dataclass(frozen=True)
class RejectCounts:
    """The shares of a classifier that rejects some inputs and misclassifies others."""

    inputs: int
    rejected: int
    wrong: int
    predicted: int
    selective_error: Fraction
    error: Fraction
    rejects_as_errors: Fraction


@fresh_numbers(inputs=[100, 500, 400], rejected=[20, 300, 100], wrong=[4, 10, 12])
def reject_counts(*, inputs: int = 200, rejected: int = 40, wrong: int = 16) -> RejectCounts:
    """The selective error, beside the shares that it is confused with."""
    predicted = inputs - rejected
    return RejectCounts(
        inputs,
        rejected,
        wrong,
        predicted,
        selective_error=Fraction(wrong, predicted),
        error=Fraction(wrong, inputs),
        rejects_as_errors=Fraction(wrong + rejected, inputs),
    )
