"""The search box as a student uses it: what it shows, and what a result opens."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser import audit

BOX, STATUS, LINK = ".md-search__input", ".md-search-result__meta", ".md-search-result__link"
MARKED = ".bn-found"
LAPTOP = {"width": 1280, "height": 800}


def test_search_loads_at_first_use_and_works_by_keyboard(new_page):
    page, requests = new_page(viewport=LAPTOP), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto("credits/")
    assert [url for url in requests if "search" in url and "box.js" not in url] == []
    page.keyboard.press("/")
    page.keyboard.type("eta")
    expect(page.locator(LINK).first).to_contain_text("Regression function")
    page.keyboard.press("ArrowDown")
    expect(page.locator(LINK).first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(LINK).first).to_be_hidden()
    page.fill(BOX, "Bayes-Fehler")
    page.keyboard.press("Enter")
    page.wait_for_url("**/concepts/bayes-risk/")


def test_no_result_suggests_the_index_and_the_query_stays_text(page):
    query = "<qqzz>xyzzy</qqzz>"
    page.goto("credits/?q=" + quote(query))
    link = page.locator(STATUS).get_by_role("link", name="the concept index")
    expect(link).to_be_visible()
    expect(page.locator(BOX)).to_have_value(query)
    expect(page.locator("qqzz")).to_have_count(0)
    link.click()
    page.wait_for_url("**/concepts/")


def test_a_result_opens_its_folded_block_also_on_the_same_page(page):
    page.goto("credits/?q=proof of theorem 2")
    result = page.locator(f"{LINK}[href$='#proof-bayes-classifier']")
    proof = page.locator("#proof-bayes-classifier")
    result.click()
    expect(proof).to_have_attribute("open", "")
    proof.locator("summary").click()
    page.evaluate("scrollTo(0, 0)")
    page.click(".md-header__button[for=__search]")
    page.fill(BOX, "proof of theorem 2")
    result.click()
    expect(proof).to_have_attribute("open", "")
    expect(proof.locator("summary")).to_be_in_viewport()
    expect(page.locator(MARKED)).to_have_id("proof-bayes-classifier")


def test_a_failed_load_says_so_and_is_tried_again(page):
    page.route("**/search.json*", lambda route: route.fulfill(body="cut o"))
    page.goto("credits/?q=eta")
    expect(page.locator(STATUS)).to_contain_text("could not be loaded")
    page.unroute("**/search.json*")
    page.fill(BOX, "margin")
    expect(page.locator(LINK).first).to_contain_text("Score and margin")


def test_a_symbol_shows_its_meaning_and_opens_its_row_marked(page):
    page.goto("credits/?q=Φ")
    result = page.locator(f"{LINK}[href$='notation/#row-phi']")
    expect(result).to_contain_text("Distribution function of the standard Gaussian")
    result.click()
    expect(page.locator(MARKED)).to_have_id("row-phi")
    expect(page.locator(MARKED)).to_be_in_viewport(ratio=0.9)
    page.click(".md-header__button[for=__search]")
    page.fill(BOX, "indicator 1_A")
    page.click(f"{LINK}[href$='notation/#row-1-a']")
    expect(page.locator(MARKED)).to_have_id("row-1-a")
    page.go_back()
    page.wait_for_url("**/notation/#row-phi")
    expect(page.locator("#row-phi")).to_be_in_viewport()


def test_no_two_results_quote_the_same_sentence(page):
    page.goto("credits/?q=what happens if the prior increases")
    expect(page.locator(".bn-search-quote", has_text="Whatever the input")).to_have_count(1)


def test_a_formula_is_typeset_in_the_result(page):
    page.goto("credits/?q=Bayes' theorem")
    fraction = page.locator(LINK).first.locator("math mfrac").first
    expect(fraction).to_have_text(re.compile(r"P\(D.H\)\s*P\(H\)P\(D\)"))
    assert audit.findings(page) == []


def test_a_sentence_far_down_a_section_is_marked_and_in_view(page):
    page.goto("credits/?q=height example predict female truth male")
    page.click(f"{LINK}[href$='notation/#loss-indices']")
    expect(page.locator(MARKED)).to_contain_text("predict female, truth male")
    expect(page.locator(MARKED)).to_be_in_viewport(ratio=0.9)


def test_without_an_answer_the_box_names_the_word_and_only_offers_the_nearest(page):
    page.goto("credits/?q=Kalman Xylophone risk")
    expect(page.locator(STATUS)).to_have_text(
        "No answer found. These notes do not use “Kalman” or “Xylophone”. "
        "Below are the nearest passages. Or try the concept index."
    )
    page.keyboard.press("Enter")
    nearest = page.get_by_role("list", name="Nearest passages")
    expect(nearest.get_by_role("link").first).to_be_focused()
