"""mpmath reaches the browser only for a task that needs it."""

import json

ASK = """([job, request]) => import("../assets/bayesnotes/js/python/python.js").then(
    ({ askPython }) => new Promise((resolve) => askPython(job, request, (state) => {
        if (!["downloading", "starting", "working"].includes(state.stage)) resolve(state);
    })))"""
MPMATH = "**/mpmath.tar.bz2"


def solve(page, first, second):
    densities = [{"kind": "formula", "low": 0, **given} for given in (first, second)]
    classes = [{"name": name, "density": d} for name, d in zip("ab", densities, strict=True)]
    request = {"file": json.dumps({"classes": classes}), "question": {}}
    return page.evaluate(ASK, ["solve", request])


def test_mpmath_is_fetched_once_and_only_when_needed(page):
    page.goto("solve/")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))

    def fetches():
        return sum(url.endswith("mpmath.tar.bz2") for url in asked)

    ramps = [{"formula": formula, "high": 1} for formula in ("c x", "c|x - 1|")]
    assert r"\frac{1}{4}" in solve(page, *ramps)["reply"]["answer"]
    assert fetches() == 0
    code = "from bayesnotes import Formula\nprint(round(Formula('c exp(-2x)', 0).mean, 9))"
    assert page.evaluate(ASK, ["run", {"code": code}])["reply"]["output"] == "0.5\n"
    # The masses beside the crossing at ln 2 are 1/2 and 1/4.
    reply = solve(page, {"formula": "exp(-x)"}, {"formula": "c exp(-2x)"})["reply"]
    assert "0.375" in reply["answer"] and reply["figure"]
    assert fetches() == 1


def test_a_failed_download_of_mpmath_is_told_as_one(page, complaints):
    page.goto("solve/")
    page.context.route(MPMATH, lambda route: route.fulfill(body="", status=503))
    assert solve(page, {"formula": "exp(-x)"}, {"formula": "c exp(-2x)"})["stage"] == "unloaded"
    complaints.clear()
