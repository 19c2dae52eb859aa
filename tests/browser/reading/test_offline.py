"""Save for offline, on a host that can be stopped and that lets browsers keep files."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from bayesnotes.publish.site import offline
from tests.browser.audit import findings
from tests.browser.server import Handler, Server
from tests.publish.preview.serving import until

SLOW = 60_000
MODULE = "assets/bayesnotes/js/edition.js"
DATA = "assets/bayesnotes/data/edition.json"
FEW_FILES = [
    *("offline/*", "credits/*", "assets/bayesnotes/site.css", "assets/bayesnotes/data/python.json"),
    *(f"assets/bayesnotes/js/{name}.js" for name in ("main", "site", "remember", "*/offline")),
    *(f"assets/bayesnotes/js/{folder}/*.js" for folder in ("history", "offline")),
]
# What the page's text, its script, a module that this imports late, and a data file belong to.
EDITIONS = "async () => [document.title, ...(await window.editions())]"


class PagesHandler(Handler):
    translate_path = SimpleHTTPRequestHandler.translate_path

    def send_head(self):
        if self.server.host.status:
            return self.send_error(self.server.host.status)
        return SimpleHTTPRequestHandler.send_head(self)

    def do_GET(self):
        path = self.path.split("?")[0]
        self.server.host.asked.append(path)
        if path.endswith(self.server.host.dropped):
            self.close_connection = True
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        super().end_headers()


class Host:
    """Serves a folder of sites, at the same port after each stop."""

    def __init__(self, folder):
        self.folder, self.port, self.asked, self.dropped = folder, 0, [], ()
        self.status = None  # if set, the answer to every request
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        self.server = Server(("127.0.0.1", self.port), partial(PagesHandler, directory=self.folder))
        self.server.host, self.port = self, self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def host(tmp_path):
    running = Host(tmp_path)
    yield running
    running.stop()


@pytest.fixture
def reader(browser, host):
    """A page without routes, which would switch the browser's HTTP cache off."""
    context = browser.new_context(base_url=f"{host.url}notes/")
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors


@pytest.fixture
def notes(site, host):
    """A copy of a few pages and their code, with a page that tells its edition."""
    folder = host.folder / "notes"
    for path in [path for pattern in FEW_FILES for path in site.glob(pattern)]:
        copy = folder / path.relative_to(site)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    release(folder, "one")
    return folder


def release(folder, edition):
    texts = {
        "index.html": f'<title>{edition}</title><script type="module" src="{MODULE}"></script>',
        MODULE: f"""import {{ loadData }} from "./site.js";
            window.editions = async () => ["{edition}",
                (await import("./late.js")).default, await loadData("edition.json")];""",
        "assets/bayesnotes/js/late.js": f'export default "{edition}";',
        DATA: f'"{edition}"',
    }
    for address, text in texts.items():
        (folder / address).write_text(text, encoding="utf-8")
    offline.publish(folder)


def press(page, name):
    page.get_by_role("button", name=name).click()


def says(page, text):
    expect(page.locator(".bn-offline p")).to_contain_text(text, timeout=SLOW)


def save(page, address="offline/"):
    page.goto(address)
    press(page, "Save for offline")
    says(page, "Saved")


def editions(page, address="./"):
    page.goto(address)
    return set(page.evaluate(EDITIONS))


def start_solving(page):
    page.goto("solve/")
    page.get_by_role("button", name="Solve", exact=True).first.click()


def is_kept(page, address):
    kept = (
        "(url) => caches.match(`../assets/bayesnotes/${url}`, {ignoreSearch: true}).then(Boolean)"
    )
    return page.evaluate(kept, address)


def test_after_one_click_the_site_works_with_the_server_stopped(site, data, host, reader):
    shutil.copytree(site, host.folder / "notes")
    reader.goto("credits/")
    says(reader, "MB on this device")
    assert reader.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert not {"/notes/release.json", "/notes/offline-worker.js"} & set(host.asked)
    press(reader, "Save for offline")
    says(reader, "Saved. ")
    assert not [path for path in host.asked if "pyodide" in path or path.endswith((".map", "apkg"))]
    assert findings(reader) == []
    host.stop()

    reader.goto("lectures/decision-theory/triangles?from=bookmark#top")
    assert reader.url == f"{host.url}notes/lectures/decision-theory/triangles/?from=bookmark#top"
    says(reader, "Saved")
    reader.goto("./?q=hinge")
    expect(reader.locator(".md-search-result__item").first).to_be_visible(timeout=SLOW)
    reader.goto("review/")
    expect(reader.get_by_role("button", name="Start review")).to_be_visible()
    reader.goto("practice/#triangles")
    expect(reader.locator(".bn-task")).to_be_visible()
    reader.goto("practice/mock-exam/")
    press(reader, "Start a mock exam")
    expect(reader.get_by_role("timer")).to_be_visible(timeout=SLOW)
    for explorer in ("decision", "surrogates"):
        reader.goto(f"explore/{explorer}/index.html")
        expect(reader.locator("[data-component] figure svg").first).to_be_visible()
    reader.goto("no/such%zzpage/")
    reader.get_by_role("link", name="Go to the home page").click()
    says(reader, "Saved")

    host.start()
    start_solving(reader)  # Python joins the copy when it is used, without having to start
    expect(reader.get_by_text("Starting Python")).to_be_visible(timeout=SLOW)
    press(reader, "Stop")
    until(lambda: all(is_kept(reader, address) for address in data("python")), lambda: host.asked)
    host.stop()
    start_solving(reader)
    expect(reader.locator(".bn-solved")).to_be_visible(timeout=SLOW)
    host.start()
    press(reader, "Remove offline copy")
    says(reader, "removed")
    assert reader.evaluate("caches.keys()") == []
    save(reader)  # and is part of it from the start if it was used before
    says(reader, "with Python")


