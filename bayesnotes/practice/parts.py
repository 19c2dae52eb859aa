"""The parts of an exam-style task on two classes: an easy, a harder and a backward one."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes import Problem, Uniform, cost_ratio_for, prior_for
from bayesnotes.explain import worked_solution
from bayesnotes.explain.diagrams import decision_figure
from bayesnotes.explain.writing.numbers import tex, text
from bayesnotes.explain.writing.steps import Block, Display, WorkedSolution
from bayesnotes.practice import fields
from bayesnotes.practice.answers import bounds
from bayesnotes.practice.family import Dice
from bayesnotes.practice.task import Field, Part
from bayesnotes.practice.working import brief, result, rule_and_risk, written
from bayesnotes.theory.backward.two_classes import Answer, Unknown
from bayesnotes.theory.model import Model
from bayesnotes.theory.solve.solver import Solution

EASY, HARDER, BACKWARDS = Fraction(1), Fraction(3, 2), Fraction(3, 2)
"""The points of the three parts."""

BOUNDARY_HINT = (
    "At a decision boundary the two weighted densities are equal. "
    "Write this equation at the given $x$."
)
COST_AS_LETTER = "Now a miss costs $a$, and a false alarm costs $1$."

_HALF = Fraction(1, 2)
_PRIORS = tuple(map(Fraction, ["1/5", "1/4", "1/3", "2/5", "3/5", "2/3", "3/4", "4/5"]))
_COSTS = ((2, 1), (3, 1), (4, 1), (3, 2), (1, 2), (1, 3), (1, 4), (2, 3))
WISHES = (("0", False), ("1", False), ("1", True))
"""The prediction that a backward part wants, and whether only the smallest value is asked for."""

_UNKNOWNS: tuple[Unknown, ...] = ("prior", "cost_ratio")


@dataclass(frozen=True)
class Weights:
    """The prior of class 1 and the two costs."""

    prior: Fraction = _HALF
    miss: int = 1
    false_alarm: int = 1

    def put_in(self, problem: Problem) -> Problem:
        """The problem with these priors and costs."""
        priors = [1 - self.prior, self.prior]
        return problem.replace(priors=priors, miss=self.miss, false_alarm=self.false_alarm)

    @property
    def balanced(self) -> bool:
        """Whether priors and costs cancel, which leaves the maximum likelihood rule."""
        return self.prior * self.miss == (1 - self.prior) * self.false_alarm


def draw_weights(dice: Dice) -> Weights:
    """Unequal priors, unequal costs, or both."""
    prior, costs = dice.pick(_PRIORS), dice.pick(_COSTS)
    both = Weights(prior, *costs)
    return dice.pick([Weights(prior), Weights(prior), Weights(_HALF, *costs), both, both])


def draw_unknown(dice: Dice) -> tuple[Unknown, Weights]:
    """What a backward part asks for, and what it gives. Mostly the given part is neutral."""
    unknown = dice.pick(_UNKNOWNS)
    given = (
        Weights(_HALF, *dice.pick(_COSTS)) if unknown == "prior" else Weights(dice.pick(_PRIORS))
    )
    return unknown, dice.pick([Weights(), Weights(), given])


ASK = {"prior": prior_for, "cost_ratio": cost_ratio_for}


def worth_asking(answer: Answer) -> bool:
    """Whether one number settles a backward question, and a guess of "equal" would miss it."""
    return answer.critical not in (None, _HALF if answer.unknown == "prior" else 1)


def ml_part(problem: Problem) -> Part:
    """Part (a): the maximum likelihood rule."""
    solution = problem.solve("ml")
    worked = worked_solution(solution, "exact")
    steps = tuple(step for step in worked.steps if step.name not in ("weight", "integrate"))
    return Part(
        label="a",
        skill="guide-boundaries",
        level="easy",
        question="What is the maximum likelihood rule?",
        hint="Maximum likelihood needs neither priors nor costs. At each $x$, "
        "find the class with the larger density.",
        fields=(fields.rule_field("a-rule", "The ML rule", EASY, solution),),
        solution=WorkedSolution(steps).markdown(),
    )


def posterior_part(problem: Model, x: Fraction) -> Part:
    """Part (a): the posterior of class 1 at one x."""
    posterior, joint = rf"P(Y = 1 \mid X = {tex(x, 'decimal')})", problem.joint(x)
    lines = [
        (rf"\pi_{y} \, p(x \mid {y})", rf"= {tex(prior)} \cdot {tex(density(x))} = {tex(joint[y])}")
        for y, prior, density in zip(
            problem.classes, problem.priors, problem.densities, strict=True
        )
    ]
    share = rf"\frac{{{text(joint['1'])}}}{{{text(joint['0'])} + {text(joint['1'])}}}"
    value = tex(problem.posterior(x)["1"])
    working: list[Block] = [
        f"Read both densities at $x = {tex(x)}$, and multiply by the priors:",
        Display(lines),
        "By Bayes’ theorem, divide the product of class 1 by the sum of both:",
        Display([(share, f"= {value}")]),
    ]
    return Part(
        label="a",
        skill="guide-bayes-theorem",
        level="easy",
        question=f"{stated_priors(problem)} What is the posterior ${posterior}$?",
        hint="Use Bayes’ theorem. The diagram gives you the two likelihoods, as heights.",
        fields=(fields.posterior_field("a-posterior", f"${posterior}$", EASY, problem, "1", x),),
        solution=brief(working, f"The posterior is ${value}$."),
    )


def decision_part(solution: Solution, hint: str, aid: str = "", slack: float = 0) -> Part:
    """Part (b): the Bayes rule and its risk. `aid` supplies values, good to within `slack`."""
    problem = solution.problem
    risk = "error" if problem.miss == problem.false_alarm == 1 else "risk"
    question = f"{stated_priors(problem)} {stated_costs(problem)} "
    question += f"Find the Bayes classifier and its {risk}."
    answer = rule_and_risk(solution, "exact", risk)
    if slack:
        answer += " The table of Φ may give a slightly different result, which counts as right too."
    rule = fields.rule_field("b-rule", "The Bayes classifier", HARDER / 2, solution)
    return Part(
        label="b",
        skill="guide-error",
        level="harder",
        question=f"{question}\n\n{aid}".strip(),
        hint=hint,
        fields=(
            replace(rule, skill="guide-boundaries"),
            fields.risk_field(
                "b-risk", f"Its {risk} $R^*$", HARDER / 2, solution, follows="b-rule", slack=slack
            ),
        ),
        solution=written(worked_solution(solution, "exact").steps, answer),
        figure=decision_figure(solution),
    )


def backward_part(answer: Answer, smallest: bool = False, letter: bool = False) -> Part:
    """Part (c): the priors or cost ratios that give a result, or only the `smallest` of them.

    With `letter`, the cost ratio is asked for as the cost a of a miss.
    """
    problem, target, symbol = answer.problem, answer.target, fields.SYMBOLS[answer.unknown]
    if answer.unknown == "prior":
        given, noun = f"Now the priors are unknown. {stated_costs(problem)}", "prior"
    elif letter:
        given, noun, symbol = f"{COST_AS_LETTER} {stated_priors(problem)}", "cost", "a"
    else:
        costs = r"Now a miss (false negative) costs $\ell_{01}$ and a false alarm (false positive) "
        costs += r"$\ell_{10}$, both unknown."
        given, noun = f"{costs} {stated_priors(problem)}", "cost ratio"

    assert answer.critical is not None
    found, label = f"{symbol} {result(answer.critical, 'exact')}", f"The {noun} ${symbol}$"
    field: Field = fields.critical_field("c-value", label, BACKWARDS, answer)
    if target.boundary is not None:
        place = f"$x = {tex(target.boundary, 'decimal')}$"
        ask = f"The Bayes classifier has a decision boundary at {place}. "
        ask += f"What is the {noun} ${symbol}$?"
        hint = BOUNDARY_HINT
    else:
        if target.on is None:
            wish = f"predict {target.action} at $x = {tex(target.at, 'decimal')}$"
        else:
            low, high = (tex(end, "decimal") for end in target.on)
            wish = f"predict {target.action} for all $x$ between ${low}$ and ${high}$"
        hint = f"Compare the two weighted densities, with a letter for the {noun}."
        if target.on is not None and not all(isinstance(d, Uniform) for d in problem.densities):
            hint += f" At which of these $x$ is the posterior of {target.action} smallest?"
        if smallest:
            ask = f"What is the smallest {noun} ${symbol}$ that makes the Bayes classifier {wish}?"
            ask += " Ties go to class 1."
        else:
            ask = f"Which {noun}s ${symbol}$ make the Bayes classifier {wish}?"
            field = fields.range_field("c-range", f"The {noun}s", BACKWARDS, answer, symbol=symbol)
            sign = r"\ge" if bounds(answer).low else r"\le" if answer.high_closed else "<"
            found = f"{symbol} {sign} {result(answer.critical, 'exact').removeprefix('= ')}"
    return Part(
        label="c",
        skill="guide-backwards",
        level="backwards",
        question=f"{given} {ask}",
        hint=hint,
        fields=(field,),
        solution=written(worked_solution(answer, "exact").steps, f"${found}$."),
    )


def stated_priors(problem: Model) -> str:
    """The priors, in a sentence."""
    if problem.priors[1] == _HALF:
        return "The priors are equal."
    return rf"Class 1 has the prior $\pi_1 = {tex(problem.priors[1])}$."


def stated_costs(problem: Model) -> str:
    """The costs, in a sentence."""
    if problem.miss == problem.false_alarm == 1:
        return "Use the 0-1 loss."
    return (
        f"A miss (false negative: predicting 0 when the truth is 1) costs ${tex(problem.miss)}$, "
        f"and a false alarm (false positive) costs ${tex(problem.false_alarm)}$."
    )
