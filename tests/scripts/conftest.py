"""These tests run the scripts in a browser, from their sources. No site is built for them."""

import json
import shutil

import pytest

from bayesnotes.publish.assets import practice_data
from bayesnotes.publish.assets.libraries import WEB, library_file
from bayesnotes.publish.assets.site_files import FOLDER, import_map
from tests.browser.server import serve

PAGE = (
    '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    f'<script type="importmap">{import_map("..")}</script>'
)


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    """Stands in for the site: its scripts, their libraries, and one empty page."""
    folder = tmp_path_factory.mktemp("scripts")
    shutil.copytree(WEB / "js", folder / FOLDER / "js")
    shutil.copytree(WEB / "tests", folder / FOLDER / "tests")
    files = {"credits/index.html": PAGE.encode()}
    for package, wanted in json.loads((WEB / "libraries.json").read_bytes()).items():
        for file in [wanted["module"], *wanted.get("files", [])] if "module" in wanted else []:
            files[f"{FOLDER}/lib/{package}/{file}"] = library_file(package, file)
    for address, content in files.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (folder / address).write_bytes(content)
    with serve(folder) as url:
        yield url


@pytest.fixture
def script_runner(shared):
    """Makes a `run(script, argument)` in which the exports of the named modules are at hand."""
    page = shared("credits/")
    load = """async (names) => {
        for (const name of names)
            Object.assign(window, await import(`../assets/bayesnotes/${name}.js`));
    }"""
    # One string crosses to the browser and back far faster than a large object does.
    call = "(json) => JSON.stringify(({})(JSON.parse(json)))".format

    def with_modules(*names):
        page.evaluate(load, list(names))
        return lambda script, given: json.loads(page.evaluate(call(script), json.dumps(given)))

    return with_modules


@pytest.fixture(scope="session")
def published():
    """Every task, as the browser reads it."""
    return practice_data.tasks()
