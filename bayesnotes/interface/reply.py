"""The answer to any question, in each of the forms in which it may be wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from bayesnotes.explain.diagrams import decision_figure, posterior_figure
from bayesnotes.explain.figure import Figure
from bayesnotes.explain.writing.steps import WorkedSolution
from bayesnotes.interface import json_output
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.solver import Solution


@dataclass(frozen=True)
class Reply:
    """An answer as `data` for JSON and as `steps()` to read, with the `solution` to draw, if any.

    The steps are written only on demand: for a large problem they take longer than the answer.
    """

    data: json_output.Data
    steps: Callable[[], WorkedSolution]
    solution: Solution | None = None
    risk: Number | None = None
    """The risk of an answer that has no `solution`."""
    draw: Callable[[], Figure | None] | None = None
    """The diagram of an answer that has no `solution`."""
    summary: Callable[[], list[str]] | None = None
    """The answer in a few paragraphs of Markdown, if it is more than the last line of a step."""

    def figure(self) -> Figure | None:
        """The diagram of the solution, in the terms in which the task was given."""
        if self.solution is None:
            return self.draw() if self.draw else None
        if self.solution.problem.form and self.solution.approach == "bayes":
            return posterior_figure(cast(Problem, self.solution.problem))
        return decision_figure(self.solution)
