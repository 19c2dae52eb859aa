"""Tables of likelihoods, which several families share."""

from fractions import Fraction

from bayesnotes import Problem, Table
from bayesnotes.explain.grid import Grid


def table_of(tenths: tuple[int, ...]) -> Table:
    """The distribution on 0, 1, 2, … with these probabilities in tenths."""
    return Table({x: Fraction(count, 10) for x, count in enumerate(tenths)})


def likelihood_table(problem: Problem) -> str:
    """The problem's class-conditional probabilities as a Markdown table, a row for each x."""
    header = ["$x$", *(rf"$p(x \mid {name})$" for name in problem.classes)]
    rows = [(x, *(density(x) for density in problem.densities)) for x in problem.values]
    return Grid(header, rows).markdown("decimal")
