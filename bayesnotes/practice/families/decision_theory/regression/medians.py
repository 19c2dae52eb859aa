"""Regression tasks that set the absolute loss, and its median, against the mean."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from operator import mul

from bayesnotes import Regression
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.steps import Display, Key, step
from bayesnotes.practice.families.decision_theory.regression.outputs import density, moment
from bayesnotes.practice.family import Dice
from bayesnotes.practice.fields import number_field
from bayesnotes.practice.parts import BACKWARDS, EASY, HARDER
from bayesnotes.practice.slips import LECTURE, Mistake
from bayesnotes.practice.task import Part, Task
from bayesnotes.practice.working import average, brief, chain, result, short, written

_LINK = f"{LECTURE}/regression/#conditional-mean"
OTHER_LOSS = Mistake(
    "The other loss",
    "mixed up the two losses",
    "The squared loss squares each distance, and leads to the mean. "
    "The absolute loss does not, and leads to the median.",
    _LINK,
)
WEIGHT_LEFT_OUT = Mistake(
    "Not divided by the probability",
    "stopped at $t$ times its probability",
    "Divide by that probability at the end.",
    _LINK,
)


@dataclass(frozen=True)
class Parameters:
    """The four outputs, and their probabilities in tenths."""

    values: tuple[int, ...]
    tenths: tuple[int, ...]


def draw(dice: Dice) -> Parameters:
    """The last output lies far from the others, and pulls the mean away from the median."""
    values = sorted(dice.shuffled(range(7))[:3])
    return Parameters((*values, values[-1] + dice.between(4, 14)), dice.tenths(4))


def build(given: Parameters) -> Task | None:
    """The task, if it has one median, and the last output can move the mean there."""
    values, chances = given.values, [Fraction(n, 10) for n in given.tenths]
    if 5 in accumulate(given.tenths):
        return None
    output = ("table", values, given.tenths)
    squared, absolute = (Regression(density(output), loss=loss) for loss in ("squared", "absolute"))
    (mean,), (median,) = ([at.value for at in t.solve().at.values()] for t in (squared, absolute))
    rest = sum(map(mul, values[:-1], chances))
    moved = (median - rest) / chances[-1]
    if not values[2] < moved != values[3] or 2 * moved != round(2 * float(moved)):
        return None
    table = Grid(["$y$", "$P(Y = y)$"], zip(values, chances, strict=True)).markdown("decimal")
    sums = ", ".join(f"${short(p)}$" for p in accumulate(chances))
    middle = f"From the top, the probabilities add up to {sums}. They pass $0.5$ at the median, "
    middle += f"$y = {short(median)}$."
    first = Part(
        label="a",
        skill="guide-regression",
        level="easy",
        question="Find the Bayes predictor under the squared loss $(q - y)^2$, and under the "
        "absolute loss $|q - y|$.",
        hint="One of them is the mean, and the other is the median.",
        fields=(
            number_field("a-mean", "Squared loss", EASY / 2, mean, [OTHER_LOSS.giving(median)]),
            number_field("a-median", "Absolute loss", EASY / 2, median, [OTHER_LOSS.giving(mean)]),
        ),
        solution=written(
            [
                step(
                    "mean",
                    "Squared loss",
                    ["Predict the mean:", Key(chain("E(Y)", moment(output, mean)))],
                ),
                step("median", "Absolute loss", ["Predict the median.", Key(middle)]),
            ],
            f"The mean ${short(mean)}$ for the squared loss, and the median ${short(median)}$ for "
            "the absolute loss.",
        ),
    )

    asks, steps = [], []
    for name, guess in (("mean", mean), ("median", median)):
        risk, wrong = absolute.evaluate(guess).risk, OTHER_LOSS.giving(squared.evaluate(guess).risk)
        asks.append(number_field(f"b-{name}", f"The risk of the {name}", HARDER / 2, risk, [wrong]))
        lines = average(chances, (f"|{short(guess)} - {y}|" for y in values), risk)
        how = f"Average the distance from the {name}:"
        steps.append(step(name, f"The {name}", [how, Key(chain(f"R({short(guess)})", lines))]))
    second = Part(
        label="b",
        skill="guide-regression",
        level="harder",
        question="Use the absolute loss. Find the risk of predicting the mean, and the risk of "
        "predicting the median.",
        hint="For each output, multiply its distance from the prediction by its probability.",
        fields=tuple(asks),
        solution=written(
            steps,
            f"The mean has the risk ${short(asks[0].answer)}$, and the median has the Bayes risk "
            f"${short(asks[1].answer)}$.",
        ),
    )

    same = f"The order of the outputs stays, so the median is still ${short(median)}$."
    equation = Display(
        [(rf"{short(rest)} + {short(chances[-1])} \, t", result(median)), ("t", result(moved))]
    )
    wrong = WEIGHT_LEFT_OUT.giving(median - rest)
    third = Part(
        label="c",
        skill="guide-regression",
        level="backwards",
        question=f"The output ${values[3]}$ is replaced by a number $t > {values[2]}$, with the "
        "same probability. For which $t$ do both losses have the same Bayes predictor?",
        hint="Only one of the two predictors depends on $t$.",
        fields=(number_field("c-output", "The output $t$", BACKWARDS, moved, [wrong]),),
        solution=brief([f"{same} Set the mean equal to it:", equation], f"$t {result(moved)}$."),
    )
    return Task(
        title="The mean and the median",
        intro=f"You predict a number $q$ for $Y$. There is no input.\n\n{table}",
        parts=(first, second, third),
    )
