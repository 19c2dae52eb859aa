"""The steps to the action of least risk if x is not seen."""

from bayesnotes.explain.forward.constant_rule import (
    average_cost,
    chosen_action,
    constant_rule_steps,
)
from bayesnotes.explain.writing.algebra import chain
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step
from bayesnotes.theory.solve.solver import Solution


def steps(setting: Setting, solution: Solution) -> list[Step]:
    """The least average cost decides."""
    rows = [
        row
        for action in setting.problem.actions
        for row in chain(f"R({setting.label(action)})", *average_cost(setting, action))
    ]
    weight = "This rule ignores $x$. For each action, add up prior × cost:"
    verdict = f"No action has a smaller risk than $R({setting.label(chosen_action(solution))})$"
    return constant_rule_steps(setting, solution, [weight, Key(Display(rows))], verdict)
