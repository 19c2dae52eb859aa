"""Triangles and ramps, against each other or against a box."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes import PiecewiseLinear, Problem, Triangular, Uniform
from bayesnotes.explain.diagrams import densities_figure
from bayesnotes.explain.writing.numbers import text
from bayesnotes.practice import parts
from bayesnotes.practice.families.decision_theory import errors
from bayesnotes.practice.families.decision_theory.formulas import formula_part
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import Weights
from bayesnotes.practice.task import Part, Task
from bayesnotes.theory.backward.two_classes import Answer, Unknown
from bayesnotes.theory.solve.solver import Solution

Shape = tuple[int, ...]
"""The ends of a box, or the left end, peak and right end of a triangle or ramp."""

_PAIRS = {
    ("triangle", "triangle"): "Two triangles",
    ("ramp", "triangle"): "A triangle and a ramp",
    ("ramp", "ramp"): "Two ramps",
    ("box", "triangle"): "A triangle and a box",
    ("box", "ramp"): "A ramp and a box",
}
_HINT = (
    "Write each density on the overlap as a straight line, multiply it by its prior and cost, and "
    "find where the lines cross. The risk is the area under the smaller weighted density."
)


@dataclass(frozen=True)
class Parameters:
    """The two shapes, and what each part asks.

    Part (a) asks for a posterior if `posterior_at` is given. Part (c) wants a boundary at
    `places[0]` if there is no `winner`, and otherwise the winner at one place or between two.
    """

    shapes: tuple[Shape, ...]
    posterior_at: Fraction | None
    weights: Weights
    unknown: Unknown
    given: Weights
    winner: str | None
    smallest: bool
    places: tuple[Fraction, ...]


def draw(dice: Dice) -> Parameters:
    """The second shape starts within the first. Either may be class 1."""
    kinds = dice.shuffled(dice.pick(list(_PAIRS)))
    first = _draw_shape(dice, kinds[0], 0)
    second = _draw_shape(dice, kinds[1], dice.between(0, first[-1] - 1))
    low, high = second[0], min(first[-1], second[-1])
    inside = dice.shuffled([Fraction(n, 2) for n in range(2 * low + 1, 2 * high)])
    wish = dice.pick(parts.WISHES)
    winner, smallest = dice.pick([wish, (None, False)])
    return Parameters(
        dice.shuffled([first, second]),
        dice.pick([None, None, inside[-1]]),
        parts.draw_weights(dice),
        *parts.draw_unknown(dice),
        winner,
        smallest,
        tuple(sorted(inside[: dice.between(1, 2) if winner else 1])),
    )


def build(chosen: Parameters) -> Task | None:
    """The task, if its lines cross at handy places and leave a handy risk."""
    if chosen.weights.balanced or (chosen.posterior_at and chosen.weights.prior == Fraction(1, 2)):
        return None
    first, second = map(_density, chosen.shapes)
    problem = Problem({"0": first, "1": second})
    solution = chosen.weights.put_in(problem).solve()
    crosses = set(solution.boundaries) - {x for shape in chosen.shapes for x in shape}
    if not (crosses and _tidy(solution) and handy(solution.risk, limit=60)):
        return None
    answer = _backward(chosen, problem)
    if not (parts.worth_asking(answer) and handy(answer.critical, limit=20)):
        return None
    if answer.target.boundary in solution.boundaries or not _tidy(problem.solve("ml")):
        return None
    if chosen.winner is None and answer.solution and answer.solution.ties:
        return None  # The weighted lines coincide, so there is no boundary to speak of.
    easy = (
        parts.posterior_part(solution.problem, chosen.posterior_at)
        if chosen.posterior_at
        else parts.ml_part(problem)
    )
    last = parts.backward_part(answer, chosen.smallest)
    return _task(chosen, problem, easy, parts.decision_part(solution, _HINT), last)


def build_formulas(chosen: Parameters) -> Task | None:
    """The formulas of two sloping densities, and the error of a rule that is not the MAP rule."""
    if chosen.weights.balanced or any(len(shape) == 2 for shape in chosen.shapes):
        return None
    first, second = map(_density, chosen.shapes)
    problem = Problem({"0": first, "1": second})
    weighted = chosen.weights.put_in(problem)
    solution = weighted.solve("ml" if weighted.miss == weighted.false_alarm else "bayes")
    crosses = set(solution.boundaries) - {x for shape in chosen.shapes for x in shape}
    if not (crosses and _tidy(solution) and handy(solution.error, solution.risk, limit=100)):
        return None
    answer = _backward(
        replace(chosen, unknown="cost_ratio", given=Weights(chosen.weights.prior)), problem
    )
    if not (parts.worth_asking(answer) and handy(answer.critical, limit=20)):
        return None
    if answer.target.boundary in solution.boundaries or (answer.solution and answer.solution.ties):
        return None
    return _task(
        chosen,
        problem,
        formula_part((first, second), min(crosses)),
        errors.error_part("b", solution),
        parts.backward_part(answer, chosen.smallest, letter=True),
    )


def _task(chosen: Parameters, problem: Problem, *asked: Part) -> Task:
    kind, other = sorted(map(_kind, chosen.shapes))
    return Task(
        title=_PAIRS[kind, other],
        intro="The diagram shows the class-conditional densities of the classes 0 and 1.",
        figure=densities_figure(problem),
        alt=" ".join(f"Class {y} is {_described(shape)}." for y, shape in enumerate(chosen.shapes)),
        parts=asked,
    )


def _draw_shape(dice: Dice, kind: str, low: int) -> Shape:
    high = low + dice.pick([2, 3, 4, 4, 5, 6])
    if kind == "box":
        return low, high
    return low, dice.pick([low, high]) if kind == "ramp" else dice.between(low + 1, high - 1), high


def _kind(shape: Shape) -> str:
    return "box" if len(shape) == 2 else "triangle" if len(set(shape)) == 3 else "ramp"


def _density(shape: Shape) -> PiecewiseLinear:
    return Uniform(*shape) if len(shape) == 2 else Triangular(*shape)


def _described(shape: Shape) -> str:
    height = text(max(y for _, y in _density(shape).points))
    outline = f"a {_kind(shape)} from {shape[0]} to {shape[-1]}"
    if len(shape) == 2:
        return f"{outline}, of height {height}"
    return f"{outline}, with its peak of height {height} at {shape[1]}"


def _tidy(solution: Solution) -> bool:
    cuts = solution.boundaries
    simple = all(isinstance(x, Fraction) and x.denominator <= 5 for x in cuts)
    return simple and 1 <= len(cuts) <= 2 and not solution.ties


def _backward(chosen: Parameters, problem: Problem) -> Answer:
    ask, given, places = parts.ASK[chosen.unknown], chosen.given.put_in(problem), chosen.places
    if chosen.winner is None:
        return ask(given, boundary=places[0])
    if len(places) == 1:
        return ask(given, action=chosen.winner, at=places[0])
    return ask(given, action=chosen.winner, on=(places[0], places[1]))


FAMILY = Family(
    id="triangles",
    title="Triangles and ramps",
    summary="Sloping densities. Find where two lines cross, and add up areas for the risk.",
    link="lectures/decision-theory/triangles/",
    position=4,
    exam_shaped=True,
    kinds=(Kind(draw, build), Kind(draw, build_formulas, "formulas", 15)),
)
