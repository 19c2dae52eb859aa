"""Random problem files of every kind, against an oracle made of SciPy and NumPy alone."""

import json
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import logsumexp

from bayesnotes import Rule, cost_ratio_for, prior_for
from bayesnotes.interface.files.problem_file import read_task
from bayesnotes.interface.questions import ask_forward
from bayesnotes.theory.densities.kinds import all_kinds

seeded = settings(
    max_examples=12, derandomize=True, deadline=None, database=None, phases=[Phase.generate]
)

# The oracle. A shape is (kind, where it starts or is centred, how wide it is).

LOGISTIC = "c/(exp({0}) + 2 + exp(-{0}))"
CURVES = {
    "uniform": (stats.uniform(), lambda a, w: {"low": a, "high": a + w}),
    "triangular": (stats.triang(1 / 2), lambda a, w: {"low": a, "mode": a + w / 2, "high": a + w}),
    "piecewise_linear": (stats.triang(1), lambda a, w: {"points": [[a, 0], [a + w, 2 / w]]}),
    "polynomial": (
        stats.powerlaw(3),
        lambda a, w: {
            "low": a,
            "high": a + w,
            "coefficients_ascending": [3 * c / w**3 for c in (a * a, -2 * a, 1)],
        },
    ),
    "normal": (stats.norm(), lambda a, w: {"mean": a, "sd": w}),
    "laplace": (stats.laplace(), lambda a, w: {"loc": a, "scale": w}),
    "cauchy": (stats.cauchy(), lambda a, w: {"loc": a, "scale": w}),
    "exponential": (stats.expon(), lambda a, w: {"rate": 1 / w}),
    "rayleigh": (stats.rayleigh(), lambda a, w: {"scale": w}),
    "gamma": (stats.gamma(2.5), lambda a, w: {"shape": "5/2", "rate": 1 / w}),
    "formula": (stats.logistic(), lambda a, w: {"formula": LOGISTIC.format(f"(x - ({a}))/({w})")}),
}
ANCHORED = ("exponential", "rayleigh", "gamma")
TAIL = np.geomspace(32, 1e12, 4000)
# Every knot is a multiple of 1/4, so no cell of the grid straddles a jump.
EDGES = np.concatenate([-TAIL[::-1], np.arange(-32, 32, 1 / 256)[1:], TAIL])
MIDDLES = (EDGES[1:] + EDGES[:-1]) / 2


def below(parts, x):
    return np.mean([CURVES[kind][0].cdf((x - a) / float(w)) for kind, a, w in parts], axis=0)


def log_height(parts, x):
    logs = [CURVES[kind][0].logpdf((x - a) / float(w)) - np.log(float(w)) for kind, a, w in parts]
    return logsumexp(logs, axis=0) - np.log(len(parts))


def cell_risks(task, edges):
    """The risk of each action on each cell: a row per action."""
    masses = [float(p) * np.diff(below(parts, edges)) for p, parts in zip(*task[:2], strict=True)]
    return np.array(task[2], float).T @ masses


def risk_of(task, boundaries, actions):
    risks = cell_risks(task, np.array([-np.inf, *boundaries, np.inf], float))
    return sum(risks[int(action), cell] for cell, action in enumerate(actions))


# The tasks: (priors, the parts of each class's density, loss).


def shapes(kinds):
    widths = st.sampled_from([F(1, 2), F(1), F(2), F(3)])
    drawn = st.tuples(st.sampled_from(kinds), st.integers(-3, 3), widths)
    return drawn.map(lambda shape: (shape[0], 0, shape[2]) if shape[0] in ANCHORED else shape)


def shares(size):
    parts = st.lists(st.integers(1, 6), min_size=size, max_size=size)
    return parts.map(lambda numbers: [F(n, sum(numbers)) for n in numbers])


@st.composite
def tasks(draw, densities, most=3):
    size = draw(st.integers(2, most))
    columns = range(size + (most > 2 and draw(st.booleans())))
    right, wrong = st.integers(-2 * (most > 2), 0), st.integers(1, 6)
    loss = [[draw(right if a == y else wrong) for a in columns] for y in range(size)]
    return draw(shares(size)), [draw(densities) for _ in range(size)], loss


def curves():
    return st.lists(shapes(list(CURVES)), min_size=1, max_size=2)


def curve_entry(parts, shift=0, scale=1):
    entries = [{"kind": k, **CURVES[k][1]((a + shift) * F(scale), w * scale)} for k, a, w in parts]
    mixture = {"kind": "mixture", "weights": ["1/2", "1/2"], "parts": entries}
    return mixture if len(entries) == 2 else entries[0]


def problem_of(priors, entries, loss):
    classes = [{"name": y, "prior": p, "density": entries[y]} for y, p in enumerate(priors)]
    content = {"classes": classes, "actions": list(range(len(loss[0]))), "loss": loss}
    return read_task(json.dumps(content, default=str))


def curve_problem(task, **change):
    return problem_of(task[0], [curve_entry(parts, **change) for parts in task[1]], task[2])


