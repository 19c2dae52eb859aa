"""An answer as a student should write it, in the notation in which the task was given."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bayesnotes.explain.backward.two_classes import backward_steps
from bayesnotes.explain.backward.whole_rule import constraint_steps
from bayesnotes.explain.criteria import OWN_STEPS
from bayesnotes.explain.forward.usual_steps import usual_steps
from bayesnotes.explain.letters.steps import letter_steps
from bayesnotes.explain.likelihood_tests.best import level_steps, minimax_steps
from bayesnotes.explain.likelihood_tests.curve import roc_steps
from bayesnotes.explain.multivariate.point import point_steps
from bayesnotes.explain.multivariate.steps import multivariate_steps
from bayesnotes.explain.posteriors.steps import backward_posterior_steps, posterior_steps
from bayesnotes.explain.regression import regression_steps
from bayesnotes.explain.writing.setting import Setting, pen_for
from bayesnotes.explain.writing.steps import Step, WorkedSolution
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.letters.every_value import RuleFamily
from bayesnotes.theory.likelihood_tests.best import Minimax, MostPowerful
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.multivariate.observation import Observation
from bayesnotes.theory.multivariate.problem import MultivariateSolution
from bayesnotes.theory.regression import BestPredictor
from bayesnotes.theory.solve.solver import Solution

_FRACTION = re.compile(r"\\frac\{\d+\}\{\d+\}|[{ ]\d+/\d+")
# Answers whose steps choose between fractions and decimals themselves.
_OWN_WRITERS: dict[type, Callable[[Any, str | None], list[Step]]] = {
    Roc: roc_steps,
    MostPowerful: level_steps,
    Minimax: minimax_steps,
    MultivariateSolution: multivariate_steps,
    Observation: point_steps,
}


def worked_solution(answer: object, style: str | None = None) -> WorkedSolution:
    r"""The steps to an answer, with the numbers put in.

    ```python
    from bayesnotes import Problem, Triangular, worked_solution

    problem = Problem({"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)})
    steps = worked_solution(problem.solve())
    assert "1/8" in steps.integrate.text()
    assert r"\frac{1}{8}" in steps.markdown()
    ```

    Args:
        answer: What `solve`, `at`, a backward question or `rules_for_every` returned.
        style: "exact" calculates in fractions, and "decimal" in decimals. If it is left out, the
            inputs decide: 0.3 suggests decimals, 1/3 fractions. The two are not mixed: where
            boxes, triangles, a letter or a regression need a fraction, all is in fractions.
    """
    if write := _OWN_WRITERS.get(type(answer)):
        return WorkedSolution(tuple(write(answer, style)))
    if not isinstance(answer, Solution | Answer | RuleAnswer | RuleFamily | BestPredictor):
        kind = type(answer).__name__
        raise TypeError(
            f"A {kind} has no worked solution; pass problem.solve() or a backward answer."
        )
    worked = WorkedSolution(tuple(_steps(answer, style)))
    if style != "exact" and _suits_fractions(answer) and _FRACTION.search(worked.markdown()):
        return WorkedSolution(tuple(_steps(answer, "exact")))
    return worked


def _suits_fractions(answer: Solution | Answer | RuleAnswer | RuleFamily | BestPredictor) -> bool:
    """A table in decimals stays in decimals, and so does a Gaussian, whose areas are rounded."""
    if isinstance(answer, RuleFamily | BestPredictor):
        return True
    if isinstance(answer, RuleAnswer) and answer.problem.discrete:
        return True  # The ends of its ranges are seldom short decimals.
    return all(density.pieces for density in answer.problem.densities)


def _steps(
    answer: Solution | Answer | RuleAnswer | RuleFamily | BestPredictor, style: str | None
) -> list[Step]:
    if isinstance(answer, RuleFamily):
        return letter_steps(answer, style)
    if isinstance(answer, BestPredictor):
        return regression_steps(answer, style)
    problem, pen = answer.problem, pen_for(answer.problem, style)
    pen = replace(pen, dots=pen.decimals and not _suits_fractions(answer))
    if isinstance(answer, Solution):
        setting = Setting(problem, pen, answer.ignores_priors, answer.ignores_costs)
        write = posterior_steps if problem.form else OWN_STEPS.get(answer.approach, usual_steps)
        steps = write(setting, answer)
    elif isinstance(answer, Answer):
        steps = backward_steps(Setting(problem, pen), answer)
    else:
        steps = constraint_steps(Setting(problem, pen), answer)
    if problem.form and not isinstance(answer, Solution):
        steps = backward_posterior_steps(Setting(problem, pen), answer, steps)
    # The key lines use the classes' numbers, so the opening must say which is which.
    first, *others = steps
    return [replace(first, key=(Setting(problem, pen).legend().strip(), *first.key)), *others]
