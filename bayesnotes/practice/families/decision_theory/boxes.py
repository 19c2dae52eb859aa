"""Two boxes that overlap, or one box inside the other."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Problem, Uniform, cost_ratio_for
from bayesnotes.explain.diagrams import densities_figure
from bayesnotes.explain.writing.numbers import text
from bayesnotes.practice import parts
from bayesnotes.practice.families.decision_theory import errors
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import Weights
from bayesnotes.practice.task import Part, Task
from bayesnotes.theory.backward.two_classes import Unknown

_WIDTHS = (1, 2, 3, 4, 5, 6, 8)
_HINT = (
    "Priors and costs change the height of a box, but not its width. So compare the weighted "
    "densities on the overlap. The risk is the area under the smaller one: a rectangle."
)


@dataclass(frozen=True)
class Parameters:
    """The two boxes, and what each part asks. Part (c) gives the overlap to `winner`."""

    boxes: tuple[tuple[int, int], ...]
    posterior: bool
    weights: Weights
    unknown: Unknown
    given: Weights
    winner: str
    smallest: bool


def draw(dice: Dice) -> Parameters:
    """The second box starts inside the first. Either may be class 1."""
    start, width = dice.between(0, 2), dice.pick(_WIDTHS[1:])
    second = start + dice.between(1, width - 1)
    boxes = dice.shuffled([(start, start + width), (second, second + dice.pick(_WIDTHS))])
    winner, smallest = dice.pick(parts.WISHES)
    posterior = dice.between(1, 3) == 1
    return Parameters(
        boxes, posterior, parts.draw_weights(dice), *parts.draw_unknown(dice), winner, smallest
    )


def build(chosen: Parameters) -> Task | None:
    """The task, unless the boxes are equally high or part (b) is a tie."""
    first, second = (Uniform(*box) for box in chosen.boxes)
    if first.height == second.height or chosen.weights.balanced:
        return None
    problem = Problem({"0": first, "1": second})
    solution = chosen.weights.put_in(problem).solve()
    if solution.ties or not handy(solution.risk, limit=40):
        return None
    if chosen.posterior and chosen.weights.prior == Fraction(1, 2):
        return None
    overlap = _overlap(first, second)
    ask = parts.ASK[chosen.unknown]
    answer = ask(chosen.given.put_in(problem), action=chosen.winner, on=overlap)
    if not parts.worth_asking(answer):
        return None
    easy = (
        parts.posterior_part(solution.problem, (overlap[0] + overlap[1]) / 2)
        if chosen.posterior
        else parts.ml_part(problem)
    )
    last = parts.backward_part(answer, chosen.smallest)
    return _task(first, second, easy, parts.decision_part(solution, _HINT), last)


def build_errors(chosen: Parameters) -> Task | None:
    """The errors of the ML rule and of a rule with costs, one of which is not the MAP rule."""
    first, second = (Uniform(*box) for box in chosen.boxes)
    problem = chosen.weights.put_in(Problem({"0": first, "1": second}))
    if not (rules := errors.rules_to_compare(problem)):
        return None
    answer = cost_ratio_for(
        problem.replace(loss=None), action=chosen.winner, on=_overlap(first, second)
    )
    if not handy(answer.critical, limit=20) or answer.critical == 1:
        return None
    last = parts.backward_part(answer, chosen.smallest, letter=True)
    return _task(first, second, *map(errors.error_part, "ab", rules), last)


def _overlap(first: Uniform, second: Uniform) -> tuple[Fraction, Fraction]:
    return max(first.low, second.low), min(first.high, second.high)


def _task(first: Uniform, second: Uniform, *asked: Part) -> Task:
    nested = _overlap(first, second) in ((first.low, first.high), (second.low, second.high))
    return Task(
        title="One box within another" if nested else "Two overlapping boxes",
        intro="The diagram shows the class-conditional densities of the classes 0 and 1.",
        figure=densities_figure(Problem({"0": first, "1": second})),
        alt=" ".join(
            f"Class {y} is a box of height {text(box.height)} from {box.low} to {box.high}."
            for y, box in enumerate((first, second))
        ),
        parts=asked,
    )


FAMILY = Family(
    id="boxes",
    title="Boxes",
    summary="Two flat densities. Find the prediction on the overlap, and the risk.",
    link="lectures/decision-theory/diagram-tasks/#task-boxes",
    position=3,
    exam_shaped=True,
    kinds=(Kind(draw, build), Kind(draw, build_errors, "errors", 15)),
)
