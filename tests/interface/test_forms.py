"""Each way in which a sheet states a task, from the file to the JSON report and the steps."""

import json
import math
import re
from fractions import Fraction as F
from pathlib import Path

import pytest

from bayesnotes import ProblemError
from bayesnotes.interface.backward import ask_backward
from bayesnotes.interface.files.problem_file import read_task
from bayesnotes.interface.questions import ask_forward

BELLS = """\
classes:
  - {name: A, density: {kind: normal, mean: 0, variance: 2}}
  - {name: B, density: {kind: normal, mean: 2, sd: sqrt(2)}}
priors: "2:1"
"""
BOXES = """\
classes:
  - {name: A, density: {kind: uniform, low: 0, high: 4}}
  - {name: B, density: {kind: uniform, low: 2, high: 8}}
"""
JOINT = """\
classes:
  - {name: 0, joint: {a: 0.3, b: 0.2, c: 0.05}}
  - {name: 1, joint: {a: 0.1, b: 0.05, c: 0.3}}
"""


def solved(file, **question):
    reply = ask_forward(read_task(file), **question)
    assert reply.steps().solve.text()
    return json.loads(json.dumps(reply.data, allow_nan=False))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("variance", key) for key in ("variance", "var", "sd^2", "sd²", "σ²")),
        *(("sd: sqrt(2)", spread) for spread in ("sigma: √2", "σ: 2/sqrt(2)", "sd: “sqrt(2)”")),
        ("normal, mean", "gaussian, μ"),
        *(('"2:1"', priors) for priors in ("2:1", "[40, 20]", "{A: 2/3}", "[⅔, ⅓]")),
    ],
)
def test_a_gaussian_by_its_variance(old, new):
    # (2x - 2) / 2 = ln 2, from the logarithms of the weighted densities.
    assert solved(BELLS.replace(old, new))["boundaries_closed_form"] == ["1 + ln 2"]


def test_unknown_constants_are_found_and_polynomials_stay_exact():
    data = solved("""\
classes:
  - {name: 1, prior: 0.4, density: {kind: formula, formula: (1 - x^2)/c, low: 0, high: 1}}
  - {name: 2, density: {kind: formula, formula: c(1 + x), low: 0, high: 1}}
""")
    # 0.6 (1 - x²) = 0.4 (1 + x) at 1/3. The risk is the area under the lower curve.
    left = F(2, 5) * (F(1, 3) + F(1, 18))
    right = F(3, 5) * (F(2, 3) - (1 - F(1, 27)) / 3)
    assert (data["boundaries_exact"], data["risk_exact"]) == (["1/3"], str(left + right))


def test_a_formula_in_pieces():
    tent = "pieces: [{formula: c x, low: 0, high: 1}, {formula: c(2 - x), low: 1, high: 2}]"
    data = solved(BOXES.replace("uniform, low: 2, high: 8", f"formula, {tent}"))
    assert data["boundaries_exact"] == ["1/4", "7/4"]


def test_a_formula_with_an_infinite_end():
    data = solved("""\
classes:
  - {name: 0, density: {kind: exponential, lambda: 1}}
  - {name: 1, density: {kind: formula, formula: sqrt(2/pi) exp(-x^2/2), low: 0}}
""")
    reach = math.sqrt(1 + math.log(2 / math.pi))
    low, high = 1 - reach, 1 + reach
    missed = 1 - math.erf(high / math.sqrt(2)) + math.erf(low / math.sqrt(2))
    assert data["boundaries"] == pytest.approx([low, high], abs=1e-9)
    assert data["risk"] == pytest.approx((missed + math.exp(-low) - math.exp(-high)) / 2, abs=1e-8)


def test_every_file_in_the_docs_is_solved():
    pages = (Path(__file__).parents[2] / "docs/solver").glob("*.md")
    text = "".join(page.read_text("utf-8") for page in pages)
    files = re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)
    assert len(files) >= 9
    for file in files:
        assert solved(file).keys() & {"risk", "stretches"}, file


def test_a_joint_table():
    data = solved(JOINT)
    assert (data["decisions"], data["risk_exact"]) == ({"a": "0", "b": "0", "c": "1"}, "1/5")


def test_a_marginal_with_a_posterior_as_a_formula():
    data = solved("""\
marginal: {kind: uniform, low: 0, high: 1}
classes: [{name: 0}, {name: 1, posterior: x^2}]
""")
    t = math.sqrt(1 / 2)
    assert data["boundaries"] == pytest.approx([t])
    assert data["risk"] == pytest.approx(t**3 / 3 + (1 - t) - (1 - t**3) / 3)


def test_a_marginal_with_a_posterior_as_a_table():
    data = solved("""\
marginal: {kind: table, probabilities: {a: 1/2, b: 3/10, c: 1/5}}
classes: [{name: 0}, {name: 1, posterior: {a: 0.1, b: 0.4, c: 0.9}}]
miss: 3
""")
    # 1/2 · 0.3 + 3/10 · 0.6 + 1/5 · 0.1
    assert (data["decisions"], data["risk_exact"]) == ({"a": "0", "b": "1", "c": "1"}, "7/20")


@pytest.mark.parametrize(
    ("file", "critical"),
    [
        (JOINT + "miss: a", ["1/6", "3", "4"]),  # the ratios of the two rows
        (BOXES + "priors: [1 - p, p]", ["3/5"]),  # (1 - p)/4 = p/6
        (BOXES + "loss: [[0, 1], [2k, 0]]", ["3/4"]),
    ],
)
def test_a_letter_gives_the_values_at_which_the_rule_changes(file, critical):
    assert solved(file)["critical_values_exact"] == critical


