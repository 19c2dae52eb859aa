"""A rule as it is typed on one line."""

import re

from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.names import match_name
from bayesnotes.theory.numbers import quoted, read_names
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.rules import Rule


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
