"""The backward questions: which priors or costs give a boundary, an action or a rule?"""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from bayesnotes.explain import worked_solution
from bayesnotes.explain.letters.sought import sought_steps
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.steps import WorkedSolution, step
from bayesnotes.interface.backward_output import backward_data, sought_data
from bayesnotes.interface.files.problem_file import Task
from bayesnotes.interface.json_output import number_data
from bayesnotes.interface.questions import one_input
from bayesnotes.interface.reply import Reply
from bayesnotes.interface.typed_rule import read_rule
from bayesnotes.theory.backward.rule_fitting import RuleAnswer, loss_for_rule, priors_for_rule
from bayesnotes.theory.backward.two_classes import (
    Answer,
    cost_ratio_for,
    cost_ratio_for_threshold,
    prior_for,
)
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.letters.reading import LetteredProblem
from bayesnotes.theory.letters.sought import LetterAnswer, letter_for
from bayesnotes.theory.letters.sought_for_rule import letter_for_rule
from bayesnotes.theory.names import match_name
from bayesnotes.theory.numbers import quoted, read_real

UNKNOWNS = ("prior", "costs")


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
        return Reply(sought_data(found), lambda: sought_steps(found), found.solution)
    return Reply(backward_data(found), lambda: worked_solution(found), found.solution)


@concerning("question", "threshold")
def ask_threshold(threshold: str) -> Reply:
    """The ratio miss / false alarm under which class 1 is predicted from this posterior upwards."""
    ratio, t = cost_ratio_for_threshold(threshold), numbers.tex(read_real(threshold))
    working = [
        r"Class 1 is predicted iff $\eta(x) \ge t$, where $t$ is the cost of a false alarm divided "
        "by the sum of both costs.",
        rf"With $t = {t}$, the ratio miss / false alarm is $(1 - t)/t {numbers.equals(ratio)}$.",
    ]
    data = {"unknown": "cost_ratio", "reason": None} | number_data(value=ratio)
    return Reply(data, lambda: WorkedSolution((step("solve", "Solve", working),)))
