"""The questions of a stored paper stay the ones that the student answered."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.modules import run
from tests.browser.test_mock_exam import PAGE, reload_with, result, saved

# Every question of the first release, as it stored them, with the right option chosen.
RELEASED = json.loads(Path(__file__).with_name("progress-version-1-paper.json").read_bytes())


def test_paper_of_the_first_release_opens_whole_though_options_were_reworded(page):
    page.goto(PAGE)
    reload_with(page, RELEASED)
    expect(result(page)).to_contain_text("26 of 26 points")
    questions = RELEASED["exam"]["questions"]
    expect(page.locator(".question .option")).to_have_class(
        [
            f"option {'right' if o == q['choice'] else 'wrong'}"
            for q in questions
            for o in q["options"]
        ]
    )
    assert saved(page)["exam"] == RELEASED["exam"]


def test_new_paper_keeps_its_options_when_they_are_reworded(page):
    labels = run(
        page,
        "exam/choice.js",
        """async (m) => {
            const option = (text) => `<details class="option"><summary>${text}</summary></details>`;
            const item = (...texts) =>
                ({ id: "q", html: `<div><div class="options">${texts.map(option).join("")}</div></div>` });
            Math.random = () => 0.999; // the shuffle then reverses the options
            const stored = m.drawQuestion(item("a", "b", "c"));
            const later = [item("A", "B", "C"), item("a", "b"), item("a", "b", "c", "d")];
            const loaded = await Promise.all(later.map((it) => m.loadQuestion(it, stored)));
            return loaded.map((question) => question && question.options.map(({ label }) => label));
        }""",
    )
    assert labels == [["C", "B", "A"], None, None]
