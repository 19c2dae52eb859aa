"""Several inputs, from the problem file to the JSON report, the steps and the page."""

import json
import math

import pytest

from bayesnotes import ProblemError
from bayesnotes.interface.files.problem_file import read_task
from bayesnotes.interface.questions import ask_forward
from bayesnotes.interface.worker import handle


def independent(*parts):
    return {"kind": "independent", "parts": parts}


def bit(p):
    return {"kind": "table", "probabilities": {"0": f"1 - {p}", "1": p}}


def normal(mean):
    return {"kind": "normal", "mean": mean, "sd": 1}


def bell(mean, cov):
    return {"kind": "multivariate_normal", "mean": mean, "cov": cov}


def file(*densities, **rest):
    classes = [{"name": str(k), "density": density} for k, density in enumerate(densities)]
    return json.dumps({"classes": classes, **rest}, indent=1)


def report(text, *points):
    return json.loads(json.dumps(ask_forward(read_task(text), at=points).data, allow_nan=False))


BITS = file(independent(bit("3/10"), bit("1/10")), independent(bit("4/5"), bit("1/2")))
SAMPLES = file(independent(*[normal(0)] * 5), independent(*[normal(6)] * 5))
PLANE = file(bell([0, -2], [[1, 0], [0, 2]]), bell([0, 2], [[1, 0], [0, 1]]), priors=[0.4, 0.6])
MIXED = file(independent(normal(0), bit("1/5")), independent(normal(2), bit("1/2")), miss=3)
TOSSES = file(independent(*[bit("1/2")] * 20), independent(*[bit("3/4")] * 20))


def test_two_bits():
    data = report(BITS, "0; 0")
    assert data["risk_exact"] == "47/200"
    assert data["decisions"] == {"0; 0": "0", "0; 1": "1", "1; 0": "1", "1; 1": "1"}
    assert (data["at"][0]["posterior_exact"]["0"], data["at"][0]["action"]) == ("63/73", "0")


def test_five_samples():
    data = report(SAMPLES, "1.1; 4.4; 3.7; 4.1; 3.8")
    assert data["risk"] == pytest.approx(math.erfc(3 * math.sqrt(5 / 2)) / 2, rel=1e-9)
    assert data["at"][0]["posterior"]["0"] == pytest.approx(1 / (1 + math.exp(6 * 17.1 - 90)))


def test_gaussians_in_the_plane():
    data = report(PLANE)
    assert data["risk"] == data["error"] == pytest.approx(0.044726792156, abs=1e-7)
    assert (data["risk_exact"], data["boundaries"][0]["shape"]) == (None, "two lines")
    assert data["discriminants"]["0"]["linear_exact"] == ["0", "-1"]


def test_a_density_too_large_for_a_float_still_gives_a_report():
    thin = [{"kind": "uniform", "low": 0, "high": high} for high in ("1e-20", "2e-20")]
    data = report(file(*(independent(*[box] * 20) for box in thin)), ";".join(["1e-21"] * 20))
    assert (data["risk"], data["at"][0]["joint"]["0"]) == (None, None)
    assert data["at"][0]["posterior_exact"]["1"] == f"1/{2**20 + 1}"


@pytest.mark.parametrize(
    ("text", "point", "expected"),
    [
        (BITS, "0; 0", [r"\frac{47}{200}", r"\frac{63}{73}", "predict 0"]),
        (SAMPLES, "90; 90; 90; 90; 90", ["hyperplane", "predict 1"]),
        (PLANE, "0; 1", ["two lines", r"\approx 0.0447"]),
        (MIXED, "1; 1", ["no sure method", r"\approx 0.714", "predict 1"]),
        (TOSSES, "; ".join("1" * 20), [r"\approx 0.117", "predict 1"]),
    ],
    ids=["bits", "samples", "plane", "mixed", "tosses"],
)
def test_the_page_gets_an_answer_an_opening_and_a_figure(text, point, expected):
    reply = json.loads(handle("solve", json.dumps({"file": text, "question": {"at": [point]}})))
    assert [part for part in expected if part not in reply["answer"]] == []
    assert all(reply[part] for part in ("opening", "steps", "figure"))


def test_a_fault_in_the_point_is_placed_at_its_field():
    reply = json.loads(handle("solve", json.dumps({"file": BITS, "question": {"at": ["0"]}})))
    assert reply["path"] == ["question", "at"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (file(bell([0, 0], [[1, 2], [2, 1]]), normal(0)), r"line \d+.*not positive definite"),
        (file(bell([0], [[1]]), independent(normal(0), normal(0))), r"line \d+.*has 2 inputs"),
        (file(bell([0], [[1]]), independent(bit("1"))), "has a discrete input"),
        (file(independent(bell([0], [[1]])), normal(0)), "must be about one input"),
        (file(bell([0], [[1]]), bell([1], [[1]]), miss="c"), "a letter .* needs one input"),
    ],
    ids=["covariance", "sizes", "kinds", "nested", "letter"],
)
def test_faults_in_a_file(text, message):
    with pytest.raises(ProblemError, match=message):
        read_task(text)


def test_a_question_that_needs_one_input_is_refused():
    with pytest.raises(ProblemError, match="needs one input"):
        ask_forward(read_task(BITS), compare=True)
