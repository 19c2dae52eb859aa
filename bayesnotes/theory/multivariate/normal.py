"""The Gaussian density of several inputs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.multivariate.density import JointDensity
from bayesnotes.theory.multivariate.quadratic import Quadratic, Square, Vector, inner, less
from bayesnotes.theory.numbers import NumberLike, described, read_list, read_number

MAX_INPUTS = 20


@dataclass(frozen=True, init=False, repr=False)
class MultivariateNormal(JointDensity):
    """A Gaussian of up to 20 inputs, by its mean and its covariance matrix.

    ```python
    from bayesnotes import MultivariateNormal

    bell = MultivariateNormal([0, 1], [[2, 1], [1, 2]])
    assert bell.determinant == 3
    ```

    Args:
        mean: One number for each input.
        cov: The rows of Σ, with the variances σ² on the diagonal. It must be symmetric and
            positive definite.
    """

    mean: Vector
    cov: Square
    precision: Square = field(compare=False)
    """Σ⁻¹."""
    determinant: Fraction = field(compare=False)

    name = "multivariate_normal"
    other_names = ("multivariate_gaussian",)
    keys = (
        Key("mean", holds="numbers", other_names=("mu", "μ")),
        Key("cov", holds="rows", other_names=("covariance", "sigma", "σ")),
    )

    def __init__(self, mean: Iterable[NumberLike], cov: Iterable[Iterable[NumberLike]]) -> None:
        with concerning("mean"):
            centre = _read_mean(mean)
        with concerning("cov"):
            matrix = _read_cov(cov, len(centre))
            precision, determinant = _inverse(matrix)
        vars(self).update(mean=centre, cov=matrix, precision=precision, determinant=determinant)

    @property
    def size(self) -> int:
        """The number of inputs."""
        return len(self.mean)

    @cached_property
    def exponent(self) -> Quadratic:
        """−½ (x − μ)ᵀ Σ⁻¹ (x − μ), multiplied out."""
        slope = tuple(inner(row, self.mean) for row in self.precision)
        square = tuple(tuple(-entry / 2 for entry in row) for row in self.precision)
        return Quadratic(square, slope, exact.revealed(-inner(slope, self.mean) / 2))

    @cached_property
    def log_height(self) -> Quadratic:
        """The logarithm of the density, without the term in 2π that all classes share."""
        return self.exponent + -exact.log(exact.sqrt(self.determinant))

    def split(self, point: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
        """(c, r) for the height c·e^r at a point, so that it does not round to 0 in a tail."""
        shared = Fraction(math.tau ** (-self.size / 2))
        return shared / stand_in(exact.sqrt(self.determinant)), stand_in(self.exponent(point))

    def __repr__(self) -> str:
        return described(self, "mean", "cov")


def _read_mean(mean: object) -> Vector:
    entries = read_list(mean, "the mean")
    if not 1 <= len(entries) <= MAX_INPUTS:
        raise ProblemError(f"a Gaussian has 1 to {MAX_INPUTS} inputs, not {len(entries)}")
    return tuple(read_number(x, f"entry {n} of the mean") for n, x in enumerate(entries, 1))


def _read_cov(cov: object, size: int) -> Square:
    needs = f"the mean has length {size}, so the covariance must be {size} × {size}"
    if len(given := read_list(cov, "the covariance")) != size:
        raise ProblemError(f"{needs}, but its number of rows is {len(given)}")
    rows = []
    for n, row in enumerate(given, 1):
        if len(entries := read_list(row, f"row {n} of the covariance")) != size:
            raise ProblemError(f"{needs}, but row {n} has length {len(entries)}")
        rows.append(
            tuple(read_number(x, f"an entry in row {n} of the covariance") for x in entries)
        )
    for i, j in combinations(range(size), 2):
        if rows[i][j] != rows[j][i]:
            raise ProblemError(
                f"the covariance is not symmetric: row {i + 1}, column {j + 1} is {rows[i][j]}, "
                f"but row {j + 1}, column {i + 1} is {rows[j][i]}"
            )
    return tuple(rows)


def _inverse(cov: Square) -> tuple[Square, Fraction]:
    """The inverse and the determinant. Positive definite means that each pivot is positive."""
    size, determinant = len(cov), Fraction(1)
    rows = [[*row, *(Fraction(i == j) for j in range(size))] for i, row in enumerate(cov)]
    for i in range(size):
        determinant *= (pivot := rows[i][i])
        if pivot <= 0:
            block = "its" if i + 1 == size else f"in its first {i + 1} rows and columns, the"
            cause = f"{block} determinant is {determinant}"
            if cov[i][i] <= 0:
                cause = f"the variance of input {i + 1} is {cov[i][i]}"
            raise ProblemError(f"the covariance is not positive definite: {cause}, not above 0")
        unit = [entry / pivot for entry in rows[i]]
        rows = [unit if j == i else less(row, row[i], unit) for j, row in enumerate(rows)]
    return tuple(tuple(row[size:]) for row in rows), determinant
