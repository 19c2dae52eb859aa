"""A student plays with the two explorers."""

import re
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from playwright.sync_api import expect

from bayesnotes.explain.json_values import to_data
from bayesnotes.theory.surrogates import Surrogate
from tests.browser.audit import violations
from tests.browser.gestures import swipe
from tests.browser.modules import run
from tests.browser.tools.exploring import enter, summary

DECISION = "explore/decision/"
TRIANGLES = f"{DECISION}?class0=triangle:0,2,4&class1=triangle:2,4,6"
LECTURE = "lectures/decision-theory/"


def test_every_preset_gives_the_lectures_result_and_every_panel_is_drawn(page):
    # Heights: 171.5 − (10.4² / 13)·ln k, for k = 1, 4, 4, 16, 1.
    results = {
        "Slide 97": "predict female, then male from x = 171.5.",
        "Slide 98": "male from x ≈ 159.97.",
        "Slide 99": "male from x ≈ 159.97.",
        "Slide 100": "male from x ≈ 148.43.",
        "Slide 101": "male from x = 171.5.",
        "Boxes": "1 from x = 2. Risk 0.15.",
        "Boxes, tied": "Risk 0.2. The predictions tie from 2 to 4.",
        "Triangles": "1 from x ≈ 3.333. Risk ≈ 0.1111.",
        "Gaussians": "1 from x ≈ 5.099. Risk ≈ 0.127.",
        "Unequal spreads": "predict 1, then 0 from x ≈ −1.36, then 1 from x ≈ 1.36.",
    }
    page.goto(DECISION)
    presets = page.get_by_role("combobox", name="Preset")
    expect(presets.get_by_role("option")).to_have_text(list(results))
    for title, result in results.items():
        presets.select_option(label=title)
        expect(summary(page)).to_contain_text(result)
        expect(page.locator(".bn-explorer svg").get_by_text("f", exact=True)).to_have_count(0)
    panels = {
        "densities": "and density against x",
        "marginal": "and prior × density",
        "posterior": "predict 1 from 0.5",
        "conditional-risk": "conditional risk",
        "threshold-risk": "risk of predicting 1",
        "prior-risk": "risk against prior of class 1",
        "roc": "hit rate against false-alarm rate",
    }
    for show, words in panels.items():
        page.get_by_role("combobox", name="Second panel").select_option(show)
        expect(page.get_by_role("img", name=words)).to_be_visible()
    page.get_by_text("Compare ML, MAP and Bayes").click()
    page.get_by_text("Change the densities").click()
    assert violations(page) == []


def test_typed_numbers_are_announced_and_kept_in_the_address(page, site_url):
    page.goto(TRIANGLES)
    enter(page, "Prior", "1/3")
    expect(page.locator("article").get_by_role("status")).to_contain_text(
        "1 from x ≈ 3.333. Risk ≈ 0.1111."
    )
    expect(page).to_have_url(f"{site_url}{TRIANGLES}&prior=1/3")
    page.reload()
    enter(page, "Cost of a false alarm", "0,5")  # the weights now cancel
    expect(summary(page)).to_contain_text("1 from x = 3. Risk ≈ 0.08333.")
    enter(page, "Prior", "3")
    expect(page.get_by_role("alert")).to_have_text(
        "The prior must lie from 0 to 1. The picture still uses 1/3."
    )
    expect(page.get_by_role("textbox", name="Prior")).to_have_value("3")
    page.get_by_role("slider", name="Prior").press("End")
    expect(summary(page)).to_contain_text("Bayes decision rule: predict 1 everywhere. Risk 0.")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_threshold_follows_finger_and_keys(new_page):
    page = new_page(has_touch=True)
    page.goto(TRIANGLES)
    page.get_by_role("slider", name="Your threshold").press("ArrowRight")
    expect(summary(page)).to_contain_text("Your rule: predict 0, then 1 from x = 3.05.")
    box = page.locator(".bn-explorer__picture").bounding_box()
    swipe(page.locator(".bn-explorer__picture"), 0.4, across=0.6 * box["width"])
    expect(summary(page)).to_contain_text("from x = 6.75. Risk 0.5 (Bayes: 0.125).")
    page.get_by_role("button", name="Back to Bayes").press("Enter")
    expect(summary(page)).to_contain_text("Bayes decision rule")


