"""The loader that hands `data-component` elements to their modules."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def open_with_component(page, site):
    """Open a page holding one component, whose module gets the given response."""

    def open_page(**response):
        html = (site / "index.html").read_text(encoding="utf-8")
        html = html.replace("</article>", '<div data-component="probe">Fallback</div></article>')
        page.route(
            "**/probe.html", lambda route: route.fulfill(body=html, content_type="text/html")
        )
        page.route(
            "**/js/components/probe.js*",
            lambda route: route.fulfill(content_type="text/javascript", **response),
        )
        page.goto("probe.html")
        return page.locator("[data-component=probe]")

    return open_page


def test_component_is_mounted_on_its_element(open_with_component):
    element = open_with_component(body="export const mount = (it) => it.append(' and more');")
    expect(element).to_have_text("Fallback and more")


@pytest.mark.parametrize(
    "response",
    [
        {"status": 404, "body": ""},
        {"body": "export async function mount(it) { it.replaceChildren(); throw Error('broke'); }"},
    ],
    ids=["missing", "throws"],
)
def test_failed_component_says_so_and_keeps_its_fallback(open_with_component, complaints, response):
    element = open_with_component(**response)
    expect(element.get_by_role("alert")).to_contain_text("could not start")
    expect(element).to_contain_text("Fallback")
    assert complaints, "the cause belongs in the console"
    complaints.clear()