def test_new_release_arrives_whole_on_the_next_load_and_an_open_page_keeps_its_own(
    notes, host, reader
):
    save(reader)
    left_open = reader.context.new_page()
    left_open.goto("./")
    release(notes, "two")
    host.asked.clear()
    assert editions(reader) == {"two"}
    changed = ["index.html", MODULE, "assets/bayesnotes/js/late.js", DATA]
    fetched = {path.removeprefix("/notes/") for path in host.asked if path != "/favicon.ico"}
    assert fetched - {offline.WORKER, offline.RELEASE} == set(changed)
    host.stop()
    assert editions(reader) == {"two"}
    assert set(left_open.evaluate(EDITIONS)) == {"one"}
    reader.goto("credits/")
    says(reader, "Saved")
    stamps = "performance.getEntries().flatMap(({name}) => name.match(/release=.*/) ?? [])"
    assert len(set(reader.evaluate(stamps))) == 1, "else a module would run twice"


@pytest.mark.parametrize("lost", ["late.js", "edition.json"])
def test_interrupted_update_leaves_the_open_page_and_the_old_copy_whole(notes, host, reader, lost):
    save(reader)
    release(notes, "two")
    host.dropped = (lost,)
    reader.goto("./")
    host.stop()
    assert {*reader.evaluate(EDITIONS), *editions(reader)} == {"one"}
    host.dropped = ()
    host.start()
    assert editions(reader) == {"two"}


@pytest.mark.parametrize("status", [404, 503, 200])
def test_copy_answers_while_the_host_has_one_answer_for_everything(notes, host, reader, status):
    save(reader)
    host.status = status
    assert editions(reader) == {"one"}
    host.stop()
    assert editions(reader) == {"one"}


def test_reader_who_never_saved_gets_no_old_files_with_a_new_page(notes, reader):
    assert editions(reader) == {"one"}
    reader.wait_for_function("(since) => Date.now() > since", arg=next_second(notes / DATA))
    release(notes, "two")
    assert editions(reader, "./?not-in-the-http-cache") == {"two"}


def next_second(path):
    """Last-Modified counts whole seconds, so a change before this time would go unnoticed."""
    return (int(path.stat().st_mtime) + 1.05) * 1000


def test_preview_is_never_answered_from_the_copy(notes, reader):
    reader.goto("credits/")  # now in the HTTP cache as well
    save(reader)
    assert editions(reader) == {"one"}
    (notes / offline.RELEASE).unlink()  # `mkdocs serve` writes none
    for address in ("./", "credits/"):
        (notes / address / "index.html").write_text("<title>draft</title>", encoding="utf-8")
        reader.goto(address)
        assert reader.title() == "draft"
    assert reader.evaluate("caches.keys()") == []


def test_two_sites_on_one_host_keep_their_own_copies(notes, host, reader):
    release(shutil.copytree(notes, notes / "inner"), "inner")
    save(reader)
    reader.goto("inner/offline/")
    says(reader, "MB on this device")
    save(reader, "inner/offline/")
    assert editions(reader) == {"one"}
    reader.goto("offline/")
    reader.context.set_offline(True)
    asked = []
    reader.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(reader, "Remove offline copy")
    assert "You are offline" in asked[0]
    reader.context.set_offline(False)
    reader.reload()
    press(reader, "Remove offline copy")
    says(reader, "removed")
    host.stop()
    assert editions(reader, "inner/") == {"inner"}


def test_python_used_on_one_site_is_not_saved_with_another(notes, host, reader):
    (notes / "assets/bayesnotes/python.tar.bz2").write_bytes(b"the package")
    release(notes, "one")
    shutil.copytree(notes, host.folder / "fork")
    reader.goto("offline/")
    reader.evaluate(
        "import('../assets/bayesnotes/js/offline/copy.js').then(m => m.notePythonUse())"
    )
    save(reader, "../fork/offline/")
    says(reader, "Saved. ")
    save(reader)
    says(reader, "Saved, with Python")


def test_full_storage_and_a_lost_connection_are_told_and_saving_carries_on(notes, host, reader):
    reader.goto("offline/")
    devtools = reader.context.new_cdp_session(reader)
    origin = {"origin": host.url.rstrip("/")}
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 60_000})
    press(reader, "Save for offline")
    says(reader, "not enough free space")
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    host.dropped = ("late.js",)
    press(reader, "Save for offline")
    says(reader, "connection was lost")
    host.dropped = ()
    press(reader, "Save for offline")
    says(reader, "Saved")
    host.stop()
    assert editions(reader) == {"one"}
