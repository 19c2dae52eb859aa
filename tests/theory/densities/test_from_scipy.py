import math
from itertools import pairwise

import numpy as np
import pytest
from scipy import optimize, special, stats

from bayesnotes import (
    Exponential,
    Normal,
    Problem,
    ProblemError,
    Regression,
    Uniform,
    cost_ratio_for,
)
from bayesnotes.explain.writing.rules import count_runs
from bayesnotes.theory.densities.from_scipy import as_density


def problem(p, q, **options):
    return Problem({"0": as_density(p), "1": as_density(q)}, **options)


ARCSINE = (1 - math.sqrt(1 - 4 / math.pi**2)) / 2  # where 1 / (π·√(x·(1 − x))) is 1
GAMMA = 1 / math.pi  # where e^−x / √(π·x) is e^−x


@pytest.mark.parametrize(
    ("p", "q", "boundaries", "risk"),
    [
        (stats.norm, stats.Normal(mu=2, sigma=1), [1], math.erfc(0.5**0.5) / 2),
        (stats.norm(0, 1e-6), Normal(2e-6, 1e-6), [1e-6], math.erfc(0.5**0.5) / 2),
        (stats.cauchy(0), stats.cauchy(2), [1], 0.25),
        (
            stats.beta(0.5, 0.5),
            Uniform(0, 1),
            [ARCSINE, 1 - ARCSINE],
            ARCSINE + 0.5 - 2 / math.pi * math.asin(ARCSINE**0.5),
        ),
        (
            stats.gamma(0.5),
            stats.expon(),
            [GAMMA],
            (math.erfc(GAMMA**0.5) - math.expm1(-GAMMA)) / 2,
        ),
        (stats.poisson(1), stats.Binomial(n=1, p=0.5), [], math.exp(-1)),
        (stats.randint(-1, 1), stats.rv_discrete(values=([0, 0.5], [0.2, 0.8])), [], 0.1),
    ],
)
def test_against_hand_results(p, q, boundaries, risk):
    solution = problem(p, q).solve()
    assert solution.boundaries == pytest.approx(boundaries, rel=1e-9)
    assert solution.risk == pytest.approx(risk, abs=1e-10)


def test_a_tied_tail():
    (tie,) = problem(stats.laplace(0), stats.laplace(2), false_alarm=math.exp(2)).solve().ties
    assert (tie.low, tie.high) == (pytest.approx(2), math.inf)


def test_a_gap_in_a_histogram():
    bars = stats.rv_histogram(([1, 0, 1], [0, 1, 2, 3]))
    solution = problem(bars, Uniform(0, 0.5)).solve()
    assert [(gap.low, gap.high) for gap in solution.gaps] == [(1, 2)]
    assert solution.risk == pytest.approx(1 / 8)


def test_backward_questions():
    task = problem(stats.gamma(0.5), stats.expon())
    assert cost_ratio_for(task, boundary=1).value == pytest.approx(math.pi**-0.5)
    assert cost_ratio_for(task, action="1", on=(0, 1)).reason


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (stats.gamma, "needs its parameters"),
        (stats.norm(0, -1), "not valid"),
        (stats.norm([0, 1]), "single numbers"),
        (stats.multivariate_normal([0, 0]), "one number"),
        (stats.geom(1e-6), "more than 10000 values"),
    ],
)
def test_what_cannot_be_a_class_is_refused(thing, cause):
    with pytest.raises(ProblemError, match=cause):
        as_density(thing)


def curve(pdf=None, cdf=None, logpdf=None, sf=None, **ends):
    """A subclass of SciPy's, with only the given functions."""

    def method(function):
        return lambda self, x: function(x)

    given = {"_pdf": pdf, "_cdf": cdf, "_logpdf": logpdf, "_sf": sf}
    own = {name: method(function) for name, function in given.items() if function}
    return type("Own", (stats.rv_continuous,), own)(**ends)


def count(pmf, **ends):
    return type("Own", (stats.rv_discrete,), {"_pmf": lambda self, k: pmf(k)})(**ends)


def bell(x, mean=0.0, sd=1.0):
    return np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))


def spiked(x):
    return 0.999 * bell(x) + 0.001 * bell(x, 1.6, 1e-4)


