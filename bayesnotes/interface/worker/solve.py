"""A reader's own task, answered as the page shows it: the answer, the diagram and the steps."""

from fractions import Fraction
from typing import Any

from bayesnotes.explain import WorkedSolution, describe_rule
from bayesnotes.explain.json_values import to_data
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.setting import pen_for
from bayesnotes.explain.writing.steps import Step
from bayesnotes.interface import json_output
from bayesnotes.interface.backward import ask_backward, ask_threshold
from bayesnotes.interface.files.problem_file import read_task
from bayesnotes.interface.files.yaml_tree import FileError
from bayesnotes.interface.questions import ask_forward
from bayesnotes.interface.reply import Reply
from bayesnotes.interface.without_prior import ask_test
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact.closed_form import revealed
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

# Setting more than this in formulas would freeze a phone, and nobody would read it.
MAX_STEPS = 60_000
_LONGEST_FORM = 60


def reply(file: str, question: dict[str, Any]) -> dict[str, Any]:
    """Markdown and figure data, or a `fault`. The question holds the keywords of an `ask_`."""
    try:
        asked = _ask(file, question)
        worked = asked.steps()
    except ProblemError as error:
        if isinstance(error, FileError):
            return {
                "fault": str(error),
                "line": error.line,
                "path": error.about,
                "cause": error.cause,
            }
        path = error.about[:2] if error.about[:1] == ("question",) else ()
        return {"fault": str(error), "line": None, "path": path, "cause": str(error)}
    solution = asked.solution
    steps = [{"title": step.title, "text": _body(step)} for step in worked.steps]
    if asked.summary:
        answer = asked.summary()
    elif solution and "find" not in question:
        answer = _forward_answer(solution)
        # What was asked on top of the solution is an answer too.
        extras = [step for step in worked.steps if step.name in ("at", "approaches", "rule")]
        answer += [step.markdown() for step in extras]
        steps = steps[: len(steps) - len(extras)]
    elif "find" in question:
        answer = _backward_answer(asked, worked)
    else:
        answer = [str(worked.solve.blocks[-1])]
        if asked.risk is not None:
            answer.append(f"The risk is {_value(asked.risk)}.")
    try:
        figure = to_data(asked.figure())
    except ProblemError as error:
        figure = None
        answer.append(f"There is no diagram: {error}.")
    return {
        "answer": "\n\n".join(answer),
        "figure": figure,
        "rule": solution and describe_rule(solution).text(),
        "opening": worked.opening.markdown() if worked.opening.blocks else "",
        "steps": steps if len(worked.markdown()) <= MAX_STEPS else None,
    }


def _ask(file: str, question: dict[str, Any]) -> Reply:
    if "threshold" in question:
        return ask_threshold(question["threshold"])
    if "test" in question:
        return ask_test(read_task(file), **question)
    ask = ask_backward if "find" in question else ask_forward
    return ask(read_task(file, question.get("find")), **question)


def _body(step: Step) -> str:
    return "\n\n".join(b if isinstance(b, str) else b.markdown() for b in step.blocks)


def _forward_answer(solution: Solution) -> list[str]:
    lines = [describe_rule(solution, pen_for(solution.problem, None).style).markdown()]
    error = json_output.errors(solution.evaluation).get("error")
    if error == solution.risk:
        lines.append(f"The risk, which here equals the error, is {_value(error)}.")
    else:
        lines.append(f"The risk is {_value(solution.risk)}.")
        if error is not None:
            lines.append(f"The probability of a wrong prediction is {_value(error)}.")
    lines += map(escape_markdown, solution.problem.readings)
    if solution.ties:
        lines.append("In places two choices tie, so another rule is just as good. See the steps.")
    return lines


def _backward_answer(asked: Reply, worked: WorkedSolution) -> list[str]:
    unknown = asked.data["unknown"]
    if unknown == "letter":
        return [_body(worked.answer)]
    if unknown not in ("prior", "cost_ratio"):
        return [_body(worked.solve)]
    meaning = {
        "prior": "This is the prior of the second class.",
        "cost_ratio": "The ratio is the cost of missing the second class, "
        "divided by the cost of a false alarm.",
    }
    conclusion = str(worked.solve.blocks[-1]).removeprefix("So ")
    return [conclusion[0].upper() + conclusion[1:], meaning[unknown] * (not asked.data["reason"])]


def _value(number: Number) -> str:
    """A fraction or a short closed form with its decimal; anything else rounded."""
    is_short = isinstance(revealed(number), Fraction) or len(numbers.text(number)) <= _LONGEST_FORM
    style = "both" if is_short else "decimal"
    return "about " * (not numbers.is_exact(number, style)) + f"${numbers.tex(number, style)}$"
