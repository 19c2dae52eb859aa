"""Solve your own task. Python takes seconds to start, so most tests share one page."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bayesnotes.theory.densities.kinds import all_kinds
from tests.browser.audit import findings
from tests.browser.gestures import button

START = 120_000
# Fractions as 1/9, and no spaces.
PLAIN = """(element) => {
    const copy = element.cloneNode(true);
    for (const fraction of copy.querySelectorAll("mfrac")) fraction.firstChild.after("/");
    return copy.textContent.replace(/[\\s\\u2061-\\u2064]/g, "");
}"""


@pytest.fixture
def solver(shared):
    """The solve page with its example, and with Python still running from earlier tests."""
    page = shared("solve/")
    old = page.wait_for_selector(".bn-solve")
    page.evaluate("location.hash = 'file=' + Math.random()")
    old.wait_for_element_state("hidden")
    page.get_by_text("Fill in the form").click()
    enter(page, {"prior.1": "1/3"})
    return page


def enter(page, entries):
    for name, value in entries.items():
        field = page.locator(f'.bn-solve [name="{name}"]')
        if value is True:
            field.check()
        elif re.match("input|shape|loss-kind|find|target|output-", name):
            field.select_option(value)
        else:
            field.fill(value)


def solve(page):
    """The answer or the fault, as plain text."""
    button(page, "Solve").click()
    shown = page.locator(".bn-solved, .bn-solve :is(.bn-notice--wrong, .bn-hint--wrong)")
    shown.wait_for(timeout=START)
    return shown.evaluate(PLAIN)


def two_classes(first, second, names=("a", "b")):
    """A problem file with equal priors."""
    rows = zip(map(json.dumps, names), (first, second), strict=True)
    return "classes:\n" + "".join(f"- {{name: {n}, density: {{kind: {d}}}}}\n" for n, d in rows)


EQUAL = {"prior.0": "", "prior.1": ""}
BOXES = {"shape.0": "box", "shape.1": "box", "high.1": "8"}
GAUSSIANS = {"shape.0": "gaussian", "shape.1": "gaussian"}
TABLE = {"input": "table", "prior.0": "0,7", "prior.1": "30%"}
RAMPS = {"shape.0": "falling", "shape.1": "rising", "high.0": "1", "low.1": "0", "high.1": "1"}
COSTS = {"loss-kind": "costs", "miss": "10", "false-alarm": "10"}
REJECT = {"reject": True, "reject-cost": "3"}


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ({}, ["ill”ifx≥10/3", "1/9"]),
        ({"find": "prior", "boundary": "2.5"}, ["=3/4"]),
        (BOXES | {"prior.0": "0.3", "prior.1": "0.7"}, ["x≥2", "0.15"]),
        (
            BOXES | {"find": "prior", "target": "on", "action": "Ill", "from": "2", "to": "4"},
            ["≥0.6|≥3/5"],
        ),
        (GAUSSIANS | {"prior.0": "3/4", "prior.1": "1/4"}, ["4+ln3"]),
        (GAUSSIANS | EQUAL | {"find": "costs", "boundary": "3"}, ["a=e"]),
        # Says ill at 1 and 2: 0.7 × 0.5 + 3 × 0.3 × 0.1.
        (TABLE | {"loss-kind": "costs", "miss": "3"}, ["0.44"]),
        (RAMPS | EQUAL | COSTS | REJECT, ["reject", "0.3|3/10", "0.7|7/10", "2.1"]),
    ],
)
def test_the_form_solves_the_tasks_of_the_lecture(solver, entries, expected):
    enter(solver, entries)
    answer = solve(solver)
    assert all(re.search(part.replace("+", r"\+"), answer) for part in expected), answer
    expect(solver.locator(".bn-chart svg")).to_be_visible()
    expect(solver.get_by_text("In short.")).to_be_visible()
    expect(solver.get_by_role("heading", name="1. Read off")).to_be_visible()


def test_a_test_at_a_level_with_its_coin(solver):
    enter(solver, BOXES | {"find": "level", "level": "5"})
    assert "from0to1" in solve(solver)
    # The boxes share half of the first and a third of the second, and the coin takes half of that.
    enter(solver, {"level": "25%"})
    assert re.search("tossacoin.*1/2.*1/6.*x≥3", solve(solver))
    expect(solver.locator(".bn-chart").get_by_text("ROC curve")).to_be_visible()


def test_a_third_class_and_a_loss_matrix(solver):
    button(solver, "Add a class").click()
    for k, (low, high, prior) in enumerate([(0, 2, 0.2), (1, 5, 0.5), (4, 7, 0.3)]):
        numbers = {f"low.{k}": str(low), f"high.{k}": str(high), f"prior.{k}": str(prior)}
        enter(solver, {f"shape.{k}": "box", **numbers})
    # The middle class wins both overlaps, where each other class has the mass 0.1.
    assert "0.2." in solve(solver)
    expect(solver.get_by_role("heading", name="Answer", exact=True)).to_be_focused()
    assert findings(solver) == []
    # Now it loses the first overlap, where it has the mass 0.125.
    enter(solver, {"loss-kind": "matrix", "loss.0.1": "2"})
    expect(solver.get_by_text("You have changed the task")).to_be_visible()
    assert "0.225" in solve(solver)


BOX = "{kind: uniform, low: 0, high: 1}"
# Two densities, and their error with equal priors.
BY_KIND = {
    "uniform": ("low: 0, high: 2", "low: 1, high: 3", "1/4|0.25"),
    "triangular": ("low: 0, mode: 2, high: 4", "low: 2, mode: 4, high: 6", "1/8|0.125"),
    "piecewise_linear": ("points: [[0, 2], [1, 0]]", "points: [[0, 0], [1, 2]]", "1/4|0.25"),
    "polynomial": (
        "low: 0, high: 1, coefficients_ascending: [3, -6, 3]",
        "low: 0, high: 1, coefficients_ascending: [0, 0, 3]",
        "1/8|0.125",
    ),
    "formula": ("formula: exp(-x), low: 0", "formula: c exp(-2x), low: 0", "0.375"),
    "normal": ("mean: 0, sd: 1", "mean: 2, sd: 1", "0.159"),  # Φ(−1)
    "exponential": ("rate: 1", "rate: 2", "3/8|0.375"),  # (1/2 + 1/4) / 2, at ln 2
    "laplace": ("loc: 0, scale: 1", "loc: 2, scale: 1", "0.184"),  # 1 / 2e
    "cauchy": ("loc: 0, scale: 1", "loc: 2, scale: 1", "1/4|0.25"),
    "rayleigh": ("scale: 1", "scale: 2", "0.264"),  # (4^(−4/3) + 1 − 4^(−1/3)) / 2
    "gamma": ("shape: 1/2, rate: 1", "shape: 1/2, rate: 4", "0.339"),  # by erf, at (ln 2) / 3
    "beta": ("alpha: 1/2, beta: 1", "alpha: 1, beta: 1", "0.375"),  # (1/4 + 1 − √(1/4)) / 2
    "mixture": (
        f"weights: [1/2, 1/2], parts: [{BOX}, {BOX}]",
        f"weights: [1/2, 1/2], parts: [{BOX}, {{kind: uniform, low: 1, high: 2}}]",
        "1/4|0.25",
    ),
    "table": ("probabilities: {u: 0.9, v: 0.1}", "probabilities: {u: 0.2, v: 0.8}", "0.15"),
    "binomial": ("n: 3, p: 1/4", "n: 3, p: 3/4", "5/32|0.156"),
    "poisson": ("mean: 1", "mean: 2", "0.335"),  # (1 − 2/e + 3/e²) / 2
}


@pytest.mark.parametrize("kind", all_kinds())
def test_every_kind_of_density(shared, kind):
    page = shared("solve/")
    page.evaluate("location.hash = 'file=' + Math.random()")
    expect(page.locator("textarea")).to_have_value(re.compile(r"^0\."))
    first, second, error = BY_KIND[kind]
    page.locator("textarea").fill(two_classes(f"{kind}, {first}", f"{kind}, {second}"))
    assert re.search(f"risk.*({error})", solve(page))
    expect(page.locator(".bn-chart svg")).to_be_visible()


@pytest.mark.parametrize("shape", [s.id for kind in all_kinds().values() for s in kind.shapes])
def test_every_shape_of_the_form_starts_with_a_task_that_can_be_solved(solver, shape):
    enter(solver, {"shape.0": shape, "shape.1": shape})
    assert "risk" in solve(solver)
    expect(solver.locator(".bn-chart svg")).to_be_visible()


FORMULAS = {"shape.0": "formula", "shape.1": "formula"}
ODDS = {"has-odds": True, "odds": "3:1"}
OUTPUT = {"input": "regression"}
STOCK = {"output-given": "output", "shape.y0": "table", "output-loss": "linear"}
# What is entered, and what the answer must hold.
BY_FORM = {
    # (x − 2)² − x² = −4 ln 2.
    "variance": (
        {"shape.0": "gaussian-variance", "mean.0": "0", "variance.0": "2"}
        | {"shape.1": "gaussian", "mean.1": "2", "sd.1": "sqrt(2)"},
        r"1\+ln2",
    ),
    "odds": (GAUSSIANS | ODDS, r"4\+ln3"),
    "counts": (GAUSSIANS | {"prior.0": "75", "prior.1": "25"}, r"4\+ln3"),
    "one prior": (GAUSSIANS | {"prior.0": "", "prior.1": "1/4"}, r"4\+ln3"),
    # 0.6 (1 − x²) = 0.4 (1 + x) at 1/3, and the risk is 7/45 + 28/135.
    "formulas": (FORMULAS | {"prior.0": "0.4", "prior.1": "0.6"}, "1/3.*49/135"),
    "corners": (
        EQUAL
        | {"shape.0": "lines", "points.0": "(0, 2); (1, 0)"}
        | {"shape.1": "lines", "points.1": "(0,0), (1/2, 1), (1, 2)"},
        "risk.*(1/4|0.25)",
    ),
    # The smaller entry of each row: 0.05 + 0.1 + 0.1.
    "joint": ({"input": "joint"}, "risk.*0.25"),
    # The integral of min(x², 1 − x²) is (2 − √2)/3.
    "posterior": ({"input": "posteriors"}, "0.707.*0.195"),
    # 0.5 × 0.3 + 0.3 × 0.6 + 0.2 × 0.1.
    "posterior table": (
        {"input": "posteriors", "shape.m": "table", "loss-kind": "costs", "miss": "3"},
        "riskis(0.35|7/20)",
    ),
    # The ratios of the likelihoods are 1/5, 1 and 3, so the rule changes at 5/6, 1/2 and 1/4.
    "letter": ({"input": "table", "prior.0": "", "prior.1": "p"}, "0.25.*0.5.*5/6"),
    # Y given 0 has the mean 1.6 and, like Y given 1, the variance 0.64.
    "squared": (OUTPUT, "(1.6|8/5).*(0.64|16/25)"),
    # The medians are 1 and 3, each off by 0.6 on average.
    "absolute": (OUTPUT | {"output-loss": "absolute"}, "0.6|3/5"),
    # Boxes of width 4 have the variance 4/3.
    "outputs": (OUTPUT | {"output-given": "inputs", "shape.y0": "box", "shape.y1": "box"}, "4/3"),
    # The 3/4 quantile is 2, which costs 0.5 × 1 + 0.2 × 3.
    "stock": (OUTPUT | STOCK, "1.1|11/10"),
    "unknown priors": ({"prior.0": "", "prior.1": "?", "find": "prior", "boundary": "2.5"}, "=3/4"),
    "unknown costs": (
        GAUSSIANS | EQUAL | {"loss-kind": "costs", "miss": "a", "find": "costs", "boundary": "3"},
        "a=e",
    ),
}


@pytest.mark.parametrize("form", BY_FORM)
def test_a_task_of_each_form(solver, form):
    entries, expected = BY_FORM[form]
    enter(solver, entries)
    answer = solve(solver)
    assert re.search(expected, answer), answer
    expect(solver.get_by_role("heading", name="Worked steps")).to_be_visible()


def test_a_density_in_pieces_is_echoed_and_enter_solves(solver):
    enter(solver, {"shape.0": "formula", "piece-formula.0.0": "x"})
    button(solver, "Add a piece").click()
    enter(solver, {"piece-formula.0.1": "2 - x", "piece-high.0.1": "sqrt 4"} | EQUAL)
    expect(solver.locator(".bn-echo math")).to_have_text(["2−x", "4"])
    enter(solver, {"shape.1": "box", "low.1": "0", "high.1": "2"})
    solver.keyboard.press("Enter")
    # The triangle loses 1/8 at each end, and the box 1/2 between 1/2 and 3/2.
    expect(solver.locator(".bn-solved")).to_contain_text("0.375", timeout=START)
    assert findings(solver) == []


@pytest.mark.parametrize(
    ("entries", "field", "words"),
    [
        ({"shape.1": "exponential", "rate.1": "0"}, "rate.1", "must be positive"),
        ({"shape.0": "rising", "high.0": "4 +"}, "high.0", "missing"),
        ({"mode.1": "9"}, "mode.1", "peak .9. must lie between the ends"),
        ({"prior.0": "0.5", "prior.1": "0.7"}, "prior.0", "priors sum to"),
        ({"input": "joint", "joint.1.2": "0.3"}, "joint.0.0", "sum to"),
        ({"loss-kind": "matrix", "reject": True, "reject-cost": "1/0"}, "reject-cost", "zero"),
        (FORMULAS | {"piece-formula.1.0": "1/2x"}, "piece-formula.1.0", "ambiguous"),
        ({"input": "joint", "joint.1.2": "1//2"}, "joint.1.2", "1//2"),
        ({"input": "table", "value.2": "0"}, "value.2", "twice"),
        ({"input": "posteriors", "posterior.1": "2x"}, "posterior.1", "1"),
        (OUTPUT | {"pxy.1.2": ""}, "pxy.1.2", "empty|missing"),
        ({"find": "prior", "boundary": "2 +"}, "boundary", "missing"),
    ],
)
def test_a_fault_stands_at_its_field(solver, entries, field, words):
    enter(solver, entries)
    solve(solver)
    box = solver.locator("[aria-invalid=true]")
    expect(box).to_have_attribute("name", field)
    expect(box).to_be_focused()
    expect(box).to_have_accessible_description(re.compile(words))
    expect(box).not_to_have_accessible_description(re.compile(r"line \d|entry \d|\b(mode|key)\b"))
    box.fill("1")
    expect(box).to_have_count(0)


def test_each_form_is_accessible_and_keeps_what_was_typed_without_python(page):
    workers = []
    page.on("worker", workers.append)
    page.goto("solve/")
    typed = {
        "continuous": "low.0",
        "table": "p.0.0",
        "joint": "joint.0.0",
        "posteriors": "posterior.1",
        "regression": "pxy.0.0",
    }
    for n, (form, field) in enumerate(typed.items()):
        enter(page, {"input": form, field: f"sqrt({n})/3"})
        expect(page.locator(".bn-echo mfrac")).to_have_text(f"{n}3")
        expect(page.locator("textarea")).to_be_hidden()
        assert findings(page) == []
    for n, (form, field) in enumerate(typed.items()):
        enter(page, {"input": form})
        expect(page.locator(f'[name="{field}"]')).to_have_value(f"sqrt({n})/3")
    assert not [worker for worker in workers if "python" in worker.url]


# Files as version 1's form wrote them, each with the entries that its link holds.
RELEASED = {
    """classes:
  - name: "a b"
    prior: 2/3
    density: {kind: normal, mean: 2, sd: 2}
  - name: ill
    prior: 1/3
    density: {kind: piecewise_linear, points: [[2, 0], [3, 1/3], [5, 1/3], [6, 0]]}
