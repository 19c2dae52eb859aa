"""A cache on disk. An entry's name is the hash of all its inputs, so it is never stale.

The cache only saves time: a damaged entry is made anew, and one that cannot be stored is not.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import platformdirs

PACKAGE = Path(__file__).parent.parent
MAX_BYTES = 300_000_000
"""What the results may fill. Downloads do not count, and are never dropped."""

_USERS_FOLDER = platformdirs.user_cache_dir("bayesnotes")
_BLOCK = 4096  # the least that a file takes on disk
_Data = TypeVar("_Data")


def folder() -> Path:
    """Where downloads and results are kept: `BAYESNOTES_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("BAYESNOTES_CACHE") or _USERS_FOLDER)


def digest(*inputs: str | bytes) -> str:
    """A hash that changes whenever one of the inputs does."""
    hashed = hashlib.sha256()
    for part in inputs:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()


def code_files() -> list[Path]:
    """The package's Python, and the lock file that pins the browser libraries."""
    layers = [layer for layer in PACKAGE.iterdir() if layer.is_dir() and layer.name != "web"]
    found = [*PACKAGE.glob("*.py"), *(file for layer in layers for file in layer.rglob("*.py"))]
    return sorted(filter(Path.is_file, [*found, PACKAGE / "web" / "package-lock.json"]))


def libraries() -> list[str]:
    """The installed libraries with their versions, which their folders' names hold."""
    return sorted({found.name for entry in sys.path for found in Path(entry).glob("*.dist-info")})


def saved_at(files: list[Path]) -> dict[Path, int]:
    """When each of these files was last saved."""
    times = {}
    for file in files:
        with suppress(OSError):
            times[file] = file.stat().st_mtime_ns
    return times


_LOADED = saved_at(code_files())


@cache
def code_digest(*, examples: bool = True) -> str:
    """A hash of all that this process computes with: the package, its libraries and Python.

    Slow results that need no worked example leave those out, so that editing one is quick.
    """
    files = [file for file in _LOADED if examples or PACKAGE / "examples" not in file.parents]
    own = (digest(file.relative_to(PACKAGE).as_posix(), file.read_bytes()) for file in files)
    return digest(sys.version, *libraries(), *own)


def code_is_as_loaded() -> bool:
    """Whether the code on disk is still the code that this process started with."""
    return saved_at(list(_LOADED)) == _LOADED


def stored(kind: str, key: str) -> bytes | None:
    """The result for this key, if there is a sound one."""
    return _read(folder() / "results" / kind / key)


def cached(kind: str, key: str, compute: Callable[[], bytes], *, by_package: bool = True) -> bytes:
    """The stored result for this key, computed and stored first if there is none.

    What a library makes alone is not `by_package`, which spares a look at every file of code.
    """
    if (result := stored(kind, key)) is None:
        result = compute()
        # After an edit, the result may come from a mix of old and new code.
        if not by_package or code_is_as_loaded():
            _write(folder() / "results" / kind / key, result)
    return result


def cached_text(kind: str, key: str, compute: Callable[[], str]) -> str:
    """Like `cached`, for text."""
    return cached(kind, key, lambda: compute().encode()).decode()


def cached_data(kind: str, key: str, compute: Callable[[], _Data]) -> _Data:
    """Like `cached`, for what JSON can hold."""
    data: _Data = json.loads(cached_text(kind, key, lambda: json.dumps(compute())))
    return data


def faults(kind: str, checks: Iterable[tuple[str, Callable[[], Iterable[_Data]]]]) -> list[_Data]:
    """What these checks find. Each comes with its key, and is left out if that has passed before.

    Only a pass is remembered: a fault such as slow code may be gone on the next try.
    """
    found = [(key, list(check())) for key, check in checks if stored(kind, key) is None]
    if found and code_is_as_loaded():
        for key in (key for key, its_faults in found if not its_faults):
            _write(folder() / "results" / kind / key, b"")
    return [fault for _, its_faults in found for fault in its_faults]


@contextmanager
def filled_meanwhile(fill: Callable[..., object], *arguments: str, wait: bool) -> Iterator[None]:
    """Runs a module's function in another process, whose results arrive through the cache.

    Its failure is silent, since whoever needs a missing result meets the same cause. Without
    `wait`, it is stopped at the end of the block.
    """
    code = f"import sys; from {fill.__module__} import {fill.__name__} as fill; fill(*sys.argv[1:])"
    command = [sys.executable, "-P", "-c", code, *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
            if wait:
                process.wait()
        finally:
            process.kill()


def downloaded(key: str, fetch: Callable[[], bytes]) -> bytes:
    """Like `cached`, but kept for good, so that a later build needs no network."""
    path = folder() / "downloads" / key
    if (content := _read(path)) is None:
        _write(path, content := fetch())
    return content


def trim() -> None:
    """Drop the results that were used longest ago, until the rest fit into `MAX_BYTES`."""
    with suppress(OSError):  # another build may be trimming too
        kinds = list((folder() / "results").iterdir())
        entries = [(entry.stat(), entry.path) for kind in kinds for entry in os.scandir(kind)]
        room = MAX_BYTES
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            room -= max(status.st_size, _BLOCK)
            if room < 0:
                Path(path).unlink()


def _checksum(path: Path, content: bytes) -> bytes:
    return digest(path.name, content).encode()


def _read(path: Path) -> bytes | None:
    try:
        checksum, _, content = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # marks it as used, for `trim`
    return content if checksum == _checksum(path, content) else None


def _write(path: Path, content: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Written aside and then renamed, so that another build never meets half an entry.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(_checksum(path, content) + b"\n" + content)
        Path(draft.name).replace(path)
