"""Tasks on two classes and a discrete input: a table, costs, and what flips a decision."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Problem, cost_ratio_for, prior_for
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.writing.numbers import tex
from bayesnotes.explain.writing.steps import Key, step
from bayesnotes.practice import fields
from bayesnotes.practice.families.decision_theory import errors, posteriors
from bayesnotes.practice.families.likelihoods import likelihood_table, table_of
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import BACKWARDS, COST_AS_LETTER, EASY, HARDER, Weights
from bayesnotes.practice.recipes import bayes_recipe
from bayesnotes.practice.slips import UNWEIGHTED_MARGINAL
from bayesnotes.practice.task import Field, Part, Task
from bayesnotes.practice.working import (
    average,
    chain,
    result,
    rule_and_risk,
    short,
    style_for,
    written,
)
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.solve.solver import Solution

_PRIORS = tuple(map(Fraction, ["0.2", "0.25", "0.3", "0.4", "0.6", "0.7", "0.75", "0.8"]))
_COSTS = ((2, 1), (3, 1), (4, 1), (5, 1), (3, 2), (5, 2), (1, 2), (1, 3), (1, 4), (1, 5), (2, 3))


@dataclass(frozen=True)
class Parameters:
    """`tenths` has a column of the table for each class. The rest says what is asked, and where."""

    tenths: tuple[tuple[int, ...], ...]
    weights: Weights
    easy: str
    easy_at: int
    unknown: str
    smallest: bool
    action: str
    flip_at: int


def draw(dice: Dice) -> Parameters:
    size, smallest = dice.between(3, 4), dice.pick([True, False])
    return Parameters(
        tenths=(dice.tenths(size), dice.tenths(size)),
        weights=Weights(dice.pick(_PRIORS), *dice.pick(_COSTS)),
        easy=dice.pick(["posterior", "marginal", "error"]),
        easy_at=dice.between(0, size - 1),
        unknown=dice.pick(["prior", "cost"]),
        smallest=smallest,
        action="1" if smallest else dice.pick("01"),
        flip_at=dice.between(0, size - 1),
    )


def build(given: Parameters) -> Task | None:
    prior, weights = given.weights.prior, given.weights
    rows = [((1 - prior) * a, prior * b) for a, b in zip(*given.tenths, strict=True)]
    before = [one >= zero for zero, one in rows]
    after = [weights.miss * one >= weights.false_alarm * zero for zero, one in rows]
    # Both rules must depend on x, and the costs must change something.
    if before == after or len({*before}) < 2 or len({*after}) < 2:
        return None
    plain = Problem(dict(enumerate(map(table_of, given.tenths))), priors=[1 - prior, prior])
    if given.unknown == "prior":
        flip = prior_for(plain, action=given.action, at=given.flip_at)
    else:
        flip = cost_ratio_for(plain, action=given.action, at=given.flip_at)
    if flip.critical in (Fraction(1, 2), 1, prior) or not handy(flip.critical, limit=30):
        return None
    return Task(
        title="A table with costs",
        intro=_intro(plain),
        parts=(
            _plain_part(plain.solve(), given.easy, given.easy_at),
            _cost_part(weights.put_in(plain).solve()),
            _flipping_part(flip, given.smallest),
        ),
    )


def build_errors(given: Parameters) -> Task | None:
    """The errors of the ML rule and of a rule with costs. Both must depend on x."""
    if any(zero == one for zero, one in zip(*given.tenths, strict=True)):
        return None
    problem = given.weights.put_in(Problem(dict(enumerate(map(table_of, given.tenths)))))
    rules = errors.rules_to_compare(problem)
    if not rules or any(len({*rule.decisions.values()}) < 2 for rule in rules):
        return None
    plain = problem.replace(loss=None)
    flip = cost_ratio_for(plain, action=given.action, at=given.flip_at)
    if flip.critical == 1 or not handy(flip.critical, limit=30):
        return None
    return Task(
        title="The errors of two rules",
        intro=_intro(plain),
        parts=(*map(errors.error_part, "ab", rules), _flipping_part(flip, given.smallest)),
    )


def _intro(plain: Problem) -> str:
    return (
        rf"The label $Y$ is 0 or 1, and class 1 has the prior $\pi_1 = {short(plain.priors[1])}$. "
        "The table gives the class-conditional probabilities "
        r"$p(x \mid y) = P(X = x \mid Y = y)$."
        f"\n\n{likelihood_table(plain)}"
    )


def _plain_part(solution: Solution, asked: str, x: int) -> Part:
    problem, half = solution.problem, EASY / 2
    rule = fields.rule_field("a-rule", "The Bayes classifier", half, solution)
    steps = worked_solution(solution, "decimal").steps[1:]
    if asked == "error":
        symbol, question = "R^*", "Find the Bayes classifier for the 0-1 loss, and its error."
        number = fields.risk_field("a-error", "Its error $R^*$", half, solution, follows=rule.id)
        asks: tuple[Field, ...] = (rule, number)
    else:
        if asked == "posterior":
            symbol, meaning = rf"\eta({x})", rf"P(Y = 1 \mid X = {x})"
            number = fields.posterior_field("a-posterior", f"${symbol}$", half, problem, "1", x)
        else:
            symbol, meaning = rf"\mu({x})", f"P(X = {x})"
            even = problem.replace(priors=None).marginal(x)
            wrong = [UNWEIGHTED_MARGINAL.giving(2 * even), UNWEIGHTED_MARGINAL.giving(even)]
            number = fields.number_field(
                "a-marginal",
                f"${symbol}$",
                half,
                problem.marginal(x),
                wrong,
                bayes_recipe(problem, x),
            )
        question = (
            f"Find the {asked} ${symbol} = {meaning}$, and the Bayes classifier for the 0-1 loss."
        )
        asks, steps = (number, rule), steps[:-1]
        if asked == "marginal":
            likelihoods = (short(density(x)) for density in problem.densities)
            line = Key(chain(symbol, average(problem.priors, likelihoods, number.answer)))
            steps = (step("marginal", "Find the marginal", [line]), *steps)
    return Part(
        label="a",
        skill="guide-table",
        level="easy",
        question=question,
        hint="Each column describes one class alone, and the classes are not equally common. "
        "Make a table of the joint probabilities first.",
        fields=asks,
        solution=written(
            steps, f"{describe_rule(solution).markdown()} Also, ${symbol} {result(number.answer)}$."
        ),
    )


def _cost_part(solution: Solution) -> Part:
    problem, half = solution.problem, HARDER / 2
    _, weight, *rest = worked_solution(solution, "decimal").steps
    recalled = ["Costs do not change the joint probabilities or the posteriors.", weight.blocks[-1]]
    return Part(
        label="b",
        skill="guide-flip",
        level="harder",
        question=f"Now a miss (false negative: predicting 0 when the truth is 1) costs "
        f"${tex(problem.miss)}$, and a false alarm (false positive) costs "
        f"${tex(problem.false_alarm)}$. Find the Bayes classifier and its risk.",
        hint="The joint probabilities stay as they are. At each $x$, multiply each by the cost of "
        "getting its class wrong, and compare.",
        fields=(
            fields.rule_field("b-rule", "The Bayes classifier", half, solution),
            fields.risk_field("b-risk", "Its risk $R^*$", half, solution, follows="b-rule"),
        ),
        solution=written(
            [step("weight", "Start from (a)", recalled), *rest], rule_and_risk(solution)
        ),
    )


def _flipping_part(answer: Answer, smallest: bool) -> Part:
    wish = f"the Bayes classifier predict {answer.target.action} at $x = {answer.target.at}$"
    if answer.unknown == "prior":
        noun, symbol = "prior", r"\pi_1"
        given = "Go back to the 0-1 loss. Keep the table, but let the prior change."
        hint = r"The posteriors were computed with the old prior. Start again from the table, "
        hint += r"with the priors $\pi_1$ and $1 - \pi_1$."
    else:
        noun, symbol = "cost", "a"
        given = f"Keep the table and the prior. {COST_AS_LETTER}"
        hint = "Only one row matters. Compare its two weighted probabilities, with $a$ as a letter."
    assert answer.critical is not None
    if smallest:
        ask, sign = f"What is the smallest {noun} ${symbol}$ that makes {wish}?", "="
        field: Field = fields.critical_field(
            "c-value", f"The smallest {noun} ${symbol}$", BACKWARDS, answer
        )
    else:
        ask = f"Which {noun}s ${symbol}$ make {wish}?"
        sign = r"\ge" if answer.target.action == "1" else "<"
        field = fields.range_field(
            "c-range", f"The {noun}s", BACKWARDS, answer, symbol=symbol, ties_fixed=True
        )
    style = style_for(answer.critical)
    return Part(
        label="c",
        skill="guide-flip",
        level="backwards",
        question=f"{given} {ask} Ties go to class 1.",
        hint=hint,
        fields=(field,),
        solution=written(
            worked_solution(answer, style).steps,
            f"${symbol} {sign} {tex(answer.critical, style)}$.",
        ),
    )


FAMILY = Family(
    id="tables",
    title="Tables with costs",
    summary="A discrete input: the Bayes classifier, its risk, and what changes a prediction.",
    link="lectures/decision-theory/discrete-task/",
    position=2,
    exam_shaped=True,
    kinds=(
        Kind(draw, build),
        Kind(draw, build_errors, "errors", 12),
        Kind(posteriors.draw, posteriors.build, "posteriors", 12),
    ),
)
