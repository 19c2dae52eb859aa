"""Every published three-class task, solved from its text one unit of x at a time."""

import re
from fractions import Fraction

from bayesnotes.practice.families.decision_theory.three_classes import FAMILY
from tests.practice.families.printed import cheapest, columns, fields, numbers, variants_of

EQUAL = [Fraction(1, 3)] * 3


def heights(task):
    if not task.alt:
        return list(zip(*columns(task.intro), strict=True))
    boxes = re.findall(r"height (\S+) from (\d+) to (\d+)", task.alt)
    assert all(Fraction(height) * (int(high) - int(low)) == 1 for height, low, high in boxes)
    return [
        [Fraction(height) * (int(low) <= x < int(high)) for height, low, high in boxes]
        for x in range(max(int(high) for _, _, high in boxes))
    ]


def by_class(costs):
    return [[cost * (y != said) for said in range(3)] for y, cost in enumerate(costs)]


def solve(task, priors, loss):
    joints = ([p * h for p, h in zip(priors, cell, strict=True)] for cell in heights(task))
    best = [cheapest(joint, loss, "ABC") for joint in joints]
    return [actions for actions, _ in best], sum(risk for _, risk in best)


def unit_by_unit(answer):
    if isinstance(answer, dict):
        return list(answer.values())
    return [s.actions for s in answer for _ in range(int(s.low), int(s.high))]


def test_the_forward_parts():
    for task in variants_of(FAMILY):
        asked, given = fields(task), numbers(task.parts[1].question)
        assert unit_by_unit(asked["a-rule"].answer) == solve(task, EQUAL, by_class([1] * 3))[0]
        rule, risk = solve(task, given[:3], by_class(given[3:] or [1] * 3))
        assert (unit_by_unit(asked["b-rule"].answer), asked["b-risk"].answer) == (rule, risk)


def test_the_example_gives_the_stated_rule_without_ties():
    kinds = set()
    for task in variants_of(FAMILY):
        field = fields(task)["c-fit"]
        priors, loss = EQUAL, by_class([1] * 3)
        assert unit_by_unit(field.answer) != solve(task, priors, loss)[0]
        if field.unknown == "priors":
            priors = field.example
        elif field.unknown == "costs":
            loss = by_class(field.example)
        else:
            loss = [field.example[n : n + 3] for n in (0, 3, 6)]
        assert sum(priors) == 1
        assert unit_by_unit(field.answer) == solve(task, priors, loss)[0]
        kinds.add((field.unknown, bool(task.alt)))
    assert len(kinds) == 5


def test_the_classes_win_in_many_orders():
    rules = (fields(task)["b-rule"].answer for task in variants_of(FAMILY) if task.alt)
    assert len({tuple(stretch.actions for stretch in rule) for rule in rules}) >= 10


def test_a_large_cost_for_a_wrong_prediction_shuts_its_class_out():
    for task in variants_of(FAMILY, "shut-out"):
        asked, never = fields(task), re.search(r"Predicting (.)", task.parts[1].question)[1]

        def at_cost(cost, task=task, never=never):
            loss = [[(y != said) * (cost if said == never else 1) for said in "ABC"] for y in "ABC"]
            return solve(task, EQUAL, loss)

        assert unit_by_unit(asked["a-rule"].answer) == at_cost(1)[0]
        rule, risk = at_cost(numbers(task.parts[1].question)[0])
        assert (unit_by_unit(asked["b-rule"].answer), asked["b-risk"].answer) == (rule, risk)
        field = asked["c-range"]
        assert (field.answer.high, field.closed) == (None, False)
        rules = (
            at_cost(field.answer.low)[0],
            at_cost(field.answer.low + Fraction(1, 10**6))[0],
            rule,
        )
        assert [any(never in best for best in each) for each in rules] == [True, False, False]
