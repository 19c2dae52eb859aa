"""Densities typed as formulas, against closed forms, named kinds and SciPy."""

import math
import pickle
import random
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize

from bayesnotes import (
    Beta,
    Cauchy,
    Exponential,
    Formula,
    Gamma,
    Laplace,
    Mixture,
    Normal,
    Problem,
    ProblemError,
    Rayleigh,
    Uniform,
    prior_for,
    worked_solution,
)
from bayesnotes.explain.diagrams import decision_figure
from bayesnotes.theory.curves import NegativeCurve
from bayesnotes.theory.densities.formula_parts import Part
from bayesnotes.theory.densities.weighted import weighted
from bayesnotes.theory.expressions import parse


def solved(first, second, priors=None):
    return Problem({"0": first, "1": second}, priors=priors).solve()


def test_polynomials_stay_exact_and_their_constants_open_the_steps():
    solution = solved(Formula("(1 - x^2)/c", 0, 1), Formula("c(1 + x)", 0, 1), ["0.4", "0.6"])
    # 3(1 − x²) = 2(1 + x) at 1/3; the masses are 14/27 and 7/27.
    assert (solution.boundaries, solution.risk) == ((Fraction(1, 3),), Fraction(49, 135))
    opening = worked_solution(solution).steps[0].text()
    assert opening.count("So c = 2/3.") == 2
    assert "3(1 − x²)/2" in opening


@pytest.mark.parametrize(
    ("given", "value"),
    [
        ({"formula": "1/2 + c x", "low": 0, "high": 1}, 1),
        ({"formula": "1/4 + x/k", "low": 0, "high": 2}, 4),
        ({"formula": "c(x - 1)", "low": 0, "high": 1}, -2),
        ({"formula": "c(1 - |x|)", "low": -1, "high": 1}, 1),
        ({"formula": "c||x| - 1|", "low": -2, "high": 2}, Fraction(1, 2)),
        ({"pieces": [("c", 1, 3), ("c x", 0, 1), (0, 3, None)]}, Fraction(2, 5)),
        ({"pieces": [{"formula": "1/2", "low": 0, "high": 1}, ("c", 2, 5)]}, Fraction(1, 6)),
    ],
)
def test_the_constant_of_polynomials_is_exact(given, value):
    density = Formula(**given)
    assert (density.unknown.value, type(density.unknown.value)) == (value, Fraction)
    assert density.mass() == 1


@pytest.mark.parametrize(
    ("given", "area"),
    [
        (("c/(1 + x^2)",), math.pi),
        (("c/x^1.5", 1), 2),
        (("c/sqrt(x)", 0, 1), 2),
        (("c/sqrt(x(1 - x))", 0, 1), math.pi),
        (("c/sqrt|x|", -1, 4), 6),
        (("-c ln x", 0, 1), 1),
        (("c sqrt(1 - x^2)", -1, 1), math.pi / 2),
        (("c sin x", 0, "pi"), 2),
        (("c", 0, "sqrt(2)"), math.sqrt(2)),
        (("c|sin(10x)|", 0, "pi"), 2),
        (("c|x^3 - 2|", 0, 2), 3 * 2 ** (1 / 3)),
        (("c|x^2 - 2|", 0, 2), (8 * math.sqrt(2) - 4) / 3),
        (("c exp(-(x - 1000)^2)",), math.sqrt(math.pi)),
        (("c exp(-x^2/2) Φ(3x)",), math.sqrt(math.pi / 2)),
        (("c exp(-x - exp(-x))",), 1),
        (("c exp(-ln(x)^2/2)/x", 0), math.sqrt(2 * math.pi)),
        (("c(exp(-x) + exp(-10^6 (x - 500)^2))", 0), 1 + math.sqrt(math.pi) / 1000),
    ],
)
def test_the_constant_of_any_other_formula_has_ten_digits(given, area):
    assert float(Formula(*given).unknown.value) == approx(1 / area, rel=1e-10)


