"""The steps to the rule that knows only the priors."""

from bayesnotes.explain.forward.constant_rule import chosen_action, constant_rule_steps
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Step
from bayesnotes.theory.solve.solver import Solution


def steps(setting: Setting, solution: Solution) -> list[Step]:
    """The largest prior decides."""
    k = setting.answers.index(chosen_action(solution))
    weight = "This rule ignores $x$ and the costs."
    largest = f"{setting.prior(k)} = {setting.pen(setting.problem.priors[k])}"
    return constant_rule_steps(setting, solution, [weight], f"No prior is larger than ${largest}$")
