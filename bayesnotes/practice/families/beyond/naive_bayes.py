"""Tasks on independent inputs that are 0 or 1: three different tests, or one that is repeated."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Independent, MultivariateProblem, Table
from bayesnotes.explain import worked_solution
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.multivariate.evidence import evidence_figure
from bayesnotes.explain.writing.numbers import tex, text
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.practice import fields, slips
from bayesnotes.practice.families.beyond.givens import CHAPTER
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import BACKWARDS, COST_AS_LETTER, EASY, HARDER
from bayesnotes.practice.slips import Mistake
from bayesnotes.practice.task import Bounds, Part, Slip, Task
from bayesnotes.practice.working import brief, result, short, written
from bayesnotes.theory.numbers import Number

_SECTION = f"{CHAPTER}/several-inputs/#naive-bayes"
_SKILL = "skill-naive-bayes"

ZERO_LEFT_OUT = Mistake(
    "Inputs that are 0 left out",
    "multiplied only the factors of the inputs that are 1",
    r"An input that is 0 has a factor too: 1 minus $P(X_i = 1 \mid Y = y)$.",
    _SECTION,
)
ZERO_TAKEN_FOR_ONE = Mistake(
    "Probability of 1 used for a 0",
    r"used $P(X_i = 1 \mid Y = y)$ for an input that is 0",
    "Its factor is 1 minus that.",
    _SECTION,
)
PRIOR_REPEATED = Mistake(
    "Prior used for each input",
    "multiplied by the prior once for each input",
    "There is one label, so the prior is only one factor.",
    _SECTION,
)
UNKNOWN_TAKEN_FOR_ZERO = Mistake(
    "Unknown input taken for 0",
    "treated the unknown input as a 0",
    "Leave its factor out: its probabilities add up to 1 in each class.",
    _SECTION,
)
ONE_ORDER_ONLY = Mistake(
    "One order left out",
    "counted only one of the results $(0, 1)$ and $(1, 0)$",
    "Each of the two adds to the error.",
    _SECTION,
)
ODDS_FOR_PROBABILITY = Mistake(
    "Odds taken for probability",
    "compared the odds with the posterior, or with its percentage",
    "A posterior $p$ has the odds $p / (1 - p)$.",
    f"{CHAPTER}/several-inputs/#log-odds",
)

_PRIORS = tuple(map(Fraction, ["0.1", "0.2", "0.25", "0.4", "0.6", "0.75", "0.8"]))
_TENTHS = (1, 2, 3, 4, 5, 6, 8, 9)
_INDEPENDENT = "independent within each class"


@dataclass(frozen=True)
class Parameters:
    """For each input, P(1 | class 0) and P(1 | class 1) in tenths; the prior; and what is seen."""

    tenths: tuple[tuple[int, ...], ...]
    prior: Fraction
    point: tuple[int, ...]


def draw_three(dice: Dice) -> tuple[Parameters, int]:
    """Three inputs, and the position of the one that (b) does not know."""
    tenths = tuple(dice.shuffled(_TENTHS)[:2] for _ in range(3))
    point = dice.shuffled([0, 1, dice.between(0, 1)])
    return Parameters(tenths, dice.pick(_PRIORS), point), dice.between(0, 2)


def build_three(drawn: tuple[Parameters, int]) -> Task | None:
    """The task, if the odds are a small fraction."""
    given, unknown = drawn
    odds = _odds(given.prior) * math.prod(map(_ratio, given.tenths, given.point))
    if odds == 1 or not handy(odds, limit=16):
        return None
    header = ["$i$", *(rf"$P(X_i = 1 \mid Y = {y})$" for y in "01")]
    rows = [(i, *(Fraction(n, 10) for n in pair)) for i, pair in enumerate(given.tenths, 1)]
    return Task(
        title="Three independent inputs",
        intro=f"The label $Y$ and the inputs $X_1$, $X_2$ and $X_3$ are each 0 or 1. The inputs "
        f"are {_INDEPENDENT}. {_stated_prior(given)}\n\n{Grid(header, rows).markdown('decimal')}",
        parts=(_posterior_part(given), _unknown_part(given, unknown), _cost_part(given)),
    )


def draw_repeated(dice: Dice) -> tuple[Parameters, int]:
    """One test that is used three times, and the posterior that (c) wants, in percent."""
    pair = dice.between(1, 4), dice.between(6, 9)
    point = dice.shuffled([0, 1, 1])
    return Parameters((pair,) * 3, dice.pick(_PRIORS), point), dice.pick([95, 99])


def build_repeated(drawn: tuple[Parameters, int]) -> Task | None:
    """The task, if two results can lead to either prediction, and there is no tie."""
    given, percent = drawn
    pair, odds = given.tenths[0], _odds(given.prior)
    none, one, both = (odds * _ratio(pair, 1) ** n * _ratio(pair, 0) ** (2 - n) for n in range(3))
    if not none < 1 < both or one == 1 or not handy(one * _ratio(pair, 1), limit=32):
        return None
    low, high = (short(Fraction(n, 10)) for n in pair)
    return Task(
        title="A test that is repeated",
        intro=f"The label $Y$ is 0 or 1. A test gives the result 1 with probability ${low}$ in "
        f"class 0, and with probability ${high}$ in class 1. Otherwise it gives 0. You repeat it "
        f"for the same $Y$, and $x$ lists the results. They are {_INDEPENDENT}. "
        + _stated_prior(given),
        parts=(_posterior_part(given), _twice_part(given), _run_part(given, percent)),
    )


def _odds(probability: Fraction) -> Fraction:
    return probability / (1 - probability)


def _ratio(pair: Sequence[int], x: int) -> Fraction:
    return Fraction(pair[1], pair[0]) if x else Fraction(10 - pair[1], 10 - pair[0])


def _stated_prior(given: Parameters) -> str:
    return rf"Class 1 has the prior $\pi_1 = {short(given.prior)}$."


def _problem(tenths: Sequence[Sequence[int]], prior: Fraction) -> MultivariateProblem:
    densities = {
        y: Independent([Table({0: Fraction(10 - n, 10), 1: Fraction(n, 10)}) for n in column])
        for y, column in enumerate(zip(*tenths, strict=True))
    }
    return MultivariateProblem(densities, priors=[1 - prior, prior])


def _misread_posteriors(given: Parameters) -> Iterator[tuple[Mistake, Number]]:
    tenths, prior, point = given.tenths, given.prior, given.point
    ones = [pair for pair, x in zip(tenths, point, strict=True) if x]
    repeated = _odds(prior) ** len(point)
    for mistake, inputs, weight, seen in [
        (slips.PRIORS_LEFT_OUT, tenths, Fraction(1, 2), point),
        (ZERO_LEFT_OUT, ones, prior, (1,) * len(ones)),
        (ZERO_TAKEN_FOR_ONE, tenths, prior, (1,) * len(point)),
        (PRIOR_REPEATED, tenths, repeated / (1 + repeated), point),
    ]:
        if inputs:
            yield mistake, _problem(inputs, weight).posterior(seen)["1"]


def _posterior_part(given: Parameters) -> Part:
    seen = _problem(given.tenths, given.prior).at(given.point)
    posterior = seen.posterior["1"]
    wrong = [
        slips.NOT_NORMALISED.giving(seen.joint["1"]),
        slips.LIKELIHOOD_FOR_POSTERIOR.giving(seen.likelihoods["1"]),
        *(mistake.giving(value) for mistake, value in _misread_posteriors(given)),
    ]
    return Part(
        label="a",
        skill=_SKILL,
        level="easy",
        question=f"You see $x = {given.point}$. What is the posterior of class 1?",
        hint="For each class, multiply the prior by one factor for each input. "
        "An input that is 0 has a factor too.",
        fields=(fields.number_field("a-posterior", r"$P(Y = 1 \mid x)$", EASY, posterior, wrong),),
        solution=written(
            worked_solution(seen, "decimal").steps[:1], rf"$P(Y = 1 \mid x) {result(posterior)}$."
        ),
        figure=evidence_figure(seen),
    )


def _unknown_part(given: Parameters, unknown: int) -> Part:
    known = [i for i in range(3) if i != unknown]
    tenths, point = [given.tenths[i] for i in known], [given.point[i] for i in known]
    seen = _problem(tenths, given.prior).at(point)
    posterior, zeroed = seen.posterior["1"], [x * (i in known) for i, x in enumerate(given.point)]
    wrong = [
        UNKNOWN_TAKEN_FOR_ZERO.giving(_problem(given.tenths, given.prior).posterior(zeroed)["1"]),
        slips.NOT_NORMALISED.giving(seen.joint["1"]),
        slips.PRIORS_LEFT_OUT.giving(_problem(tenths, Fraction(1, 2)).posterior(point)["1"]),
    ]
    products = []
    for y, prior in enumerate((1 - given.prior, given.prior)):
        chances = (pair[y] if x else 10 - pair[y] for pair, x in zip(tenths, point, strict=True))
        factors = r" \cdot ".join(map(short, [prior, *(Fraction(n, 10) for n in chances)]))
        products.append((rf"\text{{class {y}: }}", f"{factors} = {short(seen.joint[str(y)])}"))
    zero, one = map(short, seen.joint.values())
    working: list[Block] = [
        f"Add over both values of $X_{unknown + 1}$. Their probabilities add up to 1 in each "
        "class, so its factor is 1. Multiply the prior by the other two factors:",
        Display(products),
        "Divide the product of class 1 by the sum of both:",
        Display([(rf"\frac{{{one}}}{{{zero} + {one}}}", result(posterior))]),
    ]
    values = " and ".join(f"$x_{i + 1} = {given.point[i]}$" for i in known)
    return Part(
        label="b",
        skill=_SKILL,
        level="harder",
        question=f"Now you see only {values}. The input $X_{unknown + 1}$ is unknown. "
        "What is the posterior of class 1?",
        hint="An unknown input may be 0 or 1. Add up the probabilities of both cases.",
        fields=(fields.number_field("b-posterior", "The posterior", HARDER, posterior, wrong),),
        solution=brief(
            working, rf"$P(Y = 1 \mid x_{known[0] + 1}, x_{known[1] + 1}) {result(posterior)}$."
        ),
    )


def _cost_part(given: Parameters) -> Part:
    joint = _problem(given.tenths, given.prior).joint(given.point)
    least = joint["0"] / joint["1"]
    right, (zero, one) = Bounds(least, None), map(short, joint.values())
    wrong = [
        slips.WRONG_SIDE.giving(Bounds(None, least)),
        slips.COSTS_TRANSPOSED.giving(Bounds(None, 1 / least)),
        slips.THRESHOLD_INVERTED.giving(Bounds(1 / least, None)),
        *(it.giving(Bounds((1 - p) / p, None)) for it, p in _misread_posteriors(given)),
    ]
    working: list[Block] = [
        f"From (a), prior times likelihood is ${zero}$ for class 0 and ${one}$ for class 1. "
        "Multiply each by the cost of getting its class wrong. The prediction is 1 iff",
        Display([(rf"a \cdot {one}", rf"\ge {zero}"), ("a", rf"\ge {zero} / {one}")]),
    ]
    return Part(
        label="c",
        skill=_SKILL,
        level="backwards",
        question=f"{COST_AS_LETTER} Which costs $a$ make the Bayes classifier predict 1 at "
        f"$x = {given.point}$?",
        hint="Use the two products of (a). A miss (false negative) is a mistake on class 1.",
        fields=(fields.bounds_field("c-range", "The costs", BACKWARDS, "a", right, wrong),),
        solution=brief(working, rf"$a \ge {text(least)}$."),
    )


def _twice_part(given: Parameters) -> Part:
    problem = _problem(given.tenths[:2], given.prior)
    solution, even = problem.solve(), _problem(given.tenths[:2], Fraction(1, 2)).solve()
    assert solution.rates and solution.risk
    options = ("both results are 1", "at least one result is 1", "always", "never")
    right, misread = (int(it.rule([0, 1])) for it in (solution, even))
    unweighted = solution.rates["0"]["1"] + solution.rates["1"]["0"]
    wrong = [
        ONE_ORDER_ONLY.giving(solution.risk - min(problem.joint([0, 1]).values())),
        *(slips.PRIORS_LEFT_OUT_OF_ERROR.giving(unweighted / n) for n in (1, 2)),
    ]
    return Part(
        label="b",
        skill=_SKILL,
        level="harder",
        question="Now you use the test only twice. Use the 0-1 loss. "
        "Find the Bayes classifier and its error.",
        hint="There are four pairs of results. For each, find prior times likelihood in both "
        "classes. The smaller product adds to the error.",
        fields=(
            fields.choice_field(
                "b-rule",
                "It predicts 1",
                HARDER / 2,
                (*(f"iff {it}" for it in options[:2]), *options[2:]),
                (right,),
                [slips.PRIORS_LEFT_OUT.giving((misread,))],
            ),
            fields.number_field("b-error", "Its error $R^*$", HARDER / 2, solution.risk, wrong),
        ),
        solution=written(
            worked_solution(solution, "decimal").steps,
            f"Predict 1 iff {options[right]}. The error is $R^* {result(solution.risk)}$.",
        ),
    )


def _run_part(given: Parameters, percent: int) -> Part:
    wanted, odds, ratio = Fraction(percent, 100), _odds(given.prior), _ratio(given.tenths[0], 1)

    def needed(start: Fraction, goal: Fraction) -> int:
        return next(n for n in range(100) if start * ratio**n >= goal)

    count = needed(odds, _odds(wanted))
    wrong: list[Slip] = [
        slips.PRIORS_LEFT_OUT.giving(needed(Fraction(1), _odds(wanted))),
        *(ODDS_FOR_PROBABILITY.giving(needed(odds, wanted * n)) for n in (1, 100)),
    ]
    growth = (
        rf"{tex(odds)} \cdot \left({tex(ratio)}\right)"
        if ratio % 1
        else rf"{tex(odds)} \cdot {ratio}"
    )
    working: list[Block] = [
        rf"The odds of class 1 start at $\pi_1 / \pi_0 = {tex(odds)}$. Each result 1 multiplies "
        f"them by the likelihood ratio ${tex(ratio)}$. A posterior of {percent}% has the odds "
        f"${percent} / {100 - percent} = {_odds(wanted)}$. Try powers:",
        Display(
            [
                (f"{growth}^{{{n}}}", f"= {tex(odds * ratio**n)}", f"{sign} {_odds(wanted)}")
                for n, sign in ((count - 1, "<"), (count, r"\ge"))
            ]
        ),
    ]
    return Part(
        label="c",
        skill=_SKILL,
        level="backwards",
        question="You start again, and every result is 1. How many results do you need, so that "
        f"the posterior of class 1 is at least ${short(wanted)}$?",
        hint=r"Work with the odds $P(Y = 1 \mid x) / P(Y = 0 \mid x)$. "
        "Each result multiplies them by the same number.",
        fields=(
            fields.number_field(
                "c-count", "The number of results", BACKWARDS, Fraction(count), wrong
            ),
        ),
        solution=brief(working, f"You need ${count}$ results."),
    )


FAMILY = Family(
    id="naive-bayes",
    title="Naive Bayes",
    summary="Posteriors and decisions from several independent inputs, or from a repeated test.",
    link=_SECTION,
    position=11,
    exam_shaped=False,
    optional=True,
    kinds=(
        Kind(draw_three, build_three, count=12),
        Kind(draw_repeated, build_repeated, "repeated", 8),
    ),
)
