"""One context for test after test, whose caches and running renderer halve a page's cost."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from tests.browser.contexts import watched

BLANK = {"content_type": "text/html", "body": '<link rel="icon" href="data:,">'}


class ReusedContext(ExitStack):
    """Gives new pages with empty storage. A test that reaches for the context itself ends it."""

    def __init__(self, browser, site_url):
        super().__init__()
        self._browser, self._site_url = browser, site_url
        self._opener = self._complaints = None

    @contextmanager
    def page(self, complaints):
        self._complaints = complaints
        opener = self._opener or self._start()
        self._opener = None
        # A page that a script opens runs in the opener's process.
        with opener.expect_popup() as popup:
            opener.evaluate("localStorage.clear(), open().opener = null")
        page = popup.value
        with _noting(type(page), "clock", "context") as reached:
            yield page
        if reached or page.context.service_workers:
            self.close()  # a fake clock, a route or a listener would outlast the test
        else:
            page.close()
            self._opener = opener

    def _complain(self, complaint):
        self._complaints.append(complaint)

    def _start(self):
        context = self.enter_context(watched(self._browser, self._site_url, self._complain))
        opener = context.new_page()
        opener.route("**/*", lambda route: route.fulfill(**BLANK), times=1)
        opener.goto("./")
        return opener


@contextmanager
def _noting(kind, *names):
    """A list that gets the name of each of these properties of a class when it is read."""
    read = []

    def noted(name, getter):
        return property(lambda self: read.append(name) or getter(self))

    with patch.multiple(kind, **{name: noted(name, getattr(kind, name).fget) for name in names}):
        yield read
