"""A student on the practice page, and at the lecture's own tasks."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import violations
from tests.browser.gestures import button

TRIANGLES = "lectures/decision-theory/triangles/"


@pytest.fixture
def lecture_tasks(data):
    return data("tasks/lecture")


@pytest.fixture
def known(page, data, lecture_tasks):
    """The practice page, where the lecture's triangles are the only task of their family."""
    variant = data("tasks/triangles")[0]
    task = next(task for task in lecture_tasks if task["id"] == "exam-triangles")
    parts = [part | {"solution": "Worked out."} for part in task["parts"]]
    body = [variant | {"id": "triangles-known", "parts": parts}]
    page.context.route("**/tasks/triangles.json", lambda route: route.fulfill(json=body))
    page.goto("practice/#triangles")
    return page


def enter_rule(part, left, boundary, right):
    button(part, "Add a boundary").click()
    part.page.keyboard.type(boundary)
    for group, action in zip(part.get_by_role("radiogroup").all(), [left, right], strict=True):
        group.get_by_role("radio", name=action).check()


def shown_id(page, other_than=""):
    task = page.locator(f".bn-task:not([data-task='{other_than}'])")
    name = task.get_attribute("data-task")
    expect(page).to_have_url(re.compile(f"#{name}$"))
    return name


def test_choosing_tasks_and_going_back(page):
    page.goto("practice/")
    expect(page.get_by_text("None comes from a real exam")).to_be_visible()
    page.locator("[data-family=boxes] a").click()
    first = shown_id(page)
    page.get_by_role("link", name="Another task").first.click()
    second = shown_id(page, other_than=first)
    assert first.startswith("boxes-") and second.startswith("boxes-")
    page.go_back()
    assert shown_id(page, other_than=second) == first
    page.go_back()
    expect(page.locator(".bn-task")).to_have_count(0)

    page.get_by_role("link", name="A mix").click()
    first = shown_id(page)
    page.get_by_role("link", name="Another task").first.click()
    assert shown_id(page, other_than=first).rsplit("-", 1)[0] != first.rsplit("-", 1)[0]

    for unknown in ["boxes-0000", "nonsense"]:
        page.goto(f"practice/#{unknown}")
        expect(page.get_by_role("alert")).to_contain_text(f"There is no task “{unknown}”")
        expect(page.locator(".bn-task")).to_have_count(0)


def test_the_task_drawn_is_an_unseen_one(page, data):
    *tried, unseen = data("tasks/boxes")
    tasks = {task["id"]: {"at": 1} for task in tried}
    saved = json.dumps({"format": "bayesnotes-progress", "version": 1, "tasks": tasks})
    page.add_init_script(f"localStorage.setItem('bayesnotes-progress', {json.dumps(saved)})")
    page.goto("practice/#boxes")
    assert shown_id(page) == unseen["id"]


def test_a_slip_follow_through_a_hint_and_a_correction(known):
    part = known.locator("[data-part=b]")
    enter_rule(part, "0", "3", "1")
    risk = part.get_by_role("textbox", name="The Bayes error")
    risk.fill("1/")
    risk.press("Enter")
    expect(part.locator("[data-verdict=unreadable]")).to_contain_text("Not marked")
    expect(part.locator("[data-verdict=wrong]")).to_contain_text("Priors left out of the rule")
    expect(part.get_by_role("link")).to_have_attribute("href", re.compile("approaches/#map$"))
    risk.fill("12,5%")
    expect(part).to_contain_text("Read as 12.5% = 0.125")
    button(part, "Check").click()
    expect(part.locator("[data-verdict=follows]")).to_contain_text("your own rule")
    expect(part.locator(".bn-score")).to_have_text("0.75 of 1.5 points")

    expect(part.locator(".solution")).to_have_count(0)
    button(part, "Hint").click()
    expect(part.locator(".bn-tip")).to_be_visible()
    part.get_by_text("Solution to (b)").click()
    expect(part.get_by_text("Worked out.")).to_be_visible()
    assert violations(known) == []
    button(part, "Hint").click()
    expect(part.locator(".bn-tip")).to_have_count(0)

    known.reload()
    expect(risk).to_have_value("12,5%")
    expect(known.locator(".bn-total")).to_have_text("Total: 0.75 of 4 points")
    known.get_by_role("link", name="All kinds").last.click()
    expect(known.locator("[data-family=triangles]")).to_contain_text("tried, 0 with full marks")
    known.get_by_role("link", name="Finish the one you started").click()
    part.get_by_role("textbox", name="Boundary 1").fill("10/3")
    expect(part.locator("[data-verdict]")).to_have_count(0)
    risk.fill("1/9")
    button(part, "Check").click()
    expect(part.locator(".bn-score")).to_have_text("1.5 of 1.5 points")
    # The list of skills names the slip, although it is now corrected.
    assert "Priors left out of the rule" in known.evaluate("JSON.stringify(localStorage)")
    button(part, "Remove boundary 1").click()
    expect(part.get_by_role("radiogroup")).to_have_count(1)


