"""The last step: the risk of the rule, from the probability of each kind of mistake."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from bayesnotes.explain.forward import weighting
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import chain, product
from bayesnotes.explain.writing.pen import about, finer, roughly
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Block, Display, Key, Working
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

Span = tuple[Number, Number]


def regions(solution: Solution) -> list[tuple[Number, Number, str]]:
    """The rule's intervals over the whole line, each with its action."""
    ends = [-math.inf, *solution.boundaries, math.inf]
    return list(zip(ends, ends[1:], solution.actions, strict=False))


def costly_masses(setting: Setting, solution: Solution) -> dict[tuple[int, str], Number]:
    """For each outcome that counts, the probability of its action under its true class."""
    rates = list(solution.evaluation.rates.values())
    return {(truth, action): rates[truth][action] for truth, action in setting.costly_outcomes()}


def from_masses(
    setting: Setting,
    solution: Solution,
    working: Callable[[int, str], Sequence[str | list[str]]],
    method: Sequence[Block],
) -> Iterator[Working]:
    """The risk, from the probability of each action under each true class.

    `method` says how `working` finds each probability, and starts with a sentence.
    """
    masses = costly_masses(setting, solution)
    if not any(masses.values()):
        if any(not isinstance(mass, Fraction) for mass in masses.values()):
            yield Key(rf"Mistakes are too rare to show, so ${risk_symbol(solution)} \approx 0$.")
        else:
            yield Key(f"The loss of this rule is always 0, so ${risk_symbol(solution)} = 0$.")
        return
    masses = {outcome: mass for outcome, mass in masses.items() if mass}
    if setting.two_class and len(masses) == 1:
        ((truth, _),) = masses
        wrong = setting.who(setting.problem.classes[truth])
        yield f"This rule makes mistakes on {wrong} only. Find their probability. {method[0]}"
    else:
        yield f"Find the probability of each outcome that has a cost. {method[0]}"
    yield from method[1:]
    for (truth, action), mass in masses.items():
        sides = working(truth, action)
        short = (
            isinstance(mass, Fraction) and numbers.is_exact(mass) and width(setting.pen(mass)) < 9
        )
        value = setting.pen(mass) if short else about(mass)
        masses[truth, action] = exact.approximation(mass) if short else float(mass)
        symbol = rate_symbol(setting, action, truth)
        yield Key(_under(symbol, *sides, value), _under(symbol, *sides[:1], value))
    yield from weighting.givens_for_risk(setting)
    yield from _weighted_sum(setting, solution, masses)


def rate_symbol(setting: Setting, action: str, truth: int) -> str:
    """The probability of an action, given the true class."""
    return rf"P(f(X) = {setting.label(action)} \mid Y = {setting.labels[truth]})"


def _under(symbol: str, *sides: str | list[str]) -> Display:
    """A chain that starts below its long symbol, to fit a phone."""
    if len(sides) == 1:
        return Display(chain(symbol, *sides))
    return Display([("", symbol), *chain("", *sides)])


def risk_symbol(solution: Solution) -> str:
    """R* for the Bayes rule, R(f) for any other."""
    return "R^*" if solution.is_bayes else "R(f)"


def _weighted_sum(
    setting: Setting, solution: Solution, masses: dict[tuple[int, str], Number]
) -> Iterator[Working]:
    """The risk as the sum of prior × cost × probability, and the error where it differs."""
    weights = "the prior of the true class" + ("" if setting.zero_one else " and by its cost")
    yield f"Multiply each by {weights}, and add up. {true_weights(setting, solution)}".strip()
    yield Key(_sum(setting, masses, risk_symbol(solution), solution.risk, not setting.zero_one))
    if setting.has_separate_error:
        yield "For the probability of an error, leave out the costs."
        yield _sum(setting, masses, r"P(\text{error})", solution.error, with_costs=False)


def true_weights(setting: Setting, solution: Solution) -> str:
    """A reminder that what the rule ignored still counts in its risk."""
    ignored = ["priors"] * setting.ignores_priors
    ignored += ["costs"] * (setting.ignores_costs and not setting.zero_one)
    return f"The rule ignores the {' and '.join(ignored)}; its risk does not." if ignored else ""


def _sum(
    setting: Setting,
    masses: dict[tuple[int, str], Number],
    symbol: str,
    answer: Number,
    with_costs: bool,
) -> Display:
    pen = setting.pen
    rounded = any(not isinstance(value, Fraction) for value in (answer, *masses.values()))
    write = finer if rounded else pen
    filled, values = [], []
    for (truth, action), mass in masses.items():
        prior = setting.problem.priors[truth]
        cost = setting.cost(truth, action) if with_costs else Fraction(1)
        filled.append(product(*map(write, (prior, cost, mass))))
        values.append("0" if rounded else pen(prior * cost * mass))
    sides = [roughly(filled)] if rounded else [filled, values]
    return Display(chain(symbol, *sides, *pen.result(answer)[-1 if rounded else 0 :]))
