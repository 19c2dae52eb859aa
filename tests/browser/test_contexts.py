"""The complaints that every browser test relies on."""


def test_a_request_to_another_host_is_heard_even_if_the_page_hushes_it(page, site_url, complaints):
    elsewhere = site_url.replace("127.0.0.1", "localhost")  # our own server, by another name
    page.goto("release.json")
    with page.expect_event("requestfailed"):
        page.evaluate("(url) => fetch(url, {mode: 'no-cors'}).catch(() => {})", elsewhere)
    page.evaluate("0")
    assert f"request outside the site: {elsewhere}" in complaints
    complaints.clear()
