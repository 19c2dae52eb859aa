"""Every published table task, solved from its text with plain fractions."""

import re
from fractions import Fraction

from bayesnotes.practice.families.decision_theory.tables import FAMILY
from tests.practice.families.printed import cheapest, columns, fields, numbers, slips, variants_of

TINY = Fraction(1, 10**6)


def solve(task, prior=None, miss=1, false_alarm=1):
    prior = numbers(task.intro)[0] if prior is None else prior
    joints = [((1 - prior) * a, prior * b) for a, b in zip(*columns(task.intro), strict=True)]
    best = [cheapest(joint, [[0, false_alarm], [miss, 0]], "01") for joint in joints]
    rule = {str(x): actions for x, (actions, _) in enumerate(best)}
    return joints, rule, sum(risk for _, risk in best)


def test_the_easy_part():
    for task in variants_of(FAMILY):
        asked, (joints, rule, error) = fields(task), solve(task)
        assert [sum(column) for column in columns(task.intro)] == [1, 1]
        assert asked["a-rule"].answer == rule
        if "a-error" in asked:
            assert asked["a-error"].answer == error
        elif x := re.search(r"\\eta\((\d)\)", task.parts[0].question):
            assert asked["a-posterior"].answer == joints[int(x[1])][1] / sum(joints[int(x[1])])
        else:
            x = re.search(r"\\mu\((\d)\)", task.parts[0].question)
            assert asked["a-marginal"].answer == sum(joints[int(x[1])])


def test_the_rule_and_risk_with_costs():
    transposed = 0
    for task in variants_of(FAMILY):
        asked, (miss, false_alarm) = fields(task), numbers(task.parts[1].question)
        _, rule, risk = solve(task, miss=miss, false_alarm=false_alarm)
        assert (asked["b-rule"].answer, asked["b-risk"].answer) == (rule, risk)
        assert asked["b-risk"].follows.field == "b-rule"
        for wrong in slips(asked["b-rule"], "Costs transposed"):
            assert wrong == solve(task, miss=false_alarm, false_alarm=miss)[1]
            transposed += 1
    assert transposed > 20


def test_the_decision_flips_exactly_at_the_answer():
    kinds = set()
    for task in variants_of(FAMILY) + variants_of(FAMILY, "errors"):
        question, (field,) = task.parts[2].question, task.parts[2].fields
        action, x = re.search(r"predict (\d) at \$x = (\d)", question).groups()
        unknown = "prior" if "let the prior change" in question else "miss"
        if "smallest" in question:
            assert action == "1"
            edge = field.answer
        else:
            edge, open_end = (field.answer.low, field.answer.high)[:: 1 if action == "1" else -1]
            assert (open_end, field.closed) == (None, action == "1")
        around = [solve(task, **{unknown: edge + step})[1][x] for step in (-TINY, 0, TINY)]
        assert around == [("0",), ("0", "1"), ("1",)]
        kinds.add((unknown, action, field.id))
    assert len(kinds) == 6


def test_the_error_of_the_ml_rule_and_of_a_rule_with_costs():
    for task in variants_of(FAMILY, "errors"):
        asked, (miss, false_alarm) = fields(task), numbers(task.parts[1].question)
        joints, most_probable, bayes_error = solve(task)
        _, with_costs, risk = solve(task, miss=miss, false_alarm=false_alarm)
        for label, rule in (("a", solve(task, Fraction(1, 2))[1]), ("b", with_costs)):
            error = sum(joints[int(x)][1 - int(action)] for x, (action,) in rule.items())
            assert (asked[f"{label}-rule"].answer, asked[f"{label}-error"].answer) == (rule, error)
            assert slips(asked[f"{label}-error"], "Error of another rule") in ([], [bayes_error])
            assert f"= {float(error):g}\n" in task.parts[label == "b"].solution.split("**1. ")[0]
        assert slips(asked["a-rule"], "Priors used in the ML rule") in ([], [most_probable])
        assert slips(asked["b-error"], "Risk taken for error") in ([], [risk])


def solve_from_posteriors(task, miss=1, false_alarm=1):
    joints = [(mu * (1 - eta), mu * eta) for mu, eta in zip(*columns(task.intro), strict=True)]
    assert sum(map(sum, joints)) == 1
    best = [cheapest(joint, [[0, false_alarm], [miss, 0]], "01") for joint in joints]
    return {str(x): actions for x, (actions, _) in enumerate(best)}, sum(risk for _, risk in best)


def test_tasks_that_give_the_marginal_and_the_posterior():
    for task in variants_of(FAMILY, "posteriors"):
        asked, costs = fields(task), numbers(task.parts[1].question)
        assert (asked["a-rule"].answer, asked["a-error"].answer) == solve_from_posteriors(task)
        assert (asked["b-rule"].answer, asked["b-risk"].answer) == solve_from_posteriors(
            task, *costs
        )
        action, x = re.search(r"predict (\d) at \$x = (\d)", task.parts[2].question).groups()
        field = asked["c-range"]
        edge, open_end = (field.answer.low, field.answer.high)[:: 1 if action == "1" else -1]
        assert (open_end, field.closed) == (None, action == "1")
        around = [solve_from_posteriors(task, edge + step)[0][x] for step in (-TINY, 0, TINY)]
        assert around == [("0",), ("0", "1"), ("1",)]
        assert not any("Priors" in slip.name for each in asked.values() for slip in each.slips)
