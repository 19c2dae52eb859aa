"""The squared loss: predict the conditional mean, and the conditional variance is left."""

from collections.abc import Iterator

from bayesnotes.explain.regression.notation import MOST_TERMS, At, in_y
from bayesnotes.explain.writing.algebra import chain, product
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.steps import Display, Key, Working
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.regression import Regression

_VARIANCE = r"\text{Var}"


def reason(task: Regression, pen: Pen) -> list[Working]:
    """Why the mean is best."""
    if not task.has_input:
        return ["Under the squared loss, the Bayes predictor is the mean $E(Y)$, by Theorem 4."]
    return [
        "Under the squared loss, the Bayes predictor is the conditional mean, by Theorem 4:",
        Display([("f^*(x)", r"= \eta(x) = E(Y \mid X = x)")]),
    ]


def prediction(at: At) -> Iterator[Working]:
    """The mean at one input."""
    pen, symbol = at.pen, at.of(r"\eta") if at.task.has_input else "E(Y)"
    if at.outcomes:
        terms = [at.weighted(p, y) for y, p in at.outcomes]
        working = at.summed(terms, *(p for _, p in at.outcomes))
    else:
        working = _average_of("y", at)
    yield at.opening
    yield Key(Display(chain(symbol, working, *pen.result(at.best.value))))


def risk_in_words(task: Regression) -> str:
    """What the least conditional risk is."""
    what = "At each input, the conditional risk" if task.has_input else "The risk"
    return f"{what} of the mean is the variance of $Y$."


def risk(at: At) -> Iterator[Working]:
    """The variance at one input."""
    pen, mean = at.pen, at.best.value
    if at.outcomes:
        terms = [product(pen(p), f"{at.minus(y, mean)}^2") for y, p in at.outcomes]
        sides = [at.summed(terms, mean, *(p for _, p in at.outcomes))]
    else:
        second: Number = at.best.risk + mean**2
        yield Display(chain(at.given("E", "Y^2"), _average_of("y^2", at), *pen.result(second)))
        square = pen(mean) if pen(mean).replace(".", "").isdigit() else rf"\left({pen(mean)}\right)"
        sides = [at.summed([pen(second), f"-{square}^2"], second, mean)]
    symbol, result = at.given(_VARIANCE, "Y"), pen.result(at.best.risk)
    yield Key(Display(chain(symbol, *sides, *result)), Display(chain(symbol, *result)))


def _average_of(power: str, at: At) -> list[str]:
    """The sum or the integrals that give the average of a power of y."""
    pen, density = at.pen, at.given("p", "y")
    if at.y.outcomes:
        return [rf"\sum_y {power}\,{density}"]
    if not 0 < len(at.y.pieces) <= MOST_TERMS:
        return [rf"\int {power}\,{density}\,dy"]
    return [
        rf"\int_{{{pen.limit(piece.low)}}}^{{{pen.limit(piece.high)}}} "
        rf"{product(power, in_y(pen.formula(piece.curve)))}\,dy"
        for piece in at.y.pieces
    ]
