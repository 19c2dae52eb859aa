"""The browser libraries that `web/package-lock.json` pins, fetched without Node."""

import base64
import hashlib
import http.client
import io
import json
import os
import tarfile
import urllib.request
from functools import cache
from pathlib import Path

from bayesnotes.publish.cache import cached, digest, downloaded

WEB = Path(__file__).parents[2] / "web"


class DownloadError(Exception):
    """A library could not be fetched whole."""


@cache
def _lock() -> dict[str, dict[str, str]]:
    packages = json.loads((WEB / "package-lock.json").read_text("utf-8"))["packages"]
    return {name.removeprefix("node_modules/"): entry for name, entry in packages.items()}


def integrity(package: str) -> str:
    """The checksum that pins a package."""
    return _lock()[package]["integrity"]


def library_file(package: str, path: str) -> bytes:
    """One file of an npm package."""

    def extract() -> bytes:
        tarball = downloaded(digest(integrity(package)), lambda: _download(package))
        with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
            for member in archive:
                if member.name.partition("/")[2] == path and (file := archive.extractfile(member)):
                    return file.read()
        raise DownloadError(f"The package {package} has no file {path}.")

    return cached("libraries", digest(integrity(package), path), extract)


def _download(package: str) -> bytes:
    settings = (os.environ.get(name) for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY"))
    registry = next(filter(None, settings), "https://registry.npmjs.org").rstrip("/")
    name = f"{package.rpartition('/')[2]}-{_lock()[package]['version']}.tgz"
    try:
        with urllib.request.urlopen(f"{registry}/{package}/-/{name}", timeout=60) as response:
            tarball: bytes = response.read()
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DownloadError(
            f"The first build needs the network to fetch {package} from {registry} ({error}). "
            "To use a mirror, set the variable npm_config_registry to its address."
        ) from None
    checksum = base64.b64encode(hashlib.sha512(tarball).digest()).decode()
    if f"sha512-{checksum}" != integrity(package):
        raise DownloadError(f"The download of {package} was damaged and not kept, so build again.")
    return tarball
