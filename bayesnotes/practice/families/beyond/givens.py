"""Two classes with one input, in a table or as triangles, and how a task presents them."""

from bayesnotes import Problem, Triangular
from bayesnotes.explain.diagrams import densities_figure
from bayesnotes.practice.families.likelihoods import likelihood_table, table_of
from bayesnotes.practice.family import Dice
from bayesnotes.practice.task import Part, Task

CHAPTER = "lectures/beyond"

Shapes = tuple[tuple[int, ...], ...]
"""For each class, its column of the table in tenths, or the three corners of its triangle."""

_ROWS = 4


def draw_table(dice: Dice) -> Shapes:
    return dice.tenths(_ROWS), dice.tenths(_ROWS)


def draw_triangles(dice: Dice) -> Shapes:
    """Each triangle ends under the peak of the other. Either class may be on the left."""
    start, half = dice.between(0, 2), dice.between(2, 5)
    corners = range(start, start + 4 * half, half)
    return dice.shuffled([tuple(corners[:3]), tuple(corners[1:])])


def problem_of(shapes: Shapes) -> Problem:
    """The two classes, with equal priors and the 0-1 loss."""
    densities = (table_of(it) if len(it) == _ROWS else Triangular(*it) for it in shapes)
    return Problem(dict(zip("01", densities, strict=True)))


def task_on(shapes: Shapes, title: str, more: str, parts: tuple[Part, ...]) -> Task:
    """The task that shows the two classes, and says `more` about them."""
    problem = problem_of(shapes)
    if problem.discrete:
        intro = r"The label $Y$ is 0 or 1. The table gives $p(x \mid y) = P(X = x \mid Y = y)$."
        return Task(
            title=title, intro=f"{intro}\n\n{likelihood_table(problem)}\n\n{more}", parts=parts
        )
    each = (
        f"Class {y} goes from {low} to {high}, with height 1/{high - peak} at {peak}."
        for y, (low, peak, high) in enumerate(shapes)
    )
    return Task(
        title=title,
        intro=rf"The diagram shows the class-conditional densities $p(x \mid y)$. {more}",
        figure=densities_figure(problem),
        alt=f"Two triangles. {' '.join(each)}",
        parts=parts,
    )
