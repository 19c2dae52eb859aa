"""A browser context as the tests want it: phone-sized, repeatable, and listened to."""

from contextlib import closing
from urllib.parse import urljoin

PHONE = {"width": 360, "height": 740}
# Park and Miller's generator, so that every run draws the same tasks and papers.
SEEDED_RANDOM = """{
    let state = 20261225;
    Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}"""


def watched(browser, site_url, complain, **options):
    """A context, for `with`, that complains of errors and of requests to other hosts."""

    def on_console(message):
        if message.type == "error":
            complain(f"console: {message.text} ({message.location['url']})")

    def on_failure(request):
        if not request.url.startswith((urljoin(site_url, "/"), "blob:", "data:")):
            complain(f"request outside the site: {request.url}")

    context = browser.new_context(**{"base_url": site_url, "viewport": PHONE, **options})
    context.add_init_script(SEEDED_RANDOM)
    context.on("console", on_console)
    context.on("weberror", lambda error: complain(f"uncaught: {error.error}"))
    # The browser finds no other host, so these fail. To hear of every request would be slow.
    context.on("requestfailed", on_failure)
    return closing(context)
