"""What must hold of a page in any state: it fits the screen, and axe-core finds nothing grave."""

from functools import cache

from bayesnotes.publish.assets.libraries import library_file

UNFOLD = "document.querySelectorAll('article details').forEach((fold) => (fold.open = true))"
# Material hides what overflows the page, so the page's own width would not show it.
STICKING_OUT = """() => [...document.querySelectorAll("article *")]
    .filter((part) => !part.parentElement.closest(".formula, table, pre, svg"))
    .filter((part) => {
        const { left, right } = part.getBoundingClientRect();
        return left < -0.5 || right > document.documentElement.clientWidth + 0.5;
    })
    .map((part) => `${part.localName}: ${part.textContent.slice(0, 60)}`)"""

# Most of a page's elements: the closed menu, and the insides of formulas and figures, which hold
# no control.
FLATTEN = """() => {
    document.querySelector(".md-sidebar--primary")?.remove();
    for (const math of document.querySelectorAll("math")) math.textContent = math.textContent;
    const pictures = document.querySelectorAll("svg[role=img]:not(:has(a))");
    for (const picture of pictures) picture.replaceChildren();
}"""

# Contrast is axe's slowest rule, so it gets one piece of text for each look not yet found legible.
_FINDINGS = """async (legible) => {
    const described = ({ violations }) => violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));

    const ground = (part) => {
        if (!part) return "";
        const { backgroundColor, opacity } = getComputedStyle(part);
        const own = `${backgroundColor} ${opacity};`.replace("rgba(0, 0, 0, 0) 1;", "");
        return ground(part.parentElement) + own;
    };
    const look = (part) => {
        const { color, fontSize, fontWeight } = getComputedStyle(part);
        return [color, fontSize, fontWeight, ground(part)].join();
    };
    const isText = (node) => node instanceof Text && /\\w\\w/.test(node.data);
    const texts = () => [...document.querySelectorAll("body *")].filter((part) =>
        ([...part.childNodes].some(isText) || part.matches(".bn-input")) && part.offsetWidth > 1
        && part.checkVisibility({ opacityProperty: true, visibilityProperty: true }));

    const usual = axe.getRules().filter((rule) => rule.enabled).map((rule) => rule.ruleId);
    const runOnly = usual.filter((id) => id !== "color-contrast"
        && ["serious", "critical"].includes(axe.utils.getRule(id).impact));
    const found = described(await axe.run({ runOnly, resultTypes: ["violations"] }));

    // axe gives no verdict on text that is scrolled away, or in a box with a shaded edge.
    const plain = document.head.appendChild(document.createElement("style"));
    plain.textContent = `* { transition: none !important; background-image: none !important }
        pre > code { white-space: pre-wrap !important }`;
    const { dataset } = document.body;
    const dark = document.getElementById("bn-dark");
    const chosen = [dataset.mdColorScheme, dark.media];
    for (const scheme of ["default", "slate"]) {
        dataset.mdColorScheme = scheme;
        dark.media = scheme === "slate" ? "screen" : "not all";
        const samples = new Map(texts().map((part) => [look(part), part]));
        for (const known of legible) samples.delete(known);
        if (!samples.size) continue;
        const options = { runOnly: "color-contrast", elementRef: true, selectors: false };
        const result = await axe.run([...samples.values()], options);
        found.push(...described(result).map((finding) => `(${scheme}) ${finding}`));
        legible.push(...(result.passes[0]?.nodes ?? []).map(({ element }) => look(element)));
    }
    [dataset.mdColorScheme, dark.media] = chosen;
    plain.remove();
    return [found, legible];
}"""

# A link in a text must differ by more than its colour. This is stricter than axe, and quicker.
_SET_UP = 'axe.configure({rules: [{id: "link-in-text-block", any: ["link-in-text-block-style"]}]})'

_legible = set()


@cache
def _axe():
    return library_file("axe-core", "axe.min.js").decode()


def _with_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{_axe()}; {_SET_UP}; null")
    return page


def violations(page):
    """Whatever axe-core finds in the article, however slight."""
    run = "axe.run('article', {resultTypes: ['violations']}).then((it) => it.violations)"
    return _with_axe(page).evaluate(run)


def findings(page):
    """The serious and critical findings of axe-core on the page as it is, in light and in dark."""
    found, legible = _with_axe(page).evaluate(_FINDINGS, list(_legible))
    _legible.update(legible)
    return found
