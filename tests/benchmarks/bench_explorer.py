"""A slider step of each explorer, solved and redrawn within one frame at 60 Hz (16.7 ms).

The clock is the processor time of the page's main thread: script, style, layout and paint. The
baseline is the same steps on a slider that nothing listens to. BAYESNOTES_SITE names a built site.
"""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks import sites
from tests.browser import chromium
from tests.browser.server import serve

FRAME_MS = 1000 / 60
ROUNDS, STEPS = 5, 30
CASES = {
    "decision": "explore/decision/",
    "decision, two panels": "explore/decision/?show=threshold-risk",
    "plane": "explore/plane/?class0=-2,0,0.8,1.6,20&class1=1.5,0,1.6,0.8,0",
    "decision, ROC": "explore/decision/?show=roc&t=180",
    "decision, risk by prior": "explore/decision/?show=prior-risk&t=180",
    "surrogates, two panels": "explore/surrogates/?show=scores",
}
# A cost, unlike the prior, has the whole curve found anew.
COST_CASES = {
    "ROC, a cost": "explore/decision/?show=roc",
    "risk by prior, a cost": "explore/decision/?show=prior-risk",
    "the same, bell and box": "explore/decision/?show=prior-risk&class0=normal:1,1&class1=box:0,4",
}
SLIDE = """async (slider, steps) => {
    for (let step = 0; step < steps; step++) {
        slider.value = 0.2 + step / 50;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
}"""


def step_ms(page, name=None):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def clock():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    slider = page.get_by_role("slider", name=name).first.element_handle()
    times = []
    for _ in range(ROUNDS):
        start = clock()
        slider.evaluate(SLIDE, STEPS)
        times.append((clock() - start) * 1e3 / STEPS)
    return median(times)


def measured(site):
    times = {}
    with serve(site) as url, sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page(viewport={"width": 390, "height": 844})
        for name, address in COST_CASES.items():
            page.goto(url + address)
            times[name] = step_ms(page, "Cost of a miss")
        for name, address in CASES.items():
            page.goto(url + address)
            times[name] = step_ms(page)
        # A clone has no listeners.
        page.get_by_role("slider").evaluate("(it) => it.replaceWith(it.cloneNode())")
        return times, step_ms(page)


def run():
    times, baseline = measured(sites.built())
    for name, time in {**times, "baseline: a bare slider": baseline}.items():
        print(f"  {name:24} {time:6.1f} ms")
    return max(times.values()) <= FRAME_MS
