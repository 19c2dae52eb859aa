"""“Find my mistake”: web/js/recipe/."""

import json

import pytest
from playwright.sync_api import expect

from bayesnotes import PiecewiseLinear, Problem
from bayesnotes.practice.fields import risk_field, rule_field
from bayesnotes.practice.task import Part, Task
from bayesnotes.publish.assets import practice_data
from tests.browser import modules


@pytest.fixture
def run(script_runner):
    return script_runner("js/recipe/recipe", "js/recipe/walk", "tests/working-on-paper")


@pytest.fixture(scope="module")
def slopes():
    """The densities 1 - x/2 and x/2 on [0, 2]. Their weights are 1/3 × 1 and 2/3 × 2."""
    densities = {0: PiecewiseLinear([(0, 1), (2, 0)]), 1: PiecewiseLinear([(0, 0), (2, 1)])}
    solution = Problem(densities, priors=["1/3", "2/3"], miss=2, false_alarm=1).solve()
    rule = rule_field("b-rule", "Rule", 1, solution)
    asked = rule, risk_field("b-risk", "Risk", 1, solution, follows=rule.id)
    texts = dict.fromkeys(["skill", "question", "hint", "solution"], "")
    part = Part(label="b", level="harder", fields=asked, **texts)
    task = Task(id="slopes", title="Slopes", intro="", parts=(part,))
    return json.loads(practice_data.tasks_json([task]))[0]


@pytest.fixture
def marks(run, slopes):
    def marked(place, steps, answers=None):
        script = """([task, place, steps, answers]) =>
            walk(recipeFor(task, task.parts[0].fields[place], answers), steps).map(
                (it) => [it.step.title, it.verdict, ...it.slips.map(({ name }) => name)])"""
        return [" ".join(mark) for mark in run(script, [slopes, place, steps, answers or {}])]

    return marked


def rule(boundary):
    return {"boundaries": [boundary], "actions": ["0", "1"]}


def test_a_student_is_told_the_slip_that_they_made(run, published):
    told = run("simulate", published)
    assert len(told) > 4000
    # Whoever makes no slip has the solver's answer, and no wrong step.
    assert [it for it in told if not it["made"] and it["step"]] == []
    slipped = [it for it in told if it["made"]]
    assert [it for it in slipped if it["made"] not in it["told"]] == []
    # Two slips can give the same numbers in every step that is on the paper. Both are named then.
    undecided = [it for it in slipped if len(it["told"]) > 1]
    assert len(undecided) < sum(len(it["before"]) > 1 for it in slipped) / 10


@pytest.mark.parametrize("weights", [["1/3", "4/3"], ["1", "4"], ["0.2", "0.8"], ["0.33", "1.33"]])
@pytest.mark.parametrize("equation", [["5", "2"], ["-2.5", "-1"]])
def test_any_scale_of_the_weights_and_of_the_equation_is_right(marks, weights, equation):
    # 1 - x/2 = 4 x/2
    steps = {"heights": None, "weights": [weights], "equation 0-1-2": [equation]}
    assert marks(0, steps | {"roots 0-1-2": [["0.4"]], "rule": rule("2/5")}) == [
        "Heights skipped",
        *(f"{title} right" for title in ("Weights", "Equation", "Boundary", "Rule")),
    ]


def test_later_steps_are_marked_given_a_wrong_one(marks):
    # With the height 2 for class 0: 2 - x = 4 x/2
    steps = {"heights": [["2"], ["1"]], "weights": [["1", "4"]], "equation 0-1-2": [["3", "2"]]}
    assert marks(0, steps | {"roots 0-1-2": [["3/2"]], "rule": rule("1.5")}) == [
        "Heights wrong",
        "Weights right",
        "Equation follows",
        "Boundary wrong",
        "Rule follows",
    ]


def test_the_areas_are_those_of_the_students_own_rule(marks):
    # A boundary at 1 leaves 1/4 of each class on the wrong side.
    steps = {"heights": None, "areas": [["1/4"], ["1/4"]], "terms": [["1/6"], ["1/12"]]}
    assert marks(1, steps | {"sum": "1/4"}, {"b-rule": rule("1")})[1:] == [
        "Areas right",
        "Terms wrong Costs left out",
        "Sum follows",
    ]


@pytest.mark.parametrize(
    "weights", [["", ""], ["1", ""], ["0", "0"], ["-1", "-4"], ["1", "x"], ["0.3", "4/3"]]
)
def test_an_unfinished_step_is_not_wrong(marks, weights):
    assert marks(0, {"heights": None, "weights": [weights]})[-1] == "Weights unreadable"


@pytest.mark.parametrize("mode", ["practice", "marked"])
def test_the_factors_decide_between_slips_with_the_same_weights(page, slopes, mode):
    # Without the priors, and without the costs, the weights are 1 : 2 and the boundary is 2/3.
    options = {"mode": mode, "entries": {"b-rule": rule("2/3")}, "checked": ["b-rule"]}
    modules.run(
        page, "task/view.js", "(m, it) => void m.showTask(document.body, ...it)", [slopes, options]
    )
    page.get_by_role("button", name="Find my mistake").click()
    steps = page.get_by_role("region", name="Find my mistake")
    steps.get_by_role("button", name="Skip").click()
    for title, second in [("Weights.", "2"), ("Priors.", "1")]:
        expect(steps).to_contain_text(title)
        steps.get_by_label("Class 0").fill("1")
        steps.get_by_label("Class 1").fill(second)
        page.keyboard.press("Enter")
    expect(steps.get_by_text("slip:")).to_have_text("Slip: Priors left out of the rule.")
    expect(steps).to_contain_text("Class 1: 0.66667 × 2 = 1.3333")
    steps.get_by_role("button", name="Change Weights").click()
    expect(steps.get_by_label("Class 1")).to_have_value("2")
