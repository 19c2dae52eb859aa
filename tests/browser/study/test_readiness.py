"""A student sees which skills are secure, and why."""

import time

from playwright.sync_api import expect

from tests.browser.study.storage import FORMAT, store, stored


def open_with(page, **progress):
    store(page, {"format": FORMAT, **progress})
    page.goto("review/#readiness")


def test_every_card_question_and_proof_counts_towards_one_skill(data):
    counted = [(item["id"], skill["id"]) for skill in data("skills") for item in skill["items"]]
    assert sorted(counted) == sorted((item["id"], item["skill"]) for item in data("deck"))
    assert dict(counted)["mc-unequal-variance"] == "guide-gaussians"
    assert dict(counted)["proof-squared-loss-pointwise"] == "guide-proof"


def test_four_failed_gaussian_tasks_of_version_1_lead_to_gaussians(page, data):
    failed = {"entries": {"b-risk": "77"}, "checked": ["b-risk"], "points": 0, "at": 1}
    ids = [task["id"] for task in data("tasks/gaussians")[:4]]
    open_with(page, version=1, tasks=dict.fromkeys(ids, failed))
    top = page.locator(".bn-skill").first
    expect(top.locator("summary")).to_have_text("Solve a task with Gaussians Shaky")
    top.locator("summary").click()
    expect(top.locator("[data-result=wrong]")).to_have_count(4)
    top.get_by_role("link", name="Practise").click()
    page.wait_for_url("**/practice/#gaussians-*")


def test_who_is_always_right_is_told_that_all_is_secure(page, data):
    skills, tasks = data("skills"), {}
    right = {"right": True, "at": int(time.time() * 1000)}
    for family in (family for skill in skills for family in skill["tasks"].values()):
        for name, fields in list(family.items())[:3]:
            tasks.setdefault(name, {"at": 1, "first": {}})["first"] |= dict.fromkeys(fields, right)
    questions = {item["id"]: right for item in data("deck") if item["kind"] == "question"}
    proofs = {"proof-squared-loss-pointwise": {"points": 4, "possible": 4, "at": right["at"]}}
    open_with(page, version=2, tasks=tasks, questions=questions, proofs=proofs)
    required = [skill for skill in skills if not skill["optional"]]
    expect(page.get_by_text(f"All {len(required)} skills are secure")).to_be_visible()


def test_a_solution_opened_on_a_lecture_page_is_help(page):
    page.goto("lectures/decision-theory/triangles/")
    page.locator(".bn-try[data-part=b]").wait_for()
    page.locator("#exam-triangles-b > summary").click()
    page.locator(".bn-try[data-part=c] > summary").click()
    page.locator(".bn-try[data-part=c]").get_by_role("button", name="Hint").click()
    assert list(stored(page)["tasks"]["exam-triangles"]["helped"]) == ["b", "c"]
