"""The pure Python that the browser runs in Pyodide, and which code can run on it."""

import ast
import io
import tarfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from bayesnotes.publish.assets import compact
from bayesnotes.publish.assets.libraries import library_file
from bayesnotes.publish.cache import cached, code_digest, digest

_PACKAGE = Path(__file__).parents[2]
_PACKED = ("__init__", "theory", "explain", "jupyter", "examples", "interface")
_LEFT_OUT = "command"  # it needs files and a terminal
# Only what computes: a browser has none of the reader's files, and no processes or sockets.
_STANDARD = {
    *("bisect", "cmath", "collections", "dataclasses", "decimal", "enum", "fractions"),
    *("functools", "heapq", "itertools", "json", "math", "numbers", "operator", "pprint"),
    *("random", "re", "statistics", "string", "textwrap", "typing"),
}
_LARGE_FILES = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def files() -> dict[str, bytes]:
    """The archives, and the size of each first download so that the page can show its progress."""
    packed = cached("archives", digest(code_digest(), "package"), archive)
    sizes = {f"lib/pyodide/{name}": len(library_file("pyodide", name)) for name in _LARGE_FILES}
    sizes["python.tar.bz2"] = len(packed)
    return {
        "python.tar.bz2": packed,
        "mpmath.tar.bz2": cached("archives", digest(code_digest(examples=False)), mpmath_archive),
        "data/python.json": compact.as_json(sizes),
    }


def archive() -> bytes:
    """The package's pure layers and PyYAML. The same sources give the same bytes."""
    own = [path for path in _PACKAGE.glob("*.py") if path.stem in _PACKED]
    own += [path for name in _PACKED for path in (_PACKAGE / name).rglob("*.py")]
    sources = [
        (path.relative_to(_PACKAGE.parent).as_posix(), _bare(path.read_text("utf-8")))
        for path in own
        if path.stem != _LEFT_OUT
    ]
    return _packed([*sources, *_library("PyYAML", "yaml")])


def mpmath_archive() -> bytes:
    """The browser fetches mpmath only when a task imports it."""
    return _packed(_library("mpmath", "mpmath"))


def _packed(sources: Iterable[tuple[str, str]]) -> bytes:
    """Compressed as a whole, which takes about half the bytes of a zip of many small files."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:bz2") as packed:
        for name, text in sorted(sources):
            entry, data = tarfile.TarInfo(name), text.encode()
            entry.size = len(data)
            packed.addfile(entry, io.BytesIO(data))
    return content.getvalue()


def _library(name: str, package: str) -> Iterator[tuple[str, str]]:
    """An installed library's Python files, without its tests, and its licence."""
    for file in distribution(name).files or ():
        if file.name == "LICENSE":
            yield f"{package}/LICENSE", file.read_text("utf-8")
        elif file.parts[0] == package and file.suffix == ".py" and "tests" not in file.parts:
            yield file.as_posix(), _bare(file.read_text("utf-8"))


def _bare(source: str) -> str:
    """The code without comments and docstrings, which are a large part of the download."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list) and body:
            body[:] = [line for line in body if not _is_docstring(line)] or [ast.Pass()]
    return ast.unparse(tree)


def _is_docstring(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


def can_run(code: str) -> bool:
    """Whether the browser has everything that the code imports."""
    return all(_is_there(*name.split(".")) for name in _imported(code))


def _imported(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _is_there(package: str, part: str = "__init__", *rest: str) -> bool:
    if package != _PACKAGE.name:
        return package in _STANDARD
    if _LEFT_OUT in rest:
        return False
    return part in _PACKED or part not in {path.stem for path in _PACKAGE.iterdir()}
