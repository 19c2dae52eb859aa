"""Tasks on three classes, as boxes or in a table, and the priors or loss behind a rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from operator import mul

from bayesnotes import Problem, Uniform, loss_for_rule, priors_for_rule
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.diagrams import decision_figure, densities_figure
from bayesnotes.practice import fields
from bayesnotes.practice.families.decision_theory import shut_out
from bayesnotes.practice.families.decision_theory.stated_rules import (
    CLASSES,
    for_each_class,
    loss_part,
    weights_part,
)
from bayesnotes.practice.families.likelihoods import likelihood_table, table_of
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import EASY, HARDER
from bayesnotes.practice.task import Part, Task
from bayesnotes.practice.working import rule_and_risk, written
from bayesnotes.theory.solve.solver import Solution

_WIDTHS = (2, 3, 4, 5, 6, 8)
_COSTS = ((1, 1, 1), (1, 1, 1), (1, 1, 1), (1, 1, 2), (1, 1, 3), (1, 2, 3), (1, 2, 4))
_MOST_BOUNDARIES = 3
_DIAGRAM = r"The diagram shows the class-conditional densities $p(x \mid y)$ of A, B and C."


@dataclass(frozen=True)
class Parameters:
    """`shapes` are the ends of each box, or each column of the table in tenths.

    `priors`, in tenths, and `costs` belong to (b). The rule of (c) is the best one for the
    `hidden` priors. If a loss is `unknown`, they are instead the class that is never predicted,
    the class that stands in for it, and the third.
    """

    table: bool
    shapes: tuple[tuple[int, ...], ...]
    priors: tuple[int, ...]
    costs: tuple[int, ...]
    unknown: str
    hidden: tuple[int, ...]


def draw(dice: Dice) -> Parameters:
    table = dice.between(1, 6) == 1
    unknown = dice.pick(["priors", "costs"] if table else ["priors"] * 3 + ["costs", "loss"] * 2)
    # Most throws are poor. Throwing again here keeps the kinds of task in proportion.
    while True:
        if table:
            shapes = tuple(dice.tenths(4) for _ in CLASSES)
        else:
            starts = dice.shuffled([0, dice.between(0, 4), dice.between(1, 7)])
            widths = dice.shuffled(_WIDTHS)[:3]
            shapes = tuple((low, low + width) for low, width in zip(starts, widths, strict=True))
            if not _overlap_well(shapes):
                continue
        given = Parameters(
            table=table,
            shapes=shapes,
            priors=dice.tenths(3),
            costs=dice.shuffled(dice.pick(_COSTS)),
            unknown=unknown,
            hidden=dice.shuffled(range(3)) if unknown == "loss" else dice.tenths(3),
        )
        if _promising(given):
            return given


def _promising(given: Parameters) -> bool:
    """Whether the parts have three different rules without ties. Whole numbers make this quick."""
    if given.table:
        cells = list(zip(*given.shapes, strict=True))
    else:
        cells = [
            tuple(120 // (high - low) * (low <= x < high) for low, high in given.shapes)
            for x in range(max(high for _, high in given.shapes))
        ]

    def winners(weights: Iterable[int], cells: list[tuple[int, ...]]) -> list[int]:
        scores = [list(map(mul, weights, cell)) for cell in cells]
        clear = all(row.count(max(row)) == 1 for row in scores)
        return [row.index(max(row)) for row in scores] if clear else []

    first = winners((1, 1, 1), cells)
    second = winners(list(map(mul, given.priors, given.costs)), cells)
    if given.unknown == "loss":
        dropped, stand_in, other = given.hidden
        if not any(0 < cell[dropped] == sum(cell) for cell in cells):
            return False
        third = winners((1, 1), [(cell[dropped] + cell[stand_in], cell[other]) for cell in cells])
    else:
        third = winners(given.hidden, cells)
    rules = first, second, third
    return (
        len({*first}) == len({*second}) == 3
        and len({*third}) >= 2
        and len({*map(tuple, rules)}) == 3
        and all(sum(a != b for a, b in pairwise(rule)) <= _MOST_BOUNDARIES for rule in rules)
    )


def build(given: Parameters) -> Task | None:
    shapes = [table_of(shape) if given.table else Uniform(*shape) for shape in given.shapes]
    equal = Problem(dict(zip(CLASSES, shapes, strict=True)))
    loss = [[0 if y == n else cost for n in range(3)] for y, cost in enumerate(given.costs)]
    second = equal.replace(priors=_in_tenths(given.priors), loss=loss).solve()
    if not handy(second.risk, limit=120):
        return None
    if given.unknown == "loss":
        last = loss_part(equal, *given.hidden)
    else:
        rule = equal.replace(priors=_in_tenths(given.hidden)).solve().rule
        fit = (priors_for_rule if given.unknown == "priors" else loss_for_rule)(equal, rule)
        if fit.unknown != given.unknown or fit.solution is None or fit.solution.ties:
            return None
        last = weights_part(fit)

    if given.table:
        intro = r"The label $Y$ is A, B or C. The table gives $p(x \mid y) = P(X = x \mid Y = y)$."
        intro += f"\n\n{likelihood_table(equal)}"
    else:
        intro = _DIAGRAM
    return Task(
        title="Three classes in a table" if given.table else "Three boxes",
        intro=intro,
        figure=None if given.table else densities_figure(equal),
        alt="" if given.table else _alt(given.shapes),
        parts=(_ml_part(equal.solve("ml")), _weighted_part(second, given.costs), last),
    )


def draw_shut_out(dice: Dice) -> tuple[tuple[tuple[int, int], ...], int, int]:
    """Three boxes, the class that is shut out, and the cost of predicting it wrongly.

    That class has the highest box, and is nowhere alone, or no such cost could shut it out.
    """
    narrow, first, second = sorted(dice.shuffled(_WIDTHS)[:3])
    first, second = dice.shuffled([first, second])
    start = dice.between(max(1, first - second + 1), first)
    low = dice.between(max(0, start - narrow + 1), min(first - 1, start + second - narrow))
    boxes = list(dice.shuffled([(0, first), (start, start + second)]))
    boxes.insert(dropped := dice.between(0, 2), (low, low + narrow))
    return tuple(boxes), dropped, dice.pick([3, 4, 5, 10])


def build_shut_out(given: tuple[tuple[tuple[int, int], ...], int, int]) -> Task | None:
    """A large cost for one wrong prediction, and how large it has to be."""
    boxes, dropped, cost = given
    equal = Problem({y: Uniform(*box) for y, box in zip(CLASSES, boxes, strict=True)})
    if not (_overlap_well(boxes) and (asked := shut_out.parts(equal, dropped, cost))):
        return None
    return Task(
        title="A class that is never predicted",
        intro=_DIAGRAM,
        figure=densities_figure(equal),
        alt=_alt(boxes),
        parts=(_ml_part(equal.solve("ml")), *asked),
    )


def _in_tenths(counts: tuple[int, ...]) -> list[Fraction]:
    return [Fraction(count, 10) for count in counts]


def _overlap_well(boxes: tuple[tuple[int, ...], ...]) -> bool:
    """Whether the boxes hang together, and fit a diagram that a phone can show."""
    overlaps = sum(max(a[0], b[0]) < min(a[1], b[1]) for a, b in combinations(boxes, 2))
    return overlaps >= 2 and max(high for _, high in boxes) <= 10


def _alt(boxes: tuple[tuple[int, ...], ...]) -> str:
    each = (
        f"{name} has height 1/{high - low} from {low} to {high}."
        for name, (low, high) in zip(CLASSES, boxes, strict=True)
    )
    return f"Three boxes. {' '.join(each)}"


def _ml_part(solution: Solution) -> Part:
    if solution.problem.discrete:
        # The task has just shown the table, in decimals.
        steps = worked_solution(solution, "decimal").steps[1:]
    else:
        steps = worked_solution(solution).steps
    return Part(
        label="a",
        skill="guide-three-classes",
        level="easy",
        question="What is the maximum likelihood rule?",
        hint="Maximum likelihood needs neither priors nor costs. "
        + (
            "Take one row at a time."
            if solution.problem.discrete
            else "Cut the axis wherever a box starts or stops, and take one interval at a time."
        ),
        fields=(fields.rule_field("a-rule", "The ML rule", EASY, solution),),
        solution=written(steps[:-1], describe_rule(solution).markdown()),
    )


def _weighted_part(solution: Solution, costs: tuple[int, ...]) -> Part:
    problem, half = solution.problem, HARDER / 2
    question = f"The priors are {for_each_class('pi', problem.priors)}. "
    if max(costs) == 1:
        rule, measure, weight = "MAP rule", "error", "its prior"
    else:
        rule, measure, weight = (
            "Bayes classifier",
            "risk",
            "its prior and by the cost of getting its class wrong",
        )
        a, b, c = costs
        question += (
            f"A mistake costs ${a}$ if the truth is A, ${b}$ if it is B, and ${c}$ if it is "
        )
        question += "C. A right prediction costs 0. "
    style = "decimal" if problem.discrete else "exact"
    return Part(
        label="b",
        skill="guide-three-classes",
        level="harder",
        question=f"{question}Find the {rule} and its {measure}.",
        hint=f"Multiply each likelihood by {weight}, and compare again. "
        f"At each $x$, every class that you do not predict adds to the {measure}.",
        fields=(
            fields.rule_field("b-rule", f"The {rule}", half, solution),
            fields.risk_field("b-risk", f"Its {measure} $R^*$", half, solution, follows="b-rule"),
        ),
        solution=written(
            worked_solution(solution, style).steps[1:], rule_and_risk(solution, style, measure)
        ),
        figure=None if problem.discrete else decision_figure(solution),
    )


FAMILY = Family(
    id="three-classes",
    title="Three classes",
    summary="ML, MAP and Bayes for three classes, and priors or a loss for a given rule.",
    link="lectures/decision-theory/three-classes/#three-classes",
    position=6,
    exam_shaped=True,
    kinds=(Kind(draw, build), Kind(draw_shut_out, build_shut_out, "shut-out", 12)),
)
