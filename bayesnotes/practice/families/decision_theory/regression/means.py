"""Two kinds of task on the squared loss: from each input's distribution, or a joint table."""

from fractions import Fraction
from operator import mul

from bayesnotes import Regression
from bayesnotes.explain.grid import Grid
from bayesnotes.practice.families.decision_theory.regression.mean_backward import backward_part
from bayesnotes.practice.families.decision_theory.regression.mean_parts import mean_part, risk_part
from bayesnotes.practice.families.decision_theory.regression.outputs import (
    Parameters,
    density,
    described,
    draw_output,
)
from bayesnotes.practice.family import Dice, handy
from bayesnotes.practice.task import Task

_SETTING = "You predict a number $Y$ from $X$, under the squared loss $(f(x) - y)^2$."


def draw(dice: Dice) -> Parameters:
    size, unknown = dice.pick([2, 3]), dice.pick(["shift", "guesses", "marginal", "marginal"])
    # One output is always a table, so that (a) takes some work.
    kinds = ["table", *(dice.pick(["table", "box", "normal"]) for _ in range(size - 1))]
    return Parameters(
        marginal=tuple(Fraction(share, 10) for share in dice.tenths(size)),
        outputs=dice.shuffled([draw_output(dice, kind) for kind in kinds]),
        line=(dice.between(0, 5), dice.pick([0, 0, 1, 2, -1])),
        unknown=unknown,
        at=dice.between(0, size - 1),
        hidden=Fraction(dice.between(1, 9), 10)
        if unknown == "marginal"
        else Fraction(dice.pick([1, 3, 4, 6]), 2),
    )


def build(given: Parameters) -> Task | None:
    tables = (zip(ys, tenths, strict=True) for kind, ys, tenths in given.outputs if kind == "table")
    if any(sum(y * share for y, share in table) % 5 for table in tables):
        return None
    task = Regression(dict(enumerate(map(density, given.outputs))), marginal=given.marginal)
    best = list(task.solve().at.values())
    if len({b.value for b in best}) < len(best) or len({b.risk for b in best}) < len(best):
        return None
    if given.unknown == "marginal" and (len(best) > 2 or given.hidden == given.marginal[0]):
        return None
    if not handy(task.solve().risk, limit=500):
        return None
    rows = zip(task.outputs, given.marginal, map(described, given.outputs), strict=True)
    table = Grid(["$x$", "$P(X = x)$", "$Y$ at this $x$"], rows).markdown("decimal")
    intro = f"{_SETTING}\n\n{table}"
    if any(kind == "box" for kind, _, _ in given.outputs):
        intro += "\n\nA uniform distribution of width $w$ has the variance $w^2 / 12$."
    parts = mean_part(given, task), risk_part(given, task), backward_part(given, task)
    return Task(title="Regression with the squared loss", intro=intro, parts=parts)


def draw_joint(dice: Dice) -> Parameters:
    """Two inputs with the same three outputs, as a joint table has them."""
    values, share = tuple(sorted(dice.shuffled(range(7))[:3])), Fraction(dice.between(2, 8), 10)
    return Parameters(
        marginal=(share, 1 - share),
        outputs=tuple(("table", values, dice.tenths(3)) for _ in range(2)),
        line=(0, 0),
        unknown=dice.pick(["shift", "guesses"]),
        at=dice.between(0, 1),
        hidden=Fraction(dice.pick([1, 3, 4, 6]), 2),
    )


def build_joint(given: Parameters) -> Task | None:
    """A joint table, and how much worse you predict without the input."""
    if any(sum(map(mul, ys, tenths)) % 5 for _, ys, tenths in given.outputs):
        return None
    task = Regression(dict(enumerate(map(density, given.outputs))), marginal=given.marginal)
    means = [guess.value for guess in task.solve().at.values()]
    overall = sum(map(mul, given.marginal, means))
    if means[0] == means[1] or (10 * overall).denominator > 1:
        return None
    values = given.outputs[0][1]
    joint = [
        [mu * share / 10 for share in tenths]
        for mu, (_, _, tenths) in zip(given.marginal, given.outputs, strict=True)
    ]
    table = Grid(["$y$", "$x = 0$", "$x = 1$"], zip(values, *joint, strict=True))
    return Task(
        title="Regression from a joint table",
        intro=f"{_SETTING} The table gives $P(X = x, Y = y)$.\n\n{table.markdown('decimal')}",
        parts=(
            mean_part(given, task, joint=True),
            risk_part(given, task, constant=overall),
            backward_part(given, task),
        ),
    )
