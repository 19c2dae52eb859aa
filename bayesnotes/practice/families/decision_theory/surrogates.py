"""Tasks on surrogate losses: the Bayes predictor, a risk, and the posterior from a score."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Surrogate
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.numbers import tex
from bayesnotes.explain.writing.steps import Display, Key, Step, step
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.fields import bounds_field, choice_field, number_field
from bayesnotes.practice.parts import BACKWARDS, EASY, HARDER
from bayesnotes.practice.recipes import inputs_recipe
from bayesnotes.practice.slips import LECTURE, MARGINAL_LEFT_OUT, WRONG_SIDE, Mistake
from bayesnotes.practice.task import Bounds, Field, Part, Slip, Task
from bayesnotes.practice.working import (
    average,
    brief,
    chain,
    factor,
    result,
    short,
    style_for,
    written,
)
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number

_SCORES = f"{LECTURE}/surrogates/#optimal-score"
HALF_MISPLACED = Mistake(
    "The factor ½",
    "mixed up the logistic and the exponential loss",
    "For the logistic loss, the Bayes predictor is the logarithm of the odds. "
    "For the exponential loss, it is half of that.",
    _SCORES,
)
ETA_MIXED_UP = Mistake(
    "η and η₁ mixed up",
    r"mixed up $\eta$ and $\eta_1$",
    r"The posterior is $\eta$, and the average label is $\eta_1 = 2\eta - 1$.",
    _SCORES,
)
LABELS_SWAPPED = Mistake(
    "Labels swapped",
    "swapped the labels $+1$ and $-1$",
    r"The label $+1$ has the probability $\eta$ and the margin $f(x)$. "
    r"The label $-1$ has the probability $1 - \eta$ and the margin $-f(x)$.",
    f"{LECTURE}/surrogates/#margin",
)
NOT_CUT_OFF = Mistake(
    "Margins above 1",
    "used the wrong loss for margins above 1",
    "There the hinge and the squared hinge loss are 0, but the squared loss is $(1 - m)^2$.",
    f"{LECTURE}/surrogates/#surrogate-loss",
)

_LOSSES = {
    "hinge": r"\max(0, 1 - m)",
    "squared": "(1 - m)^2",
    "squared hinge": r"\max(0, 1 - m)^2",
    "exponential": "e^{-m}",
    "logistic": r"\log_2(1 + e^{-m})",
}
_BEST = {
    "hinge": r"\operatorname{sign}(2\eta - 1)",
    "squared": r"2\eta - 1",
    "squared hinge": r"2\eta - 1",
    "exponential": r"\frac{1}{2} \, \ln \frac{\eta}{1 - \eta}",
    "logistic": r"\ln \frac{\eta}{1 - \eta}",
}
_WHY = {
    "hinge": "this is a straight line from $t = -1$ to $1$, so its minimum is at one end.",
    "squared": r"this is a parabola, and its slope is zero where $t = \eta - (1 - \eta)$.",
    "squared hinge": "this is a parabola from $t = -1$ to $1$, and its minimum lies between them.",
    "exponential": r"the slope is zero where $e^{2t} = \eta / (1 - \eta)$.",
    "logistic": r"the slope is zero where $e^t = \eta / (1 - \eta)$.",
}
_LOGARITHMIC = {"exponential": "logistic", "logistic": "exponential"}
_POSTERIORS = tuple(Fraction(percent, 100) for percent in (10, 20, 25, 30, 40, 60, 70, 75, 80, 90))
_PLAIN_SCORES = tuple(map(Fraction, ["-2", "-1", "-1/2", "1/2", "1", "2"]))
_POWERS = tuple(map(Fraction, ["1/5", "1/4", "1/2", "2", "4", "5"]))


@dataclass(frozen=True)
class Parameters:
    """`losses` has one for each part. For the exponential loss, `scores` are e to the score.

    Part (b) is about the Bayes predictor if `scores` is empty. `hidden` is the answer to (c).
    """

    marginal: tuple[Fraction, ...]
    posteriors: tuple[Fraction, ...]
    losses: tuple[str, str, str]
    at: int
    scores: tuple[Fraction, ...]
    hidden: Fraction
    relation: str


def draw(dice: Dice) -> Parameters:
    size = dice.between(2, 3)
    losses = (
        dice.pick([*_LOSSES, *_LOGARITHMIC]),
        dice.pick(["hinge", "squared", "squared hinge", "exponential", "exponential"]),
        dice.pick(["squared", *_LOGARITHMIC]),
    )
    scores = dice.shuffled(_POWERS if losses[1] == "exponential" else _PLAIN_SCORES)[:size]
    return Parameters(
        marginal=tuple(Fraction(share, 10) for share in dice.tenths(size)),
        posteriors=dice.shuffled(_POSTERIORS)[:size],
        losses=losses,
        at=dice.between(0, size - 1),
        scores=dice.pick([scores, scores, ()]),
        hidden=dice.pick(_POSTERIORS),
        relation=dice.pick(["exactly", "exactly", "at least", "at most"]),
    )


def build(given: Parameters) -> Task | None:
    sides = {eta > Fraction(1, 2) for eta in given.posteriors}
    if len(sides) < 2 or len(set(given.losses)) < 3 or given.hidden in given.posteriors:
        return None
    if (middle := _risk_part(given)) is None:
        return None
    rows = zip(map(str, range(len(given.marginal))), given.marginal, given.posteriors, strict=True)
    return Task(
        title="Scores and surrogate losses",
        intro=r"The labels are $-1$ and $+1$. A score $f(x)$ predicts the label with its sign, and "
        r"has the margin $m = y\,f(x)$. The table gives $\mu(x) = P(X = x)$ and "
        r"$\eta(x) = P(Y = +1 \mid X = x)$."
        "\n\n" + Grid(["$x$", r"$\mu(x)$", r"$\eta(x)$"], rows).markdown("decimal"),
        parts=(_score_part(given), middle, _posterior_part(given)),
    )


def _named(loss: str) -> str:
    return f"the {loss} loss ${_LOSSES[loss]}$"


def _score_slips(loss: str, eta: Fraction) -> Iterator[Slip]:
    if loss in _LOGARITHMIC:
        yield HALF_MISPLACED.giving(Surrogate(_LOGARITHMIC[loss]).best_score(eta).score)
    yield LABELS_SWAPPED.giving(Surrogate(loss).best_score(1 - eta).score)
    yield ETA_MIXED_UP.giving(Surrogate(loss).best_score((1 + eta) / 2).score)


def _score_part(given: Parameters) -> Part:
    loss, x, eta = given.losses[0], given.at, given.posteriors[given.at]
    best = Surrogate(loss).best_score(eta)
    put_in = _BEST[loss].replace(r"2\eta", r"2 \cdot \eta").replace(r"\eta", short(eta))
    risk = Display([("R_x(t)", rf"= {short(eta)}\,\ell(t) + {short(1 - eta)}\,\ell(-t)")])
    lines = chain(f"f^*({x})", [f"= {_BEST[loss]}", f"= {put_in}", result(best.score)])
    sign = f"Its sign gives the label ${best.label:+}$."
    opening = rf"A score $t$ has the margin $t$ with probability $\eta = {short(eta)}$, else $-t$."
    positive = int(best.label > 0)
    label = choice_field(
        "a-label",
        "The label",
        EASY / 4,
        ("$-1$", "$+1$"),
        (positive,),
        [LABELS_SWAPPED.giving((1 - positive,))],
    )
    wrong = _score_slips(loss, eta)
    return Part(
        label="a",
        skill="guide-losses",
        level="easy",
        question=f"Under {_named(loss)}, what is the Bayes predictor at $x = {x}$, and which label "
        "does it predict?",
        hint="Try a score $t$. Each label gives it a different margin: write down the "
        "conditional risk, and minimise it.",
        fields=(number_field("a-score", f"$f^*({x})$", EASY * 3 / 4, best.score, wrong), label),
        solution=written(
            [
                step("risk", "Write down the conditional risk", [opening, risk]),
                step(
                    "minimise",
                    "Minimise",
                    [f"For the {loss} loss, {_WHY[loss]}", Key(lines), Key(sign)],
                ),
            ],
            f"$f^*({x}) {result(best.score)}$, which predicts ${best.label:+}$.",
        ),
    )


def _costs(loss: str, score: Fraction) -> tuple[Number, Number]:
    """The loss of a score if the label is +1, and if it is −1."""
    if loss == "exponential":
        return 1 / score, score
    return Surrogate(loss).loss(score), Surrogate(loss).loss(-score)


def _risk_part(given: Parameters) -> Part | None:
    loss, etas, marginal = given.losses[1], given.posteriors, given.marginal
    logarithmic = loss == "exponential"
    best = [Surrogate(loss).best_score(eta).score for eta in etas]
    roots = [exact.sqrt(eta / (1 - eta)) for eta in etas]
    if logarithmic and not given.scores and not handy(*roots):
        return None
    held = given.scores or tuple(exact.approximation(t) for t in (roots if logarithmic else best))
    scores = [exact.log(score) if logarithmic else score for score in held]
    costs = [_costs(loss, score) for score in held]

    def conditional(pairs: list[tuple[Number, Number]]) -> list[Number]:
        return [
            eta * plus + (1 - eta) * minus for eta, (plus, minus) in zip(etas, pairs, strict=True)
        ]

    def mean(values: list[Number]) -> Number:
        return sum(mu * value for mu, value in zip(marginal, values, strict=True))

    def field(id: str, label: str, pairs: list[tuple[Number, Number]], *more: Slip) -> Field:
        values = conditional(pairs)
        wrong = [
            MARGINAL_LEFT_OUT.giving(sum(values)),
            MARGINAL_LEFT_OUT.giving(sum(values) / len(values)),
            LABELS_SWAPPED.giving(mean(conditional([(minus, plus) for plus, minus in pairs]))),
        ]
        recipe = inputs_recipe(marginal, "conditional risk", values)
        return number_field(id, label, HARDER / 2, mean(values), [*wrong, *more], recipe)

    mistakes: list[tuple[Number, Number]] = [(int(t < 0), int(t > 0)) for t in scores]
    risks, errors = conditional(costs), conditional(mistakes)
    uncut = []
    if not logarithmic:
        power = 1 if loss == "hinge" else 2
        other: list[tuple[Number, Number]] = [((1 - t) ** power, (1 + t) ** power) for t in held]
        if loss == "squared":
            other = [_costs("squared hinge", t) for t in held]
        uncut.append(NOT_CUT_OFF.giving(mean(conditional(other))))
    stated = listed([f"$f({x}) = {short(t)}$" for x, t in enumerate(scores)])
    style = style_for(*(cost for pair in costs for cost in pair), *risks)
    if given.scores:
        question = f"A model has the scores {stated}. Find its risk under {_named(loss)}"
        steps = []
    else:
        question = f"Take the Bayes predictor for {_named(loss)}. Find its risk under that loss"
        found = Key(f"From $f^* = {_BEST[loss]}$ you get {stated}.")
        steps = [step("scores", "Find the scores", [found])]
    lines = [
        (
            f"R_{x}(f)",
            rf"= {short(eta, style)} \cdot {factor(a, style)} + {short(1 - eta, style)} \cdot "
            f"{factor(b, style)} = {short(r, style)}",
        )
        for x, (eta, (a, b), r) in enumerate(zip(etas, costs, risks, strict=True))
    ]
    cells = [
        [str(x), *(f"${short(value, style)}$" for value in (t, *costs[x]))]
        for x, t in enumerate(scores)
    ]
    table = Grid(["$x$", "$f$", r"$\ell(f)$", r"$\ell(-f)$"], cells)
    margins = "The margin is $f$ if the label is $+1$, and $-f$ if it is $-1$."
    steps.append(step("losses", "Find the losses", [margins, table]))
    steps += _risk_steps(marginal, Display(lines), risks, errors, style)
    risk, error = (short(mean(values), style) for values in (risks, errors))
    return Part(
        label="b",
        skill="guide-losses",
        level="harder",
        question=f"{question}, and the 0-1 error of the labels that it predicts.",
        hint="Work at one input at a time, where both labels can occur. Then average over the "
        "inputs. For the error, only the sign of a score matters.",
        fields=(
            field("b-risk", f"The {loss} risk", costs, *uncut),
            field("b-error", "The 0-1 error", mistakes),
        ),
        solution=written(steps, f"The risk is ${risk}$, and the error ${error}$."),
    )


def _risk_steps(
    marginal: tuple[Fraction, ...],
    at_each: Display,
    risks: list[Number],
    errors: list[Number],
    style: str,
) -> list[Step]:
    def averaged(name: str, values: list[Number]) -> Key:
        total = sum(mu * value for mu, value in zip(marginal, values, strict=True))
        return Key(chain(name, average(marginal, (short(v, style) for v in values), total, style)))

    risk = r"At each $x$, the conditional risk is $R_x(f) = \eta\,\ell(f) + (1 - \eta)\,\ell(-f)$."
    error = r"A positive score is wrong with probability $1 - \eta$, a negative one with $\eta$."
    adding = r"Multiply each by $\mu(x)$, and add."
    return [
        step("risk", "Find the risk", [risk, Key(at_each), adding, averaged("R(f)", risks)]),
        step("error", "Find the error", [error, averaged(r"P(\text{error})", errors)]),
    ]


def _posterior_part(given: Parameters) -> Part:
    loss, eta = given.losses[2], given.hidden
    score, odds = Surrogate(loss).best_score(eta).score, eta / (1 - eta)
    sign = {"exactly": "=", "at least": r"\ge", "at most": r"\le"}[given.relation]
    lines = [(_BEST[loss], f"{sign} {short(score)}")]
    wrong = [(ETA_MIXED_UP, 2 * eta - 1), (LABELS_SWAPPED, 1 - eta)]
    if loss in _LOGARITHMIC:
        lines.append((r"\frac{\eta}{1 - \eta}", f"{sign} {tex(odds)}"))
        yes, no = (str(term) if term > 1 else "" for term in odds.as_integer_ratio())
        lines.append((rf"{no}\eta", rf"{sign} {yes}(1 - \eta)" if yes else rf"{sign} 1 - \eta"))
        misread = odds**2 if loss == "logistic" else float(odds) ** 0.5
        wrong.insert(0, (HALF_MISPLACED, misread / (1 + misread)))
    else:
        lines.append((r"2\eta", f"{sign} {short(2 * eta)}"))
    lines.append((r"\eta", f"{sign} {short(eta, 'exact' if loss in _LOGARITHMIC else 'decimal')}"))

    field: Field
    if given.relation == "exactly":
        ask = rf"The Bayes predictor there is ${short(score)}$. What is the posterior $\eta$?"
        slips = [mistake.giving(value) for mistake, value in wrong]
        field = number_field("c-value", r"The posterior $\eta$", BACKWARDS, eta, slips)
    else:
        ask = r"For which posteriors $\eta$ is the Bayes predictor "
        ask += f"{given.relation} ${short(score)}$?"

        def bounds(end: Number, lower: bool = given.relation == "at least") -> Bounds:
            return Bounds(end, None) if lower else Bounds(None, end)

        slips = [mistake.giving(bounds(value)) for mistake, value in wrong]
        slips.append(WRONG_SIDE.giving(bounds(eta, given.relation == "at most")))
        slips.append(LABELS_SWAPPED.giving(bounds(1 - eta, given.relation == "at most")))
        field = bounds_field("c-range", "The posteriors", BACKWARDS, r"\eta", bounds(eta), slips)
    recall = rf"For the {loss} loss, $f^* = {_BEST[loss]}$. It rises with $\eta$."
    return Part(
        label="c",
        skill="guide-losses",
        level="backwards",
        question=f"Take a new input, and {_named(loss)}. {ask}",
        hint=r"Write the Bayes predictor as a formula in $\eta$, and solve for $\eta$.",
        fields=(field,),
        solution=brief([recall, Display(lines)], f"${' '.join(lines[-1])}$."),
    )


FAMILY = Family(
    id="surrogates",
    title="Surrogate losses",
    summary="The Bayes predictor of each loss, its risk, and the posterior from a score.",
    link="lectures/decision-theory/surrogates/#optimal-score",
    position=7,
    exam_shaped=False,
    kinds=(Kind(draw, build),),
)
