"""Random densities for the browser's model, and how near its numbers must be to the Python's."""

from fractions import Fraction

import pytest

from bayesnotes import Normal, PiecewiseLinear, Triangular, Uniform


def shape(dice):
    unit = dice.choice([1, 1, Fraction(1, 10)])
    a, b, c, d = (unit * x for x in sorted(dice.sample(range(-3, 7), 4)))
    level = 1 / Fraction(b - a + d - c)
    two_boxes = [(a, level), (b, level), (b, 0), (c, 0), (c, level), (d, level)]
    triangle = Triangular(a, dice.choice([a, b, c]), c)
    return dice.choice(
        [Uniform(a, c), Uniform(b, d), triangle, triangle, PiecewiseLinear(two_boxes)]
    )


def bell(dice):
    return Normal(Fraction(dice.randint(-4, 4), 2), dice.choice([0.3, 1, 1, 2]))


def close(numbers):
    return pytest.approx([float(number) for number in numbers], rel=1e-8, abs=1e-11)
