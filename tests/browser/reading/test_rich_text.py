"""Markdown with TeX, set in the browser."""

import pytest

from bayesnotes import Problem, Table, Triangular, worked_solution
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.publish.markdown import formulas, scan
from tests.browser.modules import run

SHOW = """(module, [text, how]) => {
    const holder = document.querySelector("#shown") ?? document.createElement("div");
    holder.id = "shown";
    holder.replaceChildren(module[how](text));
    document.querySelector("article").append(holder);
}"""
PARSED = "(html) => Object.assign(document.createElement('div'), {innerHTML: html}).innerHTML"


@pytest.fixture
def page(shared):
    return shared("credits/")


def show(page, text, how="richText"):
    run(page, "rich-text.js", SHOW, [text, how])
    return page.locator("#shown")


def test_worked_solutions_have_the_builds_formulas(page):
    triangles = {"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)}
    tables = {"a|b": Table({"$": 0.2, "*": 0.8}), "<i>": Table({"$": 0.7, "*": 0.3})}
    for densities in (triangles, tables):
        text = worked_solution(Problem(densities, miss=2).solve()).markdown()
        shown = show(page, text)
        found = shown.locator(".formula, math:not(.formula math)").evaluate_all(
            "all => all.map((one) => one.outerHTML.replace(/ aria-label=\".*?\"/, '')).join('')"
        )
        assert found == page.evaluate(PARSED, "".join(map(formulas.render, scan.formulas(text))))
        assert found.count("<math") == found.count('<math translate="no"') > 0
        assert shown.locator("p .formula, p:empty").count() == 0


def test_markdown_becomes_elements(page, site_url):
    shown = show(
        page,
        "**Take $h^*$** and *the $a_1 * b$ rule*, see [cards](review/#top).\n\n"
        "- one\n- two\n\n| x | $p$ |\n|---|--:|\n| 1 | 2 |\n\nSo\n$$x = 1$$\nat \\$5.",
    )
    for selector in ("strong math", "em math", "th math", ".formula > math"):
        assert shown.locator(selector).count() == 1, selector
    assert shown.locator("li").all_inner_texts() == ["one", "two"]
    assert shown.locator("a").get_attribute("href") == site_url + "review/#top"
    assert shown.locator("p").last.inner_text() == "at $5."


def test_inline_text_has_no_paragraph_and_keeps_punctuation_in_its_formula(page):
    shown = show(page, "1. Find $x$.", "inlineText")
    assert shown.locator("p, ol").count() == 0
    assert shown.locator("math").text_content() == "x."


def test_a_name_stays_text(page):
    for name in ["<b>bold</b>", "*a* [b](c) $5 & `d` #1 ~e~ \\", "www.example.org", "a&amp;b"]:
        shown = show(page, f"{escape_markdown(name)}\n\n${escape_tex(name)}$")
        assert shown.locator("p").first.inner_html().count("<") == 0
        assert shown.locator("p").first.text_content() == name
        assert shown.locator("math").count() == 1


def test_raw_html_images_and_script_links_do_not_pass(page):
    shown = show(
        page,
        "<script>1</script>\n\n<pre> <img src=x> ![a](b.png) [c](javascript:void(0)) "
        "[d](JavaScript:1) [e](data:text/html,x) <javascript:1> [f](http://[)",
    )
    assert shown.locator(":not(p)").count() == 0
    assert shown.locator("p").first.text_content() == "<script>1</script>"


def test_broken_tex_shows_as_typed(new_page, complaints):
    page = new_page()
    assert show(page, r"so $\frac{<b>$ and $y$").locator("code").inner_text() == r"$\frac{<b>$"
    assert page.locator("#shown math").count() == 1
    assert complaints, "the cause belongs in the console"
    complaints.clear()
