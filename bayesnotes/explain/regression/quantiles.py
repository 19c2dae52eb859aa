"""The absolute and the linear loss: predict the conditional median, or another quantile."""

from collections.abc import Iterator
from itertools import accumulate

from bayesnotes.explain.grid import Grid
from bayesnotes.explain.regression.notation import MOST_TERMS, At, in_y
from bayesnotes.explain.writing.algebra import chain, product, total
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.steps import Display, Key, Working
from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.regression import Regression, mean_gaps


def reason(task: Regression, pen: Pen) -> list[Working]:
    """Why the share of Y below the best prediction is what it is."""
    low, high = pen(task.too_low), pen(task.too_high)
    chance = r"P(Y \le q \mid X = x)" if task.has_input else r"P(Y \le q)"
    slope = total([product(high, "F(q)"), "-" + product(low, "(1 - F(q))")])
    share = [] if task.loss == "absolute" else [rf"\frac{{{low}}}{{{low} + {high}}}"]
    name = "median" if task.loss == "absolute" else "quantile"
    return [
        f"Write $F(q) = {chance}$. Raising $q$ a little costs more where $Y$ lies below $q$, "
        "and less where it lies above. So the expected loss has the slope",
        Display([("", f"{slope}.")]),
        "The expected loss falls until this slope reaches 0.",
        Key(f"Predict the {name}: the smallest $q$ at which $F(q) = {chance}$ reaches"),
        Key(Display([("", " ".join([*share, pen.equal(task.share)]).removeprefix("= "))])),
    ]


def prediction(at: At) -> Iterator[Working]:
    """Where the distribution function reaches the share, at one input."""
    pen, low, high = at.pen, at.best.value, at.best.high
    share = pen(at.task.share)
    yield Key(at.opening)
    if low != high:
        yield from _steps_of(at)
        yield Key(
            f"$F$ stays at ${share}$ from ${pen(low)}$ until ${pen(high)}$, so the expected "
            "loss is constant there. All these predictions are equally good."
        )
    elif isinstance(at.y, Continuous):
        formula = _distribution_function(at, at.y)
        equation = chain("F(q)", *formula, pen.result(at.task.share)[0])
        yield Key(Display([*equation, *chain("q", *pen.result(low))]))
    else:
        yield from _steps_of(at)
        yield Key(f"$F$ first passes ${share}$ at $q = {pen(low)}$.")


def risk_in_words(task: Regression) -> str:
    """What the least conditional risk is."""
    where = " at each input" if task.has_input else ""
    return f"Average the loss of the Bayes predictor{where}."


def risk(at: At) -> Iterator[Working]:
    """The conditional risk of the lowest best prediction at one input."""
    pen, task, guess = at.pen, at.task, at.best.value
    yield at.opening
    if at.outcomes:
        yield f"The prediction $q = {pen(guess)}$ has the expected loss"
        terms = [
            product(pen(p), pen(task.too_low), at.minus(y, guess))
            if y > guess
            else product(pen(p), pen(task.too_high), at.minus(guess, y))
            for y, p in at.outcomes
            if y != guess
        ]
        working = at.summed(terms, task.too_low, task.too_high, *(p for _, p in at.outcomes))
    else:
        gaps, costs = mean_gaps(at.y, guess), (task.too_low, task.too_high)
        density = at.given("p", "y")
        sides = (
            [rf"\sum_{{y > q}} (y - q)\,{density}", rf"\sum_{{y < q}} (q - y)\,{density}"]
            if at.y.outcomes
            else [
                rf"\int_q^{{\infty}} (y - q)\,{density}\,dy",
                rf"\int_{{-\infty}}^q (q - y)\,{density}\,dy",
            ]
        )
        for way, side, gap in zip(("low", "high"), sides, gaps, strict=True):
            yield f"On average, $q {pen.equal(guess)}$ is too {way} by"
            yield Display([("", side), ("", pen.equals(gap))])
        terms = [product(pen(cost), pen(gap)) for cost, gap in zip(costs, gaps, strict=True)]
        working = at.summed(terms, *gaps, *costs)
    symbol, result = at.given("R", "q").replace("X = ", "", 1), pen.result(at.best.risk)
    yield Key(Display(chain(symbol, working, *result)), Display(chain(symbol, *result)))


def _steps_of(at: At) -> Iterator[Working]:
    """The distribution function of a discrete Y: all of it, or the part around the answer."""
    if not at.y.outcomes:
        return
    values, chances = zip(*at.y.outcomes, strict=True)
    rows = list(zip(values, accumulate(chances), strict=True))
    if len(rows) > MOST_TERMS:
        n = values.index(at.best.value)
        rows = rows[max(0, n - 2) : n + 2]
    yield Grid(["$q$", "$F(q)$"], ([f"${at.pen(q)}$", at.cell(mass)] for q, mass in rows))


def _distribution_function(at: At, y: Continuous) -> list[str]:
    """F(q) around the answer, if there is one formula to write."""
    if y.gaussian:
        top = total(["q", at.pen(-y.mean)])
        return [rf"\Phi\left(\frac{{{top}}}{{{at.pen(exact.sqrt(y.variance))}}}\right)"]
    if piece := y.piece_at(exact.approximation(at.best.value)):
        formula = at.pen.formula(piece.area + exact.approximation(y.below(piece.low)))
    elif len(formulas := y.below_tex(at.pen)) == 1:
        formula = formulas[0][0]
    else:
        return []
    return [in_y(formula, "q")]
