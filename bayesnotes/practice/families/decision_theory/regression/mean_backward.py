"""Part (c) under the squared loss: the shift, predictions or marginal behind a risk."""

from bayesnotes import Regression
from bayesnotes.explain.writing.steps import Display
from bayesnotes.practice.families.decision_theory.regression.mean_slips import (
    NOISE_LEFT_OUT,
    OTHER_INPUT,
    ROOT_LEFT_OUT,
    misread_noises,
    misread_variances,
)
from bayesnotes.practice.families.decision_theory.regression.outputs import Parameters
from bayesnotes.practice.fields import bounds_field, number_field
from bayesnotes.practice.parts import BACKWARDS
from bayesnotes.practice.slips import MARGINAL_LEFT_OUT
from bayesnotes.practice.task import Bounds, Field, Part
from bayesnotes.practice.working import brief, factor, result, short
from bayesnotes.theory.numbers import Number


def backward_part(given: Parameters, task: Regression) -> Part:
    backward = {"shift": _shift, "guesses": _guesses, "marginal": _marginal}[given.unknown]
    question, hint, field, opening, lines = backward(given, task)
    return Part(
        label="c",
        skill="guide-regression",
        level="backwards",
        question=question,
        hint=hint,
        fields=(field,),
        solution=brief([opening, Display(lines)], f"${' '.join(lines[-1])}$."),
    )


_Backward = tuple[str, str, Field, str, list[tuple[str, str]]]
"""A question, its hint and its field; then a sentence, and lines that end in the answer."""


def _shift(given: Parameters, task: Regression) -> _Backward:
    shift, noise = given.hidden, task.solve().risk
    risk = noise + shift**2
    wrong = [NOISE_LEFT_OUT.giving(float(risk) ** 0.5), ROOT_LEFT_OUT.giving(shift**2)]
    even = float(Regression(task.outputs).solve().risk)
    noises = [*misread_noises(given, task), (MARGINAL_LEFT_OUT, even)]
    wrong += [mistake.giving(float(risk - it) ** 0.5) for mistake, it in noises if it < risk]
    return (
        f"A predictor is too high by the same $b > 0$ everywhere: $f(x) = f^*(x) + b$. Its risk "
        f"is ${short(risk)}$. Find $b$.",
        "Split this risk in two. You know one of the parts from (b).",
        number_field("c-shift", "The shift $b$", BACKWARDS, shift, wrong),
        r"The squared distance from $\eta$ is $b^2$ everywhere, so $R(f) = b^2 + R^*$.",
        [
            (f"b^2 + {short(noise)}", f"= {short(risk)}"),
            ("b^2", result(shift**2)),
            ("b", result(shift)),
        ],
    )


def _guesses(given: Parameters, task: Regression) -> _Backward:
    best, reach = task.solve().at[str(given.at)], given.hidden
    limit = best.risk + reach**2

    def around(distance: Number) -> Bounds:
        return Bounds(best.value - distance, best.value + distance)

    wrong = [
        NOISE_LEFT_OUT.giving(around(float(limit) ** 0.5)),
        ROOT_LEFT_OUT.giving(around(reach**2)),
        *(
            mistake.giving(around(float(limit - variances[given.at]) ** 0.5))
            for mistake, variances in misread_variances(given, task)
            if variances[given.at] < limit
        ),
    ]
    gap = f"(q {'+' if best.value < 0 else '-'} {short(max(best.value, -best.value))})^2"
    return (
        f"You see $x = {given.at}$ and predict a number $q$. For which $q$ is the conditional risk "
        f"at most ${short(limit)}$?",
        "The conditional risk is a parabola in $q$. Find its minimum first.",
        bounds_field("c-guesses", "The predictions", BACKWARDS, "q", around(reach), wrong),
        f"The conditional risk is the squared distance from the mean ${short(best.value)}$, plus "
        f"the variance ${short(best.risk)}$.",
        [
            (f"{gap} + {short(best.risk)}", rf"\le {short(limit)}"),
            (gap, rf"\le {short(reach**2)}"),
            (rf"{short(best.value - reach)} \le q", rf"\le {short(best.value + reach)}"),
        ],
    )


def _marginal(given: Parameters, task: Regression) -> _Backward:
    chance = given.hidden
    first, second = (guess.risk for guess in task.solve().at.values())
    risk = Regression(task.outputs, marginal=[chance, 1 - chance]).solve().risk
    wrong = [OTHER_INPUT.giving(1 - chance)]
    wrong += [
        mistake.giving((risk - at_1) / (at_0 - at_1))
        for mistake, (at_0, at_1) in misread_variances(given, task)
        if at_0 != at_1
    ]
    return (
        "Keep the distribution of $Y$ at each input, but let $P(X = 0) = p$ change. Which $p$ "
        f"gives the Bayes risk ${short(risk)}$?",
        "The Bayes predictor stays as it is. Only the weights in one average change.",
        number_field("c-marginal", "The probability $p$", BACKWARDS, chance, wrong),
        "The Bayes risk is the average of the two variances from (b), weighted by $p$ and $1 - p$.",
        [
            (rf"p \cdot {short(first)} + (1 - p) \cdot {short(second)}", f"= {short(risk)}"),
            (rf"p \cdot {factor(first - second)}", f"= {short(risk - second)}"),
            ("p", result(chance)),
        ],
    )
