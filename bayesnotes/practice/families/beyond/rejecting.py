"""Tasks with a third action, to reject: the rule, its risk and coverage, and the cost behind it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes import Problem
from bayesnotes.explain import worked_solution
from bayesnotes.explain.diagrams import conditional_risk_figure
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.practice import fields, slips
from bayesnotes.practice.answers import best_actions, telling
from bayesnotes.practice.families.beyond import givens
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import BACKWARDS, EASY, HARDER
from bayesnotes.practice.slips import Mistake
from bayesnotes.practice.task import Bounds, Part, Slip, Task
from bayesnotes.practice.working import (
    average,
    brief,
    chain,
    result,
    rule_and_risk,
    short,
    style_for,
    written,
)
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

_RULE, _COVERAGE = (f"{givens.CHAPTER}/reject/#{name}" for name in ("reject-rule", "coverage"))
_SKILL = "skill-reject"

NEVER_REJECTED = Mistake(
    "Never rejected",
    "compared only the two classes, or the larger posterior with $d$",
    "Reject iff even the smaller posterior is above $d$.",
    _RULE,
)
AROUND_ONE_HALF = Mistake(
    "Cost measured from one half",
    "measured $d$ from the posterior $1/2$",
    "Reject iff both posteriors are between $d$ and $1 - d$.",
    _RULE,
)
REJECTING_IS_FREE = Mistake(
    "Cost of rejecting left out",
    "added only the wrong predictions",
    "Add $d$ times the probability of rejecting.",
    _RULE,
)
REJECTING_IS_WRONG = Mistake(
    "Rejecting counted as a mistake",
    "counted a rejected input as a wrong prediction",
    "A rejected input costs $d$, and is no error.",
    _COVERAGE,
)
REJECTED_FOR_COVERED = Mistake(
    "Reject rate taken for coverage",
    "found the probability of rejecting",
    "The coverage is 1 minus that.",
    _COVERAGE,
)
NOT_PER_PREDICTION = Mistake(
    "Not divided by the coverage",
    "stopped at the probability of a wrong prediction",
    "Divide it by the coverage, because only the inputs with a prediction count.",
    _COVERAGE,
)
PRIORS_LEFT_OUT_OF_COVERAGE = replace(
    slips.PRIORS_LEFT_OUT_OF_ERROR,
    name="Priors left out of the coverage",
    done="averaged over the classes without their priors",
    right="Multiply the probability of a prediction in each class by the prior of that class.",
)
LARGER_POSTERIOR = Mistake(
    "Wrong posterior compared",
    "compared $d$ with the larger posterior",
    "The best prediction is wrong with the smaller posterior, so compare $d$ with that.",
    _RULE,
)

_PRIORS = tuple(map(Fraction, ["1/5", "1/4", "2/5", "1/2", "3/5", "3/4", "4/5"]))
_COSTS = tuple(map(Fraction, ["1/10", "1/5", "1/4", "3/10", "2/5"]))
# The priors and costs that give simple boundaries.
_FOR_TRIANGLES = ("1/2 1/5", "1/2 1/4", "1/2 1/3", "1/2 2/5", "1/3 1/3", "1/4 1/4", "1/2 1/6")


@dataclass(frozen=True)
class Parameters:
    """The classes, the prior of class 1, the cost of rejecting, and the x that (c) is about."""

    shapes: givens.Shapes
    prior: Fraction
    cost: Fraction
    at: int


def draw_table(dice: Dice) -> Parameters:
    shapes = givens.draw_table(dice)
    at = dice.between(0, len(shapes[0]) - 1)
    return Parameters(shapes, dice.pick(_PRIORS), dice.pick(_COSTS), at)


def draw_triangles(dice: Dice) -> Parameters:
    shapes = givens.draw_triangles(dice)
    left, right = sorted(peak for _, peak, _ in shapes)
    prior, cost = map(Fraction, dice.pick(_FOR_TRIANGLES).split())
    return Parameters(
        shapes, dice.pick([prior, 1 - prior]), cost, dice.between(left + 1, right - 1)
    )


def build(given: Parameters) -> Task | None:
    """The task, if the rule takes all three actions without a tie, and (c) has a new answer."""
    plain = givens.problem_of(given.shapes).replace(priors=[1 - given.prior, given.prior])
    smaller = min(plain.posterior(given.at).values())
    if smaller in (given.cost, Fraction(1, 2)) or not handy(smaller, limit=20):
        return None
    solution = _with_reject(plain, given.cost).solve()
    if solution.ties or not all(solution.evaluation.rates["0"].values()):
        return None
    if _coverage(solution.evaluation) == Fraction(1, 2):  # It would equal the reject rate.
        return None
    style = "decimal" if plain.discrete else "exact"
    more = rf"Class 1 has the prior $\pi_1 = {short(given.prior, style)}$. A wrong prediction "
    more += "costs $1$, and a right one $0$. You may also reject: you predict no class, "
    more += f"and that costs $d = {short(given.cost, style)}$."
    parts = (
        _rule_part(plain, given.cost, solution, style),
        _coverage_part(solution, style),
        _cost_part(plain, given.at),
    )
    title = "Rejecting in a table" if plain.discrete else "Rejecting between two triangles"
    return givens.task_on(given.shapes, title, more, parts)


def _with_reject(plain: Problem, cost: Number) -> Problem:
    return plain.replace(actions=["0", "1", "reject"], loss=[[0, 1, cost], [1, 0, cost]])


def _rule_part(plain: Problem, cost: Fraction, solution: Solution, style: str) -> Part:
    problem, rule = _with_reject(plain, cost), solution.rule
    misread = [
        (slips.PRIORS_LEFT_OUT, problem.replace(priors=None).solve()),
        (NEVER_REJECTED, plain.solve()),
        (AROUND_ONE_HALF, _with_reject(plain, Fraction(1, 2) - cost).solve()),
    ]
    rules = (mistake.giving(best_actions(found)) for mistake, found in misread)

    def risks() -> Iterator[Slip]:
        yield REJECTING_IS_FREE.giving(solution.error)
        yield REJECTING_IS_WRONG.giving(_with_reject(plain, Fraction(1)).evaluate(rule).risk)
        averaged = problem.replace(priors=None).evaluate(rule).risk
        yield from (slips.PRIORS_LEFT_OUT_OF_ERROR.giving(n * averaged) for n in (1, 2))
        for mistake, found in misread:
            yield mistake.giving(problem.evaluate(found.rule).risk)

    asked = fields.rule_field("a-rule", "The Bayes decision rule", HARDER / 2, solution)
    risk = fields.number_field("a-risk", "Its risk $R^*$", HARDER / 2, solution.risk, risks())
    return Part(
        label="a",
        skill=_SKILL,
        level="harder",
        question="Find the Bayes decision rule and its risk.",
        hint="The conditional risk of rejecting is $d$. That of a prediction is the posterior of "
        "the other class. At each $x$, take the smallest of the three.",
        # "Find my mistake" knows no rejecting, so the fields have no recipe and no follow-through.
        fields=(
            replace(asked, slips=telling(rules, asked.answer), recipe=None),
            risk,
        ),
        solution=written(
            worked_solution(solution, style).steps[1:], rule_and_risk(solution, style)
        ),
        figure=None if plain.discrete else conditional_risk_figure(problem),
    )


def _coverage(judged: Evaluation) -> Number:
    return 1 - sum(row["reject"] for row in judged.confusion.values())


def _coverage_part(solution: Solution, style: str) -> Part:
    judged, priors = solution.evaluation, solution.problem.priors
    coverage, error, rates = _coverage(judged), judged.error, judged.rates
    rejected = [short(row["reject"], style) for row in rates.values()]
    mistaken = [short(rates["0"]["1"], style), short(rates["1"]["0"], style)]
    unweighted = 1 - sum(row["reject"] for row in rates.values()) / 2
    selective = result(error / coverage, style)
    working: list[Block] = [
        "In each class, take the probability that the rule of (a) rejects. "
        "Multiply by the priors, and add:",
        chain(r"P(\text{reject})", average(priors, rejected, 1 - coverage, style)),
        f"The coverage is the rest, ${short(coverage, style)}$. Do the same for wrong predictions:",
        chain(r"P(\text{wrong})", average(priors, mistaken, error, style)),
        "Divide by the coverage:",
        Display([(rf"{short(error, style)} \div {short(coverage, style)}", selective)]),
    ]
    return Part(
        label="b",
        skill=_SKILL,
        level="easy",
        question="Find the coverage of this rule: the probability that it predicts a class. "
        "Then find its selective error: the share of its predictions that are wrong.",
        hint="The second number is a conditional probability. Its condition is that the rule "
        "does not reject.",
        fields=(
            fields.number_field(
                "b-coverage",
                "The coverage",
                EASY / 2,
                coverage,
                [
                    REJECTED_FOR_COVERED.giving(1 - coverage),
                    PRIORS_LEFT_OUT_OF_COVERAGE.giving(unweighted),
                ],
            ),
            fields.number_field(
                "b-error",
                "The selective error",
                EASY / 2,
                error / coverage,
                [NOT_PER_PREDICTION.giving(error), REJECTING_IS_WRONG.giving(error + 1 - coverage)],
            ),
        ),
        solution=brief(
            working,
            f"The coverage is ${short(coverage, style)}$, "
            f"and the selective error is ${selective.removeprefix('= ')}$.",
        ),
    )


def _cost_part(plain: Problem, x: int) -> Part:
    joint, smaller = plain.joint(x), min(plain.posterior(x).values())
    right, style = Bounds(None, smaller), style_for(smaller) if plain.discrete else "exact"
    wrong = [
        slips.WRONG_SIDE.giving(Bounds(smaller, None)),
        LARGER_POSTERIOR.giving(Bounds(None, 1 - smaller)),
        slips.NOT_NORMALISED.giving(Bounds(None, min(joint.values()))),
        slips.PRIORS_LEFT_OUT.giving(
            Bounds(None, min(plain.replace(priors=None).posterior(x).values()))
        ),
    ]
    low, high = (short(it, style) for it in sorted(joint.values()))
    products = [
        (
            rf"\pi_{y} \, p({x} \mid {y})",
            rf"= {short(prior, style)} \cdot {short(density(x), style)} = {short(joint[y], style)}",
        )
        for y, prior, density in zip(plain.classes, plain.priors, plain.densities, strict=True)
    ]
    working: list[Block] = [
        f"At $x = {x}$, multiply each likelihood by its prior:",
        Display(products),
        "The best prediction is wrong with the smaller posterior. That is its conditional risk:",
        Display([(rf"{low} \div \left({low} + {high}\right)", result(smaller, style))]),
        "Rejecting is better iff $d$ is below this number. If they are equal, it is a tie.",
    ]
    return Part(
        label="c",
        skill=_SKILL,
        level="backwards",
        question=f"Now $d$ is unknown. Which costs $d$ make the Bayes decision rule reject at "
        f"$x = {x}$?",
        hint="Find both posteriors at this $x$. How probable is it that the best prediction "
        "is wrong?",
        fields=(fields.bounds_field("c-range", "The costs", BACKWARDS, "d", right, wrong),),
        solution=brief(working, f"$d < {short(smaller, style)}$."),
    )


FAMILY = Family(
    id="rejecting",
    title="Declining to decide",
    summary="The reject rule, its risk and coverage, and the cost at which it rejects.",
    link=_RULE,
    position=9,
    exam_shaped=False,
    optional=True,
    kinds=(
        Kind(draw_table, build, count=12),
        Kind(draw_triangles, build, "triangles", 8),
    ),
)