@pytest.mark.parametrize(
    ("file", "predictions", "risk"),
    [
        ("regression: squared\njoint: {a: {1: 1/4, 3: 1/4}, b: {1: 1/2}}", ["2", "1"], "1/2"),
        (
            "regression: absolute\ninputs:\n"
            "- {name: a, probability: 1/4, output: {kind: uniform, low: 0, high: 8}}\n"
            "- {name: b, output: {kind: uniform, low: 0, high: 4}}",
            ["4", "2"],
            "5/4",
        ),
        (
            # The quantile 3/4; then 3 · 2²/16 + 6²/16.
            "regression: linear\ntoo_low: 3\ntoo_high: 1\noutput: {kind: uniform, low: 0, high: 8}",
            ["6"],
            "3",
        ),
    ],
)
def test_regression(file, predictions, risk):
    data = solved(file)
    assert (list(data["predictions_exact"].values()), data["risk_exact"]) == (predictions, risk)


def test_a_backward_report_has_the_range_the_tie_and_the_rounding():
    tied = ask_backward(read_task(BOXES), "prior", boundary="3").data
    assert (tied["value_exact"], tied["unique"]) == ("3/5", True)  # (1 - p)/4 = p/6
    assert tied["ties"][0]["actions"] == ["A", "B"]
    ranged = ask_backward(read_task(BOXES), "prior", rule="A < 2 < B").data
    assert (ranged["ranges"]["B"]["low_exact"], ranged["unique"]) == ("3/5", False)
    unequal = BELLS.replace("variance: 2", "sd: 1").replace("sqrt(2)", "2")
    rounded = ask_backward(read_task(unequal), "prior", rule="B < -2.57 < A < 1.24 < B").data
    assert [each["typed"] for each in rounded["roundings"]] == ["-2.57", "1.24"]
    assert rounded["choice"] == pytest.approx([1 / 2, 1 / 2], abs=0.01)


def test_steps_speak_of_no_miss_where_the_names_disagree_with_the_order():
    file = BOXES.replace("A", "1").replace("B", "0") + "loss: [[0, 4], [1, 0]]"
    assert "miss" not in ask_forward(read_task(file)).steps().text()


@pytest.mark.parametrize("blank", ["", "'?'", "?", "p"])
def test_the_unknown_of_a_backward_question_may_be_left_open(blank):
    file = f"""\
classes:
  - name: A
    prior: {blank}
    density: {{kind: triangular, low: 0, mode: 2, high: 4}}
  - name: B
    density: {{kind: triangular, low: 2, mode: 4, high: 6}}
"""
    # At 5/2 the heights are 3/8 and 1/8.
    prior = ask_backward(read_task(file, "prior"), "prior", boundary="5/2").data["value"]
    assert prior == (1 / 4 if blank == "p" else 3 / 4)  # The letter is the prior of class A.
    file = file.replace("    prior:", "    #") + f"miss: {blank}\n"
    assert ask_backward(read_task(file, "costs"), "costs", boundary="5/2").data["value"] == 3


@pytest.mark.parametrize(
    ("file", "path", "cause"),
    [
        (
            BELLS.replace("variance: 2", "variance: -2"),
            ("classes", 0, "density", "variance"),
            "positive",
        ),
        (BOXES + "loss: [[0, 1], [two, 0]]", ("loss", 1, 0), ""),
        (BOXES + "miss: 1O", ("miss",), "a zero"),
        (BOXES + "priors: [π, 1 - π]", ("priors", 1), "π is 3.14"),
        (BOXES + "miss: -1", ("miss",), "negative"),
        (BOXES + "miss: '?'", ("miss",), "backward question"),
        (BOXES + "priors: [0.6, 0.6]", ("priors",), "sum to"),
        (BOXES.replace("name: B", "name: null"), ("classes", 1, "name"), "not null"),
        (JOINT + "priors: 1:1", ("priors",), "already fixes"),
        (JOINT.replace("b: 0.05", "b: -0.05"), ("classes", 1, "joint", "b"), "negative"),
        (JOINT.replace("joint", "posterior"), ("classes",), "marginal"),
        (
            BOXES.replace("{kind: uniform, low: 2, high: 8}", "'N(0, 4)'"),
            ("classes", 1, "density"),
            "two readings",
        ),
        (
            BOXES.replace("uniform, low: 2", "formula, formula: x - 3, low: 2"),
            ("classes", 1, "density", "formula"),
            "negative",
        ),
        ("regression: hinge\noutput: {kind: poisson, mean: 2}", ("regression",), "squared"),
    ],
)
def test_a_fault_has_the_path_to_its_value(file, path, cause):
    with pytest.raises(ProblemError) as fault:
        read_task(file)
    assert (fault.value.about, cause in fault.value.cause) == (path, True)
    assert not re.search(r"(line|entry) \d", fault.value.cause)


@pytest.mark.parametrize(
    ("file", "cause"),
    [(BOXES + "miss: a", "letter a"), ("regression: squared\njoint: {a: {1: 1}}", "classes")],
)
def test_a_question_that_the_task_cannot_answer_is_refused(file, cause):
    with pytest.raises(ProblemError, match=cause):
        ask_forward(read_task(file), compare=True)
