"""Students who always make one slip. They work from a task's givens, without the solver."""

import json
import re
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from tests.practice.families.printed import numbers, rows

GRID = np.arange(-120, 120, 0.05) + 0.0013


def height(density, x):
    if density["kind"] == "table":
        return np.array([density["probabilities"].get(value, 0) for value in x])
    if density["kind"] == "normal":
        return np.exp(-(((x - density["mean"]) / density["sd"]) ** 2) / 2) / density["sd"]
    return np.interp(x, *zip(*density["points"], strict=True), left=0, right=0)


def area(density, low, high):
    if density["kind"] == "normal":
        bell = NormalDist(density["mean"], density["sd"])
        return bell.cdf(high) - bell.cdf(low)
    knots = np.clip([x for x, _ in density["points"]], low, high)
    return np.diff(knots) @ height(density, (knots[1:] + knots[:-1]) / 2)


def decide(densities, priors, loss, actions, last):
    """The rule as an entry. A tie goes to the first action or to the `last`."""
    # Most slips leave most tasks as they are.
    return _decide(json.dumps([densities, priors.tolist(), loss.tolist(), actions]), last)


@cache
def _decide(problem, last):
    densities, priors, loss, actions = json.loads(problem)

    def best(x):
        risks = np.array([height(it, x) for it in densities]).T * priors @ loss
        tied = risks <= risks.min(axis=1, keepdims=True) * (1 + 1e-11)
        return len(actions) - 1 - tied[:, ::-1].argmax(axis=1) if last else tied.argmax(axis=1)

    if densities[0]["kind"] == "table":
        values = list(densities[0]["probabilities"])
        return {x: actions[a] for x, a in zip(values, best(values), strict=True)}
    xs = GRID[sum(height(it, GRID) for it in densities) > 1e-200]
    taken = best(xs)
    changes, cuts = np.flatnonzero(np.diff(taken)), []
    for n in changes:
        fine = np.linspace(xs[n], xs[n + 1], 2001)
        cuts.append(f"{fine[(best(fine) != taken[n]).argmax()]:.4f}")
    return {"boundaries": cuts, "actions": [actions[a] for a in taken[[0, *changes + 1]]]}


def risk(densities, priors, loss, actions, rule):
    if "boundaries" in rule:
        spans = pairwise([-np.inf, *map(float, rule["boundaries"]), np.inf])
        masses, taken = [[area(it, *span) for it in densities] for span in spans], rule["actions"]
    else:
        masses, taken = np.array([height(it, rule) for it in densities]).T, rule.values()
    return sum(m * priors @ loss[:, actions.index(a)] for m, a in zip(masses, taken, strict=True))


def misread(slip, densities, priors, loss):
    if slip == "costs left out":
        loss = 1 - np.eye(len(priors))
    if slip in ("costs transposed", "threshold inverted"):
        loss = loss.T
    if slip == "threshold inverted":
        priors = priors[::-1]
    if slip == "priors left out":
        priors = np.full(len(priors), 1 / len(priors))
    if slip in ("σ for variance", "variance for σ"):
        power = 0.5 if slip == "σ for variance" else 2
        densities = [it | {"sd": it["sd"] ** power} if "sd" in it else it for it in densities]
    return densities, priors, loss


def classifying(slip, task):
    """The entries for each rule and its risk or error, and for a backward part about one x."""
    if slip in ("priors left out", "threshold inverted") and r"\eta(x)" in task["intro"]:
        return  # the task shows no priors
    fields = {field["id"]: field for part in task["parts"] for field in part["fields"]}
    for field in fields.values():
        if not (follows := field.get("follows")):
            continue
        classes, actions, loss = (follows["problem"][it] for it in ("classes", "actions", "loss"))
        if len(actions) != len(classes) or (slip == "threshold inverted" and len(classes) > 2):
            continue
        densities, priors = [it["density"] for it in classes], [it["prior"] for it in classes]
        true = densities, np.array(priors), np.array(loss)
        read = misread(slip, *true)
        # An inverted threshold is a slip in the rule alone.
        measured = true if slip == "threshold inverted" else read
        if follows["measure"] == "error":
            measured = misread("costs left out", *measured)
        if "ML" in fields[follows["field"]]["label"]:
            read = misread("priors left out", *misread("costs left out", *read))
        for last in (False, True):
            rule = decide(*read, actions, last)
            value = risk(*measured, actions, rule)
            yield {follows["field"]: rule, field["id"]: f"{value:.6f}"}
        if field["id"] in ("b-risk", "b-error") and len(classes) == 2:
            yield backwards(slip, task["parts"][-1], densities, priors)


