"""The answer for a problem with several inputs, with what is known at the points asked about."""

from collections.abc import Sequence
from functools import cache

from bayesnotes.explain.figure import Figure
from bayesnotes.explain.multivariate.point import setting_for, steps_at
from bayesnotes.explain.multivariate.steps import multivariate_figure, multivariate_steps
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.steps import Step, WorkedSolution
from bayesnotes.interface.json_output import Data, closed_form, errors, number_data
from bayesnotes.interface.reply import Reply
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.multivariate.observation import Observation
from bayesnotes.theory.multivariate.problem import MultivariateProblem, MultivariateSolution
from bayesnotes.theory.multivariate.quadratic import Quadratic


def multivariate_reply(problem: MultivariateProblem, at: Sequence[str] = ()) -> Reply:
    """The rule and its risk, and the posterior and the decision at each point."""
    with concerning("question", "at"):
        seen = [problem.at(x) for x in at]
        points = [_point_data(x, each) for x, each in zip(at, seen, strict=True)]
    solution = problem.solve()

    @cache
    def steps() -> WorkedSolution:
        setting = setting_for(problem, None)
        extras = (step for each in seen for step in steps_at(setting, each))
        return WorkedSolution((*multivariate_steps(solution), *extras))

    def draw() -> Figure:
        if figure := multivariate_figure(solution, seen):
            return figure
        raise ProblemError("these inputs do not fit one picture; ask about a point to get one")

    return Reply(
        _solution_data(solution) | ({"at": points} if at else {}),
        steps,
        draw=draw,
        summary=lambda: _summary(solution, steps().steps),
    )


def _summary(solution: MultivariateSolution, steps: Sequence[Step]) -> list[str]:
    def keys(*names: str) -> list[str]:
        blocks = (block for step in steps if step.name in names for block in step.key)
        return [block if isinstance(block, str) else block.markdown() for block in blocks]

    risk = (
        solution.reason
        if solution.risk is None
        else f"The risk is $R^* {numbers.equals(solution.risk)}$."
    )
    legend = setting_for(solution.problem, None).legend().strip()
    return [legend, *keys("solve"), str(risk), *keys("at", "decide")]


def _solution_data(solution: MultivariateSolution) -> Data:
    risk, problem = solution.risk, solution.problem
    data = number_data(risk=risk) | {
        "risk_closed_form": None if risk is None else closed_form(risk),
        "reason": solution.reason,
        "approach": "bayes",
        "readings": list(problem.readings),
    }
    if problem.right_actions:
        data |= number_data(
            **errors(solution.scores) if solution.scores else {"error": solution.error}
        )
    if solution.table:
        data["decisions"] = solution.decisions
    if solution.gaussians:
        data["discriminants"] = {y: _quadratic(q) for y, q in solution.discriminants.items()}
        data["boundaries"] = [
            {
                "actions": list(each.actions),
                "shape": each.shape,
                "equation": each.equation and _quadratic(each.equation),
            }
            for each in solution.boundaries
        ]
    return data


def _quadratic(polynomial: Quadratic) -> Data:
    return {"text": str(polynomial)} | number_data(
        square=polynomial.square, linear=polynomial.linear, constant=polynomial.constant
    )


def _point_data(x: str, seen: Observation) -> Data:
    known = number_data(
        joint=seen.joint,
        marginal=seen.marginal,
        posterior=seen.posterior,
        conditional_risks=seen.conditional_risks,
    )
    logs = number_data(log_joint=seen.log_joint)["log_joint"]
    return {"x": x.strip(), "action": seen.action, **known, "log_joint": logs}
