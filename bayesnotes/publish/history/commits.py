"""The pages as they were at each commit since the first release."""

import re
import subprocess
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bayesnotes.publish.markdown import scan, source

FIRST_RELEASE = "405546934f9e1469d473babed893cfed0a055bfd"

_FOLDERS = ("docs", "snippets", "bayesnotes/examples")
_SUFFIXES = (".md", ".py")


@dataclass(frozen=True)
class Version:
    """The text of the pages, snippets and examples, by their paths."""

    files: Mapping[str, str]

    def pages(self) -> dict[str, str]:
        """Each page's Markdown with its snippets filled in, by its path in `docs`."""
        return {
            path.removeprefix("docs/"): scan.SNIPPET.sub(self._snippet, source.tidy(text))
            for path, text in self.files.items()
            if path.startswith("docs/") and path.endswith(".md")
        }

    def example(self, name: str) -> str:
        """The file that defines this example."""
        files = (text for path, text in self.files.items() if path.startswith("bayesnotes/"))
        return next((text for text in files if f"\ndef {name}(" in text), "")

    def _snippet(self, line: re.Match[str]) -> str:
        text = source.tidy(self.files.get(f"snippets/{line['path']}", ""))
        return textwrap.indent(text, " " * scan.indent_of(line[0]))


def on_disk(root: Path) -> Version:
    """The files as they are now, committed or not."""
    paths = (path for folder in _FOLDERS for path in (root / folder).rglob("*.*"))
    wanted = (path for path in paths if path.suffix in _SUFFIXES and path.is_file())
    return Version({path.relative_to(root).as_posix(): _text(path.read_bytes()) for path in wanted})


def head(root: Path) -> str:
    """The commit that is checked out. Outside a clone there is none."""
    return _git(root, "rev-parse", "--verify", "HEAD").strip()


def is_whole(root: Path) -> bool:
    """Whether the pages are committed in a clone that has all its commits."""
    is_deep = _git(root, "rev-parse", "--is-shallow-repository").strip() == "false"
    return is_deep and bool(_git(root, "ls-tree", "HEAD", "docs"))


def last_of_main(root: Path) -> str:
    """The latest commit of main that the checkout contains. A clone's main is its origin's."""
    found = (_git(root, "merge-base", "HEAD", branch) for branch in ("origin/main", "main"))
    return next(filter(None, found), "").strip()


def versions(root: Path, last: str) -> Iterator[tuple[int, Version]]:
    """The time and the files of each commit up to `last`, oldest first. A merge counts as one."""
    options = "--first-parent", "--reverse", "--timestamp", "--ignore-missing"
    commits = _git(root, "rev-list", *options, last, f"^{FIRST_RELEASE}^") if last else ""
    for time, commit in map(str.split, commits.splitlines()):
        listing = _git(root, "ls-tree", "-rz", commit, "--", *_FOLDERS)
        entries = (entry.partition("\t") for entry in listing.split("\0"))
        blobs = {path: about.split()[2] for about, _, path in entries if path.endswith(_SUFFIXES)}
        yield int(time), Version({path: _blob(root, blob) for path, blob in blobs.items()})


@cache
def _blob(root: Path, name: str) -> str:
    return _git(root, "cat-file", "blob", name)


def _git(root: Path, *arguments: str) -> str:
    """What git prints, which is nothing where there is no such commit, no clone or no git."""
    try:
        return _text(subprocess.run(["git", *arguments], cwd=root, capture_output=True).stdout)
    except FileNotFoundError:
        return ""


def _text(data: bytes) -> str:
    return data.decode(errors="replace")  # a past commit cannot be asked to save as UTF-8
