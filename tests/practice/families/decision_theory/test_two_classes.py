"""Every box, triangle and Gaussian task, solved on a grid from its published words alone."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from bayesnotes.publish.assets import practice_data

STEP = 1 / 600
GRID = np.arange(-30 + STEP / 2, 40, STEP)
NUMBER = r"(-?[\d.]*\d)"


@pytest.fixture(scope="module", params=["boxes", "triangles", "gaussians"])
def tasks(request):
    return json.loads(practice_data.files()[f"data/tasks/{request.param}.json"])


def numbers(pattern, text):
    found = re.search(pattern, text)
    return found and [float(Fraction(group)) for group in found.groups()]


def bells(task):
    found = re.findall(r"\\mu_. = (-?\d+)\$ and the (variance)?.*? = (\d+)", task["intro"])
    return [(int(mean), int(spread) ** (0.5 if squared else 1)) for mean, squared, spread in found]


def heights(task, x):
    if normals := bells(task):
        return [np.exp(-(((x - m) / s) ** 2) / 2) / (s * np.sqrt(2 * np.pi)) for m, s in normals]
    rows = []
    for words in task["alt"].split("Class")[1:]:
        low, high = numbers(r"from (\d+) to (\d+)", words)
        (top,) = numbers(r"height ([\d/]+)", words)
        corners = {low: 0, high: 0} | dict.fromkeys(
            numbers(r" at (\d+)", words) or (low, high), top
        )
        rows.append(np.interp(x, *zip(*sorted(corners.items()), strict=True), left=0, right=0))
    return rows


def weights(question, unknown=None):
    """Prior times cost for both classes, with a value for what the question leaves open."""
    top, bottom = numbers(r"\\pi_1 = \\frac\{(\d)\}\{(\d)\}", question) or (1, 2)
    miss, alarm = numbers(r"costs \$(\d)\$, and a false alarm .*? costs \$(\d)", question) or (1, 1)
    prior = unknown if "priors are unknown" in question else top / bottom
    return (1 - prior) * alarm, prior * (
        unknown if re.search(r"both unknown|\$a\$", question) else miss
    )


def weighted(task, question, x, unknown=None):
    return np.array(
        [w * h for w, h in zip(weights(question, unknown), heights(task, x), strict=True)]
    )


def compared(task, question):
    return heights(task, GRID) if "ML rule" in question else weighted(task, question, GRID)


def fields(tasks, *ids):
    found = [
        (task, part["question"], field)
        for task in tasks
        for part in task["parts"]
        for field in part["fields"]
        if field["id"] in ids
    ]
    assert found
    return found


def test_the_diagram_shows_what_the_words_say(tasks):
    for task in tasks:
        (panel,) = task["figure"]["panels"]
        assert [row.sum() * STEP for row in heights(task, GRID)] == approx([1, 1])
        for y, curve in enumerate(panel["marks"]):
            x, drawn = np.array(curve["points"], float).T
            inside = GRID[(x[0] < GRID) & (x[-1] > GRID)]
            assert (
                abs(np.interp(inside, x, drawn) - heights(task, inside)[y]).max()
                < drawn.max() / 100
            )
            if not bells(task):
                assert set(x) <= {place for place, _ in panel["x"]["ticks"]}
                assert drawn.max() in [approx(top, rel=1e-3) for top, _ in panel["y"]["ticks"]]


def test_rules(tasks):
    for task, question, field in fields(tasks, "a-rule", "b-rule"):
        zero, one = compared(task, question)
        said = np.full(GRID.shape, -1)
        for stretch in field["answer"]:
            (action,) = stretch["actions"]
            said[(float(stretch["low"]) < GRID) & (float(stretch["high"]) > GRID)] = int(action)
        assert (said == (one > zero))[~np.isclose(zero, one, atol=0)].all(), task["id"]


def test_risks(tasks):
    for task, question, field in fields(tasks, "b-risk"):
        risk = weighted(task, question, GRID).min(axis=0).sum() * STEP
        assert field["answer"] == approx(risk, rel=1e-4), task["id"]


@pytest.mark.parametrize("tasks", ["boxes", "triangles"], indirect=True)
def test_the_error_of_an_ml_rule_or_a_rule_with_costs(tasks):
    trapped = set()
    for task, question, field in fields(tasks, "a-error", "b-error"):
        zero, one = compared(task, question)
        joint = weighted(task, question.split("A miss")[0], GRID) * STEP
        error = np.where(one > zero, *joint).sum()
        assert field["answer"] == approx(error, rel=1e-3), task["id"]
        assert field["follows"]["measure"] == "error"
        usual = {
            "Error of another rule": joint.min(axis=0).sum(),
            "Risk taken for error": weighted(task, question, GRID).min(axis=0).sum() * STEP,
        }
        for slip in field["slips"]:
            if slip["name"] in usual:
                assert slip["answer"] == approx(usual[slip["name"]], rel=1e-3), task["id"]
                trapped.add(("ML rule" in question, slip["name"]))
    assert len(trapped) == 3


@pytest.mark.parametrize("tasks", ["triangles"], indirect=True)
def test_a_formula_gives_the_heights_of_the_diagram(tasks):
    for task, question, _ in fields(tasks, "a-slope-0"):
        answers = [field["answer"] for field in task["parts"][0]["fields"]]
        for y, (m, c) in enumerate((answers[:2], answers[2:])):
            x = np.linspace(*numbers(rf"mid {y}\)\$ between \$(\d+)\$ and \$(\d+)", question))
            assert m * x + c == approx(heights(task, x)[y]), task["id"]


@pytest.mark.parametrize("tasks", ["gaussians"], indirect=True)
def test_the_quadratic_is_the_logarithm_of_the_likelihood_ratio(tasks):
    x = np.linspace(-3, 3, 7)
    for task, _, _ in fields(tasks, "a-u"):
        u, v, w = (field["answer"] for field in task["parts"][0]["fields"])
        zero, one = heights(task, x)
        assert u * x**2 + v * x + w == approx(np.log(one / zero)), task["id"]
        assert all(first != second for first, second in zip(*bells(task), strict=True))


def test_easy_numbers(tasks):
    for task, question, field in fields(tasks, "a-posterior", "a-ratio", "a-tails"):
        (x,) = numbers(f"[xX] = {NUMBER}", question)
        zero, one = weighted(task, question, x + 20 * (field["id"] == "a-tails"))
        expected = {
            "a-posterior": one / (zero + one),
            "a-ratio": one / zero,
            "a-tails": [int(one > zero)],
        }
        assert field["answer"] == approx(expected[field["id"]]), task["id"]


def test_backward_parts(tasks):
    for task, question, field in fields(tasks, "c-value", "c-range"):
        answer = field["answer"]
        if boundary := numbers(rf"boundary at \$x = {NUMBER}", question):
            zero, one = weighted(task, question, boundary[0] + np.array([-1e-6, 1e-6]), answer)
            assert np.prod(one - zero) < 0, task["id"]
            continue
        ends = numbers(rf"between \${NUMBER}\$ and \${NUMBER}", question)
        x = (
            np.linspace(ends[0] + 1e-9, ends[1] - 1e-9, 601)
            if ends
            else numbers(f"x = {NUMBER}", question)[0]
        )
        winner = int(re.search("predict (.)", question)[1])
        low, high = (answer, None) if "smallest" in question else (answer["low"], answer["high"])
        for nudge, inside in ((0.999, low is None), (1.001, high is None)):
            curves = weighted(task, question, x, (low or high) * nudge)
            assert np.all(curves[winner] > curves[1 - winner]) == inside, task["id"]


@pytest.mark.parametrize("tasks", ["gaussians"], indirect=True)
def test_working_from_the_table_of_phi_is_marked_right(tasks):
    for task, question, field in fields(tasks, "b-risk"):
        table = {
            float(z): float(p) for z, p in re.findall(r"\$(\d\.\d\d)\$ \| \$(0\.\d{4})", question)
        }

        def phi(z, table=table):
            value = 1 if np.isinf(z) else table[min(table, key=lambda entry: abs(entry - abs(z)))]
            return value if z > 0 else 1 - value

        risk = 0
        for stretch in task["parts"][1]["fields"][0]["answer"]:
            lost = 1 - int(stretch["actions"][0])
            mean, sd = bells(task)[lost]
            low, high = ((float(stretch[end]) - mean) / sd for end in ("low", "high"))
            risk += weights(question)[lost] * (phi(high) - phi(low))
        assert abs(round(risk, 3) - field["answer"]) <= field["slack"], task["id"]


def test_the_variants_differ_in_kind(tasks):
    rules = {
        tuple(s["actions"][0] for s in field["answer"]) for *_, field in fields(tasks, "b-rule")
    }
    assert {("0", "1"), ("1", "0")} < rules
    asked = {
        ("unknown." in q.split("both")[0], field["kind"])
        for _, q, field in fields(tasks, "c-value", "c-range")
    }
    assert len(asked) == 4
