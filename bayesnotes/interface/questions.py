"""The forward questions about any kind of task, in words as typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.steps import Step, WorkedSolution, step
from bayesnotes.interface import json_output
from bayesnotes.interface.files.problem_file import Task
from bayesnotes.interface.letter_output import letter_data
from bayesnotes.interface.reply import Reply
from bayesnotes.interface.several_inputs import multivariate_reply
from bayesnotes.interface.typed_rule import read_rule
from bayesnotes.theory.criteria import CRITERIA
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.letters.every_value import RuleFamily
from bayesnotes.theory.letters.reading import LetteredProblem
from bayesnotes.theory.multivariate.problem import MultivariateProblem
from bayesnotes.theory.names import match_name
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.regression import Regression
from bayesnotes.theory.solve.solver import Solution

_UNASKED: dict[str, list[object]] = {
    "approach": ["bayes"],
    "compare": [False],
    "at": [(), []],
    "rule": [None],
}
_ERRORS = {"error": "Error", "miss_rate": "Miss rate", "false_alarm_rate": "False-alarm rate"}


@dataclass(frozen=True)
class _Kind:
    """A kind of task other than a `Problem`: its `answer` to the questions that it `takes`."""

    refusal: str
    answer: Callable[..., Reply] | None = None
    takes: tuple[str, ...] = ()


def _regression_reply(task: Regression) -> Reply:
    best = task.solve()
    return Reply(json_output.regression_data(best), lambda: worked_solution(best), risk=best.risk)


def _letter_reply(family: RuleFamily) -> Reply:
    return Reply(letter_data(family), lambda: worked_solution(family))


_NEEDS_NUMBER = "this question needs a number in place of the letter {task.letter}"
_KINDS: dict[type, _Kind] = {
    Regression: _Kind(
        "this question is about classes, and a regression task has none", _regression_reply
    ),
    RuleFamily: _Kind(_NEEDS_NUMBER, _letter_reply),
    LetteredProblem: _Kind(_NEEDS_NUMBER),
    MultivariateProblem: _Kind(
        "this question needs one input; with several, ask for the Bayes rule, or about a point",
        multivariate_reply,
        takes=("at",),
    ),
}


def _kind(task: Task) -> _Kind:
    return next(kind for base, kind in _KINDS.items() if isinstance(task, base))


def ask_forward(task: Task, **question: Any) -> Reply:
    """The solution, and what else is asked: `approach`, `compare`, `at` and `rule`."""
    asked = {key: value for key, value in question.items() if value not in _UNASKED[key]}
    kind = None if isinstance(task, Problem) else _kind(task)
    if kind and kind.answer and asked.keys() <= set(kind.takes):
        return kind.answer(task, **asked)
    return _problem_reply(one_input(task), **asked)


def one_input(task: Task) -> Problem:
    """The task, for a question that needs classes, one input and a number for everything."""
    if isinstance(task, Problem):
        return task
    raise ProblemError(_kind(task).refusal.format(task=task))


def _problem_reply(
    problem: Problem,
    *,
    approach: str = "bayes",
    compare: bool = False,
    at: Sequence[str] = (),
    rule: str | None = None,
) -> Reply:
    """The solution; also all approaches side by side, the values at points, and a given rule."""
    solution = problem.solve(approach)
    data, extras = json_output.solution_data(solution), []
    for x in (match_name(x, problem.values) for x in at):
        with concerning("question", "at"):
            data.setdefault("at", []).append(json_output.point_data(problem, x))
        extras.append(_point_step(problem, x))
    if compare:
        solutions = problem.compare()
        data["compare"] = {
            name: json_output.solution_data(each) for name, each in solutions.items()
        }
        extras.append(_comparison_step(list(solutions.values())))
    if rule is not None:
        with concerning("question", "rule"):
            evaluation = problem.evaluate(read_rule(rule, problem))
        data["rule"] = json_output.evaluation_data(evaluation)
        extras.append(_rule_step(evaluation, solution))
    return Reply(
        data, lambda: WorkedSolution((*worked_solution(solution).steps, *extras)), solution
    )


def _point_step(problem: Problem, x: str) -> Step:
    joint, posterior = problem.joint(x), problem.posterior(x)
    classes = [
        (escape_markdown(y), numbers.cell(joint[y]), numbers.cell(posterior[y])) for y in joint
    ]
    risks = [
        (escape_markdown(a), numbers.cell(risk)) for a, risk in problem.conditional_risks(x).items()
    ]
    symbol, product = (r"\mu", "Joint") if problem.form else ("p", "Prior × likelihood")
    marginal = f"${symbol}(x) {numbers.equals(problem.marginal(x))}$"
    blocks: list[str | Grid] = [
        f"At $x$ = {escape_markdown(x)} the marginal is {marginal}.",
        Grid(["Class", product, "Posterior"], classes),
        Grid(["Action", "Conditional risk"], risks),
    ]
    return step("at", "At one point", blocks)


def _comparison_step(solutions: list[Solution]) -> Step:
    rules = [f"{CRITERIA[s.approach].title}: {describe_rule(s).markdown()}" for s in solutions]
    table = _scores({CRITERIA[s.approach].title: s.evaluation for s in solutions})
    return step("approaches", "The approaches side by side", [*rules, table])


def _rule_step(given: Evaluation, solution: Solution) -> Step:
    table = _scores({"Your rule": given, CRITERIA[solution.approach].title: solution.evaluation})
    return step("rule", "Your rule", [describe_rule(given.rule).markdown(), table])


def _scores(evaluations: dict[str, Evaluation]) -> Grid:
    rows = [
        (name, *map(numbers.cell, (each.risk, *json_output.errors(each).values())))
        for name, each in evaluations.items()
    ]
    return Grid(["Rule", "Risk", *_ERRORS.values()][: len(rows[0])], rows)