def test_the_roc_point_follows_the_threshold_and_a_drag_moves_it(page, site_url):
    page.goto(TRIANGLES)
    reading = page.locator(".bn-explorer__reading")
    expect(reading).to_have_count(0)
    page.get_by_role("combobox", name="Second panel").select_option("roc")
    # Beyond t lie (4 − t)²/8 of class 0 and 1 − (t − 2)²/8 of class 1.
    # Above the curve lies ∫ (4 − t)²/8 · (t − 2)/4 dt from 2 to 4, which is 1/24.
    expect(reading).to_contain_text("Minimax: 0.125 and 0.875. Area under the curve ≈ 0.96.")
    enter(page, "t, as", "2")
    expect(page.locator("article").get_by_role("status")).to_contain_text(
        "Your rule: false-alarm rate 0.5, hit rate 1."
    )
    expect(page).to_have_url(f"{site_url}{TRIANGLES}&t=2&show=roc")
    # A drag stays with its panel, even where it leaves it: here for the corner (0, 1).
    box = page.locator(".bn-explorer svg").get_by_text("guessing").bounding_box()
    page.mouse.move(box["x"], box["y"])
    page.mouse.down()
    page.mouse.move(1, box["y"])
    page.mouse.move(1, box["y"] - 150)
    page.mouse.up()
    expect(reading).to_contain_text("Your rule: false-alarm rate 0.125, hit rate 0.875.")


def test_a_finger_moves_the_prior_under_a_rule_that_stays(new_page):
    page = new_page(has_touch=True)
    page.goto(f"{TRIANGLES}&miss=4&t=3&show=prior-risk")
    # (4 − t)² = 4(t − 2)² at t = 8/3, where the densities are 1/3 and 1/6.
    expect(page.locator(".bn-explorer__reading")).to_contain_text(
        "worst risk 0.5. Minimax: risk ≈ 0.2222, the Bayes risk at prior ≈ 0.3333."
    )
    swipe(page.locator(".bn-explorer svg").get_by_text("prior of class 1"), 0.5, across=150)
    expect(page.get_by_role("textbox", name="Prior")).to_have_value("1")
    expect(summary(page)).to_contain_text("1 from x = 3. Risk 0.5 (Bayes: 0).")


@pytest.mark.parametrize("address", [DECISION, "explore/surrogates/"])
def test_on_a_laptop_the_controls_stand_beside_a_large_picture(page, address):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(address)
    picture = page.locator(".bn-explorer svg").bounding_box()
    assert picture["width"] > 700
    for slider in page.get_by_role("slider").all():
        expect(slider).to_be_in_viewport()
        assert slider.bounding_box()["x"] > picture["x"] + picture["width"]


@pytest.mark.parametrize(
    ("address", "start", "share"),
    [
        (TRIANGLES, ".bn-slider", 0.9),
        (TRIANGLES, ".bn-slider", 0.52),  # on the thumb
        (TRIANGLES, ".bn-explorer__picture", 0.3),
        ("explore/surrogates/?eta=1/3", ".bn-slider", 0.9),
    ],
)
def test_a_scroll_changes_nothing_wherever_it_starts(new_page, address, start, share):
    page = new_page(has_touch=True, is_mobile=True)
    page.goto(address)
    before = summary(page).inner_text()
    thumb = page.get_by_role("slider").first.input_value()
    swipe(page.locator(start).first, share, across=-40, down=-120)
    page.wait_for_function("scrollY > 0")
    assert summary(page).inner_text() == before
    assert page.get_by_role("slider").first.input_value() == thumb


