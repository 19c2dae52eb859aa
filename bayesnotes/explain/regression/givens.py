"""The first step of a regression task: the distribution of Y at each input, and the loss."""

from collections.abc import Iterator

from bayesnotes.explain.forward.read_off import named_formulas
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.regression.notation import At, in_y
from bayesnotes.explain.writing.algebra import chain
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.theory.regression import Regression

_SYMBOL = r"p(x \mid X)"


def distributions(inputs: list[At]) -> Iterator[Block]:
    """The probability of each input, and the distribution of Y there."""
    task = inputs[0].task
    if task.reading:
        yield f"The {'entries' if task.given_jointly else 'probabilities of $X$'} {task.reading}."
    if task.given_jointly:
        yield (
            "Add up the entries of each input to get $P(X = x)$. "
            r"Divide them by this sum to get $P(Y = y \mid X = x)$."
        )
    for at in inputs:
        yield at.opening
        if at.task.has_input:
            yield _marginal(at)
        yield from _distribution(at)


def loss(task: Regression, pen: Pen) -> str:
    """What the prediction q costs."""
    if task.loss == "linear":
        return (
            f"Each unit by which the prediction $q$ is too low costs ${pen(task.too_low)}$, "
            f"and each unit too high costs ${pen(task.too_high)}$."
        )
    cost = "(q - y)^2" if task.loss == "squared" else "|q - y|"
    return f"The loss is the {task.loss} one: the prediction $q$ costs ${cost}$."


def _marginal(at: At) -> Display:
    chance, sides = at.task.marginal[at.x], []
    if at.task.given_jointly and at.outcomes:
        entries = [chance * p for _, p in at.outcomes]
        sides = [at.summed([*map(at.pen, entries)], *entries)]
    symbol = at.of("P").replace("(", "(X = ", 1)
    return Display(chain(symbol, *sides, at.pen.result(chance)[0]))


def _distribution(at: At) -> Iterator[Block]:
    if reading := getattr(at.y, "reading", ""):
        yield f"The numbers {reading}."
    if not at.y.tabulated:
        blocks = named_formulas(at.pen, [(_SYMBOL, at.y)], "each density")
        yield from (_about_y(block, at.given("p", "y")) for block in blocks)
    elif at.outcomes:
        rows = ([f"${at.pen(y)}$", at.cell(p)] for y, p in at.outcomes)
        yield Grid(["$y$", f"${at.given('P', 'Y = y')}$"], rows)
    else:
        yield f"$Y$ has {len(at.y.outcomes)} values, too many to write out."


def _about_y(block: Block, symbol: str) -> Block:
    """A block about a density of x, with y for x. The symbol goes in last, as a name may hold x."""

    def renamed(formula: str) -> str:
        return in_y(formula).replace(in_y(_SYMBOL), symbol)

    if isinstance(block, Display):
        return Display([tuple(map(renamed, row)) for row in block.rows])
    parts = str(block).split("$")
    return "$".join(renamed(part) if n % 2 else part for n, part in enumerate(parts))
