"""Connects checks, notebooks, templates and assets to MkDocs. Features live in other modules."""

import html
from itertools import pairwise
from pathlib import Path
from typing import Any

from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_timestamp

from bayesnotes.publish import cache, checks
from bayesnotes.publish.assets import practice_data, site_files
from bayesnotes.publish.assets.libraries import WEB, DownloadError
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.history import card_times
from bayesnotes.publish.markdown import source, variants
from bayesnotes.publish.markdown.formula_sources import FormulaSources
from bayesnotes.publish.notebooks import notebook_pages
from bayesnotes.publish.preview import kept_pages
from bayesnotes.publish.preview.watcher import Preview
from bayesnotes.publish.rendering import CompiledTemplates, RenderedPages
from bayesnotes.publish.site import (
    anki,
    concepts,
    deck,
    former_ids,
    lecture_pages,
    line_breaks,
    offline,
    print_page,
    search_answers,
    search_index,
    skills,
    source_links,
)
from bayesnotes.publish.site import page as model


class NoOptions(Config):  # type: ignore[no-untyped-call]
    """The plugin has nothing to configure."""


class BayesnotesPlugin(BasePlugin[NoOptions]):  # type: ignore[no-untyped-call]
    """Listed in `mkdocs.yml` as `bayesnotes`."""

    is_release = True
    """A preview is no release, which tells a saved copy at its address to stand aside."""
    _preview: Preview | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._preview = Preview() if command == "serve" else None

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> LiveReloadServer:
        return self._preview.in_place_of(server) if self._preview else server

    def on_shutdown(self) -> None:
        if self._preview:
            self._preview.close()

    @event_priority(-100)  # after other plugins, which must not see the preview's empty site
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        if self._preview:
            return self._preview.take_over(config)
        config.theme.dirs.insert(0, str(WEB / "templates"))
        config.theme.static_templates.add("app.webmanifest")
        # site.css styles the API reference, so no page need fetch mkdocstrings' stylesheet.
        config.extra_css = [name for name in config.extra_css if "_mkdocstrings" not in name]
        self._formulas = FormulaSources()
        config.markdown_extensions += [self._formulas, variants.Variants()]  # type: ignore[list-item]
        return config

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        try:
            if self.is_release and config.site_url:
                card_times.require_history(Path(config.config_file_path).parent)
            with practice_data.made_meanwhile():
                _check_pages(config)
                for file in [file for file in files if file.src_uri.endswith(".py")]:
                    _publish_notebook(file, files, config)
            for address, content in site_files.assets().items():
                files.append(File.generated(config, address, content=content))
        except (ContentError, DownloadError) as error:
            raise PluginError(str(error)) from None
        # Listed now so that pages can link to them, and filled once the pages are HTML.
        self._anki_decks = {}
        for optional, address in ((False, anki.ADDRESS), (True, anki.OPTIONAL_ADDRESS)):
            self._anki_decks[optional] = File.generated(config, address, content=b"")
            files.append(self._anki_decks[optional])
        papers = {print_page.source_for(file.src_uri) for file in files.documentation_pages()}
        for paper in sorted(filter(None, papers)):
            unlisted = InclusionLevel.NOT_IN_NAV
            stub = File.generated(config, paper, content=print_page.STUB, inclusion=unlisted)
            stub.edit_uri = None
            files.append(stub)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav
        self._rendered = RenderedPages(config, files, self._formulas)
        # The concept pages stand where their index is in the navigation, without being listed.
        pages = {page.url: page for page in _pages(files) if page.url.startswith(model.CONCEPTS)}
        if index := pages.get(model.CONCEPTS):
            for page in pages.values():
                page.parent = page.parent or index.parent

    def on_page_read_source(self, /, *, page: Page, **_: Any) -> str:
        return source.tidy(page.file.content_string)  # Markdown never sees the front matter

    @event_priority(-100)  # other plugins see the real Markdown
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        return self._rendered.to_render(page, markdown)

    @event_priority(100)  # and the real HTML
    def on_page_content(self, content: str, /, *, page: Page, **_: Any) -> str:
        content = self._rendered.completed(page, content)
        if page.present_anchor_ids is not None:
            page.present_anchor_ids |= practice_data.anchors(content)
        return content

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = CompiledTemplates()
        if not self.is_release:
            env.template_class = kept_pages.keeping(config.config_file_path, self._nav)
        # By now every page is HTML, and no file has been written.
        try:
            pages = {page.url: model.read(page) for page in _pages(files)}
            fresh = deck.take_variants(pages.values())
            listed = [pages[page.url] for page in self._nav.pages if page.url in pages]
            items, entries = _complete(pages, listed, files)
        except ContentError as error:
            raise PluginError(str(error)) from None
        self._feet = {}
        for page in _pages(files):
            if config.repo_url:
                self._feet[page.url] = _link_sources(page, pages[page.url], config)
            line_breaks.keep_whole(pages[page.url])
            page.content = pages[page.url].body.inner_html
        declared = skills.gather(listed)
        items = skills.assign(items, declared, pages)
        listing = skills.as_json(declared, items, practice_data.tasks(), listed)
        files.append(File.generated(config, skills.ADDRESS, content=listing))
        for address, content in deck.files(items, fresh).items():
            files.append(File.generated(config, address, content=content))
        order = lecture_pages.as_json(listed)
        files.append(File.generated(config, lecture_pages.ADDRESS, content=order))
        glossary = files.get_file_from_path(search_index.GLOSSARY)
        index = search_index.as_json(entries, glossary.content_string if glossary else "")
        files.append(File.generated(config, search_index.ADDRESS, content=index))
        changed = card_times.last_changes(
            Path(config.config_file_path).parent, get_build_timestamp()
        )
        for optional, file in self._anki_decks.items():
            own = [item for item in items if item.optional == optional]
            file.content_bytes = anki.package(own, self._rendered.tex, config.site_url, changed)
        _lead_past_optional([page for page in self._nav.pages if not page.meta.get("optional")])

    def on_page_context(self, context: Any, /, **_: Any) -> None:
        context["import_map"] = site_files.import_map(context["base_url"])

    on_template_context = on_page_context

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        before, end, after = output.rpartition("</article>")
        return before + self._feet.get(page.url, "") + end + after if end else output

    @event_priority(-100)  # after other plugins have written their files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        # No page links to it, and it is empty if the API reference came from the cache.
        Path(config.site_dir, "assets/_mkdocstrings.css").unlink(missing_ok=True)
        cache.trim()
        if self.is_release:
            offline.publish(Path(config.site_dir))


