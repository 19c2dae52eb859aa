"""Questions come with fresh numbers, and those of a stored paper stay as they were answered."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.gestures import button
from tests.browser.modules import run
from tests.browser.study.reviewing import DECK, open_review
from tests.browser.study.sitting import PAGE, reload_with, result
from tests.browser.study.storage import stored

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
    assert stored(page)["exam"] == RELEASED["exam"]


def test_new_paper_keeps_its_options_when_they_are_reworded(page):
    labels = run(
        page,
        "exam/choice.js",
        """async (m) => {
            const option = (text) => `<details class="option"><summary>${text}</summary></details>`;
            const item = (...texts) =>
                ({ html: `<div><div class="options">${texts.map(option).join("")}</div></div>` });
            Math.random = () => 0.999; // the shuffle then reverses the options
            const stored = m.drawQuestion(item("a", "b", "c"));
            const later = [item("A", "B", "C"), item("a", "b"), item("a", "b", "c", "d")];
            const loaded = await Promise.all(later.map((it) => m.loadQuestion(it, stored)));
            return loaded.map((question) => question && question.options.map(({ label }) => label));
        }""",
    )
    assert labels == [["C", "B", "A"], None, None]


def test_paper_keeps_the_fresh_numbers_that_it_drew(page):
    own, drawn, loaded, withdrawn = run(
        page,
        "exam/choice.js",
        """async (m) => {
            const deck = await (await import("../assets/bayesnotes/js/deck.js")).loadDeck();
            const item = deck.find(({ id }) => id === "mc-flipping-cost");
            const key = async (stored) => {
                const question = await m.loadQuestion(item, stored);
                return question?.options.find(({ right }) => right).label.replace(/<.*?>/g, "");
            };
            Math.random = () => 0;
            const stored = m.drawQuestion(item);
            const names = [undefined, stored.variant, "08c19a", "gone"];
            return Promise.all(names.map((variant) => key({ ...stored, variant })));
        }""",
    )
    # The odds against the posteriors 0.2, 0.1 and 0.25.
    assert (own, drawn, loaded, withdrawn) == ("Option: a=4", "Option: a=9", "Option: a=3", None)


def test_review_asks_with_other_numbers_each_time(page, data):
    deck = data("deck")
    page.goto("lectures/primer/screening/")
    expect(page.locator("[id^=mc-flipping-cost]")).to_have_count(1)
    page.locator("#mc-flipping-cost .shuffled .wrong summary").first.click()
    open_review(page, [item for item in deck if item["id"] == "mc-flipping-cost"] + DECK[:1])
    for key in ("a=3", "a=1.5"):
        button(page, "mistake").click()
        expect(page.locator(".right summary")).to_have_text(f"Option: {key}")
        page.locator(".wrong summary").first.click()
        assert (
            page.locator(".right a").evaluate("a => a.href").endswith("screening/#screening-rule")
        )
        button(page, "Next").click()
