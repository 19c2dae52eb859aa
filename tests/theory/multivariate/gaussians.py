"""Problems with Gaussians of several inputs."""

import random

import numpy as np

from bayesnotes import MultivariateNormal, MultivariateProblem

ROUND = [[1, 0], [0, 1]]
REJECT = {
    "actions": [0, 1, 2, "reject"],
    "loss": [[0, 1, 1, "0.3"], [1, 0, 1, "0.3"], [1, 1, 0, "0.3"]],
}


def solved(*classes, **stakes):
    densities = {n: MultivariateNormal(*given) for n, given in enumerate(classes)}
    return MultivariateProblem(densities, **stakes).solve()


def drawn(seed, count, size=2):
    rng, classes = random.Random(seed), []
    for _ in range(count):
        root = np.array([[rng.randint(-2, 2) for _ in range(size)] for _ in range(size)])
        mean = [rng.randint(-3, 3) for _ in range(size)]
        classes.append((mean, (root @ root.T + np.eye(size, dtype=int)).tolist()))
    return classes, [rng.randint(1, 5) for _ in range(count)]
