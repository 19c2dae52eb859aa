"""Parts on three boxes in which one wrong prediction costs so much that it is never made."""

from dataclasses import replace

from bayesnotes import Problem
from bayesnotes.explain import worked_solution
from bayesnotes.explain.diagrams import decision_figure
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.numbers import tex
from bayesnotes.explain.writing.steps import Key, step
from bayesnotes.practice import fields, slips
from bayesnotes.practice.answers import best_actions
from bayesnotes.practice.family import handy
from bayesnotes.practice.parts import BACKWARDS, HARDER
from bayesnotes.practice.task import Bounds, Part, RangeField
from bayesnotes.practice.working import rule_and_risk, written
from bayesnotes.theory.evaluation import evaluate
from bayesnotes.theory.solve.solver import Solution

_TRANSPOSED = replace(
    slips.COSTS_TRANSPOSED,
    done="put the large cost on missing that class",
    right="Here it is the cost of predicting that class when the truth is another.",
)
ONE_INTERVAL = slips.Mistake(
    "Only one interval checked",
    "found a cost that is large enough on some intervals only",
    "Each interval gives one inequality, and all of them must hold.",
    f"{slips.LECTURE}/three-classes/#rule-backwards",
)


def parts(equal: Problem, dropped: int, cost: int) -> tuple[Part, Part] | None:
    """Parts (b) and (c), if wrongly predicting `dropped` at this cost shuts it out with no tie."""
    loss = [[(y != n) * (cost if n == dropped else 1) for n in range(3)] for y in range(3)]
    solution, never = equal.replace(loss=loss).solve(), equal.classes[dropped]
    if never in solution.actions or solution.ties or not handy(solution.risk, limit=60):
        return None
    transposed = equal.replace(loss=list(zip(*loss, strict=True)))
    return _forward_part(solution, transposed, never, cost), _letter_part(solution, dropped)


def _forward_part(solution: Solution, transposed: Problem, never: str, cost: int) -> Part:
    half, usual = HARDER / 2, [slips.COSTS_TRANSPOSED]
    rule = fields.rule_field("b-rule", "The Bayes classifier", half, solution)
    risk = fields.risk_field("b-risk", "Its risk $R^*$", half, solution, follows=rule.id)
    misread = transposed.solve()
    wrong_rule = _TRANSPOSED.giving(best_actions(misread))
    risks = evaluate(transposed, solution.rule).risk, misread.risk
    return Part(
        label="b",
        skill="guide-three-classes",
        level="harder",
        question=f"The priors are equal. Predicting {never} costs ${cost}$ when the truth is "
        "another class. Every other mistake costs $1$, and a right prediction costs 0. "
        "Find the Bayes classifier and its risk.",
        hint="This cost belongs to a prediction, not to a true class. On each interval, find the "
        "conditional risk of all three predictions.",
        fields=(
            fields.amended(rule, wrong_rule, without=usual),
            fields.amended(risk, *map(_TRANSPOSED.giving, risks), without=usual),
        ),
        solution=written(worked_solution(solution).steps[1:], rule_and_risk(solution, "exact")),
        figure=decision_figure(solution),
    )


def _letter_part(solution: Solution, dropped: int) -> Part:
    problem, rows, limits = solution.problem, [], []
    for cell in solution.cells:
        others = [density((cell.low + cell.high) / 2) for density in problem.densities]
        if own := others.pop(dropped):
            limits.append((own + min(others)) / sum(others))
            sides = rf"${tex(sum(others))} \, a > {tex(own + min(others))}$"
            rows.append((f"{tex(cell.low)} to {tex(cell.high)}", sides, f"$a > {tex(limits[-1])}$"))
    never, least = problem.classes[dropped], max(limits)
    first, second = (rf"p(x \mid {y})" for y in problem.classes if y != never)
    risks = (
        f"The priors are equal, so they cancel. Predicting {never} has the weight $a$ times the "
        f"sum of ${first}$ and ${second}$. The better of the other two predictions has the weight "
        rf"$p(x \mid {never})$ plus the smaller of these two."
    )
    need = f"On every interval where {never} occurs, predicting {never} must have a larger "
    need += "conditional risk than the better of the other two predictions:"
    steps = [
        step("weight", "Weight", [risks]),
        step("compare", "Compare", [Key(need), Key(Grid(["$x$", "You need", "So"], rows))]),
        step("solve", "Solve", [Key("All of these must hold, so the largest bound decides.")]),
    ]
    field = RangeField(
        id="c-range",
        label="The costs",
        points=BACKWARDS,
        symbol="a",
        answer=Bounds(least, None),
        closed=False,
    )
    wrong = [ONE_INTERVAL.giving(Bounds(limit, None)) for limit in limits]
    return Part(
        label="c",
        skill="guide-three-classes",
        level="backwards",
        question=f"Now wrongly predicting {never} costs $a$, and all else is as in (b). For which "
        f"$a$ does the Bayes classifier never predict {never}, not even in a tie?",
        hint=f"Take each interval where {never} occurs. Compare the conditional risks, with $a$ as "
        "a letter.",
        fields=(fields.amended(field, slips.WRONG_SIDE.giving(Bounds(None, least)), *wrong),),
        solution=written(steps, f"$a > {tex(least)}$."),
    )
