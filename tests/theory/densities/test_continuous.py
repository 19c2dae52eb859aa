"""The solver on smooth kinds and mixtures, against hand results and SciPy."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from bayesnotes import (
    Normal,
    Problem,
    ProblemError,
    Triangular,
    Uniform,
    cost_ratio_for,
    prior_for,
    priors_for_rule,
)
from bayesnotes.theory.densities.kinds.cauchy import Cauchy
from bayesnotes.theory.densities.kinds.exponential import Exponential
from bayesnotes.theory.densities.kinds.laplace import Laplace
from bayesnotes.theory.densities.kinds.mixture import Mixture
from bayesnotes.theory.densities.kinds.rayleigh import Rayleigh
from bayesnotes.theory.exact import closed_form as exact


def solved(p, q, **options):
    return Problem({"0": p, "1": q}, **options).solve()


def random_class(rng, scale=1, shift=0):
    """One of our densities, and the same as weighted SciPy distributions at scale 1, shift 0."""
    a, b = Fraction(rng.randint(-12, 12), 4), Fraction(rng.choice([1, 10, 30, 50, 100, 200]), 50)
    x, w, loc, size = a * scale + shift, b * scale, float(a), float(b)
    kinds = [
        lambda: (Normal(x, w), stats.norm(loc, size)),
        lambda: (Laplace(x, w), stats.laplace(loc, size)),
        lambda: (Cauchy(x, w), stats.cauchy(loc, size)),
        lambda: (Uniform(x, x + w), stats.uniform(loc, size)),
        lambda: (Triangular(x, x + w / 4, x + w), stats.triang(0.25, loc, size)),
        lambda: (Exponential(1 / w), stats.expon(0, size)),
        lambda: (Rayleigh(w), stats.rayleigh(0, size)),
    ]
    if rng.random() < 0.3:
        (p, first), (q, second) = (random_class(rng, scale, shift) for _ in range(2))
        parts = [(0.3 * w, d) for w, d in first] + [(0.7 * w, d) for w, d in second]
        return Mixture([0.3, 0.7], [p, q]), parts
    ours, theirs = rng.choice(kinds[:5] if shift else kinds)()
    return ours, [(1, theirs)]


def random_task(seed):
    rng = random.Random(seed)
    scale, shift = rng.choice(
        [(1, 0), (Fraction(1, 10**6), 0), (10**6, 0), (Fraction(1, 100), 10**6)]
    )
    size = rng.choice([2, 2, 3, 4])
    ours, theirs = zip(*(random_class(rng, scale, shift) for _ in range(size)), strict=True)
    shares = [rng.choice([0, 1, 1, 2, 500]) for _ in range(size - 1)] + [1]
    loss = [
        [rng.choice([0, 1, 1, 1, 7]) * (a != y) for a in range(size)] + [0.3] for y in range(size)
    ]
    problem = Problem(
        dict(enumerate(ours)),
        priors=[Fraction(share, sum(shares)) for share in shares],
        actions=[*range(size), "reject"],
        loss=loss,
    )
    return problem, theirs, scale, shift


def slice_risks(problem, classes, cuts):
    """The risk of each action (row) on each slice between the cuts (column), by SciPy."""
    edges = np.concatenate([[-np.inf], cuts, [np.inf]])
    masses = [sum(w * np.diff(d.cdf(edges)) for w, d in parts) for parts in classes]
    return np.array(problem.loss, float).T * np.array(problem.priors, float) @ np.array(masses)


@pytest.mark.parametrize("seed", range(10))
def test_the_risk_is_right_and_no_finer_rule_beats_it_at_any_scale(seed):
    problem, classes, scale, shift = random_task(seed)
    solution = problem.solve()
    cuts = [float((exact.approximation(x) - shift) / scale) for x in solution.boundaries]
    risks = slice_risks(problem, classes, cuts)
    own = sum(risks[problem.actions.index(a), n] for n, a in enumerate(solution.actions))
    assert solution.risk == pytest.approx(own, abs=1e-10)
    chances = np.concatenate([np.linspace(0, 1, 2001), 10.0 ** -np.arange(3, 13, 0.1)])
    fine = [f(chances) for parts in classes for _, d in parts for f in (d.ppf, d.isf)]
    fine = np.unique(np.concatenate([*fine, cuts]))
    assert slice_risks(problem, classes, fine).min(axis=0).sum() > solution.risk - 1e-9


@pytest.mark.parametrize(
    ("p", "q", "boundaries", "risk"),
    [
        (Exponential(1), Exponential(2), ["ln 2"], Fraction(3, 8)),
        (Laplace(0, 1), Laplace(0, 2), ["−2·ln 2", "2·ln 2"], Fraction(3, 8)),
        (Cauchy(0, 1), Cauchy(2, 1), ["1"], Fraction(1, 4)),
        (Cauchy(0, 1), Cauchy(0, 4), ["-2", "2"], 0.5 - (math.atan(2) - math.atan(0.5)) / math.pi),
        (Rayleigh(1), Rayleigh(2), ["√((8/3)·ln 4)"], (1 + 4 ** (-4 / 3) - 4 ** (-1 / 3)) / 2),
        (Uniform(0, 2), Exponential(1), ["ln 2", "2"], (math.log(2) / 2 + 0.5 - math.exp(-2)) / 2),
    ],
)
def test_closed_forms(p, q, boundaries, risk):
    solution = solved(p, q)
    assert list(map(str, solution.boundaries)) == boundaries
    assert solution.risk == (risk if isinstance(risk, Fraction) else pytest.approx(risk))


def test_laplace_tails_tie_when_the_weights_make_up_for_the_shift():
    solution = solved(Laplace(0, 1), Laplace(2, 1), false_alarm=exact.exp(Fraction(2)))
    assert [(tie.low, tie.high) for tie in solution.ties] == [(2, math.inf)]
    assert solution.boundaries == (2,)


def test_a_far_gaussian_decides_where_two_exponential_tails_cancel():
    mixed = Mixture([0.5, 0.5], [Exponential(1), Normal(-100, 1)])
    solution = solved(mixed, Laplace(0, 1))
    assert solution.rule(1000) == "0"
    assert not solution.ties


def test_a_boundary_far_in_a_tail():
    # −x²/(2·10¹²) = −10⁶·|x|, up to a constant that no longer matters.
    assert solved(Normal(0, 1e6), Laplace(0, 1e-6)).boundaries[-1] == pytest.approx(2e18)
    far = solved(Normal(0, 1), Mixture([0.5, 0.5], [Normal("1/1000", 1), Normal(-5, 1)]))
    assert far.boundaries[-1] == pytest.approx(1000 * math.log(2) + 0.0005, abs=1e-8)


def test_a_narrow_spike_inside_a_mixture():
    spiked = Mixture([0.999, 0.001], [Normal(0, 1), Normal(0.123, 1e-7)])
    solution = solved(Normal(0, 1), spiked)
    assert solution.actions == ("0", "1", "0")
    assert solution.risk == pytest.approx(0.4995, abs=1e-9)


@pytest.mark.parametrize(
    ("p", "q", "miss", "x"),
    [
        (Normal(0, 1), Normal(0, 2), 2, 0),
        (Laplace(1, 1), Laplace(1, 2), 2, 1),
        (Triangular(0, 1, 2), Uniform(0, 2), 2, 1),
        # x·e^(x − x²/2) peaks at the golden ratio, where it is φ·e^((φ − 1)/2).
        (Rayleigh(1), Exponential(1), (g := (1 + 5**0.5) / 2) * math.exp((g - 1) / 2), g),
    ],
)
def test_a_touch_is_reported_and_is_no_boundary(p, q, miss, x):
    solution = solved(p, q, miss=miss)
    assert solution.actions == ("1",)
    assert [(t.low, t.tied) for t in solution.touches] == [(pytest.approx(x), ("0", "1"))]
    # A slightly lower cost opens the touch into two close crossings.
    assert solved(p, q, miss=miss * (1 - 1e-10)).boundaries == pytest.approx((x, x), abs=1e-4)


def test_a_gap_in_a_mixture():
    solution = solved(Uniform(-3, -2), Mixture([0.5, 0.5], [Uniform(-2, -1), Exponential(1)]))
    assert [(gap.low, gap.high) for gap in solution.gaps] == [(-1, 0)]


@pytest.mark.parametrize("seed", range(8))
def test_backward_then_forward_returns_the_boundary(seed):
    rng = random.Random(seed)
    problem = Problem({y: random_class(rng)[0] for y in "01"})
    # At the very foot of a triangle, rounding x changes the ratio.
    feet = [x for density in problem.curves for x in density.knots if not density(x)]
    clear = [x for x in problem.solve().boundaries if all(abs(x - foot) > 1e-6 for foot in feet)]
    for x in clear[:2]:
        answer = cost_ratio_for(problem, boundary=x)
        assert answer.low - 1e-6 <= 1 <= answer.high + 1e-6
        assert pytest.approx(float(x), abs=1e-7) in answer.solution.boundaries


@pytest.mark.parametrize(
    ("p", "q", "on", "least"),
    [
        (Cauchy(0, 3), Cauchy(0, 1), (0, "inf"), 3),
        (Rayleigh(1), Rayleigh(2), (0, 1), 4),
        (Laplace(0, 1), Laplace(2, 1), ("-inf", "inf"), math.exp(2)),
        (Normal(0, 1), Laplace(0, 1), (0, "inf"), math.sqrt(2 * math.e / math.pi)),
        (Cauchy(0, 1), Normal(0, 1), (0, "inf"), None),
        (Exponential(1), Rayleigh(1), (0, 1), None),
    ],
)
def test_the_cost_that_wins_a_whole_interval(p, q, on, least):
    answer = cost_ratio_for(Problem({"0": p, "1": q}), action="1", on=on)
    assert answer.low == (least and pytest.approx(least))


def test_priors_for_a_rule_with_two_rounded_boundaries():
    problem = Problem({"0": Normal(0, 1), "1": Cauchy(1, 1)}, priors=[0.7, 0.3])
    assert priors_for_rule(problem, problem.solve().rule).choice == pytest.approx((0.7, 0.3))


def test_only_a_tie_puts_a_boundary_inside_a_laplace_tail():
    answer = prior_for(Problem({"0": Laplace(0, 1), "1": Laplace(2, 1)}), boundary=3)
    assert answer.value == pytest.approx(1 / (1 + math.e**2))
    assert [(tie.low, tie.high) for tie in answer.ties] == [(2, math.inf)]


@pytest.mark.parametrize("make", [Exponential, Rayleigh, lambda x: Laplace(0, x)])
def test_a_scale_must_be_positive(make):
    with pytest.raises(ProblemError, match="must be positive"):
        make(0)
