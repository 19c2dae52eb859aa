"""What all kinds of density share: the given priors and costs, and the weighted curves."""

from collections.abc import Iterable, Iterator

from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.algebra import Row, chain, listed, product, times
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Block, Display, Step, step


def givens(setting: Setting) -> Iterator[Block]:
    """The priors and the loss, in the lecture's symbols."""
    return loss(setting, f"{priors_sentence(setting)} ")


def givens_for_rule(setting: Setting) -> Iterator[Block]:
    """The priors and the loss, unless the rule has no use for them."""
    if not setting.ignores_priors:
        yield from givens(setting)


def givens_for_risk(setting: Setting) -> Iterator[Block]:
    """What `givens_for_rule` left out, which the risk needs."""
    if setting.ignores_priors:
        yield from givens(setting)


def priors_sentence(setting: Setting) -> str:
    """The priors in one sentence."""
    pairs = enumerate(setting.problem.priors)
    priors = [f"${setting.prior(k)} {setting.pen.equal(prior)}$" for k, prior in pairs]
    return f"The priors are {listed(priors)}."


def loss(setting: Setting, opening: str = "") -> Iterator[Block]:
    """The loss in one sentence after the `opening`, and in a table if it needs one."""
    if setting.zero_one:
        yield f"{opening}Every mistake costs 1."
    elif setting.two_class and setting.class_costs:
        false_alarm, miss = (
            f"${setting.cost_symbol(k)} = {setting.pen(setting.class_costs[k])}$" for k in (0, 1)
        )
        yield opening + two_costs(setting, miss, false_alarm)
    else:
        yield from (f"{opening}The costs are:", loss_grid(setting))


def loss_grid(setting: Setting, cells: Iterable[Iterable[str]] = ()) -> Grid:
    """The loss, or other `cells` in its place, with a row for each true class."""
    problem = setting.problem
    rows = cells or (map(setting.pen.cell, row) for row in problem.loss)
    return Grid(
        ["Truth", *(setting.do(action, capital=True) for action in problem.actions)],
        [[setting.name(name), *row] for name, row in zip(problem.classes, rows, strict=True)],
    )


def two_costs(setting: Setting, miss: str, false_alarm: str) -> str:
    """The costs of the two mistakes, under both of their names."""
    if not setting.problem.has_miss_rate:
        return f"The two mistakes cost {miss} and {false_alarm}."
    return (
        f"A miss (false negative) costs {miss}, "
        f"and a false alarm (false positive) costs {false_alarm}."
    )


def weight(setting: Setting) -> list[Step]:
    """The step that weights the densities, unless there is nothing to weight."""
    return [] if setting.unweighted else [step("weight", "Weight", weighted_curves(setting))]


def weighted_curves(setting: Setting) -> Iterator[Block]:
    """Each action's curve, first in symbols and then with the numbers put in."""
    if not setting.largest_wins:
        yield (
            f"For each action, add up cost × prior × {setting.height} over the classes. "
            r"This weighted sum $r(x)$ is the conditional risk of the action, times $p(x)$."
        )
    elif setting.uses_costs:
        cost = "" if setting.two_class else r" $\ell_y$"
        yield (
            f"Multiply each {setting.height} by its prior and by the cost{cost} of getting that "
            "class wrong."
        )
    else:
        ignored = "" if setting.zero_one else " MAP ignores the costs."
        yield f"Multiply each {setting.height} by its prior.{ignored}"
    write = _class_curve if setting.largest_wins else _action_curve
    yield Display([row for action in setting.actions for row in write(setting, action)])


def criterion(setting: Setting) -> str:
    """How the curves decide."""
    if not setting.largest_wins:
        return "At each $x$, take the action with the smallest $r(x)$."
    reason = ""
    if setting.ignores_priors:
        reason = "Maximum likelihood uses neither priors nor costs. "
    elif setting.equal_weights:
        reason = "The priors are equal, so they cancel. "
        reason += "MAP ignores the costs. " * (not setting.zero_one)
    if len(setting.actions) == 2:
        first, second = setting.actions
        wins = rf"{setting.curve(second)} \ge {setting.curve(first)}"
        return f"{reason}{setting.do(second, capital=True)} iff ${wins}$."
    curve = r"p(x \mid y)" if setting.unweighted else "g_y(x)"
    return f"{reason}At each $x$, predict the class with the largest ${curve}$."


def _class_curve(setting: Setting, name: str) -> list[Row]:
    k, pen = setting.answers.index(name), setting.pen
    density, factors = setting.density(k), setting.factors(k)
    sides = [rf"{' '.join(setting.factor_symbols(k))}\,{density}"]
    if len(factors) > 1 and 1 not in factors:
        sides.append(product(*map(pen, factors), density))
    return chain(setting.curve(name), *sides, times(pen.factor(setting.weights(name)[k]), density))


def _action_curve(setting: Setting, action: str) -> list[Row]:
    pen, classes = setting.pen, range(len(setting.problem.classes))
    costs, priors = [setting.cost(k, action) for k in classes], setting.problem.priors
    filled = [
        product(pen(costs[k]), pen(priors[k]), setting.density(k)) for k in classes if costs[k]
    ]
    merged = [
        times(pen.factor(w), setting.density(k)) for k, w in enumerate(setting.weights(action))
    ]
    sides = [filled, merged] if set(costs) - {0, 1} else [merged]
    return chain(setting.curve(action), *sides)
