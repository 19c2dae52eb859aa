"""Tasks without a prior: the rates of a test, the most powerful test at a level, and minimax."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes import Problem
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.diagrams.likelihood_tests import risk_by_prior_figure, roc_figure
from bayesnotes.explain.writing.numbers import tex, text
from bayesnotes.explain.writing.steps import Block, Display, Key, Step, step
from bayesnotes.practice import fields, slips
from bayesnotes.practice.families.beyond import givens
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import EASY, HARDER, stated_costs
from bayesnotes.practice.slips import Mistake
from bayesnotes.practice.task import Field, Part, Task
from bayesnotes.practice.working import brief, result, short, style_for, written
from bayesnotes.theory.likelihood_tests.best import Minimax, MostPowerful

_PAGE = f"{givens.CHAPTER}/without-prior/"
_SKILL = "skill-without-prior"

RATE_OF_MISTAKES = Mistake(
    "Rate of mistakes given",
    "found the probability of a wrong prediction in this class",
    "The task asks for that of a right one, which is 1 minus it.",
    f"{_PAGE}#rates",
)
RATES_SWAPPED = Mistake(
    "Sensitivity and specificity swapped",
    "used the other class",
    "The sensitivity belongs to class 1, and the specificity to class 0.",
    f"{_PAGE}#rates",
)
LEVEL_ON_MISSES = Mistake(
    "Level put on the misses",
    "limited the miss rate",
    "The level limits the false-alarm rate, which is a probability in class 0.",
    f"{_PAGE}#neyman-pearson",
)
COIN_LEFT_OUT = Mistake(
    "Coin left out",
    "counted all or nothing of the value with the coin",
    r"That value adds its $p(x \mid 1)$ times the probability of the coin.",
    f"{_PAGE}#neyman-pearson",
)
REST_OF_LEVEL = Mistake(
    "Rest of the level taken for the coin",
    "stopped at what is left of the level",
    r"Divide it by $p(x \mid 0)$ at the value with the coin.",
    f"{_PAGE}#neyman-pearson",
)
EQUAL_PRIORS_AS_WORST = Mistake(
    "Equal priors taken for the worst",
    "assumed equal priors",
    "Look for the rule whose risk is the same in both classes.",
    f"{_PAGE}#minimax",
)

_THRESHOLDS = tuple(map(Fraction, ["1/3", "1/2", "3/2", "2", "3"]))
_TABLE_LEVELS = tuple(Fraction(n, 20) for n in range(3, 10))
_TABLE_COSTS = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (3, 2), (2, 3))
# A triangle's tail has the area u²/2, so these levels and costs have rational roots.
_TRIANGLE_LEVELS = tuple(Fraction(u) ** 2 / 2 for u in ("1/5", "1/4", "1/3", "2/5", "1/2", "3/5"))
_TRIANGLE_COSTS = ((4, 1), (1, 4), (9, 1), (1, 9), (9, 4), (4, 9))


@dataclass(frozen=True)
class Parameters:
    """The classes, the threshold of (a), the level of (b), and the two costs of (c)."""

    shapes: givens.Shapes
    threshold: Fraction
    level: Fraction
    costs: tuple[int, int]


def draw_table(dice: Dice) -> Parameters:
    """Each value has a likelihood ratio of its own, which is not the threshold."""
    while True:
        shapes, threshold = givens.draw_table(dice), dice.pick(_THRESHOLDS)
        ratios = sorted({Fraction(q, p) for p, q in zip(*shapes, strict=True)} - {threshold})
        if len(ratios) == len(shapes[0]) and ratios[0] < threshold < ratios[-1]:
            return Parameters(shapes, threshold, dice.pick(_TABLE_LEVELS), dice.pick(_TABLE_COSTS))


def draw_triangles(dice: Dice) -> Parameters:
    shapes, threshold = givens.draw_triangles(dice), dice.pick(_THRESHOLDS)
    return Parameters(shapes, threshold, dice.pick(_TRIANGLE_LEVELS), dice.pick(_TRIANGLE_COSTS))


def build(given: Parameters) -> Task | None:
    """The task, if in a table both best rules toss a coin with a simple probability."""
    problem = givens.problem_of(given.shapes)
    test = problem.most_powerful(given.level)
    if problem.discrete and not (test.coin and handy(test.chance, test.miss_rate, limit=40)):
        return None
    costly = problem.replace(miss=given.costs[0], false_alarm=given.costs[1])
    safest = costly.minimax()
    if problem.discrete and not (safest.coin and handy(safest.chance, safest.risk, limit=25)):
        return None
    if safest.least_favourable_priors[1] == Fraction(1, 2):
        return None
    parts = (
        _rates_part(problem, given),
        _level_part(problem, test, given.shapes),
        _minimax_part(costly, safest, given.shapes),
    )
    title = "Tests in a table" if problem.discrete else "Tests between two triangles"
    return givens.task_on(given.shapes, title, "The priors are unknown.", parts)


def _rates_part(problem: Problem, given: Parameters) -> Part:
    threshold, style = given.threshold, "decimal" if problem.discrete else "exact"
    solution = problem.replace(miss=1, false_alarm=threshold).solve()
    rates = solution.evaluation.rates
    sensitivity, specificity = rates["1"]["1"], rates["0"]["0"]
    p, q = problem.densities
    if problem.discrete:
        ratios = ", ".join(f"${text(q(x) / p(x))}$" for x in problem.values)
        found: list[Block] = [f"From the first row down, the ratios are {ratios}."]
        sums = [
            " + ".join(short(density(x)) for x in problem.values if solution.rule(x) == y)
            for y, density in (("1", q), ("0", p))
        ]
        how = "Add up its probabilities where it is predicted."
    else:
        (_, zero, _), (_, one, _) = given.shapes
        (x,) = solution.boundaries
        ratio = rf"\frac{{|x - {zero}|}}{{|x - {one}|}}"
        found = [
            "Between the two peaks, each density grows with the distance from the other peak. "
            "So the boundary is the $x$ between them with",
            Display([(ratio, f"= {tex(threshold)}")]),
        ]
        sums = [
            rf"1 - \tfrac{{1}}{{2}} \cdot {tex(abs(x - end))} \cdot {tex(density(x))}"
            for end, density in ((zero, q), (one, p))
        ]
        how = "Take 1 minus its small triangle on the wrong side."
    rows = [
        (rf"\text{{{name}}}", f"= {terms}" + f" = {short(rate, style)}" * (terms != short(rate)))
        for name, terms, rate in zip(
            ("class 1", "class 0"), sums, (sensitivity, specificity), strict=True
        )
    ]
    found += [describe_rule(solution).markdown(), f"Now take each class. {how}", Display(rows)]
    asked = (
        fields.number_field(
            f"a-{name}",
            f"The {name}",
            EASY / 2,
            rate,
            [RATE_OF_MISTAKES.giving(1 - rate), RATES_SWAPPED.giving(other)],
        )
        for name, rate, other in [
            ("sensitivity", sensitivity, specificity),
            ("specificity", specificity, sensitivity),
        ]
    )
    return Part(
        label="a",
        skill=_SKILL,
        level="easy",
        question=rf"A test predicts 1 iff $p(x \mid 1) / p(x \mid 0) \ge {text(threshold)}$. "
        "Find its sensitivity and its specificity.",
        hint="First find where the test predicts 1. The sensitivity is the probability of a "
        "right prediction in class 1, and the specificity is that in class 0.",
        fields=tuple(asked),
        solution=brief(
            found,
            f"The sensitivity is ${short(sensitivity, style)}$, "
            f"and the specificity ${short(specificity, style)}$.",
        ),
    )


def _steps(test: MostPowerful | Minimax, shapes: givens.Shapes, style: str) -> list[Step]:
    """The solver's steps to the test. It searches for a boundary that you can calculate."""
    steps = [it for it in worked_solution(test, style).steps if it.name != "without_coin"]
    if not test.problem.discrete:
        (_, zero, _), (_, one, _) = shapes
        (x,), gap = test.rule.boundaries, abs(one - zero)
        areas = [
            (r"\alpha", rf"= \frac{{(x^* - {one})^2}}{{{2 * gap**2}}}"),
            (r"\beta", rf"= \frac{{(x^* - {zero})^2}}{{{2 * gap**2}}}"),
        ]
        lines = [
            Key("With the boundary $x^*$ between the peaks, each rate is the area of a triangle:"),
            Key(Display(areas)),
            Key(f"Put this into the condition on the rates, and take the root: $x^* = {tex(x)}$."),
        ]
        steps.insert(2, step("boundary", "Calculate the boundary", lines))
    return steps


