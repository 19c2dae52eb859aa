"""The browser's chart draws what the build draws."""

import math
from itertools import combinations
from pathlib import Path

import matplotlib
import pytest
from playwright.sync_api import expect

from bayesnotes import (
    MultivariateNormal,
    MultivariateProblem,
    Normal,
    Problem,
    Table,
    Triangular,
    Uniform,
)
from bayesnotes.explain import diagrams
from bayesnotes.explain.figure import BREAK, Axis, Band, Curve, Dots, Figure, Guide, Panel
from bayesnotes.explain.json_values import to_data
from bayesnotes.explain.multivariate.plane import plane_figure
from bayesnotes.plots import inline_svg
from tests.browser.modules import run

TRIANGLES = Problem({"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)}, priors=["2/3", "1/3"])
BELLS = Problem({"healthy": Normal(0, 1), "ill": Normal(1, 2)}, miss=3)
TABLES = Problem({"0": Table({"a": 0.7, "b": 0.3}), "1": Table({"a": 0.2, "b": 0.8})})
THREE = Problem({"<b>": Uniform(0, 2), "a long name": Uniform(1, 2.2), "c": Triangular(3, 4, 9)})
PLANE = MultivariateProblem(
    {n: MultivariateNormal([2 * n, n], [[1 + 3 * n, n], [n, 1 + 2 * n]]) for n in range(2)}
)
ODD_MARKS = (
    Curve(((0, 0), (4, 0.5), BREAK, (6, 0.2), (10, 0.9)), "accent", "broken"),
    Curve(((0, 0.1), (10, 0.1)), "muted", "level", faint=True),
    *(Dots(((n + 1, 0.8), (20, 0.8)), n, f"class {n}") for n in range(5)),
    Guide(0.3, "threshold", "y"),
    Band(-math.inf, 1, "too long for its band", 0, "0"),
    Band(1, math.inf, "the rest"),
)
CROWDED = Axis("y", 0, 1, ((0, "0"), (0.48, "12/25"), (0.5, "1/2"), (1, "1")))
FIGURES = [
    diagrams.decision_figure(TRIANGLES.solve()),
    diagrams.decision_figure(BELLS.solve("ml"), x_label="temperature"),
    diagrams.decision_figure(TABLES.solve()),
    diagrams.decision_figure(THREE.solve()),
    diagrams.posterior_figure(BELLS),
    diagrams.threshold_risk_figure(TRIANGLES),
    Figure((Panel(Axis("x", 0, 10), CROWDED, ODD_MARKS, "A title"),)),
    plane_figure(PLANE.solve()),
]

DRAW = """({ createChart }, [figure, width, options]) => {
    if (!window.chart) {
        const element = Object.assign(document.createElement("div"), { id: "drawn" });
        element.style.width = `${width}px`;
        element.textContent = "Fallback";
        document.querySelector("article").prepend(element);
        window.chart = createChart(element);
    }
    chart.draw(figure, "Two curves", options);
}"""
# Each shape's look and its place on the sheet, in the order painted.
SHAPES = """(svg) => [...svg.querySelectorAll("text, use, path:not(defs *)")].map((shape) => {
    const style = getComputedStyle(shape);
    const [box, sheet] = [shape, svg].map((one) => one.getBoundingClientRect());
    const scale = sheet.width / svg.viewBox.baseVal.width;
    const stroked = style.stroke !== "none" && parseFloat(style.strokeWidth) > 0;
    const dot = shape.matches("use, .bn-chart__dot");
    return {
        look: [shape.textContent, style.fill,
            style.opacity * style.fillOpacity * style.strokeOpacity,
            ...(stroked && !dot ? [style.stroke, style.strokeWidth, style.strokeDasharray] : [])],
        place: [box.left - sheet.left, box.top - sheet.top, box.width, box.height,
            scale * (dot ? 0 : shape.getTotalLength?.() ?? 0) / 4].map((n) => n / scale),
    };
})"""
TEXTS = """(svg) => [...svg.querySelectorAll("text")].map((text) => {
    const { x, width } = text.getBBox();
    const size = parseFloat(getComputedStyle(text).fontSize);
    const line = text.y.baseVal[0].value;
    return { text: text.textContent, left: x, right: x + width, top: line - 0.75 * size,
        bottom: line + 0.2 * size, pixels: size * text.getScreenCTM().a,
        sheet: svg.viewBox.baseVal.width };
})"""


def draw(page, figure, width=360, **options):
    run(page, "chart/chart.js", DRAW, [to_data(figure), width, options])
    return page.locator("#drawn svg")


def test_every_shape_and_label_is_where_the_build_puts_it(page):
    # Both then measure their labels in the same font, whichever fonts this machine has.
    font = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
    page.route("**/ruler.ttf", lambda route: route.fulfill(path=font))
    page.goto("credits/")
    page.evaluate("""async () => {
        document.fonts.add(await new FontFace("DejaVu Sans", "url(ruler.ttf)").load());
        document.querySelector("article").innerHTML = "<div id=built style='width: 360px'></div>";
    }""")
    for number, figure in enumerate(FIGURES):
        page.locator("#built").evaluate("(it, svg) => it.innerHTML = svg", inline_svg(figure, "f"))
        drawn = draw(page, figure).evaluate(SHAPES)
        built = page.locator("#built svg").evaluate(SHAPES)
        assert [shape["look"] for shape in drawn] == [shape["look"] for shape in built], number
        for ours, theirs in zip(drawn, built, strict=True):
            assert ours["place"] == pytest.approx(theirs["place"], abs=1), (number, ours)


@pytest.mark.parametrize(("width", "options"), [(328, {}), (260, {"height": 80})])
def test_labels_are_legible_on_a_phone(page, width, options):
    for figure in FIGURES:
        texts = draw(page, figure, width, **options).evaluate(TEXTS)
        assert min(text["pixels"] for text in texts) >= 12
        assert all(-1 <= text["left"] < text["right"] <= text["sheet"] + 1 for text in texts)
        for a, b in combinations(texts, 2):
            beside = a["right"] <= b["left"] or b["right"] <= a["left"]
            assert beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"], (a, b)


def test_it_is_a_named_image_that_follows_its_element_and_can_be_shorter(page):
    tall = draw(page, FIGURES[0]).bounding_box()["height"]
    expect(page.get_by_role("img", name="Two curves")).to_be_visible()
    expect(page.locator("#drawn")).not_to_contain_text("Fallback")
    svg = draw(page, FIGURES[0], height=90)
    assert svg.bounding_box()["height"] == pytest.approx(tall - 70, abs=1)
    wide = svg.get_attribute("viewBox")
    page.locator("#drawn").evaluate("(it) => it.style.width = '250px'")
    expect(svg).not_to_have_attribute("viewBox", wide)
    assert min(text["pixels"] for text in svg.evaluate(TEXTS)) >= 12


def test_a_short_chart_keeps_every_exact_height(page):
    ticks = tuple((n / 7, f"{n}/7") for n in range(8))
    figure = Figure((Panel(Axis("x", 0, 1), Axis("y", 0, 1, ticks), ()),))
    shown = draw(page, figure, height=60).locator("text").all_text_contents()
    assert {text for _, text in ticks} <= set(shown)


def test_a_pointer_reads_the_x_of_the_panel_under_it(page):
    panels = [
        Panel(Axis("x", low, high), Axis("y", 0, 1), (Dots(((x, 0.5),)),))
        for low, high, x in [(0, 10, 3), (-200, -100, -120)]
    ]
    dots = draw(page, Figure(tuple(panels)), 300).locator(".bn-chart__dot")
    read = """(dot, shift) => {
        const { x, y, width, height } = dot.getBoundingClientRect();
        return chart.pointAt({ clientX: x + width / 2 + shift, clientY: y + height / 2 })[0];
    }"""
    assert [dot.evaluate(read, 0) for dot in dots.all()] == pytest.approx([3, -120], rel=1e-3)
    assert [dots.first.evaluate(read, shift) for shift in (-999, 999)] == [0, 10]
