from fractions import Fraction

import pytest

from bayesnotes import examples


@pytest.mark.parametrize("p", [Fraction(1, 10), Fraction(1, 2), Fraction(3, 4)])
def test_the_mean_is_the_average_of_the_conditional_means(p):
    example = examples.tower_property(marginal=(p, 1 - p))
    assert example.mean == 2 * p + 6 * (1 - p)
