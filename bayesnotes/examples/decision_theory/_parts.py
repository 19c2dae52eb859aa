"""The two kinds of part in an exam task. Each keeps its problem and its answer, for marking."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar, cast

from bayesnotes import Problem, ProblemError
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.diagrams import decision_figure
from bayesnotes.explain.figure import Figure
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.steps import Sentence, WorkedSolution
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.solve.solver import Solution

Found = TypeVar("Found", Answer, RuleAnswer)


@dataclass(frozen=True)
class Forward:
    """A part that gives a problem and asks for its rule or its risk."""

    solution: Solution
    style: str = "exact"

    @property
    def problem(self) -> Problem:
        """What the part gives."""
        return cast(Problem, self.solution.problem)

    @cached_property
    def worked(self) -> WorkedSolution:
        """The steps that lead to the solution."""
        return worked_solution(self.solution, style=self.style)

    @property
    def rule(self) -> Sentence:
        """The rule in one sentence."""
        return describe_rule(self.solution, self.style)

    @property
    def loss_table(self) -> Grid:
        """The loss, with a row for each true class."""
        problem = self.problem
        rows = [(y, *costs) for y, costs in zip(problem.classes, problem.loss, strict=True)]
        return Grid(["Truth", *(f"Predict {action}" for action in problem.actions)], rows)

    @cached_property
    def figure(self) -> Figure:
        """The weighted densities, with the regions of the rule."""
        return decision_figure(self.solution)


@dataclass(frozen=True)
class Backward(Generic[Found]):
    """A part that gives a decision and asks for the priors or costs behind it."""

    answer: Found
    style: str = "exact"

    @property
    def problem(self) -> Problem:
        """What the part gives. The priors or costs that it asks for are placeholders."""
        return self.answer.problem

    @cached_property
    def worked(self) -> WorkedSolution:
        """The steps that lead to the answer."""
        return worked_solution(self.answer, style=self.style)

    @cached_property
    def check(self) -> Forward:
        """The problem solved forward, with an answer put in."""
        if self.answer.solution is None:
            raise ProblemError(f"there is no answer to check: {self.answer.reason}")
        return Forward(self.answer.solution, self.style)
