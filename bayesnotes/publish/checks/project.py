"""The site around a page: its files and snippets, read without loading MkDocs."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from bayesnotes.publish.checks import front_matter
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import scan, source

MARKDOWN = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")  # what MkDocs takes for a page

Located = tuple[Path, int, str]
"""A file, a line, and the cause and repair of what is wrong there."""


@dataclass(frozen=True)
class Part:
    """A page's own text, or a snippet and the line of the page that includes it."""

    path: Path
    body: str
    included_at: int | None = None


def config_above(folder: Path) -> Path | None:
    """The `mkdocs.yml` of the project that a folder lies in."""
    candidates = (parent / "mkdocs.yml" for parent in (folder, *folder.parents))
    return next((config for config in candidates if config.is_file()), None)


def markdown_files(folder: Path) -> list[Path]:
    """The Markdown files in and below a folder, without hidden and installed ones."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "node_modules"]
        found += [
            Path(parent, name) for name in names if name.endswith(MARKDOWN) and name[0] != "."
        ]
    return sorted(found)


def lies_in(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to`, which is too slow to ask of every link at every edit."""
    return path.parts[: len(folder.parts)] == folder.parts


def as_spelt(folder: Path, relative: str) -> str | None:
    """A path in the letter case that the disk has. Some disks would open it in any case."""
    spelt = []
    for step in relative.split("/"):
        if step not in ("", ".", ".."):
            try:
                names = os.listdir(folder)  # noqa: PTH208 (several times quicker)
            except OSError:
                return None
            if step not in names:
                if not (alike := [name for name in names if name.casefold() == step.casefold()]):
                    return None
                step = alike[0]
        spelt.append(step)
        folder = folder.parent if step == ".." else folder / step
    return "/".join(spelt)


def _settings(config: Path, inherit: bool = True) -> dict[str, Any]:
    try:
        # This loader reads MkDocs' own tags, such as !ENV, as plain text.
        settings = yaml.load(config.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        line, cause = front_matter.yaml_problem(error)
        raise ContentError(f"{config}:{line}: {cause}; correct the YAML") from None
    if not isinstance(settings, dict):
        raise ContentError(f"{config}:1: there are no settings here; restore the file")
    if inherit and "INHERIT" in settings:
        return _settings(config.parent / settings["INHERIT"], inherit=False) | settings
    return settings


class Project:
    """One look at a site's files. Without a `config`, it has no pages and no snippets."""

    def __init__(self, config: Path | None) -> None:
        self.exists = config is not None
        settings = _settings(config) if config else {}
        self.root = config.parent.resolve() if config else Path()
        self.docs = (self.root / str(settings.get("docs_dir", "docs"))).resolve()
        self.snippets = self.root / "snippets"
        self._sources: dict[Path, str | source.UnreadableError] = {}
        self._parts: dict[Path, list[Part]] = {}

    @cached_property
    def files(self) -> list[Path]:
        """Every page and snippet."""
        return [*markdown_files(self.docs), *markdown_files(self.snippets)] if self.exists else []

    def is_page(self, path: Path) -> bool:
        return self.exists and lies_in(path, self.docs)

    def is_snippet(self, path: Path) -> bool:
        return self.exists and lies_in(path, self.snippets)

    def source(self, path: Path) -> str | source.UnreadableError:
        """A file's tidied text, or why it has none."""
        if path not in self._sources:
            try:
                self._sources[path] = source.read(path)
            except source.UnreadableError as error:
                self._sources[path] = error
        return self._sources[path]

    def body(self, path: Path) -> str:
        """A file's Markdown without its front matter. An unreadable file has none."""
        text = self.source(path)
        return front_matter.blanked(text) if isinstance(text, str) else ""

    def snippet(self, name: str) -> Path | None:
        """The snippet of this name, in whatever letter case."""
        spelt = as_spelt(self.snippets, name) if self.exists else None
        path = Path(os.path.normpath(self.snippets / spelt)) if spelt else None
        return path if path and self.is_snippet(path) and path.is_file() else None

    def parts(self, page: Path) -> list[Part]:
        """The page, and then the snippets whose Markdown becomes part of it."""
        if page not in self._parts:
            body = self.body(page)
            self._parts[page] = [Part(page, body)] + [
                Part(path, self.body(path), scan.line_of(body, line.start()))
                for line in scan.SNIPPET.finditer(scan.without_code(body))
                if (path := self.snippet(line["path"]))
            ]
        return self._parts[page]

    def pages_showing(self, path: Path) -> list[Path]:
        """The pages that include a snippet. Any other file is shown by itself."""
        return (self.is_snippet(path) and self._including.get(path)) or [path]

    @cached_property
    def _including(self) -> dict[Path, list[Path]]:
        found: dict[Path, list[Path]] = {}
        for page in filter(self.is_page, self.files):
            for snippet in self.parts(page)[1:]:
                found.setdefault(snippet.path, []).append(page)
        return found