def test_a_constant_that_is_no_plain_factor():
    assert Formula("1/2 + c exp(x)", 0, 1).unknown.value == approx(0.5 / (math.e - 1), rel=1e-10)
    assert Formula("(c + sin x)/pi", 0, "pi/2").unknown.value == approx(2 - 2 / math.pi, rel=1e-10)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("1 + x", 0, 1), "area under the density is 3/2, not 1"),
        (("exp(-x^2)",), "area under the density is 1.772453851, not 1"),
        (("c(x - 1/4)", 0, 1), "negative between 0 and 1/4"),
        (("c cos x", 0, 2), "negative at x = 2$"),
        (("c(1 - 2exp(-10^12 (x - 0.7)^2))", 0, 1), "negative at x = 0.7$"),
        (("c(exp(x) - 1.0000001 - x)", -1, 2), "negative at x = 0$"),
        (("c(1000 - x)exp(-x)", 0), r"negative at x = 1\d\d\d$"),
        (("c/(x - 0.3)^2", 0, 1), "undefined or infinite at x = 0.3;"),
        (("c ln x", -1, 2), "undefined or infinite at x = -"),
        (("c/x", 1), "infinite towards x = ∞"),
        (("c/x", 0, 1), "infinite towards x = 0"),
        (("c x", 0), "infinite; give both ends"),
        (("c exp(-x)(1 + sin x)", 0), "needs two finite ends"),
        (("c exp(-10^40 (x - 0.3)^2)", 0, 1), "too narrow"),
        (("c exp(-c x)", 0), "c can be found only if"),
        (("c^2 x", 0, 1), "c can be found only if"),
        (("1/2 + c x", -1, 1), "the area is 1 whatever"),
        (("1/2 + c sin x", -1, 1), "the area is 1.* whatever"),
        (("a x + b", 0, 1), "has a and b"),
        (("2t", 0, 1), "call the variable x"),
        (("x", 1, 0), "must be less than"),
        ((None, None, None, [("c", 0, 2), ("c", 1, 3)]), "overlap from 1 to 2"),
        (("c", 0, 1, [("c", 0, 2)]), "not both"),
        ((), "formula is missing"),
    ],
)
def test_what_is_no_density_is_refused_with_the_cause(given, cause):
    with pytest.raises(ProblemError, match=cause):
        Formula(*given)


def test_a_spike_has_its_two_boundaries():
    spiked = Formula("c(1 + 1000exp(-10^10 (x - 0.3)^2))", 0, 1)
    extra = math.sqrt(math.pi) / 100
    reach = math.sqrt(math.log(1000 / extra))
    solution = solved(Uniform(0, 1), spiked)
    assert solution.boundaries == approx((0.3 - reach / 1e5, 0.3 + reach / 1e5), abs=1e-13)
    inside = (2e-5 * reach + extra * math.erf(reach)) / (1 + extra)
    assert solution.risk == approx((2e-5 * reach + 1 - inside) / 2, abs=1e-10)


def test_three_boundaries_close_together():
    # The odd wiggle adds no area, and is 0 at 0.3 and 0.0002 to either side.
    wiggly = Formula("(1 + sin(x - 0.3)((x - 0.3)^2 - 0.0002^2))/2", "-0.7", "1.3")
    found = solved(Uniform("-0.7", "1.3"), wiggly).boundaries
    assert found == approx((0.2998, 0.3, 0.3002), abs=1e-5)


def test_every_wave_has_its_boundaries():
    solution = solved(Uniform(0, 1), Formula("1 + sin(40 pi x)", 0, 1))
    assert solution.boundaries == approx([n / 40 for n in range(1, 40)], abs=1e-12)
    assert solution.risk == approx(0.5 - 0.5 / math.pi, abs=1e-10)


TWINS = [
    (("exp(-(x - 1)^2/8)/sqrt(8pi)",), Normal(1, 2)),
    (("c exp(-|x - 1|/2)",), Laplace(1, 2)),
    (("c x^2 exp(-3x)", 0), Gamma(3, 3)),
    (("c x exp(-x^2/8)", 0), Rayleigh(2)),
    (("c sqrt((1 - x)/x)", 0, 1), Beta("1/2", "3/2")),
]


@pytest.mark.parametrize(("given", "twin"), TWINS)
def test_a_formula_does_what_its_named_kind_does(given, twin):
    density = Formula(*given)
    ours, theirs = (solved(d, Normal("1/2", "3/2"), ["1/3", "2/3"]) for d in (density, twin))
    assert ours.boundaries == approx([*map(float, theirs.boundaries)], abs=1e-9)
    assert ours.risk == approx(float(theirs.risk), abs=1e-10)
    for moment in (lambda d: d.mean, lambda d: d.variance, lambda d: d.medians[0]):
        assert moment(density) == approx(float(moment(twin)), abs=1e-9)
    assert density.mean_distance(0.75) == approx(float(twin.mean_distance(0.75)), abs=1e-8)
    tie = solved(density, twin)
    assert tie.ties and not tie.boundaries
    assert decision_figure(ours) and worked_solution(ours).markdown() and ours.problem.compare()


def test_a_heavy_tail_crosses_far_out_and_has_no_mean():
    heavy = Formula("c/(1 + x^2)")
    theirs = solved(Cauchy(0, 1), Cauchy("1/1000", "1001/1000"))
    ours = solved(heavy, Cauchy("1/1000", "1001/1000"))
    assert ours.boundaries == approx([*map(float, theirs.boundaries)], rel=1e-9)
    with pytest.raises(ProblemError, match="has no mean"):
        _ = heavy.mean
    assert Formula("c/x^2.5", 1).mean == approx(3, rel=1e-10)


