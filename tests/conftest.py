"""Fixtures for tests of the built site: its files, its address and a browser to read it in."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from tests.browser import chromium
from tests.browser.contexts import watched
from tests.browser.reuse import ReusedContext
from tests.browser.server import serve

ROOT = Path(__file__).parent.parent
# The first worker builds the site, while the others take tests that need none. The browser's long
# files come next, so that the workers end together on short ones.
FIRST = (
    "tests/browser/reading/test_accessibility.py",
    "tests/theory/",
    "tests/interface/",
    "tests/browser/",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


@contextmanager
def file_lock(path):
    """One process at a time. SQLite's lock works on every platform and dies with its holder."""
    with closing(sqlite3.connect(path, timeout=900)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture(scope="session")
def run_dir(tmp_path_factory):
    """A folder that all the workers of this test run share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def site(run_dir):
    """The folder of the site, built once per run. BAYESNOTES_SITE names one built already."""
    if given := os.environ.get("BAYESNOTES_SITE"):
        if not Path(given, "index.html").is_file():
            pytest.fail(f"BAYESNOTES_SITE is {given}, which holds no built site.", pytrace=False)
        return Path(given).resolve()
    folder, failure = run_dir / "built-site", run_dir / "build-failure.txt"
    with file_lock(run_dir / "build.lock"):
        if not folder.exists() and not failure.exists():
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
            build = subprocess.run(command, cwd=ROOT, capture_output=True)
            if build.returncode:
                failure.write_bytes(build.stdout + build.stderr)
    if failure.exists():
        log = failure.read_text(encoding="utf-8", errors="replace")
        pytest.fail(f"The site does not build:\n{log}", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def data(site):
    """Reads a data file of the site by its name, such as `deck` or `tasks/boxes`."""
    return lambda name: json.loads((site / f"assets/bayesnotes/data/{name}.json").read_bytes())


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address, in a subfolder of its host and ending in a slash."""
    with serve(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser(run_dir):
    """A running Chromium. Without one the tests are skipped, or fail if CI is set."""
    # Slow to import, and most tests don't need it.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # as long as a click waits: no test is a race with the clock
    with sync_playwright() as playwright:
        try:
            with file_lock(run_dir / "browser.lock"):
                running = chromium.launch(playwright)
        except chromium.NoBrowserError as error:
            message = f"THE BROWSER TESTS DID NOT RUN. {error}"
            if os.environ.get("CI"):
                pytest.fail(message, pytrace=False)
            pytest.skip(message)
        yield running
        running.close()


@pytest.fixture
def complaints():
    """Console errors and requests to other hosts. A test that expects one removes it."""
    found = []
    yield found
    assert not found, "The browser complained:\n" + "\n".join(found)


@pytest.fixture
def new_page(browser, site_url, complaints):
    """Open a phone-sized page with empty storage; keywords go to Playwright's `new_context`.

    Addresses are relative to the site's root: `page.goto("credits/")`, `page.goto("./")`.
    """
    with ExitStack() as contexts:

        def open_page(**options):
            context = watched(browser, site_url, complaints.append, **options)
            return contexts.enter_context(context).new_page()

        yield open_page


@pytest.fixture(scope="module")
def reused(browser, site_url):
    with ReusedContext(browser, site_url) as context:
        yield context


@pytest.fixture
def page(reused, complaints):
    """A phone-sized page that fails its test on a console error or a request to another host.

    Its storage is empty, but unlike with `new_page` the site's files may be in the browser's cache.
    """
    with reused.page(complaints) as opened:
        yield opened


@pytest.fixture(scope="module")
def tabs(browser, site_url):
    """The open pages of a file's tests by address, their context, and its complaints."""
    heard = []
    with watched(browser, site_url, heard.append) as context:
        yield {}, context, heard
    assert not heard, "The browser complained after the file's last test."


@pytest.fixture
def shared(tabs, complaints):
    """Gives the page at an address as earlier tests of the file left it, which saves loading it."""
    pages, context, heard = tabs

    def page_at(address):
        if address not in pages:
            pages[address] = context.new_page()
            pages[address].goto(address)
        return pages[address]

    yield page_at
    complaints.extend(heard)
    heard.clear()