def test_two_tabs_keep_each_others_entries(known):
    other = known.context.new_page()
    other.goto("practice/#triangles-known")
    other.locator(".bn-task").wait_for()
    known.get_by_role("textbox", name="The Bayes error").fill("1/9")
    expect(other.get_by_role("textbox", name="The Bayes error")).to_have_value("1/9")
    other.get_by_role("textbox", name="The ML boundary").fill("3")
    expect(known.get_by_role("textbox", name="The ML boundary")).to_have_value("3")
    expect(known.get_by_role("textbox", name="The Bayes error")).to_have_value("1/9")


def test_the_diagram_and_the_keys_stay_in_view_on_a_phone(known):
    box = known.locator("[data-part=c]").get_by_role("textbox")
    box.click()
    known.set_viewport_size({"width": 360, "height": 400})  # what a keyboard leaves
    keys = known.get_by_role("toolbar", name="Maths keys")
    for key, digit in [("minus", "1"), ("divided by", ""), ("ln", "2")]:
        button(keys, key).click()
        known.keyboard.type(digit)
    expect(box).to_have_value("\N{MINUS SIGN}1/ln 2")
    parts = [known.locator(".md-header"), known.locator(".bn-pinned svg"), box, keys]
    edges = [edge for it in parts for edge in top_bottom(it.bounding_box())]
    assert edges == sorted(edges) and edges[-1] <= 400
    assert known.evaluate("document.documentElement.scrollWidth") == 360


def top_bottom(box):
    return box["y"], box["y"] + box["height"]


def test_lecture_forms_load_late_and_move_nothing(page):
    held, asked = [], []
    page.route("**/components/task.js*", lambda route: held.append(route))
    page.on("request", lambda request: asked.append(request.url))
    with page.expect_request("**/components/task.js*"):
        page.goto(TRIANGLES, wait_until="domcontentloaded")
    height = (
        "document.fonts.ready.then(() => document.getElementById('exam-triangles').offsetHeight)"
    )
    before = page.evaluate(height)
    held[0].continue_()
    expect(page.locator(".bn-try + .solution")).to_have_count(3)
    assert page.evaluate(height) == pytest.approx(before, abs=1)
    assert not [url for url in asked if "/marking/" in url or "lecture.json" in url]


def test_a_lecture_task_is_marked_and_remembered(page):
    page.goto(TRIANGLES)
    part = page.locator(".bn-try[data-part=b]")
    part.locator("summary").click()
    enter_rule(part, "1", "3,33", "0")
    button(part, "Check").evaluate("(it) => it.scrollIntoView({block: 'end', behavior: 'instant'})")
    button(part, "Check").click()
    expect(part).to_contain_text("Right boundary, wrong side")
    expect(part.locator(".bn-slip")).to_be_in_viewport(ratio=1)
    expect(part.locator(".bn-score")).to_be_in_viewport()
    page.reload()
    part.locator("summary").click()
    expect(part).to_contain_text("Right boundary, wrong side")


def test_inequalities_decisions_and_a_loss_have_their_controls(page):
    def answer(address, task, label):
        page.goto(f"lectures/decision-theory/{address}/")
        part = page.locator(f"#{task} .bn-try[data-part={label}]")
        part.locator("summary").click()
        button(part, "Check").wait_for()
        return part

    def expect_score(part, score):
        button(part, "Check").click()
        expect(part.locator(".bn-score")).to_have_text(score)

    part = answer("discrete-task", "exam-discrete", "b")
    for group, action in zip(part.get_by_role("radiogroup").all(), "011", strict=True):
        group.get_by_role("radio", name=action).check()
    expect_score(part, "0.5 of 1.5 points")

    part = answer("discrete-task", "exam-discrete", "c")
    part.get_by_role("combobox", name="Relation").select_option(label="≥")
    part.get_by_role("textbox").fill("7/3")
    expect_score(part, "1.5 of 1.5 points")

    part = answer("three-classes", "exam-three-classes", "c")
    for truth in "ABC":
        for action in "ABC":
            name = f"Cost of predicting {action} when the truth is {truth}"
            part.get_by_role("textbox", name=name).fill("5" if action == "B" else "1")
    expect_score(part, "1.5 of 1.5 points")


def test_every_solution_of_a_lecture_task_has_its_fields(site, lecture_tasks):
    pages = "".join(path.read_text("utf-8") for path in site.glob("lectures/**/index.html"))
    blocks = re.findall(r'<div[^>]*data-component="task"[^>]*>', pages)
    ids = {re.search(r' id="([^"]+)"', block)[1] for block in blocks}
    assert ids == {task["id"] for task in lecture_tasks}
    for task in lecture_tasks:
        labels = re.findall(rf'<details[^>]* id="{task["id"]}-(\w)"', pages)
        assert labels == [part["label"] for part in task["parts"]]
