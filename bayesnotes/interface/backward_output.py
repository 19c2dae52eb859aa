"""The answers to backward questions as plain data, for programs."""

from collections.abc import Mapping

from bayesnotes.interface.json_output import Data, number_data, solution_data, ties_data
from bayesnotes.theory.backward.ranges import Range
from bayesnotes.theory.backward.rule_constraints import Constraint
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.backward.unknowns import Name
from bayesnotes.theory.letters.sought import LetterAnswer
from bayesnotes.theory.numbers import Number


def backward_data(answer: Answer | RuleAnswer) -> Data:
    """The answer to a backward question, and the problem solved with one such answer put in."""
    data: Data = {"unknown": answer.unknown, "reason": answer.reason, "unique": answer.unique}
    if isinstance(answer, Answer):
        data |= number_data(value=answer.value) | _range(answer)
        data |= number_data(critical=answer.critical, choice=answer.example)
    else:
        data["constraints"] = [_constraint(constraint) for constraint in answer.constraints]
        data["ranges"] = {name: _range(each) for name, each in answer.ranges.items()}
        data |= {"complete": answer.complete} | number_data(choice=answer.choice)
    return data | _grounds(answer)


def sought_data(answer: LetterAnswer) -> Data:
    """The answer to a backward question whose unknown is a letter among given numbers."""
    data: Data = {"unknown": "letter", "letter": answer.task.letter, "reason": answer.reason}
    data["unique"] = answer.value is not None
    data |= number_data(value=answer.value, choice=answer.choice)
    nothing = number_data(low=None, high=None) | {"low_closed": False, "high_closed": False}
    return data | (_range(answer.span) if answer.span else nothing) | _grounds(answer)


def _grounds(answer: Answer | RuleAnswer | LetterAnswer) -> Data:
    """The ties and roundings that a backward answer rests on, and the solution that checks it."""
    roundings = [
        {"typed": each.typed} | number_data(low=each.low, high=each.high)
        for each in answer.roundings
    ]
    solution = solution_data(answer.solution) if answer.solution else None
    return {"ties": ties_data(answer.ties), "roundings": roundings, "solution": solution}


def _range(numbers: Answer | Range) -> Data:
    closed = {"low_closed": numbers.low_closed, "high_closed": numbers.high_closed}
    return number_data(low=numbers.low, high=numbers.high) | closed


def _constraint(constraint: Constraint) -> Data:
    def terms(side: Mapping[Name, Number]) -> list[Data]:
        return [
            ({"class": name} if isinstance(name, str) else {"class": name[0], "action": name[1]})
            | number_data(factor=factor)
            for name, factor in side.items()
        ]

    return {
        "left": terms(constraint.left),
        "relation": constraint.relation,
        "right": terms(constraint.right),
    }