def _pages(files: Files) -> list[Page]:
    return [file.page for file in files.documentation_pages() if file.page]


def _lead_past_optional(required: list[Page]) -> None:
    """Makes these pages each other's "Next" and "Previous"."""
    for earlier, later in pairwise(required):
        earlier.next_page, later.previous_page = later, earlier


def _complete(
    pages: dict[str, model.Page], listed: list[model.Page], files: Files
) -> tuple[list[deck.Item], list[search_index.Entry]]:
    """Adds to the pages what they take from each other. `listed` are those in the navigation."""
    for page in pages.values():
        former_ids.add(page)
        search_index.add_fold_ids(page)
        search_answers.add_row_ids(page)
    items = deck.gather(listed)
    for page in listed:
        print_page.mark_screen_only(page)
    for paper in _pages(files):
        parts = [
            page for page in listed if print_page.source_for(page.source) == paper.file.src_uri
        ]
        if parts:
            paper.title = f"{html.escape(parts[0].lecture.title)} on paper"
            print_page.fill(pages[paper.url], parts)
    unlisted = [page for page in pages.values() if page not in listed]
    concepts.complete([*listed, *unlisted], items, practice_data.files())
    return items, search_index.gather(list(pages.values()), items)


def _link_sources(page: Page, finished: model.Page, config: MkDocsConfig) -> str:
    """Links a page's blocks to their sources, and gives the links for its foot."""
    repository, root = str(config.repo_url).rstrip("/"), Path(config.config_file_path).parent
    path = page.file.edit_uri and f"{Path(config.docs_dir).name}/{page.file.edit_uri}"
    others = []
    if path and path.endswith(".md"):
        others = source_links.add_beneath_blocks(finished, path, root, repository)
    return source_links.foot(page.canonical_url or f"/{page.url}", path, others, repository)


def _check_pages(config: MkDocsConfig) -> None:
    if faults := checks.check_project(Path(config.config_file_path)):
        raise PluginError("\n".join(["Some pages cannot be published:", *map(str, faults)]))


def _publish_notebook(file: File, files: Files, config: MkDocsConfig) -> None:
    if not notebook_pages.is_notebook(file.content_string):
        return
    given = file.src_uri, file.content_string
    key = cache.digest(cache.code_digest(), *given)
    try:
        published = cache.cached_data("published", key, lambda: notebook_pages.published(*given))
    except ContentError as error:
        raise PluginError(f"{Path(config.docs_dir).name}/{file.src_uri}: {error}") from None
    files.remove(file)
    for address, content in published.items():
        generated = File.generated(config, address, content=content)
        generated.edit_uri = file.src_uri
        files.append(generated)
