"""Change and run. Python takes seconds to start, so pages are shared."""

import html
import json
import re

from playwright.sync_api import expect

from bayesnotes.publish.markdown.code_blocks import output
from tests.browser.audit import findings
from tests.browser.gestures import button

LECTURE = "lectures/decision-theory/triangles/"
START = 120_000
# Without the release in its address, the module would load again and start a second Python.
ASK = """async ([job, request]) => {
    const main = document.querySelector("script[src*='js/main.js']").src;
    const { askPython } = await import(main.replace("main.js", "python/python.js"));
    return new Promise((end) => askPython(job, request, (state) =>
        state.stage.endsWith("ing") || end(state)));
}"""
TAILS = {"formula": "exp(-x)"}, {"formula": "c exp(-2x)"}


def open_editor(page):
    page.evaluate("document.querySelectorAll('details.code').forEach((d) => (d.open = true))")
    place = page.locator(".bn-run").first
    if not place.locator("textarea").count():
        button(place, "Change and run").click()
    return place


def run(place, code):
    place.locator("textarea").fill(code)
    button(place, "Run").click()
    place.locator("[aria-live] > *").first.wait_for(timeout=START)
    return place.locator("[aria-live]").inner_text()


def solve(page, first, second):
    densities = [{"kind": "formula", "low": 0, **given} for given in (first, second)]
    classes = [{"name": name, "density": d} for name, d in zip("ab", densities, strict=True)]
    request = {"file": json.dumps({"classes": classes}), "question": {}}
    return page.evaluate(ASK, ["solve", request])


def test_mpmath_is_fetched_once_and_only_when_needed(shared):
    """This comes first, while the page's Python has not started."""
    page, asked = shared(LECTURE), []
    page.context.on("request", lambda request: asked.append(request.url))

    def fetches():
        return sum(url.endswith("mpmath.tar.bz2") for url in asked)

    ramps = [{"formula": formula, "high": 1} for formula in ("c x", "c|x - 1|")]
    assert r"\frac{1}{4}" in solve(page, *ramps)["reply"]["answer"]
    assert fetches() == 0
    code = "from bayesnotes import Formula\nprint(round(Formula('c exp(-2x)', 0).mean, 9))"
    assert page.evaluate(ASK, ["run", {"code": code}])["reply"]["output"] == "0.5\n"
    # The masses beside the crossing at ln 2 are 1/2 and 1/4.
    reply = solve(page, *TAILS)["reply"]
    assert "0.375" in reply["answer"] and reply["figure"]
    assert fetches() == 1


def test_reading_loads_no_python(page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(LECTURE)
    page.locator(".bn-run button").first.wait_for(state="attached")
    assert not [url for url in asked if re.search("pyodide|python|lit-html", url)]


def test_a_changed_example_shows_its_new_result_and_can_be_reset(shared):
    place = open_editor(shared(LECTURE))
    original = place.locator("textarea").input_value()
    shown = run(place, original.replace("triangles()", 'triangles(prior="1/4")'))
    assert "boundary 7/2 and error 3/32" in shown
    assert "old numbers" in shown
    assert findings(place.page) == []
    expect(place.locator("xpath=..").locator(".highlight:visible")).to_have_count(0)
    button(place, "Reset").click()
    expect(place.locator("textarea")).to_have_value(original)


def test_edited_code_is_there_after_back_and_a_reload_until_it_is_reset(page):
    page.goto(LECTURE)
    editor = open_editor(page).locator("textarea")
    original = editor.input_value()
    editor.fill("print(1)")
    page.goto("credits/")
    page.go_back()
    expect(editor).to_have_value("print(1)")
    page.reload()
    expect(page.locator(".bn-run textarea")).to_have_value("print(1)")
    button(open_editor(page), "Reset").click()
    button(page, "Undo reset").click()
    expect(editor).to_have_value("print(1)")
    button(page, "Reset").click()
    page.reload()
    page.locator(".bn-run button").first.wait_for(state="attached")
    expect(open_editor(page).locator("textarea")).to_have_value(original)


def test_edited_code_outlives_a_release_that_changes_its_block(new_page):
    page = new_page(service_workers="block")
    page.goto(LECTURE)
    open_editor(page)
    place = page.locator(".bn-run").nth(1)
    button(place, "Change and run").click()
    place.locator("textarea").fill("print(2)")
    release = page.request.get(LECTURE).text().replace("Bayes error:", "Least error:")
    page.route(f"**/{LECTURE}", lambda route: route.fulfill(body=release, content_type="text/html"))
    page.reload()
    expect(place.locator("textarea")).to_have_value("print(2)")
    expect(place).to_contain_text("The page’s code has changed")
    open_editor(page)
    button(place, "Reset").click()
    expect(place.locator("textarea")).to_have_value(re.compile("Least error:"))


def test_code_that_cannot_be_saved_says_so(page):
    page.goto(LECTURE)
    place = open_editor(page)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    place.locator("textarea").fill("print(1)")
    expect(place.get_by_role("alert")).to_contain_text("Your changes are not saved")


def test_every_block_with_a_button_runs_and_prints_what_the_page_shows(shared, site):
    programs = [
        json.loads(html.unescape(found))
        for path in sorted(site.rglob("index.html"))
        for found in re.findall(r'data-program="(.*?)"', path.read_text("utf-8"))
    ]
    assert len(programs) > 30
    page = shared(LECTURE)
    for *before, code in programs:
        reply = page.evaluate(ASK, ["run", {"code": code, "before": before}])["reply"]
        printed = output((*before, code))
        assert reply == {"output": printed, "cut": False, "failed": [], "error": None}, code


def test_an_endless_loop_can_be_stopped_and_a_new_python_tells_of_a_failed_download(shared, tabs):
    place, (_, context, heard) = open_editor(shared(LECTURE)), tabs
    context.route("**/mpmath.tar.bz2", lambda route: route.fulfill(body="", status=503))
    place.locator("textarea").fill("while True: pass")
    button(place, "Run").click()
    expect(place.get_by_role("status")).to_have_text("Working…", timeout=START)
    button(place, "Stop").click()
    expect(place.get_by_role("status")).to_contain_text("Stopped")
    assert run(place, "print(6 * 7)").strip() == "42"
    assert solve(place.page, *TAILS)["stage"] == "unloaded"
    heard[:] = [complaint for complaint in heard if "mpmath" not in complaint]
