"""What the steps to a test at a level claim."""

import pytest

from bayesnotes import Cauchy, Problem, Table, Uniform, worked_solution

BOXES = Uniform(0, 2), Uniform(1, 4)
TABLES = Table({"a": 0.8, "b": 0.2}), Table({"a": 0.2, "b": 0.8})


def steps(densities, level):
    test = Problem(dict(zip("AB", densities, strict=True))).most_powerful(level)
    return worked_solution(test).text()


@pytest.mark.parametrize(
    ("densities", "level", "claim"),
    [
        (TABLES, "0.2", "t = 4: predict B only where Λ(x) ≥ t"),  # No ratio is above 0.8 / 0.2.
        (BOXES, 0, "t = ∞: predict B only where p(x | A) = 0"),
        (BOXES, 1, "t = 0: predict B only where Λ(x) > t"),
    ],
)
def test_the_threshold_is_stated_so_that_it_gives_the_rule(densities, level, claim):
    text = steps(densities, level)
    assert claim in text
    assert "Solve this" not in text


def test_rounded_turning_points_are_marked():
    note = "ends of the intervals are rounded"
    assert note in steps((Cauchy(0, 1), Cauchy(1, 1)), "0.05")  # They are (1 ± √5) / 2.
    assert note not in steps(BOXES, "0.25")