def backwards(slip, part, densities, priors):
    text, field = part["question"], part["fields"][0]
    place = re.search(r"at \$x = (-?[\d.]+)\$", text)
    if not place or field["id"] not in ("c-value", "c-range"):
        return None
    x = [place[1]] if densities[0]["kind"] == "table" else np.array([float(place[1])])
    seeks_prior = "prior" in field["label"]
    miss, alarm = map(int, re.findall(r"costs \$(\d+)\$", text) * seeks_prior or (1, 1))
    if stated := re.search(r"\\pi_1 = \\frac{(\d+)}{(\d+)}|priors are equal", text):
        prior = int(stated[1]) / int(stated[2]) if stated[1] else 0.5
        priors = [1 - prior, prior]

    def lead(unknown):
        shares, cost = ([1 - unknown, unknown], miss) if seeks_prior else (priors, unknown)
        read, shares, loss = misread(
            slip, densities, np.array(shares), np.array([[0, alarm], [cost, 0]])
        )
        joint = np.array([height(it, x)[0] for it in read]) * shares
        return joint[1] * loss[1, 0] - joint[0] * loss[0, 1]

    slope = lead(1) - lead(0)
    if not slope:  # the slip leaves out the unknown itself
        return None
    value = f"{-lead(0) / slope:.9g}"
    if field["id"] == "c-value":
        return {"c-value": value}
    relation = ">" if (slope > 0) == ("predict 1" in text) else "<"
    return {"c-range": {"relation": relation + "=" * bool(field["closed"]), "value": value}}


def regressing(slip, task):
    """The entries that rest on the variances, under the squared loss."""
    if task["family"] != "regression" or "$Y$ at this $x$" not in task["intro"]:
        return
    weights, means, variances = [], [], []
    for _, weight, output in rows(task["intro"]):
        given = np.array(numbers(output), float)
        if output.startswith("Gaussian"):
            mean, variance = given[0], given[1] ** (1 if slip == "σ for variance" else 2)
        elif output.startswith("uniform"):
            mean, variance = given.mean(), (given[1] - given[0]) ** 2 / 12
        else:
            ys, chances = np.split(given, 2)
            mean = ys @ chances
            variance = ys**2 @ chances - mean**2 * (slip != "mean not subtracted")
        weights.append(float(Fraction(weight.strip("$"))))
        means.append(mean)
        variances.append(variance)
    noise, last = np.dot(weights, variances), task["parts"][-1]
    entries, asked = {"b-noise": f"{noise:.6f}"}, last["fields"][0]["id"]
    *before, stated = map(float, numbers(last["question"]) or [0])
    if asked == "c-shift" and stated > noise:
        entries[asked] = f"{(stated - noise) ** 0.5:.6f}"
    if asked == "c-marginal" and variances[0] != variances[1]:
        entries[asked] = f"{(stated - variances[1]) / (variances[0] - variances[1]):.6f}"
    if asked == "c-guesses" and stated > variances[x := int(before[0])]:
        low, high = (f"{means[x] + n * (stated - variances[x]) ** 0.5:.6f}" for n in (-1, 1))
        entries[asked] = {"relation": "between=", "value": low, "upper": high}
    yield entries


STUDENTS = {
    f"{work.__name__}: {slip}": (names, partial(work, slip))
    for work, slip, names in [
        (classifying, "no slip", set()),
        (classifying, "costs left out", {"Costs left out"}),
        (classifying, "costs transposed", {"Costs transposed"}),
        (
            classifying,
            "priors left out",
            {"Priors left out of the rule", "Priors left out of the error"},
        ),
        (
            classifying,
            "threshold inverted",
            {"Threshold inverted", "Sign slip after the logarithm"},
        ),
        (classifying, "σ for variance", {"Variance and σ mixed up"}),
        (classifying, "variance for σ", {"Variance and σ mixed up"}),
        (regressing, "no slip", set()),
        (regressing, "σ for variance", {"σ taken for the variance"}),
        (regressing, "mean not subtracted", {"Mean not subtracted"}),
    ]
}
"""Each student's slip by the names that the site has for it, and their sheets for a task."""
