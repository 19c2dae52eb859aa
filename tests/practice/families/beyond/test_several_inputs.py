"""Every task on several inputs, solved from its text: by listing all cases, or with SciPy."""

import math
import re
from fractions import Fraction
from itertools import count, product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal, norm

from bayesnotes.practice.families.beyond import naive_bayes, plane
from tests.practice.families.printed import columns, fields, numbers, slips, stated, variants_of


def points(text):
    return [tuple(map(int, it.split(", "))) for it in re.findall(r"= \(([-\d, ]+)\)", text)]


def joint(task, point):
    """Prior times likelihood for both classes."""
    prior = stated(task.intro, r"\pi_1")
    chances = columns(task.intro) or [[it] * len(point) for it in numbers(task.intro)[:2]]
    return [
        weight * math.prod(p if x else 1 - p for p, x in zip(column, point, strict=True))
        for weight, column in zip((1 - prior, prior), chances, strict=True)
    ]


def posterior(task, *cases):
    zero, one = map(sum, zip(*(joint(task, it) for it in cases), strict=True))
    return one / (zero + one)


def test_three_inputs():
    for task in variants_of(naive_bayes.FAMILY):
        asked, (point,) = fields(task), points(task.parts[0].question)
        assert asked["a-posterior"].answer == posterior(task, point)
        ones = posterior(task, (1, 1, 1))
        assert slips(asked["a-posterior"], "Probability of 1 used for a 0") in ([ones], [])
        seen = re.findall(r"x_(\d) = (\d)", task.parts[1].question)
        every = product((0, 1), repeat=3)
        cases = [it for it in every if all(it[int(i) - 1] == int(x) for i, x in seen)]
        assert asked["b-posterior"].answer == posterior(task, *cases)
        zero, one = joint(task, *points(task.parts[2].question))
        assert (asked["c-range"].answer.low * one, asked["c-range"].answer.high) == (zero, None)


def test_a_repeated_test():
    for task in variants_of(naive_bayes.FAMILY, "repeated"):
        asked = fields(task)
        assert asked["a-posterior"].answer == posterior(task, *points(task.parts[0].question))
        pairs = list(product((0, 1), repeat=2))
        assert asked["b-error"].answer == sum(min(joint(task, it)) for it in pairs)
        yes = sum(posterior(task, it) > Fraction(1, 2) for it in pairs)
        said = {1: "iff both results are 1", 3: "iff at least one result is 1"}[yes]
        assert asked["b-rule"].answer == (asked["b-rule"].options.index(said),)
        (wanted,) = numbers(task.parts[2].question)
        enough = next(n for n in count() if posterior(task, [1] * n) >= wanted)
        assert asked["c-count"].answer == enough


def gaussians(task):
    matrices = re.findall(r"pmatrix} (\S+) & (\S+) \\\\ (\S+) & (\S+) ", task.intro)
    covariances = [np.array(it, float).reshape(2, 2) for it in (matrices * 2)[:2]]
    return list(map(multivariate_normal, points(task.intro), covariances))


@pytest.mark.parametrize("kind", ["", "conic"])
def test_the_boundary_and_the_point(kind):
    grid = np.array([*product(range(-1, 2), repeat=2)])
    for task in variants_of(plane.FAMILY, kind):
        (zero, one), asked, prior = gaussians(task), fields(task), stated(task.intro, r"\pi_1")
        a, c, d, e, f = (
            float(asked[f"a-{n}"].answer) if f"a-{n}" in asked else 0
            for n in ("a", "c", "w1", "w2", "w0")
        )
        lead = one.logpdf(grid) - zero.logpdf(grid) + math.log(prior / (1 - prior))
        assert grid**2 @ [a, c] + grid @ [d, e] + f == approx(lead)
        if kind:
            matrix = [[a, 0, d / 2], [0, c, e / 2], [d / 2, e / 2, f]]
            shape = "parabola" if a * c == 0 else "ellipse" if a * c > 0 else "hyperbola"
            shape = shape if abs(np.linalg.det(matrix)) > 1e-9 else "two lines"
            assert asked["a-shape"].answer == (asked["a-shape"].options.index(shape),)

        (point,) = points(task.parts[1].question)
        no, yes = float(1 - prior) * zero.pdf(point), float(prior) * one.pdf(point)
        assert asked["b-prediction"].answer == (int(yes > no),)
        assert asked["b-posterior"].answer == approx(yes / (no + yes))


def test_the_error_with_one_covariance():
    for task in variants_of(plane.FAMILY):
        (zero, one), asked = gaussians(task), fields(task)
        gap = one.mean - zero.mean
        normal = np.linalg.solve(zero.cov, gap)
        assert float(asked["c-distance"].answer) ** 2 == approx(gap @ normal)
        error = norm.sf(normal @ gap / 2, scale=math.sqrt(normal @ zero.cov @ normal))
        assert float(asked["c-error"].answer) == approx(error)
        (table,) = columns(task.parts[2].question)
        assert any(float(1 - it) == approx(error, rel=0.002) for it in table)


def test_the_conics_have_every_shape():
    asked = [fields(task)["a-shape"] for task in variants_of(plane.FAMILY, "conic")]
    assert {it.options[it.answer[0]] for it in asked} >= {"ellipse", "parabola", "hyperbola"}
