"""Every task on rejecting and on tests, solved from its text: triangles as many thin rows."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from bayesnotes.practice.families.beyond import rejecting, without_prior
from tests.practice.families.printed import columns, fields, slips, stated, variants_of

KINDS = pytest.mark.parametrize("kind", ["", "triangles"])


def rows_of(task, count=36_000):
    """The values of x, and the probability of each in both classes."""
    if not task.alt:
        p, q = np.array(columns(task.intro), float)
        return np.arange(len(p)), p, q
    shapes = re.findall(r"from (\d+) to (\d+), with height 1/(\d+) at (\d+)", task.alt)
    shapes = np.array(shapes, float)
    edges, step = np.linspace(shapes[:, 0].min(), shapes[:, 1].max(), count + 1, retstep=True)
    x = edges[1:] - step / 2
    return x, *(step * np.interp(x, [a, top, b], [0, 1 / h, 0]) for a, b, h, top in shapes)


def near(value):
    return approx(float(value), abs=2e-4)


@KINDS
def test_rejecting(kind):
    for task in variants_of(rejecting.FAMILY, kind):
        (x, p, q), asked = rows_of(task), fields(task)
        prior, cost = (float(stated(task.intro, name)) for name in (r"\pi_1", "d"))
        zero, one = (1 - prior) * p, prior * q
        risks = np.array([one, zero, cost * (zero + one)])
        best, rule = np.array(["0", "1", "reject"])[risks.argmin(0)], asked["a-rule"].answer
        assert {*best} == {"0", "1", "reject"}
        if kind:
            for part in rule:
                inside = (float(part.low) < x) & (x < float(part.high))
                assert {*best[inside]} == {*part.actions}
        else:
            assert rule == {str(n): (action,) for n, action in enumerate(best)}
        kept = best != "reject"
        coverage, error = (zero + one)[kept].sum(), risks.min(0)[kept].sum()
        assert risks.min(0).sum() == near(asked["a-risk"].answer)
        assert coverage == near(asked["b-coverage"].answer)
        assert error / coverage == near(asked["b-error"].answer)
        assert error == near(*slips(asked["a-risk"], "Cost of rejecting left out"))

        at = float(stated(task.parts[2].question, "x"))
        joint = [np.interp(at, x, row) for row in (zero, one)]
        assert asked["c-range"].answer.low is None
        assert min(joint) / sum(joint) == near(asked["c-range"].answer.high)


@KINDS
def test_rates_and_the_most_powerful_test(kind):
    for task in variants_of(without_prior.FAMILY, kind):
        (x, p, q), asked = rows_of(task), fields(task)
        yes = q >= float(stated(task.parts[0].question, "", r"\ge")) * p
        assert q[yes].sum() == near(asked["a-sensitivity"].answer)
        assert p[~yes].sum() == near(asked["a-specificity"].answer)

        x, p, q = rows_of(task, 900)
        level = float(stated(task.parts[1].question, r"\alpha"))
        found = linprog(-q, A_ub=[p], b_ub=[level], bounds=(0, 1))
        assert -found.fun == near(asked["b-power"].answer)
        if kind:
            edge = x[np.abs(np.diff(found.x)).argmax()]
            assert edge == approx(float(asked["b-boundary"].answer), abs=0.03)
        else:
            assert found.x[asked["b-where"].answer] == near(asked["b-coin"].answer)
            assert 0 < asked["b-coin"].answer < 1


@KINDS
def test_minimax_is_the_top_of_the_bayes_risk(kind):
    for task in variants_of(without_prior.FAMILY, kind):
        (_, p, q), asked = rows_of(task, 900), fields(task)
        miss, false_alarm = map(int, re.findall(r"costs \$(\d)", task.parts[2].question) or "11")
        prior = float(asked["c-prior"].answer)
        below, top, above = (
            np.minimum(it * miss * q, (1 - it) * false_alarm * p).sum()
            for it in (prior - 0.005, prior, prior + 0.005)
        )
        assert below < top > above  # The Bayes risk is concave.
        assert top == near(asked["c-risk"].answer)
