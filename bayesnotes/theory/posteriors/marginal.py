"""A problem stated by its marginal μ and its posteriors."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.discrete import Discrete, is_endless
from bayesnotes.theory.densities.formula_parts import Part
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError, concerning, quoted
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.expressions import Expression, parse
from bayesnotes.theory.numbers import Number, read_end, read_list, read_names, read_real, written
from bayesnotes.theory.posteriors.form import Posterior, PosteriorForm, remainder, value_at
from bayesnotes.theory.posteriors.joint import read_table
from bayesnotes.theory.posteriors.ratios import as_ratio, sides
from bayesnotes.theory.posteriors.shares import problem_of
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.search import search_grid

MAX_PARTS = 12

_NO_HEIGHT = -100  # as a logarithm


def from_posteriors(marginal: Any, posteriors: Mapping[Any, Any], **costs: Any) -> Problem:
    """The problem in which x has the distribution μ, and each class this posterior P(y | x).

    ```python
    from fractions import Fraction

    from bayesnotes import Uniform, from_posteriors

    solution = from_posteriors(Uniform(0, 1), {"0": None, "1": "x"}, miss=3).solve()
    assert solution.boundaries == (Fraction(1, 4),)
    assert solution.risk == Fraction(3, 8)
    ```

    Args:
        marginal: A density of any kind, or a `scipy.stats` distribution.
        posteriors: For each class a number, a formula in x, a table by value of x, or up to 12
            pieces `(formula, low, high)`. One class may have `None`, and takes the rest.
        **costs: `miss`, `false_alarm`, `loss` and `actions`, as for a `Problem`.

    Raises:
        ProblemError: Where x occurs, a posterior is not from 0 to 1, or they do not sum to 1.
            Or a class never occurs.
    """
    with concerning("marginal"):
        marginal = as_density(marginal)
        if not isinstance(marginal, Density):
            raise ProblemError(f"the marginal must be a density, not {quoted(marginal)}")
    with concerning("posteriors"):
        form = PosteriorForm(marginal, _read_posteriors(posteriors, marginal))
    if isinstance(marginal, Continuous):
        _check_formulas(form)
    return problem_of(form, **costs)


def _read_posteriors(posteriors: object, marginal: Density) -> dict[str, Posterior]:
    if not isinstance(posteriors, Mapping):
        raise ProblemError(f"each class needs its name and posterior, not {quoted(posteriors)}")
    if len(posteriors) < 2:
        raise ProblemError("name at least 2 classes; one may go without a posterior")
    read: dict[str, Posterior] = {}
    for name, given in zip(read_names(posteriors, "the classes"), posteriors.values(), strict=True):
        what = f"the posterior of class {name}"
        with concerning(name):
            if given is None and None in read.values():
                raise ProblemError(f"class {name} needs a posterior: only one may take the rest")
            if isinstance(given, Mapping):
                read[name] = _read_table(given, what, marginal)
            else:
                read[name] = parts = None if given is None else _read_parts(given, what)
                waves = any(_has_waves(part.formula) for part in parts or ())
                if waves and is_endless([marginal]):
                    raise ProblemError(f"x has no largest value, so {what} cannot have sin or cos")
    return read


def _read_table(given: object, what: str, marginal: Density) -> dict[str, Number]:
    if not isinstance(marginal, Table | Discrete):
        raise ProblemError(f"x is continuous, so {what} must be a number or a formula, not a table")
    if is_endless([marginal]):
        raise ProblemError(f"x has no largest value, so {what} must be a formula, not a table")
    table, values = read_table(given, what, marginal.values), dict.fromkeys(marginal.values)
    for x in table:
        if x not in values:
            raise ProblemError(
                f"{what} has the value {quoted(x)}, but the marginal has {quoted(list(values))}",
                (x,),
            )
    return table


def _read_parts(given: object, what: str) -> tuple[Part, ...]:
    if not isinstance(given, list | tuple):
        return (Part(_read_formula(given, what)),)
    if not 1 <= len(given) <= MAX_PARTS:
        raise ProblemError(f"{what} can have 1 to {MAX_PARTS} pieces, not {len(given)}")
    parts = []
    for n, piece in enumerate(given):
        with concerning(n):
            if len(items := read_list(piece, f"piece {n + 1} of {what}")) != 3:
                raise ProblemError(f"piece {n + 1} of {what} needs a formula, low and high")
            low = -math.inf if items[1] is None else read_end(items[1], "low")
            high = math.inf if items[2] is None else read_end(items[2], "high")
            if low > high:
                raise ProblemError(f"low ({written(low)}) lies above high ({written(high)})")
            part = Part(_read_formula(items[0], what), low, high)
            parts.append(Part(part.formula, *part.ends))
    return tuple(parts)


def _read_formula(given: object, what: str) -> Expression:
    if isinstance(given, str) and "x" in given.lower().replace("exp", ""):
        formula = parse(given, what)
        if others := sorted(formula.letters - {"x"}):
            raise ProblemError(f"{what} has the letter {others[0]}; only x may occur in it")
        return formula
    if not 0 <= (number := read_real(given, what)) <= 1:
        raise ProblemError(f"{what} is {written(number)}, but must lie from 0 to 1")
    if isinstance(number, Fraction | float):
        return Expression("number", content=Fraction(str(number)), what=what)
    return parse(str(number), what)


def _has_waves(formula: Expression) -> bool:
    own = formula.operation in ("sin", "cos") and bool(formula.letters)
    return own or any(map(_has_waves, formula.parts))


def _check_formulas(form: PosteriorForm) -> None:
    """Refuse posteriors of a continuous x that are no probabilities somewhere."""
    for low, high, formulas in form.stretches:
        pairs = zip(form.posteriors.items(), formulas, strict=True)
        given = {name: formula for (name, posterior), formula in pairs if posterior is not None}
        for name, formula in given.items():
            with concerning("posteriors", name):
                for fault, slack in (("negative", formula), ("above 1", remainder(formula))):
                    if place := _negative_place(slack, low, high):
                        raise ProblemError(f"the posterior of class {name} is {fault} {place}")
        rest = remainder(*given.values())
        slacks = {"more": rest} if len(given) > 1 else {}
        if len(given) == len(formulas):
            slacks["less"] = Expression("neg", (rest,))
            if not as_ratio(rest):
                _check_sum(form, formulas, low, high)
        for fault, slack in slacks.items():
            if place := _negative_place(slack, low, high):
                raise ProblemError(f"the posteriors sum to {fault} than 1 {place}", ("posteriors",))


def _check_sum(
    form: PosteriorForm, formulas: Sequence[Expression], low: Number, high: Number
) -> None:
    """Try the sum of formulas that cannot be added up exactly, wherever the marginal has mass."""
    assert isinstance(form.marginal, Continuous)
    for x in (float(inside(low, high)), *search_grid([(Fraction(1), form.marginal)], low, high)):
        if form.marginal.log_heights([x])[0] > _NO_HEIGHT:
            whole = math.fsum(value_at(formula, x) for formula in formulas)
            if abs(whole - 1) > 1e-9:
                cause = f"at x = {x:.6g} the posteriors sum to {whole:.10g}, not 1"
                raise ProblemError(cause, ("posteriors",))


def _negative_place(formula: Expression, low: Number, high: Number) -> str:
    """Where the formula is below 0, in words; empty if it never is.

    What is no ratio of polynomials is checked later, when it is integrated.
    """
    for side, start, end, _ in sides(Part(formula, low, high)):
        if ratio := as_ratio(side):
            zeros = sorted(x for curve in ratio for x in roots(curve, start, end))
            for left, right in pairwise([start, *zeros, end]):
                if left < right and math.prod(curve(inside(left, right)) for curve in ratio) < 0:
                    return f"between x = {written(left)} and {written(right)}".replace("inf", "∞")
    return ""
