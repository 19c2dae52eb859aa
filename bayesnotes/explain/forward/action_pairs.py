"""Two actions compared: where it comes down to two densities, their ratio decides."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from bayesnotes.explain.forward import weighting
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import (
    Row,
    bracket,
    listed,
    signed,
    times,
    total,
    without_repeats,
)
from bayesnotes.explain.writing.pen import Pen, about, finer
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import X
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.equations import Equation
from bayesnotes.theory.solve.solver import Solution

Pair = tuple[str, str]


@dataclass(frozen=True)
class Duel:
    """Two weighted densities. The second action wins where the second of them is the higher."""

    actions: Pair
    classes: tuple[int, int]
    weights: tuple[Number, Number]

    @property
    def threshold(self) -> Number:
        """The likelihood ratio from which the second action wins."""
        return self.weights[0] / self.weights[1]


def duel_of(setting: Setting, first: str, second: str) -> Duel | None:
    """The two densities that decide between the actions, if it comes down to two."""
    differences = map(operator.sub, setting.weights(first), setting.weights(second))
    sign = 1 if setting.largest_wins else -1
    terms = [(sign * w, k) for k, w in enumerate(differences) if w]
    if len(terms) != 2 or (terms[0][0] > 0) == (terms[1][0] > 0):
        return None
    (a, i), (b, j) = sorted(terms, reverse=True)
    return Duel((first, second), (i, j), (a, -b))


def pairs(setting: Setting, solution: Solution) -> list[Pair]:
    """The pairs of actions worth comparing: the only two, or those that share a boundary."""
    actions = solution.actions or solution.decisions.values()
    found = [setting.actions] if len(setting.actions) == 2 else pairwise(actions)
    ordered = (sorted(pair, key=setting.actions.index) for pair in found)
    return list(dict.fromkeys((first, second) for first, second in ordered if first != second))


def switches(solution: Solution, pair: Pair) -> list[Number]:
    """The boundaries between two actions."""
    both = zip(solution.rule.boundaries, pairwise(solution.actions), strict=True)
    return [x for x, sides in both if set(sides) == set(pair)]


def between(setting: Setting, pair: Pair) -> str:
    """Which two actions are meant, as the opening of a paragraph, if there are more."""
    return f"Between {listed([*map(setting.name, pair)])}. " * (len(setting.actions) > 2)


def wins(setting: Setting, duel: Duel) -> str:
    """That the second action wins, as a clause."""
    first, second = duel.actions
    if len(setting.actions) == 2:
        return f"you {setting.do(second)}"
    return f"{setting.who(second)} is at least as good as {setting.who(first)}"


def simplified(setting: Setting, duel: Duel) -> str:
    """How two risks come down to two densities; nothing if the curves are densities already."""
    if setting.largest_wins:
        return ""
    first, second = map(setting.curve, duel.actions)
    right, left = map(
        times, map(setting.pen.factor, duel.weights), map(setting.density, duel.classes)
    )
    return rf"${second} \le {first}$ simplifies to ${left} \ge {right}$."


def by_ratio(setting: Setting, duels: list[Duel]) -> Iterator[Block]:
    """The criterion, and for each duel the threshold that it sets for the likelihood ratio."""
    pen = setting.pen
    yield weighting.criterion(setting)
    for duel in duels:
        yield simplified(setting, duel)
        yield f"In terms of the likelihood ratio, {wins(setting, duel)} iff"
        sides = [pen.quotient(*duel.weights), pen(duel.threshold)]
        exactly = numbers.is_exact((*duel.weights, duel.threshold))
        level = (" = " if exactly else r" \approx ").join(dict.fromkeys(sides))
        yield Display([(setting.ratio(*duel.classes[::-1]), rf"\ge {level}")])


def solving(pen: Pen, equation: Equation) -> list[Row]:
    """The lines from an equation of degree 1 or 2 to its solutions."""
    curve, level, monic = equation.curve, equation.level, equation.monic
    if curve.degree == 1:
        rows: list[Row] = [(pen.expanded(curve), equal_to(pen, level))] * bool(curve[0])
        if curve[1] != 1:
            rows.append((times(pen(curve[1]), "x"), equal_to(pen, monic * curve[1])))
        first, *decimal = map(signed, pen.result(equation.solutions[0]))
        return [*rows, ("x", first), *(("", side) for side in decimal)]
    centre, square = equation.centre, equation.square
    rows = [
        (pen.formula(curve), equal_to(pen, level)),
        (pen.expanded(X**2 - 2 * centre * X), _worked_out(pen, monic)),
        (f"{bracket(total(['x', pen(-centre)]))}^{{2}}", _worked_out(pen, square)),
    ]
    if len(equation.solutions) == 2 and square > 0:
        root = exact.sqrt(square)
        is_exact = isinstance(root, Fraction)
        sign, reach = ("=", pen(root)) if is_exact else (r"\approx", finer(root))
        rows.append(("x", " ".join([sign, *[pen(centre)] * bool(centre), r"\pm", reach])))
    return without_repeats(rows)


def outcome(pen: Pen, roots: list[Number]) -> str:
    """The boundaries that an equation gives, in a sentence."""
    if not roots:
        return "It gives no boundary."
    points = listed([f"$x {pen.equals(x)}$" for x in roots])
    return f"It gives the {'boundary' if len(roots) == 1 else 'boundaries'} {points}."


def equal_to(pen: Pen, value: Number) -> str:
    """The right side of an equation: exact if it can be, otherwise rounded."""
    is_rounded = type(value) is float or not numbers.is_exact(value)
    return about(value) if is_rounded else f"= {pen(value)}"


def _worked_out(pen: Pen, value: Number) -> str:
    return f"= {pen(value)}" if type(value) is Fraction else about(value)
