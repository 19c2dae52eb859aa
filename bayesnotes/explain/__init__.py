"""A solution as the steps a student would write, and as diagrams. Start with `worked`.

- `writing` has the steps as data, a problem's symbols, and numbers, algebra and rules in TeX.
- `forward` has the five steps for each kind of problem, and `criteria` those that differ from them.
- `backward`, `letters`, `likelihood_tests`, `multivariate`, `posteriors` and `regression` have the
  steps for the part of `theory` with the same name.
- `diagrams` are made of the marks in `figure`, and `grid` is a table.
- `json_values` and `explorer_link` hand a problem to the browser.
"""

from bayesnotes.explain.worked import worked_solution
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.steps import Sentence, Step, WorkedSolution

__all__ = [
    "Sentence",
    "Step",
    "WorkedSolution",
    "describe_rule",
    "worked_solution",
]
