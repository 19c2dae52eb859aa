"""What every browser test relies on: complaints, and no trace of the test before."""

import pytest


def test_a_request_to_another_host_is_heard_even_if_the_page_hushes_it(page, site_url, complaints):
    elsewhere = site_url.replace("127.0.0.1", "localhost")  # our own server, by another name
    page.goto("credits/")
    with page.expect_event("requestfailed"):
        page.evaluate("(url) => fetch(url, {mode: 'no-cors'}).catch(() => {})", elsewhere)
    page.evaluate("0")
    assert f"request outside the site: {elsewhere}" in complaints
    complaints.clear()


@pytest.mark.parametrize("fakes_clock", [False, True, False])
def test_a_page_has_nothing_of_the_test_before(page, fakes_clock):
    page.goto("credits/")
    assert page.evaluate("[localStorage.left, sessionStorage.left, opener]") == [None] * 3
    assert page.evaluate("Date.now()") > 1e12
    page.evaluate("sessionStorage.left = 1, onpagehide = () => (localStorage.left = 1), null")
    page.evaluate("localStorage.left = 1")
    if fakes_clock:
        page.clock.set_fixed_time(1)