miss: 4
false_alarm: 1""": {
        "name.0": "a b",
        "shape.0": "gaussian",
        "shape.1": "lines",
        "loss-kind": "costs",
    },
    """classes:
  - name: healthy
    density: {kind: table, probabilities: {0: 0.5, 1: 0.3, 2: 0.2}}
  - name: ill
    density: {kind: table, probabilities: {0: "0,1", 1: 0.3, 2: 0.6}}
actions: [healthy, ill, reject]
loss:  # row = truth, column = action
  - [0, 1, 0.3]
  - [1, 0, 0.3]""": EQUAL | {"input": "table", "p.1.0": "0,1", "reject": "yes"},
}


@pytest.mark.parametrize("file", RELEASED, ids=["densities", "table"])
def test_a_released_link_opens_its_form(page, file):
    page.goto("solve/#" + urlencode({"file": file} | RELEASED[file]))
    expect(page.get_by_label("What does your sheet give you?")).to_be_visible()
    expect(page.locator("textarea")).to_have_value(file)


def test_a_file_with_several_inputs_is_asked_about_a_point(solver):
    coins = [f"{{kind: binomial, n: 1, p: {p}}}" for p in ("1/2", "3/4")]
    solver.locator("textarea").fill(
        two_classes(*(f"independent, parts: [{c}, {c}]" for c in coins))
    )
    enter(solver, {"posterior-at": "1; 1"})
    answer = solve(solver)
    assert "11/32" in answer
    assert "9/13" in answer
    expect(solver.locator(".bn-solve figure svg").first).to_be_visible()


def test_a_name_stays_text(solver):
    name = '<img src=x> $a_1$ [b](c) "d": #e'
    enter(solver, {"name.1": name})
    assert name.replace(" ", "") in solve(solver)
    expect(solver.locator(".bn-solve :is(img, a)")).to_have_count(0)


def test_a_fault_names_its_line_and_nothing_typed_is_lost(solver):
    typed = two_classes("normal, mean: 0, sd: 1", "normal, mean: 0, sdd: 1")
    solver.locator("textarea").fill(typed)
    assert re.search("Line3:.*didyoumeansd", solve(solver))
    expect(solver.locator("textarea")).to_be_focused()
    enter(solver, {"name.0": "well"})
    expect(solver.locator("textarea")).to_have_value(re.compile("name: well"))
    button(solver, "Bring back the file").click()
    expect(solver.locator("textarea")).to_have_value(typed)


def test_an_ambiguous_number_is_named_at_its_field_before_python_loads(page):
    page.goto("solve/")
    enter(page, {"name.0": "1:4", "loss-kind": "costs", "miss": "1,000"})
    expect(page.locator("[aria-invalid=true]")).to_have_attribute("name", "miss")
    expect(page.locator("[name=miss] ~ [role=alert]")).to_contain_text("Write 1000 or 1.000")


def test_a_link_waits_and_solve_works_after_a_failed_download_and_a_stop(solver, page):
    enter(solver, {"name.0": "a & b", "find": "prior", "boundary": "2,5"})
    button(solver, "Copy a link").click()
    workers = []
    page.on("worker", workers.append)
    page.goto(solver.url)
    expect(page.locator('[name="name.0"]')).to_have_value("a & b")
    assert not [worker for worker in workers if "python" in worker.url]
    page.context.route("**/*.wasm", lambda route: route.fulfill(body="a login page"), times=1)
    button(page, "Solve").click()
    expect(page.get_by_text("Python could not be loaded")).to_be_visible(timeout=START)
    button(page, "Solve").click()
    button(page, "Stop").click()
    expect(page.get_by_text("Stopped. Press Solve")).to_be_visible()
    assert "=3/4" in solve(page)


def test_a_link_opened_just_after_typing_is_not_written_over(page):
    page.goto("solve/")
    # The browser tells of a new address a moment late. The delayed saving falls into that moment.
    page.locator("textarea").evaluate("""(field) => {
        const { setTimeout } = window;
        const delayed = [];
        window.setTimeout = (call) => delayed.push(call);
        field.value = "typed";
        field.dispatchEvent(new Event("input"));
        window.setTimeout = setTimeout;
        location.hash = "file=linked";
        for (const call of delayed) call();
    }""")
    expect(page.locator("textarea")).to_have_value("linked")
