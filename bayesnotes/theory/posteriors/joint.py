"""A problem stated by its joint table."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from bayesnotes.theory.densities.density import MAX_PIECES
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError, concerning, quoted
from bayesnotes.theory.names import meaning
from bayesnotes.theory.numbers import Number, NumberLike, read_names, read_real, written
from bayesnotes.theory.posteriors.form import PosteriorForm
from bayesnotes.theory.posteriors.shares import problem_of
from bayesnotes.theory.problem import Problem


def from_joint(joint: Mapping[Any, Mapping[Any, NumberLike]], **costs: Any) -> Problem:
    """The problem with these joint probabilities P(X = x, Y = y).

    ```python
    from fractions import Fraction

    from bayesnotes import from_joint

    problem = from_joint({"0": {"a": 0.3, "b": 0.15}, "1": {"a": 0.1, "b": 0.45}})
    assert problem.solve().decisions == {"a": "0", "b": "1"}
    assert problem.solve().risk == Fraction(1, 4)
    ```

    Args:
        joint: A row for each class, each with the same values of x. All entries together sum
            to 1, or they are whole numbers that count cases.
        **costs: `miss`, `false_alarm`, `loss` and `actions`, as for a `Problem`.

    Raises:
        ProblemError: The table is no distribution, or a class never occurs in it.
    """
    with concerning("joint"):
        rows = _read_rows(joint)
        percent = any("%" in str(entry) for row in joint.values() for entry in row.values())
        total = _total([entry for row in rows.values() for entry in row.values()], percent)
    values = next(iter(rows.values()))
    sums = {x: sum((row[x] for row in rows.values()), Fraction(0)) for x in values}
    marginal = Table({x: column / total for x, column in sums.items()})
    posteriors = {y: {x: row[x] / sums[x] for x in values if sums[x]} for y, row in rows.items()}
    return problem_of(PosteriorForm(marginal, posteriors, total), **costs)


def read_table(table: object, what: str, known: Iterable[str]) -> dict[str, Number]:
    """A number that is not negative for each value of x, which is spelt as it is known."""
    if not isinstance(table, Mapping) or not table:
        raise ProblemError(f"{what} needs a number for each value of x, not {quoted(table)}")
    if len(table) > MAX_PIECES:
        raise ProblemError(f"a table can have at most {MAX_PIECES} values")
    entries, spellings = {}, {meaning(x): x for x in known}
    typed = read_names(table, "the values of x")
    values = read_names((spellings.setdefault(meaning(x), x) for x in typed), "the values of x")
    for x, entry in zip(values, table.values(), strict=True):
        with concerning(x):
            entries[x] = read_real(entry, f"{what} at x = {x}")
            if entries[x] < 0:
                raise ProblemError(f"{what} at x = {x} is negative ({written(entries[x])})")
    return entries


def _read_rows(joint: object) -> dict[str, dict[str, Number]]:
    if not isinstance(joint, Mapping) or not joint:
        raise ProblemError(f"a joint table needs a row for each class, not {quoted(joint)}")
    rows: dict[str, dict[str, Number]] = {}
    for name, row in zip(read_names(joint, "the classes"), joint.values(), strict=True):
        with concerning(name):
            known = next(iter(rows.values()), ())
            rows[name] = read_table(row, f"the joint probability of class {name}", known)
    owners = {x: name for name, row in rows.items() for x in row}
    for name, row in rows.items():
        if missing := [x for x in owners if x not in row]:
            own = [x for x in row if x not in rows[owners[missing[0]]]]
            raise ProblemError(
                f"class {owners[missing[0]]} has the value {quoted(missing[0])}, but class {name} "
                + (f"has {quoted(own[0])}; spell them alike, or " if own else "does not; ")
                + "write 0 where a pair never occurs",
                (name,),
            )
    return rows


def _total(entries: list[Number], percent: bool) -> Fraction:
    """1 for probabilities, and the number of cases for counts."""
    whole = sum(entries, Fraction(0))
    counted = not percent and all(entry == int(entry) for entry in entries)
    if isinstance(whole, Fraction) and whole and counted:
        return whole
    if whole == 1 or (not isinstance(whole, Fraction) and math.fabs(whole - 1) < 1e-14):
        return Fraction(1)
    hint = "; if each row sums to 1, the rows are class densities and need priors"
    raise ProblemError(
        f"the entries of the joint table sum to {written(whole)}, not 1"
        + hint * (whole > 1 and whole == int(whole))
    )
