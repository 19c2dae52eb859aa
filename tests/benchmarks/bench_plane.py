"""The risk of two Gaussians in the plane, at least 30 times faster than SciPy's `dblquad`.

Both must be right to 1e-7. `dblquad` gets plain floats, a box of six spreads, and the loosest
tolerance that is good enough; the search for that tolerance is not counted.
"""

import math
from statistics import median

from scipy.integrate import dblquad

from bayesnotes import MultivariateNormal, MultivariateProblem
from tests.benchmarks.measure import seconds

TARGET = 30
ACCURACY = 1e-7
PRIORS = 0.4, 0.6
PROBLEMS = {
    "ellipse": [([0, 0], [[1, 0], [0, 1]]), ([2, 1], [[4, 1], [1, 3]])],
    "parabola": [([0, 0], [[1, 0], [0, 1]]), ([1, 2], [[2, 1], [1, 2]])],
    "hyperbola": [([0, 0], [[2, 1], [1, 2]]), ([3, 0], [[1, -0.5], [-0.5, 3]])],
}


def with_bayesnotes(classes):
    densities = {name: MultivariateNormal(*given) for name, given in enumerate(classes)}
    return MultivariateProblem(densities, priors=PRIORS).solve().risk


def weighted(prior, mean, cov):
    ((a, b), (_, c)), (across, up) = cov, mean
    twice = 2 * (a * c - b * b)
    peak = prior / math.tau / math.sqrt(twice / 2)

    def height(x, y):
        x, y = x - across, y - up
        return peak * math.exp((2 * b * x * y - c * x * x - a * y * y) / twice)

    return height


def with_scipy(classes, tolerance):
    first, second = (weighted(p, *given) for p, given in zip(PRIORS, classes, strict=True))
    # The smaller density is negligible outside either class's box.
    box = [
        pick(mean[n] + side * 6 * math.sqrt(cov[n][n]) for mean, cov in classes)
        for n in (0, 1)
        for side, pick in ((-1, max), (1, min))
    ]
    return dblquad(lambda y, x: min(first(x, y), second(x, y)), *box, epsabs=tolerance, epsrel=0)[0]


def run():
    ratios = []
    for name, classes in PROBLEMS.items():
        risk = with_bayesnotes(classes)
        for tolerance in (1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9):
            if (gap := abs(with_scipy(classes, tolerance) - risk)) < ACCURACY:
                break
        assert gap < ACCURACY, f"the two risks differ by {gap}"
        ours = median(seconds(lambda c=classes: with_bayesnotes(c), calls=5) for _ in range(3))
        theirs = median(seconds(lambda c=classes, t=tolerance: with_scipy(c, t)) for _ in range(3))
        ratios.append(theirs / ours)
        print(
            f"  {name:10} bayesnotes {ours * 1e3:5.1f} ms, dblquad {theirs * 1e3:5.0f} ms "
            f"(tolerance {tolerance:.0e}, off by {gap:.0e}), ratio {ratios[-1]:.0f}"
        )
    return min(ratios) >= TARGET
