"""Parts (a) and (b) under the squared loss: the conditional mean, and the risks."""

from fractions import Fraction

from bayesnotes import Regression
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.steps import Block, Key, step
from bayesnotes.practice.families.decision_theory.regression.mean_slips import (
    JOINT_FOR_CONDITIONAL,
    MEDIAN_FOR_MEAN,
    NOISE_LEFT_OUT,
    UNWEIGHTED_MEAN,
    misread_noises,
)
from bayesnotes.practice.families.decision_theory.regression.outputs import (
    Parameters,
    moment,
    square,
)
from bayesnotes.practice.fields import number_field
from bayesnotes.practice.parts import EASY, HARDER
from bayesnotes.practice.recipes import inputs_recipe
from bayesnotes.practice.slips import MARGINAL_LEFT_OUT
from bayesnotes.practice.task import Part
from bayesnotes.practice.working import average, brief, chain, factor, result, short, written
from bayesnotes.theory.numbers import Number


def _conditioned(given: Parameters) -> list[Block]:
    """From the joint table to the distribution of Y at each input."""
    sums = listed([f"${short(mu)}$" for mu in given.marginal])
    shares = ([Fraction(n, 10) for n in tenths] for _, _, tenths in given.outputs)
    rows = zip(given.outputs[0][1], *shares, strict=True)
    return [
        f"The columns add up to {sums}: these are $P(X = x)$. Divide each column by its sum:",
        Grid(["$y$", r"$P(y \mid X = 0)$", r"$P(y \mid X = 1)$"], rows).markdown("decimal"),
    ]


def mean_part(given: Parameters, task: Regression, joint: bool = False) -> Part:
    best, asks, lines = task.solve().at, [], []
    medians = Regression(task.outputs, loss="absolute").solve().at
    for x, output in zip(best, given.outputs, strict=True):
        kind, numbers, _ = output
        # If a whole interval is the median, its lower end is no mistake that anyone would make.
        median = medians[x]
        wrong = [MEDIAN_FOR_MEAN.giving(median.value)] * (median.value == median.high)
        if kind == "table":
            wrong.append(UNWEIGHTED_MEAN.giving(Fraction(sum(numbers), len(numbers))))
        if joint:
            wrong.append(JOINT_FOR_CONDITIONAL.giving(given.marginal[int(x)] * best[x].value))
        # Of three inputs one counts double, so that the points are whole quarters.
        points = EASY / 2 if len(best) == 2 or x == _first_table(given) else EASY / 4
        asks.append(number_field(f"a-mean-{x}", f"$f^*({x})$", points, best[x].value, wrong))
        lines.append(chain(rf"\eta({x})", moment(output, best[x].value)))
    opening = r"Under the squared loss, the Bayes predictor is $\eta(x) = E(Y \mid X = x)$."
    return Part(
        label="a",
        skill="guide-regression",
        level="easy",
        question="Find the Bayes predictor $f^*$.",
        hint=f"Take one {'column' if joint else 'row'} at a time. "
        "Which number has the smallest expected squared distance "
        "from $Y$ there?",
        fields=tuple(asks),
        solution=brief(
            [opening, *(_conditioned(given) if joint else ()), *lines],
            listed([f"$f^*({x}) {result(guess.value)}$" for x, guess in best.items()]) + ".",
        ),
    )


def _first_table(given: Parameters) -> str:
    return str([kind for kind, _, _ in given.outputs].index("table"))


def risk_part(given: Parameters, task: Regression, constant: Number | None = None) -> Part:
    """The Bayes risk, and the risk of the given line or of the best `constant`."""
    (start, slope), best = given.line, list(task.solve().at.values())
    guesses = [start + slope * x if constant is None else constant for x in range(len(best))]
    split, variances = task.evaluate(guesses), [guess.risk for guess in best]
    noises = misread_noises(given, task)
    even = Regression(task.outputs).evaluate(guesses)
    risks = [at.risk + (f - at.value) ** 2 for f, at in zip(guesses, best, strict=True)]
    scales = (len(best), 1)
    noise_slips = [
        *(mistake.giving(noise) for mistake, noise in noises),
        *(MARGINAL_LEFT_OUT.giving(even.noise * scale) for scale in scales),
    ]
    risk_slips = [
        NOISE_LEFT_OUT.giving(split.excess),
        *(mistake.giving(noise + split.excess) for mistake, noise in noises),
        *(MARGINAL_LEFT_OUT.giving(even.risk * scale) for scale in scales),
    ]
    each = [
        chain("", [rf"\operatorname{{Var}}(Y \mid X = {x})", *moment(output, at.value, at.risk)])
        for x, (output, at) in enumerate(zip(given.outputs, best, strict=True))
    ]
    found = f"The conditional variances are {listed([f'${short(v)}$' for v in variances])}."
    squares = [square(f, guess.value) for f, guess in zip(guesses, best, strict=True)]
    noise = chain("R^*", average(given.marginal, map(short, variances), split.noise))
    distance = r"E\bigl((f(X) - \eta(X))^2\bigr)"
    excess = chain("", [distance, *average(given.marginal, squares, split.excess)])
    total = chain("R(f)", [f"= {short(split.excess)} + {short(split.noise)} {result(split.risk)}"])
    averaging = "The Bayes risk is the noise: the average of these variances."
    adding = r"By Proposition 3, add the average squared distance from $\eta$ to the noise."
    steps = [
        step("variances", "Find the variances", each),
        step("noise", "Average them", [Key(averaging, found), Key(noise)]),
        step("risk", "Find the risk", [adding, Key(excess), Key(total)]),
    ]
    rise = {0: "", 1: " + x", -1: " - x"}.get(slope, f" + {slope}x")
    formula = f"{start or ''}{rise}".removeprefix(" + ").strip() or "0"
    rival = f"the risk of the predictor $f(x) = {formula}$"
    if constant is not None:
        rival = "the smallest risk of a constant predictor $f(x) = c$"
        mean = chain("c", average(given.marginal, (factor(at.value) for at in best), constant))
        why = "Without the input, the risk is smallest at the mean $E(Y)$:"
        steps.insert(2, step("constant", "Find the constant", [Key(why), Key(mean)]))
    return Part(
        label="b",
        skill="guide-regression",
        level="harder",
        question=f"Find the Bayes risk $R^*$, and {rival}.",
        hint="Even the Bayes predictor has a risk, because $Y$ varies at each $x$. The risk of any "
        "other predictor has one more term.",
        fields=(
            number_field(
                "b-noise",
                "The Bayes risk $R^*$",
                HARDER / 2,
                split.noise,
                noise_slips,
                inputs_recipe(given.marginal, "variance", variances),
            ),
            number_field(
                "b-risk",
                "The risk $R(f)$",
                HARDER / 2,
                split.risk,
                risk_slips,
                inputs_recipe(given.marginal, "conditional risk", risks),
            ),
        ),
        solution=written(steps, f"$R^* {result(split.noise)}$ and $R(f) {result(split.risk)}$."),
    )