def test_a_slider_follows_a_sideways_drag_and_a_tap(new_page):
    page = new_page(has_touch=True, is_mobile=True)
    page.goto(TRIANGLES)
    slider, field = (page.get_by_role(role, name="Prior") for role in ("slider", "textbox"))
    slider.tap(position={"x": 2, "y": 22})
    expect(field).to_have_value("0")
    swipe(slider, 0.05, across=200, down=10)
    expect(field).to_have_value("1")


def test_an_ambiguous_number_waits_in_its_field(page):
    page.goto(TRIANGLES)
    enter(page, "Cost of a miss", "1,000")
    enter(page, "Prior", "1:4")
    enter(page, "Cost of a false alarm", "2")
    expect(page.get_by_role("alert")).to_contain_text(["1/4 if it is", "Write 1000 or 1.000"])
    expect(page.get_by_role("textbox", name="Cost of a miss")).to_have_value("1,000")
    expect(summary(page)).to_contain_text("1 from x ≈ 3.333.")
    page.get_by_role("combobox", name="Preset").select_option(label="Boxes")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (0, 2, 1), (2, 1, 0)])
def test_corners_can_be_typed_in_any_order(page, site_url, order):
    page.goto(TRIANGLES)
    page.get_by_text("Change the densities").click()
    corners = [("Left end", "5"), ("Peak", "7"), ("Right end", "9")]
    for label, text in (corners[n] for n in order):
        page.get_by_role("textbox", name=f"{label} of class 1").fill(text)
        page.keyboard.press("Tab")
    expect(page).to_have_url(site_url + TRIANGLES.replace("2,4,6", "5,7,9"))
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_corner_that_does_not_fit_waits_while_others_change(page):
    page.goto(TRIANGLES)
    page.get_by_text("Change the densities").click()
    enter(page, "Left end of class 1", "5")
    enter(page, "Right end of class 1", "8")
    expect(page.get_by_role("alert")).to_have_text(
        "The peak must lie from 5 to 8. The picture still uses 2, 4, 8."
    )
    page.get_by_role("slider", name="Peak of class 1").fill("6")
    expect(page).to_have_url(re.compile("triangle:5,6,8"))


def test_each_cost_has_steps_of_its_own_size(page):
    page.goto(f"{TRIANGLES}&miss=100")
    for name, stepped in {"a miss": "101", "a false alarm": "1.1"}.items():
        page.get_by_role("slider", name=name).press("ArrowRight")
        expect(page.get_by_role("textbox", name=name)).to_have_value(stepped)


def test_typed_numbers_are_shown_whole_and_fine_boundaries_finely(page):
    page.goto(f"{DECISION}?class0=normal:1000.001,0.001&class1=normal:1000.003,0.001")
    expect(summary(page)).to_contain_text("1 from x = 1000.002.")
    for label, text in {
        "Prior": "0.9999999",
        "Cost of a miss": "123456.5",
        "t, as": "1001",
    }.items():
        enter(page, label, text)
        expect(page.get_by_role("textbox", name=label)).to_have_value(text)
    expect(page.get_by_role("slider", name="Your threshold")).to_have_value("1001")
    page.goto("explore/surrogates/?eta=0.5000001")
    expect(summary(page)).to_contain_text("At η = 0.5000001 all")


def test_no_part_of_an_address_is_dropped_in_silence(page):
    notices = {"false_alarm=3&fbclid=1": "“false_alarm” in", "miss=2&miss=3": "“miss” has two"}
    for query, notice in notices.items():
        page.goto(f"{TRIANGLES}&{query}")
        expect(page.get_by_role("alert")).to_contain_text(notice)


