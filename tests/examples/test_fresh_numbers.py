"""Every option of a question with fresh numbers, derived by hand from the example's arguments.

Each function gives the options in the order of the Markdown, and asserts what the feedback says.
"""

import re
from fractions import Fraction
from math import log
from pathlib import Path

import pytest

from bayesnotes import examples
from bayesnotes.publish.markdown import questions, source, values, variants

HALF = Fraction(1, 2)


def flipping_cost(eta):
    assert eta < HALF, "cancer is the less probable class"
    return [(1 - eta) / eta, eta / (1 - eta), 1 / eta, 1 - eta]


def positive_result(prior, if_ill, if_healthy):
    ill, healthy = prior * if_ill, (1 - prior) * if_healthy
    assert healthy > ill and prior < HALF, "most positive tests come from the many healthy"
    return [if_ill, ill, ill / (ill + healthy), if_ill / (if_ill + if_healthy)]


def cost_threshold(miss, false_alarm):
    assert miss > false_alarm, "a miss costs more"
    both = miss + false_alarm
    return [miss / both, HALF, false_alarm / both, false_alarm / miss]


def three_rivals(priors, likelihoods):
    joint = [prior * chance for prior, chance in zip(priors, likelihoods, strict=True)]
    assert max(joint) / sum(joint) < HALF, "the largest posterior is only …"
    rows = priors, joint, likelihoods
    assert all(row.count(max(row)) == 1 for row in rows), "one class has the largest"
    return ["ABC"[row.index(max(row))] for row in rows]


def gaussian_shift(means, sd, prior):
    assert means[0] < means[1], "the shift is added"
    middle, step = sum(means) / 2, log((1 - prior) / prior) / (means[1] - means[0])
    return [middle + sd**2 * step, middle - sd**2 * step, middle + sd * step, middle]


def rival_scores(eta):
    return [log(eta / (1 - eta)), 2 * eta - 1, log(eta / (1 - eta)) / 2, 1 if eta > HALF else -1]


def overlap_error(overlap):
    width = overlap[1] - overlap[0]
    height = 1 / (width + 1)  # half the peak of a triangle whose base is one wider
    area = width * height / 2
    return [area, area / 2, area / 4, height]


def two_inputs(share, eta):
    first, second = (min(p, 1 - p) for p in eta)
    error, prior = share * first + (1 - share) * second, share * eta[0] + (1 - share) * eta[1]
    assert error < min(prior, 1 - prior) < HALF, "using the input gives a smaller error"
    return [first + second, error, (first + second) / 2, min(prior, 1 - prior)]


def risk_from_rates(prior, miss_rate, false_alarm_rate, miss):
    misses, alarms = prior * miss_rate, (1 - prior) * false_alarm_rate
    unweighted = miss * miss_rate + false_alarm_rate
    return [miss * misses + alarms, misses + alarms, misses + miss * alarms, unweighted]


def box_prior(class_0, class_1):
    narrow, wide = (high - low for low, high in (class_0, class_1))
    assert narrow < wide and class_1[0] < class_0[1], "they overlap, and class 1 has the lower box"
    return [HALF, narrow / (narrow + wide), wide / (narrow + wide)]


def best_number(outputs, chances):
    assert sum(chances) == 1 and chances.count(max(chances)) == 1, "one is the most probable"
    assert max(chances[0], chances[2]) < HALF, "the middle output is the one median"
    mean = sum(y * p for y, p in zip(outputs, chances, strict=True))
    return [sorted(outputs)[1], outputs[chances.index(max(chances))], sum(outputs) / 3, mean]


def flipping_prior(given_0, given_1):
    assert given_1 < given_0, "the input is more probable within class 0"
    both = given_0 + given_1
    return [given_1 / both, given_1 / given_0, HALF, given_0 / both]


def reject_counts(inputs, rejected, wrong):
    return [wrong / inputs, wrong / (inputs - rejected), (wrong + rejected) / inputs]


def screening_counts(ill, found, healthy, alarms):
    return [found / ill, alarms / healthy, (healthy - alarms) / healthy, found / (found + alarms)]


def exact(value):
    return [*map(exact, value)] if isinstance(value, tuple) else Fraction(value)


def test_each_variant_has_the_options_that_its_feedback_describes():
    pages = (Path(__file__).parents[2] / "docs" / "lectures").rglob("*.md")
    found = [variant for page in pages for variant in variants.found(source.read(page))]
    assert len(found) >= 72
    for variant in found:
        name = re.search(r"(\w+)@", variant.text)[1]
        if name not in globals():
            continue  # a new question is protected once its reviewer has added a function
        arguments = getattr(examples, name).__kwdefaults__ | variant.arguments
        expected = globals()[name](**{key: exact(value) for key, value in arguments.items()})
        labels = " ".join(option.text for option in questions.options(variant.text))
        shown = [values.resolve(path) for path in re.findall(r"\\val\{([^:}]+)", labels)]
        shown = [value if isinstance(value, str) else float(value) for value in shown]
        assert shown == pytest.approx(expected), variant.arguments
        assert len(set(shown)) == len(shown), variant.arguments
