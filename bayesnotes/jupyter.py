"""What Jupyter shows for each kind of result. Importing `bayesnotes` registers it."""

from bayesnotes.explain.figure import Figure
from bayesnotes.explain.multivariate.evidence import evidence_figure
from bayesnotes.explain.multivariate.steps import multivariate_figure
from bayesnotes.explain.worked import worked_solution
from bayesnotes.theory import display
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.likelihood_tests.best import RatioTest
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.multivariate.observation import Observation
from bayesnotes.theory.multivariate.problem import MultivariateSolution
from bayesnotes.theory.solve.solver import Solution


@display.markdown.register
def _steps(
    answer: Roc | RatioTest | Solution | Answer | RuleAnswer | MultivariateSolution | Observation,
) -> str:
    return worked_solution(answer).markdown()


@display.svg.register
def _drawing(figure: Figure) -> str:
    # Matplotlib is slow to import, and the browser lacks it, so it waits until it is needed.
    from bayesnotes.plots import standalone_svg

    return standalone_svg(figure)


@display.svg.register
def _diagram(solution: Solution) -> str:
    from bayesnotes.explain.diagrams import decision_figure

    return _drawing(decision_figure(solution))


@display.svg.register
def _diagram_of_example(answer: Answer | RuleAnswer) -> str | None:
    return _diagram(answer.solution) if answer.solution else None


@display.svg.register
def _diagram_without_prior(result: Roc | RatioTest) -> str:
    from bayesnotes.explain.diagrams.likelihood_tests import result_figure

    return _drawing(result_figure(result))


@display.svg.register
def _diagram_of_several_inputs(solution: MultivariateSolution) -> str | None:
    figure = multivariate_figure(solution)
    return _drawing(figure) if figure else None


@display.svg.register
def _evidence(seen: Observation) -> str:
    return _drawing(evidence_figure(seen))