def test_the_picture_stays_in_view_and_a_peak_stops_at_the_end(page):
    page.goto(TRIANGLES)
    page.get_by_text("Change the densities").click()
    page.get_by_role("slider", name="Peak of class 1").press("End")
    expect(page.get_by_role("textbox", name="Peak of class 1")).to_have_value("6")
    expect(page.locator(".bn-explorer__picture")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("combobox", name="Shape of class 1").select_option("box")
    expect(summary(page)).to_contain_text("1 from x = 3. Risk 0.1875.")


def test_a_nonsensical_address_falls_back_with_its_reason(page):
    page.goto(f"{DECISION}?prior=0.9&show=constructor")
    expect(page.get_by_role("alert")).to_contain_text("“show” must be one of")
    expect(summary(page)).to_contain_text("male from x = 171.5")


def test_each_kind_of_nonsense_is_named(page):
    boxes = "class0=box:0,4&class1=box:2,8"
    reasons = {
        f"{boxes}&prior=<b>": "“prior” must be a number",
        f"{boxes}&miss=1,000": "Write 1000 or 1.000",
        f"{boxes}&prior=1:4": "1:4 is ambiguous",
        f"{boxes}&t=4+ln3": "no space or +",
        f"{boxes}&miss=-1": "A cost must lie from 0",
        f"{boxes}&names=a,a": "two different names",
        "class0=box:4,0&class1=box:0,1": "right end",
        "class0=normal:0,0&class1=box:0,1": "The spread",
        "class0=normal:0,1": "“class1” must look like",
    }
    read = """(m, queries) => queries.map((query) => {
        try { m.readSetting(new URLSearchParams(query)); } catch (error) { return error.message; }
    })"""
    found = run(page, "explore/setting.js", read, list(reasons))
    for message, reason in zip(found, reasons.values(), strict=True):
        assert reason in message


def test_extreme_settings_have_drawable_panels(page):
    shapes = [("normal", [0, 0.001]), ("normal", [3, 9]), ("box", [0, 4]), ("triangle", [5, 5, 9])]
    settings = [
        {
            "shapes": [{"kind": kind, "values": values} for kind, values in pair],
            **{"names": [], "prior": prior, "miss": miss, "falseAlarm": alarm, "t": None},
        }
        for pair in combinations_with_replacement(shapes, 2)
        for prior, miss, alarm in [(0, 1, 1), (1, 1, 0), (0.5, 0, 0), (0.3, 1e6, 1)]
    ]
    tops = """(m, settings) => settings.flatMap((setting) => {
        const study = new m.Study(setting, [-30, 30]);
        const others = Object.keys(m.PANELS).map((show) => study.secondPanel(show));
        return [study.mainPanel(), ...others].map(({ y, marks }) => [
            y.high,
            Math.max(...marks.flatMap(({ points = [] }) => points.map(([, at]) => at || 0))),
        ]);
    })"""
    for top, highest in run(page, "explore/decision-panels.js", tops, settings):
        assert top > 0
        assert highest <= top


@pytest.mark.parametrize("name", ["thresholds", "surrogates"])
def test_an_embedded_explorer_loads_when_near_and_moves_nothing(page, name):
    page.goto(f"{LECTURE}{name}/")
    place = page.locator("[data-component$=-explorer]")
    height = place.bounding_box()["height"]
    expect(place.locator("figure")).to_have_count(1)
    assert not page.evaluate("performance.getEntries().some((it) => it.name.includes('/chart.js'))")
    place.scroll_into_view_if_needed()
    expect(summary(page)).to_be_visible()
    assert place.bounding_box()["height"] == pytest.approx(height, abs=0.1)


@pytest.mark.parametrize("name", ["decision", "surrogates", "plane"])
def test_an_explorer_fits_the_room_that_its_page_reserves(page, name):
    page.goto(f"explore/{name}/")
    expect(summary(page)).to_be_visible()
    fits = """(place) => place.offsetHeight <= parseFloat(getComputedStyle(place).minHeight) + 1"""
    place = page.locator("[data-component$=-explorer]").element_handle()
    for width, height in ((390, 844), (600, 900), (820, 1180), (960, 720), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        page.wait_for_function(fits, arg=place)


def test_without_javascript_there_is_a_figure(new_page):
    page = new_page(java_script_enabled=False)
    for address in (DECISION, "explore/surrogates/", "explore/plane/"):
        page.goto(address)
        expect(page.locator("[data-component] figure svg")).to_be_visible()


def test_a_lectures_solution_links_to_its_own_numbers(page):
    page.goto(f"{LECTURE}gaussians/")
    page.locator("#exam-gaussians-c > summary").click()
    page.get_by_role("link", name="Explore (c)").click()
    expect(summary(page)).to_contain_text("predict 0, then 1 from x = 3.")


def test_every_link_of_a_practice_task_shows_the_risk_that_was_asked_for(page, data):
    tasks = [t for family in ("boxes", "triangles", "gaussians") for t in data(f"tasks/{family}")]
    fields = [f for t in tasks for p in t["parts"] for f in p["fields"] if f.get("follows")]
    each = "(m, fields) => fields.map((field) => m.settingOfPart([field]))"
    settings = run(page, "explore/of-task.js", each, fields)
    there_and_back = """(m, all) => all.map((it) =>
        it && m.problemOf(m.readSetting(new URLSearchParams(m.writeSetting(it)))))"""
    problems = run(page, "explore/setting.js", there_and_back, settings)
    solved = "(m, all) => all.map((p) => p && m.solve(p).risk)"
    asked = [f["answer"] if f["follows"]["measure"] == "risk" else None for f in fields]
    assert run(page, "model/model.js", solved, problems) == pytest.approx(asked)


def test_practice_shows_the_link_only_with_the_solution(page, data):
    task = data("tasks/boxes")[0]
    page.goto(f"practice/#{task['id']}")
    part = page.locator("[data-part=b]")
    link = page.get_by_role("link", name="Explore this task")
    part.get_by_role("button", name="Hint").click()
    expect(link).to_have_count(0)
    part.get_by_text("Solution to (b)").click()
    link.click()
    expect(summary(page)).to_contain_text(f"{task['parts'][1]['fields'][1]['answer']:.4g}.")


def test_all_best_scores_change_sign_together(page):
    page.goto("explore/surrogates/?eta=0.2&show=losses")
    scores = page.locator(".bn-explorer tbody td:nth-child(2)")
    expect(scores).to_have_text(["−1", "−0.6", "≈ −0.6931", "≈ −1.386"])  # −ln 2 and −ln 4
    enter(page, "Posterior", "1/2")
    expect(scores).to_have_text(["0"] * 4)
    page.get_by_role("combobox", name="Second panel").select_option("scores")
    page.get_by_role("slider").press("End")
    expect(scores).to_have_text(["1", "1", "∞", "∞"])
    expect(page.locator("article").get_by_role("status")).to_contain_text("so all predict +1")


def test_the_surrogate_formulas_are_the_packages(page):
    names = ["hinge", "squared", "exponential", "logistic"]
    cases = [
        (name, Fraction(eta, 20), Fraction(t, 4))
        for name in names
        for eta in range(21)
        for t in (-20, -4, -1, 0, 3, 4, 11)
    ]
    in_browser = """(m, cases) => cases.flatMap(([name, eta, t]) => {
        const it = m.SURROGATES[name], best = it.bestScore(eta);
        return [it.loss(t), m.conditionalRisk(it, t, eta), best, m.conditionalRisk(it, best, eta)];
    })"""
    expected = []
    for name, eta, t in cases:
        surrogate = Surrogate(name)
        best = surrogate.best_score(eta)
        expected += [surrogate.loss(t), surrogate.conditional_risk(t, eta), best.score, best.risk]
    found = run(page, "model/surrogates.js", in_browser, to_data(cases))
    assert [float(x) for x in found] == pytest.approx([float(x) for x in expected])
