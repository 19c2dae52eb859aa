"""What holds for every kind of density, and what a new kind gets for nothing."""

import inspect
import math
import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest
from scipy import stats

import bayesnotes
from bayesnotes import Mixture, Normal, ProblemError, Uniform
from bayesnotes.theory.densities.density import Continuous, around
from bayesnotes.theory.densities.kinds import all_kinds

DOCS = Path(__file__).parents[3] / "docs" / "solver"


@pytest.mark.parametrize("kind", all_kinds().values())
def test_a_kind_is_exported_and_documented_with_its_keys(kind):
    keys = [key.name for key in kind.keys]
    assert keys == list(inspect.signature(kind).parameters)
    assert getattr(bayesnotes, kind.__name__) is kind
    assert f"::: bayesnotes.{kind.__name__}\n" in (DOCS / "api.md").read_text("utf-8")
    line = re.search(f"- `{kind.name}` takes .*", (DOCS / "problem-files.md").read_text("utf-8"))
    assert re.findall(r"`(\w+)`", line[0])[1 : len(keys) + 1] == keys


def test_a_density_is_a_value():
    bell = Normal(0, 2)
    with pytest.raises(AttributeError, match="cannot be changed"):
        bell.sd = 3
    assert {bell, Normal("0", 2.0), pickle.loads(pickle.dumps(bell))} == {bell}
    assert bell != Normal(0, 3)


def test_a_mixture_of_boxes_is_still_called_a_mixture():
    assert (
        repr(Mixture([1], [Uniform(0, 1)]))
        == "Mixture(weights=[1], parts=[Uniform(low=0, high=1)])"
    )


class Bare(Continuous):
    """A kind that states nothing but its masses."""

    def __init__(self, twin):
        self.twin = twin

    support = (Fraction(0), math.inf)
    landmarks = tuple(x for x in around(Fraction(0), Fraction(1)) if x >= 0)

    def below(self, x):
        return self.twin.cdf(float(x))

    def above(self, x):
        return self.twin.sf(float(x))


def test_moments_are_found_numerically_even_with_a_pole():
    twin = stats.weibull_min(0.5)
    density = Bare(twin)
    assert (density.mean, density.variance) == pytest.approx((2, 20), rel=1e-9)  # Γ(3), Γ(5) − 4
    assert density.medians == pytest.approx((math.log(2) ** 2,) * 2, rel=1e-12)
    # E|x − 1| = 1 − mean + 2·∫ e^(−√x) from 1 upwards.
    assert density.mean_distance(Fraction(1)) == pytest.approx(8 / math.e - 1, rel=1e-9)


def test_a_tail_too_heavy_for_a_mean_is_noticed():
    with pytest.raises(ProblemError, match="has no mean"):
        Bare(stats.lomax(1)).mean_distance(Fraction(1))
