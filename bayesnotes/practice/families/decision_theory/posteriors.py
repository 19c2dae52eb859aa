"""Table tasks that give the marginal μ and the posterior η instead of the likelihoods."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Table, cost_ratio_for, from_posteriors
from bayesnotes.explain import worked_solution
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.numbers import tex
from bayesnotes.practice import fields, slips
from bayesnotes.practice.family import Dice
from bayesnotes.practice.parts import BACKWARDS, COST_AS_LETTER, EASY, HARDER, stated_costs
from bayesnotes.practice.task import Part, Task
from bayesnotes.practice.working import rule_and_risk, style_for, written
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.solve.solver import Solution

_MARGINALS = ((5, 3, 2), (6, 3, 1), (4, 4, 2), (5, 4, 1), (4, 3, 2, 1), (5, 2, 2, 1), (3, 3, 3, 1))
_COSTS = ((3, 1), (4, 1), (3, 2), (9, 1), (1, 3), (1, 4), (2, 3))
# The task shows no priors and no likelihoods, so nobody misreads them.
_UNSEEN = (slips.PRIORS_LEFT_OUT, slips.PRIORS_LEFT_OUT_OF_ERROR, slips.THRESHOLD_INVERTED)


@dataclass(frozen=True)
class Parameters:
    """μ and η in tenths, the costs of (b), and the prediction that (c) wants at one x."""

    marginal: tuple[int, ...]
    posterior: tuple[int, ...]
    costs: tuple[int, int]
    action: str
    at: int


def draw(dice: Dice) -> Parameters:
    """No posterior is one half, so (a) has no tie."""
    marginal = dice.shuffled(dice.pick(_MARGINALS))
    posterior = dice.shuffled([1, 2, 3, 4, 6, 7, 8, 9])[: len(marginal)]
    at = dice.between(0, len(marginal) - 1)
    return Parameters(marginal, posterior, dice.pick(_COSTS), dice.pick("01"), at)


def build(given: Parameters) -> Task | None:
    """The task, if both rules depend on x, and the costs change a prediction without a tie."""
    miss, false_alarm = given.costs
    before = [n > 5 for n in given.posterior]
    leads = [miss * n - false_alarm * (10 - n) for n in given.posterior]
    after = [lead > 0 for lead in leads]
    if 0 in leads or before == after or len({*before}) < 2 or len({*after}) < 2:
        return None
    mu, eta = ([Fraction(n, 10) for n in row] for row in (given.marginal, given.posterior))
    plain = from_posteriors(Table(dict(enumerate(mu))), {"0": None, "1": dict(enumerate(eta))})
    table = Grid(["$x$", r"$\mu(x)$", r"$\eta(x)$"], zip(range(len(mu)), mu, eta, strict=True))
    return Task(
        title="A marginal and a posterior",
        intro=r"The label $Y$ is 0 or 1. The table gives the marginal $\mu(x) = P(X = x)$ and the "
        r"posterior $\eta(x) = P(Y = 1 \mid X = x)$." + f"\n\n{table.markdown('decimal')}",
        parts=(
            _forward_part("a", plain.solve(), eta),
            _forward_part("b", plain.replace(miss=miss, false_alarm=false_alarm).solve(), eta),
            _letter_part(cost_ratio_for(plain, action=given.action, at=given.at)),
        ),
    )


def _forward_part(label: str, solution: Solution, eta: list[Fraction]) -> Part:
    problem, easy = solution.problem, label == "a"
    measure, half = ("error", EASY / 2) if easy else ("risk", HARDER / 2)
    rule = fields.rule_field(f"{label}-rule", "The Bayes classifier", half, solution)
    risk = fields.risk_field(
        f"{label}-{measure}", f"Its {measure} $R^*$", half, solution, follows=rule.id
    )
    unweighted = sum(min(problem.miss * p, problem.false_alarm * (1 - p)) for p in eta)
    wrong = [slips.MARGINAL_LEFT_OUT.giving(unweighted / n) for n in (1, len(eta))]
    return Part(
        label=label,
        skill="guide-table" if easy else "guide-flip",
        level="easy" if easy else "harder",
        question=f"{stated_costs(problem)} Find the Bayes classifier and its {measure}.",
        hint=rf"The rule needs only $\eta${'' if easy else ' and the costs'}. "
        rf"Its {measure} is an average over $x$, with the weights $\mu(x)$.",
        fields=(
            fields.amended(rule, without=_UNSEEN),
            fields.amended(risk, *wrong, without=_UNSEEN),
        ),
        solution=written(
            worked_solution(solution, "decimal").steps[1:], rule_and_risk(solution, measure=measure)
        ),
    )


def _letter_part(answer: Answer) -> Part:
    assert answer.critical is not None
    target, style = answer.target, style_for(answer.critical)
    field = fields.range_field(
        "c-range", "The costs", BACKWARDS, answer, symbol="a", ties_fixed=True
    )
    sign = r"\ge" if target.action == "1" else "<"
    return Part(
        label="c",
        skill="guide-flip",
        level="backwards",
        question=f"{COST_AS_LETTER} Which costs $a$ make the Bayes classifier predict "
        f"{target.action} at $x = {target.at}$? Ties go to class 1.",
        hint="Write down both conditional risks at this $x$, with $a$ as a letter.",
        fields=(fields.amended(field, without=_UNSEEN),),
        solution=written(
            worked_solution(answer, style).steps[1:], f"$a {sign} {tex(answer.critical, style)}$."
        ),
    )