def test_the_oracle_knows_every_kind():
    # A beta density can be neither shifted nor scaled; it and a formula have their own oracles.
    others = {"beta", "formula", "mixture", "table", "binomial", "poisson"}
    assert {*CURVES, *others} == set(all_kinds())


@settings(seeded, max_examples=20)
@given(tasks(curves()))
def test_the_rule_is_best_everywhere_and_its_risk_is_right(task):
    data = ask_forward(curve_problem(task)).data
    assert all(left != right for left, right in pairwise(data["actions"]))
    true_risk = risk_of(task, data["boundaries"], data["actions"])
    assert data["risk"] == pytest.approx(true_risk, abs=1e-9)
    on_grid = cell_risks(task, np.array([-np.inf, *EDGES, np.inf])).min(axis=0).sum()
    assert on_grid - 1e-3 <= data["risk"] <= on_grid + 1e-9

    # Posteriors from logarithms see a wrong action in a tail that has next to no mass.
    x = MIDDLES[np.abs(MIDDLES) < 300]  # Further out, SciPy's Laplace rounds to 0.
    logs = np.array([np.log(float(p)) + log_height(d, x) for p, d in zip(*task[:2], strict=True)])
    seen = np.isfinite(logs.max(axis=0))
    risks = np.array(task[2], float).T @ np.exp(logs[:, seen] - logs[:, seen].max(axis=0))
    chosen = np.array(data["actions"], int)[np.searchsorted(data["boundaries"], x[seen])]
    assert np.all(risks[chosen, np.arange(len(chosen))] <= risks.min(axis=0) + 1e-7)


@seeded
@given(tasks(curves()), st.sets(st.integers(-12, 12), max_size=3), st.data())
def test_no_rule_beats_the_bayes_rule(task, cuts, data):
    problem, boundaries = curve_problem(task), [F(cut, 3) for cut in sorted(cuts)]
    actions = [data.draw(st.sampled_from(problem.actions)) for _ in range(len(cuts) + 1)]
    risk = problem.evaluate(Rule(boundaries=boundaries, actions=actions)).risk
    assert float(risk) == pytest.approx(risk_of(task, boundaries, actions), abs=1e-9)
    assert problem.solve().risk <= risk + 1e-12


@seeded
@given(tasks(curves()), st.sampled_from([F(1, 10**6), 3, 10**6]), st.integers(-50, 50))
def test_the_units_of_x_and_of_the_loss_change_nothing_else(task, scale, shift):
    if any(kind in ANCHORED for parts in task[1] for kind, _, _ in parts):
        shift = 0
    dearer = (*task[:2], [[7 * cost for cost in row] for row in task[2]])
    before = curve_problem(task).solve()
    after = curve_problem(dearer, shift=shift, scale=scale).solve()
    assert after.actions == before.actions
    back = [float(x / scale - shift) for x in after.boundaries]
    assert back == pytest.approx([float(x) for x in before.boundaries], abs=1e-7)
    assert float(after.risk) == pytest.approx(7 * float(before.risk), abs=1e-8)


@seeded
@given(tasks(curves(), most=2))
def test_backward_then_forward_returns_the_boundary(task):
    problem = curve_problem(task)
    truths = {prior_for: task[0][1], cost_ratio_for: F(task[2][1][0], task[2][0][1])}
    for boundary in problem.solve().boundaries[:2]:
        for ask, truth in truths.items():
            answer = ask(problem, boundary=boundary)
            assert answer.reason is None
            assert answer.low - 1e-6 <= truth <= answer.high + 1e-6
            assert pytest.approx(float(boundary), abs=1e-6) in answer.solution.boundaries


COUNTS = np.arange(80)
counts = st.one_of(
    st.builds(
        lambda n, p: ({"kind": "binomial", "n": n, "p": p}, stats.binom(n, float(p)).pmf(COUNTS)),
        st.integers(1, 12),
        st.fractions(0, 1, max_denominator=6),
    ),
    st.integers(1, 9).map(lambda m: ({"kind": "poisson", "mean": m}, stats.poisson(m).pmf(COUNTS))),
    shares(4).map(
        lambda row: (
            {"kind": "table", "probabilities": dict(enumerate(row))},
            np.pad(np.array(row, float), (0, len(COUNTS) - 4)),
        )
    ),
)


@seeded
@given(tasks(counts))
def test_every_count_gets_its_cheapest_action(task):
    priors, densities, loss = task
    entries, chances = zip(*densities, strict=True)
    joints = np.array(priors, float)[:, None] * chances
    risks = np.array(loss, float).T @ joints
    data = ask_forward(problem_of(priors, entries, loss)).data
    assert data["risk"] == pytest.approx(risks.min(axis=0).sum(), abs=1e-8)
    listed = [int(value) for value in data["decisions"]]
    assert joints[:, listed].sum() >= 1 - 1e-9
    for k, action in zip(listed, data["decisions"].values(), strict=True):
        assert risks[int(action), k] <= risks[:, k].min() + 1e-9 * joints[:, k].sum()