def random_curve(dice):
    a, b, k = (dice.randint(1, 9) for _ in range(3))
    return dice.choice(
        [
            (f"1.2 + sin({a}x + {b})", lambda x: 1.2 + np.sin(a * x + b)),
            (f"x^({a}/4) exp(-{b}x/3)", lambda x: x ** (a / 4) * np.exp(-b * x / 3)),
            (f"1/(1 + {k}(x - {a}/3)^2)", lambda x: 1 / (1 + k * (x - a / 3) ** 2)),
            (f"ln(1 + {k}x) + cos({b}x)^2", lambda x: np.log(1 + k * x) + np.cos(b * x) ** 2),
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_seeded_problems_agree_with_scipy(seed):
    dice = random.Random(seed)
    texts, curves = zip(random_curve(dice), random_curve(dice), strict=True)
    priors = [Fraction(n := dice.randint(3, 7), 10), Fraction(10 - n, 10)]

    def area(curve, low, high):
        return integrate.quad(curve, low, high, epsabs=1e-12, epsrel=1e-12, limit=200)[0]

    weights = [float(p) / area(f, 0, 3) for p, f in zip(priors, curves, strict=True)]

    def joints(x):
        return [weight * curve(x) for weight, curve in zip(weights, curves, strict=True)]

    def gap(x):
        return np.subtract(*joints(x))

    grid = np.concatenate([np.geomspace(1e-12, 1e-3, 200), np.linspace(2e-3, 3, 30_000)])
    changes = np.flatnonzero(np.diff(np.sign(gap(grid))))
    crossings = [optimize.brentq(gap, grid[n], grid[n + 1], xtol=1e-15) for n in changes]
    risk = sum(area(lambda x: min(joints(x)), *ends) for ends in pairwise([0, *crossings, 3]))
    solution = solved(*(Formula(f"c({text})", 0, 3) for text in texts), priors)
    assert solution.boundaries == approx(crossings, abs=1e-9)
    assert solution.risk == approx(risk, abs=1e-9)


def test_a_backward_question():
    problem = Problem({"0": Exponential(1), "1": Formula("2x exp(-x^2)", 0)})
    answer = prior_for(problem, boundary="1/2")
    assert answer.value == approx(1 / (1 + math.exp(0.25)))
    assert "0.438" in worked_solution(answer).text()


def test_no_prior_wins_a_whole_tail_against_a_heavier_one():
    problem = Problem({"0": Formula("c/x^1.5", 1), "1": Formula("c/x^1.6", 1)})
    assert prior_for(problem, action="1", on=(2, "inf")).reason


def test_a_ratio_keeps_its_limit_far_in_a_thin_tail():
    # The factor has the mean 1 under the bell, and falls towards 2/5 on the left.
    tilted = Formula("c exp(-x^2/2)(0.4 + 1.2/(1 + exp(-x)))")
    answer = prior_for(Problem({"0": Normal(0, 1), "1": tilted}), action="1", on=("-inf", 0))
    assert answer.low == approx(1 / 1.4)


@pytest.mark.parametrize(
    ("given", "about"),
    [
        ({"formula": "x", "low": 0, "high": 1}, ("formula",)),
        ({"formula": "c(x - 1/4)", "low": 0, "high": 1}, ("formula",)),
        ({"formula": "x", "low": "?"}, ("low",)),
        ({"pieces": [("c", 0, 1), ("c/x", 1, None)]}, ("pieces", 1, "formula")),
    ],
)
def test_a_refusal_points_to_its_field(given, about):
    with pytest.raises(ProblemError) as refusal:
        Formula(**given)
    assert refusal.value.about == about


def test_an_irrational_end_is_written_as_typed():
    text = worked_solution(solved(Formula("c sin x", 0, "pi"), Uniform(1, 4))).text()
    assert "on [0, π]" in text
    assert not any(len(word) > 25 for word in text.split())


def test_a_formula_is_a_value():
    density = Formula("c exp(-x)", low=0)
    assert {density, Formula("c*exp(-x)", "0"), pickle.loads(pickle.dumps(density))} == {density}
    assert repr(density) == "Formula(formula='c exp(-x)', low=0)"


@pytest.mark.parametrize(
    "marginal",
    [
        Normal(0, 3),
        Laplace(0, 1),
        Cauchy(0, 1),
        Mixture([0.5, 0.5], [Uniform(-2, 2), Normal(0, 1)]),
    ],
)
def test_a_logistic_posterior_takes_half_of_a_symmetric_marginal(marginal):
    area, density = weighted(marginal, [Part(parse("1/(1 + exp(-x))"), -math.inf, math.inf)])
    assert area == approx(0.5, abs=1e-10)
    assert density(1) == approx(2 * float(marginal(1)) / (1 + math.exp(-1)))


def test_a_logistic_posterior_with_its_power_twice():
    area, _ = weighted(Exponential("1/50"), [Part(parse("1 - e^x/(1 + e^x)"), 0, math.inf)])
    expected, _ = integrate.quad(lambda x: math.exp(-x / 50) / 50 / (1 + math.exp(x)), 0, 60)
    assert area == approx(expected, abs=1e-10)


def test_a_factor_below_zero_is_refused():
    with pytest.raises(NegativeCurve):
        weighted(Exponential(1), [Part(parse("1 - x/20"), 0, math.inf)])


def test_polynomials_do_not_load_mpmath():
    code = (
        "import sys, bayesnotes; bayesnotes.Formula('c|x|', -1, 2);"
        "assert 'mpmath' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