def spiked_cdf(x):
    return 0.999 * special.ndtr(x) + 0.001 * special.ndtr((x - 1.6) / 1e-4)


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (curve(lambda z: 1 - z * z, a=0, b=1), "the area under Own is 0.666666"),
        (curve(lambda z: 1 + z, a=0, b=1), "the area under Own is 1.5,"),
        (curve(lambda z: 4 * z - 1, a=0, b=1), "negative at x"),
        (curve(lambda z: 1 / z, a=1), "the area under Own"),
        (curve(lambda z: math.exp(-z), a=0), "must take a NumPy array"),
        (curve(lambda z: 1.0 if z < 1 else 0.0, a=0), "must take a NumPy array"),
        (curve(lambda z: 2 * z, lambda z: z, a=0, b=1), "does not fit its cdf near x = 0.5"),
        (curve(lambda z: 0.5 + 0 * z, lambda z: (z + (z > 0.3)) / 2, a=0, b=1), "area under Own"),
        (curve(lambda z: 0.999 * bell(z) + 0.001 * bell(z, 1.6, 1e-9)), "give its cdf too"),
        (curve(np.ones_like, lambda z: np.minimum(z, 1), a=0, b=2), "does not fit its cdf"),
        (curve(bell, special.ndtr, logpdf=lambda z: -z * z / 2), "logpdf of Own does not fit"),
        (curve(bell, special.ndtr, sf=special.ndtr), "sf of Own does not fit"),
        (stats.vonmises(2), "no distribution on the line"),
        (stats.norm(1e12, 1e-6), "too narrow|does not fit|area"),
        (count(lambda k: 0.2 + 0 * k, a=0, b=3), "sum to 0.8, not 1"),
        (count(lambda k: 0.5**k, a=0), "sum to 2 or more"),
        (count(lambda k: 0.5 if k < 2 else 0, a=0), "must take a NumPy array"),
    ],
)
def test_what_is_no_distribution_is_refused(thing, cause):
    with pytest.raises(ProblemError, match=cause):
        as_density(thing)


def test_a_slow_distribution_is_refused(monkeypatch):
    monkeypatch.setattr("bayesnotes.theory.densities.from_scipy.source.MAX_SECONDS", -1)
    with pytest.raises(ProblemError, match="SciPy takes over"):
        as_density(stats.norm())


@pytest.mark.parametrize(
    "narrow",
    [
        stats.Mixture([stats.Normal(), stats.Normal(mu=1.6, sigma=1e-4)], weights=[0.999, 0.001]),
        curve(spiked, spiked_cdf),
    ],
)
def test_a_narrow_part_is_found(narrow):
    def lead(x):
        return spiked(x) - bell(x, 3)

    zeros = [optimize.brentq(lead, *ends) for ends in pairwise([1, 1.55, 1.6, 1.7])]
    says_one = np.diff([*spiked_cdf(np.array(zeros)), 1])[::2].sum()
    says_zero = np.diff([0, *special.ndtr(np.array(zeros) - 3)])[::2].sum()
    solution = problem(narrow, Normal(3, 1)).solve()
    assert solution.boundaries == pytest.approx(zeros, abs=1e-9)
    assert solution.risk == pytest.approx((says_one + says_zero) / 2, abs=1e-10)


@pytest.mark.parametrize(
    ("p", "q", "boundaries", "risk"),
    [
        (curve(stats.expon.pdf), Exponential(2), [math.log(2)], 3 / 8),
        (curve(lambda x: np.maximum(0, 1 - abs(x))), Uniform(-1, 1), [-0.5, 0.5], 3 / 8),
        (curve(lambda x: 0.5 / np.sqrt(x), a=0, b=1), Uniform(0, 1), [0.25], 3 / 8),
        (curve(lambda x: bell(x, 1000)), Normal(1002, 1), [1001], special.ndtr(-1)),
        (curve(cdf=special.ndtr), Normal(2, 1), [1], special.ndtr(-1)),
        (curve(bell), curve(lambda x: bell(x, 2)), [1], special.ndtr(-1)),
    ],
)
def test_a_subclass_needs_only_one_function(p, q, boundaries, risk):
    solution = problem(p, q).solve()
    assert solution.boundaries == pytest.approx(boundaries, abs=1e-8)
    assert solution.risk == pytest.approx(risk, abs=1e-9)


def test_no_boundary_is_made_up_in_a_far_tail():
    # The Gumbel density is the Gaussian where x + e^−x = x²/2 + ln √(2π), which is only once.
    x = optimize.brentq(lambda x: x + math.exp(-x) - x * x / 2 - math.log(2 * math.pi) / 2, 0, 2)
    assert problem(stats.gumbel_r(), stats.norm()).solve().boundaries == pytest.approx([x])
    # Lévy's e^(−1/2x) stays above e^(−1/x) all the way to 0, though SciPy rounds it away first.
    assert min(problem(stats.levy(), stats.invgamma(1)).solve().boundaries) > 0.01


def test_a_boundary_that_is_needed_but_rounded_away_is_refused():
    with pytest.raises(ProblemError, match="its height is rounded away"):
        problem(curve(bell), Normal(100, 1)).solve()
    assert problem(stats.norm(), Normal(100, 1)).solve().boundaries == pytest.approx([50])


def test_a_rounded_tail_hides_no_boundary_between_other_classes():
    bells = {"a": Normal(0, 1), "b": Normal(1, 1.1)}
    solution = Problem({**bells, "spike": stats.laplace(0, 0.01)}).solve()
    # The two Gaussians meet where x²/2 = (x − 1)²/2.42 + ln 1.1.
    far = min(np.roots([1 / 2 - 1 / 2.42, 2 / 2.42, -1 / 2.42 - math.log(1.1)]))
    assert float(solution.boundaries[0]) == pytest.approx(far)
    assert [solution.rule(x) for x in (-11, -9, 20)] == ["b", "a", "b"]


