"""What can be asked about a problem, in words as typed, for the command and the browser."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.letters.sought import sought_steps
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.steps import Step, WorkedSolution, step
from bayesnotes.interface import json_output
from bayesnotes.interface.files.problem_file import Task
from bayesnotes.interface.letter_output import letter_data
from bayesnotes.interface.reply import Reply
from bayesnotes.interface.several_inputs import multivariate_reply
from bayesnotes.theory.backward.rule_fitting import RuleAnswer, loss_for_rule, priors_for_rule
from bayesnotes.theory.backward.two_classes import (
    Answer,
    cost_ratio_for,
    cost_ratio_for_threshold,
    prior_for,
)
from bayesnotes.theory.criteria import CRITERIA
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.letters.every_value import RuleFamily
from bayesnotes.theory.letters.reading import LetteredProblem
from bayesnotes.theory.letters.sought import LetterAnswer, letter_for
from bayesnotes.theory.letters.sought_for_rule import letter_for_rule
from bayesnotes.theory.multivariate.problem import MultivariateProblem
from bayesnotes.theory.names import match_name
from bayesnotes.theory.numbers import quoted, read_names, read_real
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.regression import Regression
from bayesnotes.theory.rules import Rule
from bayesnotes.theory.solve.solver import Solution

UNKNOWNS = ("prior", "costs")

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


def ask_backward(
    problem: Task,
    find: str,
    *,
    boundary: str | None = None,
    action: str | None = None,
    at: str | None = None,
    on: Sequence[str] | None = None,
    rule: str | None = None,
) -> Reply:
    """The "prior" or the "costs" that give a boundary, an action at or on a place, or a rule."""
    if find not in UNKNOWNS:
        raise ProblemError(f"you can find {' or '.join(UNKNOWNS)}, not {quoted(find)}")
    lettered = problem if isinstance(problem, LetteredProblem) else None
    problem = lettered.example if lettered else one_input(problem)
    target: dict[str, Any] = {
        "boundary": boundary,
        "action": action and match_name(action, problem.actions),
        "at": at and match_name(at, problem.values),
        "on": on,
    }
    answer: Answer | RuleAnswer | LetterAnswer
    if rule is None:
        if not len(problem.classes) == len(problem.actions) == 2:
            raise ProblemError("with more than two classes or actions, ask for a whole rule")
        places = (key for key in ("boundary", "at", "on") if target[key] is not None)
        is_stray = action is not None and target["action"] not in problem.actions
        ask = prior_for if find == "prior" else cost_ratio_for
        with concerning("question", *(["action"] if is_stray else islice(places, 1))):
            answer = letter_for(lettered, **target) if lettered else ask(problem, **target)
    elif any(part is not None for part in target.values()):
        raise ProblemError("ask for a rule, a boundary or an action, but only for one of them")
    else:
        fit = priors_for_rule if find == "prior" else loss_for_rule
        with concerning("question", "rule"):
            wanted = read_rule(rule, problem)
            answer = letter_for_rule(lettered, wanted) if lettered else fit(problem, wanted)
    if isinstance(found := answer, LetterAnswer):
        return Reply(json_output.sought_data(found), lambda: sought_steps(found), found.solution)
    return Reply(json_output.backward_data(found), lambda: worked_solution(found), found.solution)


@concerning("question", "threshold")
def ask_threshold(threshold: str) -> Reply:
    """The ratio miss / false alarm under which class 1 is predicted from this posterior upwards."""
    ratio, t = cost_ratio_for_threshold(threshold), numbers.tex(read_real(threshold))
    working = [
        r"Class 1 is predicted iff $\eta(x) \ge t$, where $t$ is the cost of a false alarm divided "
        "by the sum of both costs.",
        rf"With $t = {t}$, the ratio miss / false alarm is $(1 - t)/t {numbers.equals(ratio)}$.",
    ]
    data = {"unknown": "cost_ratio", "reason": None} | json_output.number_data(value=ratio)
    return Reply(data, lambda: WorkedSolution((step("solve", "Solve", working),)))


def read_rule(text: str, problem: Problem) -> Rule:
    """A rule typed as `A < 3 < B < 5 < C`, as `red = A, green = B`, or as a single action.

    A boundary belongs to the action on its right, unless `<=` stands before it.
    """
    if (name := match_name(text, problem.actions)) in problem.actions:
        return Rule(actions=[name])
    parts = re.split("(<=|≤|<)", text)
    if len(parts) % 4 == 1 and len(parts) > 1:
        actions = [match_name(part, problem.actions) for part in parts[::4]]
        owners = [actions[n + (sign == "<")] for n, sign in enumerate(parts[1::4])]
        boundaries = [part.strip() for part in parts[2::4]]
        return Rule(boundaries=boundaries, actions=actions, at_boundaries=owners)
    pairs = [pair.split("=") for pair in re.split("[,;]", text) if pair.strip()]
    if problem.discrete and pairs and all(len(pair) == 2 for pair in pairs):
        values = read_names((match_name(x, problem.values) for x, _ in pairs), "the rule's values")
        for value in values:
            problem.joint(value)  # Refuses a value that never occurs.
        said = (match_name(action, problem.actions) for _, action in pairs)
        return Rule(decisions=dict(zip(values, said, strict=True)))
    first, last = problem.actions[0], problem.actions[-1]
    example = f"{first} < 3 < {last}"
    if problem.discrete:
        example = f"{problem.values[0]} = {first}, {problem.values[-1]} = {last}"
    raise ProblemError(f'write the rule like "{example}", not {quoted(text)}')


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
