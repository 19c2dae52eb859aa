"""The steps of a regression task: read off, compare, solve at each input, average."""

from bayesnotes.explain.regression import givens, means, quantiles
from bayesnotes.explain.regression.notation import MOST_INPUTS, At, pen_for
from bayesnotes.explain.writing.algebra import chain, listed
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.regression import BestPredictor


def regression_steps(best: BestPredictor, style: str | None = None) -> list[Step]:
    """The steps to the Bayes predictor, which the last block of the step "solve" states."""
    task, pen = best.problem, pen_for(best.problem, style)
    method = means if task.loss == "squared" else quantiles
    inputs = [At(task, x, guess, pen) for x, guess in best.at.items()]
    shown = inputs[:MOST_INPUTS]
    rest = "The other inputs go the same way." if len(inputs) > len(shown) else ""
    predictions = [block for at in shown for block in method.prediction(at)]
    risks = [block for at in shown for block in method.risk(at)]
    return [
        step("read_off", "Read off", [*givens.distributions(shown), rest, givens.loss(task, pen)]),
        step("compare", "Compare", method.reason(task, pen)),
        step("solve", "Solve", [*predictions, rest, Key(_predictor(shown, len(inputs)))]),
        step(
            "integrate",
            "Add up",
            [method.risk_in_words(task), *risks, rest, *_average(best, inputs, pen)],
        ),
    ]


def _predictor(shown: list[At], count: int) -> str:
    if not shown[0].task.has_input:
        return f"Predict {_prediction(shown[0])}."
    parts = [_prediction(at) for at in shown]
    more = [f"so on, for all {count} inputs"] if count > len(shown) else []
    return f"Predict {listed([*parts, *more])}."


def _prediction(at: At) -> str:
    low, high = at.best.value, at.best.high
    if low == high:
        return f"${at.predictor} {at.pen.equals(low)}$"
    return f"any ${at.predictor}$ from ${at.pen(low)}$ to ${at.pen(high)}$"


def _average(best: BestPredictor, inputs: list[At], pen: Pen) -> list[Working]:
    if not best.problem.has_input:
        return [Key(f"So the Bayes risk is $R^* {pen.equals(best.risk)}$.")]
    sides = []
    if len(inputs) <= MOST_INPUTS:
        pairs = [(best.problem.marginal[at.x], at.best.risk) for at in inputs]
        terms = [inputs[0].weighted(*pair) for pair in pairs]
        sides = [inputs[0].summed(terms, *(number for pair in pairs for number in pair))]
    return [
        "Multiply each by the probability of its input, and add. This is the Bayes risk:",
        Key(Display(chain("R^*", *sides, *pen.result(best.risk)))),
    ]
