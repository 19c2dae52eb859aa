"""Makes a built site a release that readers can save: stamps, a list of its files, the worker."""

import hashlib
import math
import re
from fnmatch import fnmatchcase
from pathlib import Path

from bayesnotes.publish.assets import compact
from bayesnotes.publish.assets.libraries import WEB
from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.site.stamps import stamped, unstamped

# Both lie at the site's root, as a service worker serves only what is beneath it.
WORKER = "offline-worker.js"
RELEASE = "release.json"

_NEVER_READ = (
    *(WORKER, RELEASE, "404.html", "sitemap.xml*", "CNAME", ".*", "*/.*", "*.map", "*.apkg"),
    *("assets/javascripts/lunr/*", "*/LICENSE*", "*/README.md", "*/package.json"),
)
_PYTHON = (f"{FOLDER}/lib/pyodide/*", f"{FOLDER}/python.tar.bz2", f"{FOLDER}/mpmath.tar.bz2")
_CODE = ("*.js", "*.mjs", "*.css")
_SIZE = re.compile(rb'data-megabytes="\d*"')


def publish(site: Path) -> None:
    """Finish the site in this folder. After an edit to its files, this can be run again."""
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    saved = sorted(address for address in paths if not _matches(address, _NEVER_READ))
    code = [address for address in saved if _matches(address, _CODE)]
    stamp = _checksum("".join(_checksum(unstamped(paths[address])) for address in code).encode())
    size = sum(len(unstamped(paths[address])) for address in saved if not _is_python(address))
    # Whole megabytes, so that the figure seldom changes a page.
    megabytes = b'data-megabytes="%d"' % math.ceil(size / 1e6)

    files = {}
    for address in saved:
        content = unstamped(paths[address])
        if address.endswith(".html"):
            content = _SIZE.sub(megabytes, content)
        files[address] = {"checksum": _checksum(content), "size": len(content)}
        if _is_python(address):
            files[address]["python"] = True
        else:
            paths[address].write_bytes(stamped(address, content, stamp))
    if missing := paths.get("404.html"):
        missing.write_bytes(stamped("404.html", unstamped(missing), stamp))

    release = {"id": _checksum(compact.as_json(files)), "stamp": stamp, "files": files}
    (site / RELEASE).write_bytes(compact.as_json(release))
    parts = [WEB / "service-worker" / name for name in ("copy.js", "requests.js")]
    (site / WORKER).write_bytes(b"\n".join(part.read_bytes() for part in parts))


def _matches(address: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(address, pattern) for pattern in patterns)


def _is_python(address: str) -> bool:
    return _matches(address, _PYTHON)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
