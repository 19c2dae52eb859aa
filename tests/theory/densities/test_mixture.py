import copy
import math
from fractions import Fraction

import pytest

from bayesnotes import Normal, Problem, ProblemError, Table, Triangular, Uniform
from bayesnotes.theory.densities.kinds.binomial import Binomial
from bayesnotes.theory.densities.kinds.mixture import Mixture
from bayesnotes.theory.densities.kinds.poisson import Poisson


def test_nested_pieces_stay_exact():
    inner = Mixture([0.5, 0.5], [Uniform(0, 1), Triangular(0, 2, 2)])
    outer = Mixture([0.5, 0.5], [inner, Uniform(3, 4)])
    # The heights are 1/4 + x/8, x/8, 0 and 1/2 on the four unit intervals, against 1/4.
    solution = Problem({"0": outer, "1": Uniform(0, 4)}).solve()
    assert solution.boundaries == (1, 3)
    assert solution.risk == (Fraction(1, 4) + Fraction(3, 16) + Fraction(1, 4)) / 2
    assert copy.deepcopy(outer) == outer


def test_tables_mix_into_a_table():
    mixed = Mixture([0.5, 0.5], [Table({"a": 1}), Table({"a": 0.5, "b": 0.5})])
    assert Problem({"0": mixed, "1": Table({"b": 1})}).solve().risk == Fraction(1, 8)


def test_counts_mix_into_a_count():
    coins = Mixture([0.5, 0.5], [Binomial(2, 0.5), Table({0: 1})])
    assert Problem({"0": coins, "1": Binomial(2, 0.5)}).solve().risk == Fraction(5, 16)
    inflated = Mixture([0.5, 0.5], [Poisson(2), Table({0: 1})])
    risk = Problem({"0": inflated, "1": Poisson(2)}).solve().risk
    assert risk == pytest.approx((1 + math.exp(-2)) / 4, abs=1e-12)


@pytest.mark.parametrize(
    ("weights", "parts", "cause"),
    [
        ([0.5, 0.5], [Normal(0, 1), Poisson(1)], "part 2 of the mixture is discrete"),
        ([0.5, 0.4], [Normal(0, 1)] * 2, "sum to"),
        ([1], [Normal(0, 1)] * 2, "a weight for each"),
        ([1], [3], "must be a density"),
        ([0.5, 0.5], [Table({"a": 1}), Poisson(1)], "mixed with counts"),
    ],
)
def test_a_bad_mixture_is_refused(weights, parts, cause):
    with pytest.raises(ProblemError, match=cause):
        Mixture(weights, parts)
