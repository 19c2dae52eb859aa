"""A student marks a proof, step by step."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import double_tap
from tests.browser.study.sitting import mark
from tests.browser.study.storage import stored

PAGE = "practice/proofs/"
PROOF = "proof-theorem-two"  # four steps of one point each


def saved(page):
    return stored(page)["proofs"][PROOF]


def test_steps_are_revealed_marked_kept_and_started_again(page):
    page.goto(PAGE)
    proof = page.locator(f"#{PROOF}")
    steps, status = proof.locator(".step:visible"), proof.get_by_role("status")
    expect(status).to_have_text("Write your proof on paper first.")
    expect(steps).to_have_count(0)

    mark(proof, 1, 0, 1)
    page.reload()
    expect(status).to_have_text("So far: 2 of 4 points.")
    expect(steps).to_have_count(3)
    assert "points" not in saved(page)

    proof.get_by_role("button", name="Show step 4 of 4").press("Enter")
    expect(steps.last.locator("summary")).to_be_focused()
    expect(status).to_contain_text("Step 4 is not marked yet.")
    steps.last.get_by_label("1", exact=True).press("Space")
    expect(status).to_have_text("Your total: 3 of 4 points.")
    assert (saved(page)["points"], saved(page)["possible"]) == (3, 4)

    proof.get_by_role("button", name="Start again").click()
    expect(steps).to_have_count(0)
    expect(status).to_contain_text("Last time: 3 of 4 points.")
    expect(proof.get_by_role("button", name="Show step 1 of 4")).to_be_focused()


@pytest.mark.parametrize("marks", [[1, 1, 1, 1, 1], [2]], ids=["more-steps", "more-points"])
def test_marks_for_an_earlier_edition_of_the_steps_are_set_aside(page, marks):
    record = {"at": 1, "points": 5, "possible": 5, "marks": marks}
    progress = {"format": "bayesnotes-progress", "version": 1, "proofs": {PROOF: record}}
    page.add_init_script(f"localStorage['bayesnotes-progress'] = {json.dumps(progress)!r}")
    page.goto(PAGE)
    expect(page.locator(f"#{PROOF}").get_by_role("status")).to_contain_text("Last time: 5 of 5")
    expect(page.locator(f"#{PROOF} .step:visible")).to_have_count(0)


def test_steps_unfold_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(PAGE)
    step = page.locator(f"#{PROOF} .step").first
    expect(step.get_by_text("You earn the point")).to_be_hidden()
    step.locator("summary").click()
    expect(step.get_by_text("You earn the point")).to_be_visible()


def test_a_double_tap_shows_one_step_and_marks_none(page):
    page.goto(PAGE)
    proof = page.locator(f"#{PROOF}")
    # As if the step were so short that the next button comes to lie on this one.
    page.add_style_tag(content=".bn-proof-actions { position: fixed; top: 50%; z-index: 9 }")
    page.add_style_tag(content=f".exercise:not(#{PROOF}) {{ display: none }}")
    double_tap(proof.get_by_role("button", name="Show step 1 of"))
    assert saved(page)["marks"] == [None]
