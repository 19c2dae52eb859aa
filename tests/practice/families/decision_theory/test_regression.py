"""Every published regression task, solved from its text by summing squared errors directly."""

import re
from fractions import Fraction

from bayesnotes.practice.families.decision_theory.regression import FAMILY
from tests.practice.families.printed import columns, fields, numbers, rows, slips, variants_of


def outcomes(words):
    """Outputs and weights that give the expected value of every quadratic exactly."""
    given = numbers(words)
    if words.startswith("uniform"):  # Simpson's rule
        low, high = given
        return [(low, Fraction(1, 6)), ((low + high) / 2, Fraction(2, 3)), (high, Fraction(1, 6))]
    if words.startswith("Gaussian"):  # Gauss-Hermite quadrature
        return [(given[0] + side * given[1], Fraction(1, 2)) for side in (-1, 1)]
    half = len(given) // 2
    assert sum(given[half:]) == 1
    return list(zip(given[:half], given[half:], strict=True))


def loss_at(task, x, guess):
    return sum(p * (guess - y) ** 2 for y, p in outcomes(rows(task.intro)[x][2]))


def risk(task, guesses, marginal=None):
    marginal = marginal or [numbers(row[1])[0] for row in rows(task.intro)]
    return sum(mu * loss_at(task, x, guesses[x]) for x, mu in enumerate(marginal))


def means(task):
    return [field.answer for field in task.parts[0].fields]


def test_no_nearby_prediction_is_better():
    for task in variants_of(FAMILY):
        assert len(means(task)) == len(rows(task.intro))
        for x, mean in enumerate(means(task)):
            # A parabola is lowest halfway between two points of equal height.
            assert loss_at(task, x, mean - 1) == loss_at(task, x, mean + 1)


def test_the_bayes_risk_and_the_risk_of_a_line():
    for task in variants_of(FAMILY):
        asked, formula = fields(task), re.search(r"f\(x\) = (.+?)\$", task.parts[1].question)[1]
        terms = re.findall(r"([+-]?)(\d*)(x?)", formula.replace(" ", ""))[:-1]
        line = [
            sum(int(sign + (size or "1")) * (x if sloped else 1) for sign, size, sloped in terms)
            for x in range(3)
        ]
        noise = risk(task, means(task))
        assert (asked["b-noise"].answer, asked["b-risk"].answer) == (noise, risk(task, line))
        assert slips(asked["b-risk"], "Noise left out") in ([], [risk(task, line) - noise])


def test_the_backward_answer_gives_the_stated_risk():
    kinds = set()
    for task in variants_of(FAMILY):
        given, (field,) = numbers(task.parts[2].question), task.parts[2].fields
        if field.id == "c-shift":
            assert field.answer > 0
            assert risk(task, [mean + field.answer for mean in means(task)]) == given[-1]
        elif field.id == "c-marginal":
            assert risk(task, means(task), [field.answer, 1 - field.answer]) == given[-1]
        else:
            (x, limit), ends = given, (field.answer.low, field.answer.high)
            assert ends[0] < ends[1]
            assert [loss_at(task, int(x), end) for end in ends] == [limit, limit]
        kinds.add(field.id)
    assert len(kinds) == 3


def test_a_joint_table():
    for task in variants_of(FAMILY, "joint"):
        values = [numbers(row[0])[0] for row in rows(task.intro)]
        joint, asked = columns(task.intro), fields(task)
        assert sum(map(sum, joint)) == 1

        def loss(x, guess, joint=joint, values=values):
            return sum(p * (guess - y) ** 2 for y, p in zip(values, joint[x], strict=True))

        best = list(enumerate(means(task)))
        assert all(loss(x, mean - 1) == loss(x, mean + 1) for x, mean in best)
        assert asked["b-noise"].answer == sum(loss(x, mean) for x, mean in best)
        constants = (Fraction(n, 10) for n in range(61))
        assert asked["b-risk"].answer == min(loss(0, c) + loss(1, c) for c in constants)
        given, (field,) = numbers(task.parts[2].question), task.parts[2].fields
        if field.id == "c-shift":
            assert sum(loss(x, mean + field.answer) for x, mean in best) == given[-1]
        else:
            x, ends = int(given[0]), (field.answer.low, field.answer.high)
            assert [loss(x, end) / sum(joint[x]) for end in ends] == [given[1]] * 2


def search(values, chances, power):
    """The risk of each prediction in tenths, and the prediction with the least."""
    risks = {
        q: sum(p * abs(q - y) ** power for y, p in zip(values, chances, strict=True))
        for q in (Fraction(n, 10) for n in range(201))
    }
    least = min(risks.values())
    (best,) = [q for q in risks if risks[q] == least]
    return risks, best


def test_the_absolute_loss_against_the_squared_loss():
    for task in variants_of(FAMILY, "medians"):
        values, (chances,) = [numbers(row[0])[0] for row in rows(task.intro)], columns(task.intro)
        (_, mean), (risks, median) = (search(values, chances, power) for power in (2, 1))
        *answers, moved = (field.answer for field in fields(task).values())
        assert answers == [mean, median, risks[mean], risks[median]]
        assert mean != median and moved > values[2]
        assert len({search([*values[:3], moved], chances, power)[1] for power in (1, 2)}) == 1
