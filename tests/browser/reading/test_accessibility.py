"""By keyboard alone, through the states that no page load shows. Each must pass the audit."""

from playwright.sync_api import expect

from tests.browser.audit import FLATTEN, STICKING_OUT, UNFOLD, findings

LECTURE = "lectures/decision-theory/triangles/"
SHORT_PAGE = "lectures/decision-theory/history/"
# The focus is on something on the screen, and no pinned bar lies over it.
FOCUS_IS_SEEN = """() => {
    const part = document.activeElement;
    const { left, top } = part.getClientRects()[0];
    return part !== document.body && part.contains(document.elementFromPoint(left + 8, top + 8));
}"""


def audit(page, flatten=False):
    assert page.evaluate(STICKING_OUT) == []
    if flatten:
        page.evaluate(FLATTEN)
    assert findings(page) == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_function(FOCUS_IS_SEEN)


def use(page, name):
    page.get_by_role("button", name=name).first.focus()
    press(page, "Enter")


def focused(page):
    return page.locator(":focus")


def test_the_audit_finds_planted_faults(page):
    page.goto("concepts/map/")
    faults = """<button style="padding: 1em"></button>
        <p>Only its colour tells <a href="#" style="text-decoration: none">this</a> from text</p>
        <p style="color: light-dark(#bbb, white)">Faint by day</p>
        <table><td style="color: light-dark(black, #444)">Faint by night</table>"""
    page.locator("article h1").evaluate("(h, it) => h.insertAdjacentHTML('afterend', it)", faults)
    kinds = [found.split(":")[0] for found in findings(page)]
    assert kinds == [
        "button-name",
        "link-in-text-block",
        "(default) color-contrast",
        "(slate) color-contrast",
    ]


def test_menu_theme_and_search_on_a_phone(page):
    page.goto(SHORT_PAGE)
    menu = page.get_by_role("button", name="Menu")
    press(page, "Tab", "Tab", "Tab")
    expect(menu).to_be_focused()
    press(page, "Enter")
    expect(menu).to_have_attribute("aria-expanded", "true")
    expect(focused(page)).to_contain_text("History")
    audit(page)
    press(page, "Enter")
    expect(focused(page)).to_contain_text("Table of contents")
    press(page, "Enter", "Tab")
    expect(focused(page)).to_contain_text("induction")
    press(page, "Escape")
    expect(menu).to_be_focused()

    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    press(page, "Tab")
    page.keyboard.type("risk")
    expect(page.get_by_role("status").filter(has_text="results")).to_be_visible()
    press(page, "ArrowDown")
    audit(page)
    press(page, "Tab")
    expect(focused(page)).to_have_text("Read")
    press(page, "/", "Escape")
    expect(focused(page)).to_have_text("Read")
    press(page, "n", "Tab", "Tab", "Tab", "Tab")  # a stray letter does not turn the page
    expect(page.locator("article :focus")).to_have_count(1)  # nor is the closed menu in the way
    assert page.url.endswith(SHORT_PAGE)


def test_a_wide_screen_with_its_sidebars_and_the_code_editor(new_page):
    page = new_page(viewport={"width": 1280, "height": 740})
    page.goto(LECTURE)
    page.locator("details.code summary").first.press("Enter")
    use(page, "Change and run")
    expect(page.get_by_role("textbox", name="Python code")).to_be_focused()
    press(page, "Tab")
    expect(focused(page)).to_have_text("Run")
    audit(page)


def test_going_backwards_the_focus_stays_clear_of_the_header(page):
    page.goto("solve/")
    page.get_by_role("button", name="Solve").focus()
    for _ in range(18):
        press(page, "Shift+Tab")


def test_a_marked_task_of_each_family(page, data):
    families = data("tasks/index")
    for family in families:
        name = family["id"]
        task = data(f"tasks/{name}")[0]
        page.goto(f"practice/#{task['id']}")
        page.locator(f"[data-task={task['id']}]").wait_for()
        for part in task["parts"]:
            for field in part["fields"]:
                if field["kind"] == "NumberField":
                    entry = field["slips"][0] if field["slips"] and part["label"] > "a" else field
                    page.locator(f"[data-field={field['id']}] input").fill(str(entry["answer"]))
            use(page, f"Check ({part['label']})")
        expect(page.locator("[role=status] [data-verdict]").first).to_be_visible()
        use(page, "Hint")
        page.evaluate(UNFOLD)
        audit(page, flatten=True)


def test_options_that_are_formulas_have_names(page):
    page.goto("concepts/map/")
    option = "<details><summary><math><mfrac><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn>"
    page.locator("article").evaluate("(article, html) => (article.innerHTML = html)", option)
    # Playwright works names out by itself, so ask the browser.
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    folds = [node for node in tree if node["role"]["value"] == "DisclosureTriangle"]
    assert [fold["name"]["value"] for fold in folds] == ["(x + 1)/2"]


def test_a_review_round(page):
    page.goto("review/")
    use(page, "Start review")
    press(page, "Space")
    audit(page)
    use(page, "Good")
    use(page, "Undo")
    use(page, "Stop")


def test_a_mock_exam_and_its_result(page):
    page.goto("practice/mock-exam/")
    page.get_by_role("button", name="Start a mock exam").press("Enter")
    expect(page.get_by_role("heading", name="Your paper")).to_be_focused()
    use(page, "Hand in")
    audit(page)
    press(page, "Escape")
    audit(page)
    press(page, "Enter", "Tab", "Enter")
    expect(page.get_by_role("heading", name="Your result")).to_be_focused()
    use(page, "Show step 1")
    audit(page, flatten=True)


def test_an_explorer_with_a_second_panel_and_a_refused_number(page):
    page.goto("explore/decision/?show=posterior")
    page.get_by_role("slider").first.focus()
    press(page, "ArrowRight")
    expect(page.get_by_role("status").filter(has_text="Risk")).to_have_count(1)
    press(page, "Tab", "x", "Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.evaluate(UNFOLD)
    audit(page)