def _level_part(problem: Problem, test: MostPowerful, shapes: givens.Shapes) -> Part:
    power = 1 - test.miss_rate
    style = style_for(test.threshold, test.chance, power) if problem.discrete else "exact"
    wrong = [RATE_OF_MISTAKES.giving(test.miss_rate), LEVEL_ON_MISSES.giving(1 - test.level)]
    level = short(test.level) if problem.discrete else tex(test.level)
    asked: list[Field]
    if test.coin:
        swapped = Problem(dict(enumerate(problem.densities[::-1]))).most_powerful(test.level)
        (region,), (other, *_) = test.coin.regions, swapped.cut.tied or test.coin.regions
        values = list(problem.values)
        right, misread = (values.index(str(region.value)),), (values.index(str(other.value)),)
        rest = test.level - test.cut.above.false_alarm_rate
        chances = [REST_OF_LEVEL.giving(rest), LEVEL_ON_MISSES.giving(1 - swapped.chance)]
        asked = [
            fields.choice_field(
                "b-where",
                "It tosses a coin at",
                HARDER / 3,
                tuple(f"$x = {x}$" for x in values),
                right,
                [LEVEL_ON_MISSES.giving(misread)],
            ),
            fields.number_field(
                "b-coin", "There it predicts 1 with probability", HARDER / 3, test.chance, chances
            ),
        ]
        wrong += [COIN_LEFT_OUT.giving(1 - it.miss_rate) for it in test.cut[1:3]]
        answer = f"At $x = {region.value}$ it predicts 1 with probability ${text(test.chance)}$."
    else:
        (boundary,), peaks = test.rule.boundaries, sum(peak for _, peak, _ in shapes)
        misplaced = [LEVEL_ON_MISSES.giving(peaks - boundary)]  # The triangles mirror each other.
        asked = [fields.number_field("b-boundary", "Its boundary", HARDER / 2, boundary, misplaced)]
        answer = f"The boundary is $x = {tex(boundary)}$."
    asked.append(fields.number_field("b-power", "Its power", asked[0].points, power, wrong))
    return Part(
        label="b",
        skill=_SKILL,
        level="harder",
        question=rf"Find the most powerful test at the level $\alpha = {level}$"
        f", and its power (its sensitivity).{' It may toss a coin.' * problem.discrete}",
        hint="Start where the likelihood ratio is largest. Predict 1 on more and more inputs, "
        "until their probability in class 0 reaches the level.",
        fields=tuple(asked),
        solution=written(
            _steps(test, shapes, style), f"{answer} The power is ${short(power, style)}$."
        ),
        figure=roc_figure(problem, test) if problem.discrete else None,
    )


