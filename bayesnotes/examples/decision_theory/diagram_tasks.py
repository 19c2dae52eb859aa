"""The exam tasks with two boxes and with two triangles."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Problem, Triangular, Uniform, cost_ratio_for, prior_for
from bayesnotes.examples._fresh import fresh_numbers
from bayesnotes.examples.decision_theory._parts import Backward, Forward
from bayesnotes.explain.diagrams import densities_figure
from bayesnotes.explain.figure import Figure
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.solve.solver import Solution

Box = tuple[NumberLike, NumberLike]
Triangle = tuple[NumberLike, NumberLike, NumberLike]


def _overlap(left: Uniform | Triangular, right: Uniform | Triangular) -> tuple[Fraction, Fraction]:
    return max(left.low, right.low), min(left.high, right.high)


@dataclass(frozen=True)
class Boxes:
    """The task's parts. `ml_under_prior` is the rule of (a), judged with the prior of (b)."""

    diagram: Figure
    overlap: tuple[Fraction, Fraction]
    a: Forward
    b: Forward
    ml_under_prior: Solution
    c_prior: Backward[Answer]
    c_costs: Backward[Answer]


def boxes(*, class_0: Box = (0, 4), class_1: Box = (2, 8), prior: NumberLike = "0.7") -> Boxes:
    """Two box densities: ML, MAP, and the priors or costs that give class 1 the overlap."""
    prior = read_number(prior, "prior")
    left, right = Uniform(*class_0), Uniform(*class_1)
    equal, overlap = Problem({"0": left, "1": right}), _overlap(left, right)
    skewed = equal.replace(priors=[1 - prior, prior])
    return Boxes(
        diagram=densities_figure(equal),
        overlap=overlap,
        a=Forward(equal.solve("ml")),
        b=Forward(skewed.solve()),
        ml_under_prior=skewed.solve("ml"),
        c_prior=Backward(prior_for(equal, action="1", on=overlap)),
        c_costs=Backward(cost_ratio_for(equal, action="1", on=overlap)),
    )


@dataclass(frozen=True)
class BoxPrior:
    """The prior that gives class 1 the overlap, and the priors that two slips give."""

    problem: Problem
    overlap: tuple[Fraction, Fraction]
    prior: Number | None
    densities_swapped: Number | None
    densities_ignored: Fraction


@fresh_numbers(
    class_0=[(0, 2), (0, 3), (1, 3), (0, 2), (0, 3), (0, 2)],
    class_1=[(1, 4), (2, 6), (2, 8), (1, 6), (1, 6), (1, 9)],
)
def box_prior(*, class_0: Box = (0, 2), class_1: Box = (1, 5)) -> BoxPrior:
    """The prior from which MAP predicts 1 on the overlap of two boxes."""
    left, right = Uniform(*class_0), Uniform(*class_1)
    problem, overlap = Problem({"0": left, "1": right}), _overlap(left, right)
    swapped = Problem({"0": right, "1": left})
    return BoxPrior(
        problem=problem,
        overlap=overlap,
        prior=prior_for(problem, action="1", on=overlap).low,
        densities_swapped=prior_for(swapped, action="1", on=overlap).low,
        densities_ignored=Fraction(1, 2),
    )


@dataclass(frozen=True)
class Triangles:
    """The task's parts."""

    diagram: Figure
    overlap: tuple[Fraction, Fraction]
    a: Forward
    b: Forward
    c: Backward[Answer]

    @property
    def crossing_height(self) -> Number:
        """The height of the weighted densities at the boundary of (b)."""
        return self.b.problem.joint(self.b.solution.boundaries[0])["1"]


def triangles(
    *,
    class_0: Triangle = (0, 2, 4),
    class_1: Triangle = (2, 4, 6),
    prior: NumberLike = "1/3",
    boundary: NumberLike = "2.5",
) -> Triangles:
    """Two triangular densities: ML, MAP, and the prior that gives a boundary."""
    prior = read_number(prior, "prior")
    left, right = Triangular(*class_0), Triangular(*class_1)
    equal = Problem({"0": left, "1": right})
    return Triangles(
        diagram=densities_figure(equal),
        overlap=_overlap(left, right),
        a=Forward(equal.solve("ml")),
        b=Forward(equal.replace(priors=[1 - prior, prior]).solve()),
        c=Backward(prior_for(equal, boundary=boundary)),
    )
