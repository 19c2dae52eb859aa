"""The steps for priors and densities: read off, weight, compare, solve, integrate."""

from dataclasses import replace
from fractions import Fraction

from bayesnotes.explain.forward import (
    areas,
    counts,
    curves,
    gaussians,
    pieces,
    read_off,
    tables,
    weighting,
)
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.rules import MOST_BOUNDARIES, describe_rule
from bayesnotes.explain.writing.setting import Setting, ruler_for
from bayesnotes.explain.writing.steps import Key, Step, step
from bayesnotes.theory.solve.solver import Solution


def usual_steps(setting: Setting, solution: Solution) -> list[Step]:
    """With the method that suits the densities."""
    problem = setting.problem
    is_table = problem.discrete and not counts.growths(setting, solution)
    # A table keeps its weights, as its risk is a sum of the joint probabilities.
    if not is_table and not setting.uses_costs and len(set(problem.priors)) == 1:
        setting = replace(setting, equal_weights=True)
    if problem.discrete:
        ratios = counts.growths(setting, solution)
        opening = (
            counts.count_steps(setting, ratios) if ratios else tables.table_steps(setting, solution)
        )
        decision = [
            *(counts.thresholds(setting, ratios) if ratios else ()),
            Key(describe_rule(solution).markdown()),
            *tables.ties_and_gaps(solution),
        ]
        title = "Solve" if ratios else "Decide"
        return [*opening, step("solve", title, decision), tables.add_up(setting, solution)]
    rational = all(isinstance(w, Fraction) for a in setting.actions for w in setting.weights(a))
    if all(density.gaussian for density in problem.densities):
        method = gaussians.compare, gaussians.boundaries
    elif rational and all(map(read_off.pieces_of, problem.densities)):
        method = pieces.compare, pieces.boundaries
    else:
        method = curves.compare, curves.boundaries
    compare, boundaries = method
    ruler = ruler_for(setting.pen, solution.boundaries, problem)
    working = [*boundaries(replace(setting, pen=ruler), solution)]
    if touches := [f"$x {ruler.equal(touch.low)}$" for touch in solution.touches]:
        places = listed(touches) if len(touches) <= MOST_BOUNDARIES else f"{len(touches)} points"
        working.append(
            f"At {places} two {setting.compared} touch, but the decision stays the same."
        )
    best = {action for cell in solution.cells for action in (cell.action, *cell.tied)}
    idle = [setting.name(action) for action in setting.actions if action not in best]
    if solution.boundaries and idle:
        working.append(f"At every $x$, another prediction is at least as good as {listed(idle)}.")
    rule = describe_rule(solution, setting.pen.style).markdown()
    if not solution.boundaries:
        rule = f"There is no boundary. {rule}"
    return [
        read_off.first_step(setting),
        *weighting.weight(setting),
        compare(setting, solution),
        step("solve", "Solve", [*working, Key(rule)]),
        areas.integrate(setting, solution),
    ]