def _minimax_part(problem: Problem, best: Minimax, shapes: givens.Shapes) -> Part:
    prior = best.least_favourable_priors[1]
    risks = [EQUAL_PRIORS_AS_WORST.giving(problem.solve().risk)]
    priors = [
        replace(slips.ODDS_INVERTED, name="Prior of the other class").giving(1 - prior),
        EQUAL_PRIORS_AS_WORST.giving(Fraction(1, 2)),
    ]
    if not problem.discrete:  # Without costs, mirrored triangles have their worst prior at 1/2.
        risks.append(slips.COSTS_LEFT_OUT.giving(problem.replace(loss=None).solve().risk))
    elif problem.miss != problem.false_alarm:
        for mistake, miss, false_alarm in [
            (slips.COSTS_TRANSPOSED, problem.false_alarm, problem.miss),
            (slips.COSTS_LEFT_OUT, 1, 1),
        ]:
            misread = problem.replace(miss=miss, false_alarm=false_alarm).minimax()
            risks.append(mistake.giving(misread.risk))
            priors.append(mistake.giving(misread.least_favourable_priors[1]))
    return Part(
        label="c",
        skill=_SKILL,
        level="harder",
        question=f"{stated_costs(problem)} Find the risk of the minimax rule, and the least "
        f"favourable prior of class 1.{' The rule may toss a coin.' * problem.discrete}",
        hint="Find the likelihood-ratio test whose risk is the same in both classes. Then find "
        "the prior for which the Bayes classifier has the same threshold.",
        fields=(
            fields.number_field("c-risk", "The minimax risk", HARDER / 2, best.risk, risks),
            fields.number_field("c-prior", r"The prior $\pi_1$", HARDER / 2, prior, priors),
        ),
        solution=written(
            _steps(best, shapes, "exact"),
            rf"The minimax risk is ${tex(best.risk)}$, and $\pi_1 {result(prior, 'exact')}$.",
        ),
        figure=risk_by_prior_figure(best) if problem.discrete else None,
    )


FAMILY = Family(
    id="without-prior",
    title="Deciding without a prior",
    summary="Sensitivity and specificity, the most powerful test at a level, and minimax.",
    link=_PAGE,
    position=10,
    exam_shaped=False,
    optional=True,
    kinds=(Kind(draw_table, build, count=15), Kind(draw_triangles, build, "triangles", 5)),
)