def test_a_point_that_only_a_rounded_tail_could_decide_is_refused():
    # The wider Laplace density wins again below −5,000, but SciPy has no height from −700 on.
    task = problem(stats.laplace(0, 1), stats.laplace(5, 1.001))
    assert task.solve().rule(-600) == "0"
    for ask in (task.solve().rule, task.posterior, task.most_powerful("0.1").rule):
        with pytest.raises(ProblemError, match="x = -6000 lies so far out"):
            ask(-6000)


def test_a_count_that_only_a_rounded_tail_could_decide_is_refused():
    # 0.6^x / x passes 0.5998^x near x = 30,000, but SciPy rounds it to 0 before x = 1,500.
    task = problem(stats.logser(0.6), stats.geom(0.4002))
    assert task.solve().rule(1200) == "1"
    for ask in (task.solve().rule, task.posterior, task.most_powerful("0.1").rule):
        with pytest.raises(ProblemError, match="x = 100000 lies so far out"):
            ask(100_000)


def test_a_rounded_count_is_decided_if_its_rival_is_far_likelier_or_never_occurs():
    assert problem(stats.logser(0.6), stats.geom(0.1)).solve().rule(2000) == "1"
    assert problem(stats.logser(0.6), stats.binom(5, 0.5)).solve().rule(5000) == "0"


def test_a_count_that_scipy_rounds_away_keeps_its_long_tail_in_words():
    solution = problem(stats.logser(0.6), stats.poisson(3)).solve()
    assert count_runs(solution.rule)[-1][1:] == (math.inf, "0")


def test_listed_values_stay_the_decimals_that_were_typed():
    two, one = (stats.rv_discrete(values=v) for v in [([0.2, 0.9], [0.5, 0.5]), ([0.9], [1.0])])
    assert problem(two, one).solve().risk == 0.25
    assert problem(two(loc=0.7), one).solve().risk == 0.25
    assert problem(stats.randint(0, 4, loc=0.1), stats.randint(0, 4, loc=2.1)).solve().risk == 0.25


def test_a_die_has_an_interval_of_medians():
    best = Regression(stats.randint(1, 7), loss="absolute").solve().at["any"]
    assert (best.value, best.high, best.risk) == (3, 4, pytest.approx(1.5))


ZIPF_MEAN = special.zeta(2.5) / special.zeta(3.5)
ZIPF_VARIANCE = special.zeta(1.5) / special.zeta(3.5) - ZIPF_MEAN**2


@pytest.mark.parametrize(
    ("y", "mean", "variance"),
    [
        (stats.zipf(3.5), ZIPF_MEAN, ZIPF_VARIANCE),
        (stats.zipf(3.5, loc=-3), ZIPF_MEAN - 3, ZIPF_VARIANCE),
        (count(lambda k: 0.5**k, a=1), 2, 2),
        (stats.t(2.1), 0, 21),
        (stats.gamma(0.05), 0.05, 0.05),
        (stats.lognorm(2), math.e**2, (math.e**4 - 1) * math.e**4),
        (
            stats.geninvgauss(1, 1),
            *(m := special.kv([2, 3], 1) / special.kv(1, 1)) - [0, m[0] ** 2],
        ),
        (curve(lambda x: 3 / x**4, a=1), 1.5, 0.75),
        (curve(spiked, spiked_cdf), 0.0016, 0.999 + 0.001 * (1.6**2 + 1e-8) - 0.0016**2),
    ],
)
def test_moments_count_the_whole_tail(y, mean, variance):
    best = Regression(y).solve()
    assert (best.predictor, best.risk) == pytest.approx((mean, variance), rel=1e-8, abs=1e-9)


@pytest.mark.parametrize(
    "y",
    [
        stats.zipf(2.9),
        curve(lambda x: 2 / x**3, a=1),
        count(lambda k: k**-4.0 * 90 / math.pi**4, a=1),
    ],
)
def test_a_variance_that_cannot_be_found_is_refused(y):
    with pytest.raises(ProblemError, match=r"has no variance|too long|spreads over"):
        Regression(y).solve()


@pytest.mark.parametrize(
    "p",
    [
        stats.dweibull(0.5),
        stats.genextreme(-0.1),
        stats.hypsecant(),
        stats.invgauss(0.5),
        stats.moyal(),
        stats.trapezoid(0.2, 0.8),
        stats.order_statistic(stats.Normal(), r=2, n=5),
    ],
    ids=lambda p: getattr(getattr(p, "dist", None), "name", "order_statistic"),
)
def test_the_rule_says_the_higher_density_everywhere(p):
    rule = problem(p, Normal(0.3, 1)).solve().rule
    xs = np.random.default_rng(1).normal(0.3, 3, 300)
    higher = np.where(p.pdf(xs) > bell(xs, 0.3), "0", "1")
    assert [rule(float(x)) for x in xs] == higher.tolist()
