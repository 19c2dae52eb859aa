"""The worked solution for a rule that does not look at x."""

from bayesnotes.explain.forward import risk, weighting
from bayesnotes.explain.writing.algebra import chain, product
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.solve.solver import Solution


def chosen_action(solution: Solution) -> str:
    """What the rule always predicts."""
    return next(iter(solution.decisions.values() or solution.actions))


def constant_rule_steps(
    setting: Setting, solution: Solution, weight: list[Working], verdict: str
) -> list[Step]:
    """The steps around what a criterion compares, and the reason for its choice."""
    chosen = chosen_action(solution)
    givens = [setting.legend().strip(), *weighting.givens(setting)]
    total = Display(chain(risk.risk_symbol(solution), *average_cost(setting, chosen)))
    return [
        step("read_off", "Read off", givens),
        step("compare", "Compare", [*weight, Key(f"{verdict}, so {setting.do(chosen)}.")]),
        step("solve", "Solve", [f"There is no boundary. {describe_rule(solution).markdown()}"]),
        step("integrate", "Add up", ["Add up prior × cost over the true classes.", Key(total)]),
    ]


def average_cost(setting: Setting, action: str) -> list[str | list[str]]:
    """The risk of always taking an action, as the sides of a chain."""
    pairs = [(prior, setting.cost(k, action)) for k, prior in enumerate(setting.problem.priors)]
    value = exact.dot(*zip(*pairs, strict=True))
    terms = [product(*map(setting.pen, pair)) for pair in pairs if pair[1]]
    return [terms, *setting.pen.result(value)]
