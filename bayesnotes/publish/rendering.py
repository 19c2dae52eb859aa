"""Keeps what MkDocs makes of a page, so that it renders each state of the page's inputs once.

The inputs are the page, the snippets that it names, the configuration, the site's addresses and
the code. Whatever else a Markdown extension reads or leaves behind must be added here.
"""

import json
import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc
from mkdocs.utils import CountHandler

from bayesnotes.publish.cache import cached_data, code_digest, digest, stored
from bayesnotes.publish.markdown.formula_sources import FormulaSources

_SETTINGS = ("markdown_extensions", "mdx_configs", "validation")
_INCLUDE = "8<"
_LOG = logging.getLogger("mkdocs")
_WARNINGS = CountHandler(level=logging.WARNING)


class RenderedPages:
    """The stored pages, for one build. `tex` gathers the formulas of all for Anki."""

    def __init__(self, config: MkDocsConfig, files: Files, formulas: FormulaSources) -> None:
        self.tex: dict[str, str] = {}
        self._plugins: Any = config.plugins
        self._files, self._formulas = files, formulas
        self._folder = folder = Path(config.config_file_path).parent / "snippets"
        self._snippets = {
            path.relative_to(folder): path.read_bytes()
            for path in sorted(folder.rglob("[!.]*"))
            if path.is_file()
        }
        # At other levels of logging, MkDocs warns less or checks no anchors.
        settings = [_LOG.getEffectiveLevel(), *(config[name] for name in _SETTINGS)]
        # A hook counts as a plugin, but has no settings.
        settings += [getattr(plugin, "config", None) for plugin in config.plugins.values()]
        addresses = sorted(f"{file.src_uri} {file.url} {file.inclusion}" for file in files)
        self._site = digest(code_digest(), json.dumps(settings, default=_plain), *addresses)

    def to_render(self, page: Page, text: str) -> str:
        """The Markdown that MkDocs must render, which is none if the page is stored."""
        snippets = (digest(path.as_posix(), part) for path, part in self._included(text).items())
        self._key = digest(self._site, page.file.src_uri, repr(page.title), text, *snippets)
        self._stored = stored("pages", self._key)
        self._formulas.tex = {}
        _WARNINGS.counts.clear()
        _LOG.addHandler(_WARNINGS)
        return "" if self._stored else text

    def completed(self, page: Page, html: str) -> str:
        """The HTML of the page just rendered, which is stored now or else restored."""
        _LOG.removeHandler(_WARNINGS)
        if self._stored:
            return self._restore(page, json.loads(self._stored))
        # Saved in mid-build, a snippet's new text would be stored under the key of its old one.
        for path, content in self._included(page.markdown or "").items():
            if (self._folder / path).read_bytes() != content:
                raise PluginError(f"snippets/{path} changed during the build; build again")
        # A page with a warning, such as a broken link, must warn in the next build too.
        if not _WARNINGS.counts:
            cached_data("pages", self._key, lambda: self._record(page, html))
        self.tex |= self._formulas.tex
        return html

    def _included(self, text: str) -> dict[Path, bytes]:
        """Each snippet whose file name stands in the text, or in such a snippet."""
        found: dict[Path, bytes] = {}
        texts = [text]
        while texts:
            if _INCLUDE in (text := texts.pop().casefold()):
                for path, content in self._snippets.items():
                    if path not in found and path.name.casefold() in text:
                        found[path] = content
                        texts.append(content.decode(errors="replace"))
        return found

    def _record(self, page: Page, html: str) -> dict[str, Any]:
        return {
            "html": html,
            "title": str(page.title),
            "toc": [_heading(entry) for entry in page.toc],
            "ids": sorted(page.present_anchor_ids or ()),
            "links": [(file.src_uri, to) for file, to in (page.links_to_anchors or {}).items()],
            "tex": self._formulas.tex,
            "documented": self._documented(page),
        }

    def _restore(self, page: Page, record: dict[str, Any]) -> str:
        page.title, page.toc = record["title"], get_toc(record["toc"])
        page.present_anchor_ids = set(record["ids"])
        page.links_to_anchors = {self._files.src_uris[uri]: to for uri, to in record["links"]}
        self.tex |= record["tex"]
        for name, anchor, title in record["documented"]:
            self._plugins["autorefs"].register_anchor(page, name, anchor, title=title)
        return str(record["html"])

    def _documented(self, page: Page) -> list[tuple[str, str, str | None]]:
        """Each name that mkdocstrings offers on this page for links, with its anchor and title."""
        plugin = self._plugins.get("mkdocstrings")
        return [
            (name, item.uri.partition("#")[2], self._plugins["autorefs"].get_item_url(name)[1])
            for name, item in (plugin.handlers.inventory if plugin else {}).items()
            if item.uri.startswith(f"{page.url}#")
        ]


class CompiledTemplates(BytecodeCache):
    """Spares the later builds of a preview from compiling. Jinja notices a changed template."""

    _compiled: ClassVar[dict[str, bytes]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


def _plain(setting: object) -> object:
    if isinstance(setting, Mapping):
        return dict(setting)
    if isinstance(setting, os.PathLike):
        return os.fspath(setting)
    return getattr(setting, "__qualname__", type(setting).__qualname__)


def _heading(entry: AnchorLink) -> dict[str, Any]:
    children = [_heading(child) for child in entry.children]
    return {"name": entry.title, "id": entry.id, "level": entry.level, "children": children}
