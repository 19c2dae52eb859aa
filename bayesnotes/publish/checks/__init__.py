"""Checks a page's source, so that each fault is reported with its file and line.

`text`, `structure`, `computed` and `front_matter` need only the page. `formulas` and `keys`
read it with its snippets, and `links` and `ids` look at the rest of the `project`.
`bayesnotes check` and the build both end up in `check_files`.
`released` stands apart: the tests hold the built site against it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from bayesnotes.publish import cache
from bayesnotes.publish.checks import computed, front_matter, ids, links, structure, text
from bayesnotes.publish.checks.project import (
    MARKDOWN,
    Located,
    Project,
    config_above,
    markdown_files,
)
from bayesnotes.publish.faults import ContentError, Fault, Finding
from bayesnotes.publish.markdown import marks, source
from bayesnotes.publish.relations import notation

__all__ = ["check_files", "check_project", "faults", "pages_in"]

_MANY_PAGES = 10


def faults(file: str, markdown: str) -> list[Fault]:
    """Everything that is wrong with this Markdown, seen on its own."""
    return sorted({Fault(file, *finding) for finding in _findings(source.tidy(markdown))})


def pages_in(paths: Sequence[Path]) -> list[Path]:
    """The files that these files and folders stand for. None stands for the whole project."""
    if not paths:
        if not (config := config_above(Path.cwd())):
            raise ContentError("there is no mkdocs.yml here or above; name the pages to check")
        return Project(config).files
    pages = []
    for path in paths:
        if not (found := markdown_files(path) if path.is_dir() else [path]):
            raise ContentError(f"the folder {path} holds no Markdown page; name another")
        pages += found
    return list(dict.fromkeys(pages))


def check_project(config: Path) -> list[Fault]:
    """The faults of every page and snippet of the site that this `mkdocs.yml` describes."""
    return check_files(Project(config).files, config.parent, config)


def check_files(paths: Sequence[Path], base: Path, config: Path | None = None) -> list[Fault]:
    """The faults of these files and of the snippets they include, named as seen from `base`."""
    if broken := computed.broken_example():
        return [Fault(_name(broken[0], base), *broken[1:])]
    projects: dict[Path | None, Project] = {}
    found: set[Located] = set()
    parts: dict[Path, Project] = {}
    named: dict[Path, Project] = {}
    for path in (path.parent.resolve() / path.name for path in paths):
        its_config = config or config_above(path.parent)
        if its_config not in projects:
            projects[its_config] = Project(its_config)
        project = projects[its_config]
        if path.suffix.lower() not in (*MARKDOWN, ".txt", ""):
            found.add((path, 1, "this is no Markdown page; only the build checks other files"))
            continue
        parts |= dict.fromkeys((part.path for part in project.parts(path)), project)
        named |= dict.fromkeys(project.pages_showing(path), project)
        found.update(_in_project(path, project))
    with _claims_tested_meanwhile(named):
        for path, project in parts.items():
            found.update((path, *finding) for finding in _in_file(path, project))
        faulty = {(path, line) for path, line, _ in found}
        for page, project in named.items():
            # One report for a line is enough, though several pages may show it.
            for fault in _claims(page, project):
                if fault[:2] not in faulty:
                    faulty.add(fault[:2])
                    found.add(fault)
    return sorted(Fault(_name(path, base), line, message) for path, line, message in found)


def _findings(markdown: str) -> Iterator[Finding]:
    yield from front_matter.findings(markdown)
    body = marks.blanked(front_matter.blanked(markdown))
    for module in (text, structure, computed):
        yield from module.findings(body)


def _in_file(path: Path, project: Project) -> Iterator[Finding]:
    markdown = project.source(path)
    if isinstance(markdown, source.UnreadableError):
        yield markdown.line, str(markdown)
        return
    key = cache.digest(cache.code_digest(), markdown)
    yield from cache.faults("passed-checks", [(key, lambda: _findings(markdown))])
    yield from links.snippet_findings(path, project)
    if project.is_page(path):
        yield from front_matter.swallowed(markdown)
        if not markdown.strip():
            yield 1, "the page is empty; start it with a # heading, or remove the file"


def _in_project(path: Path, project: Project) -> Iterator[Located]:
    yield from links.findings(path, project)
    yield from ids.findings(path, project)
    page, *snippets = project.parts(path)
    lines = computed.computed_lines(page.body) if snippets else set()
    for part in snippets:
        if part.included_at in lines:
            yield from ((part.path, *found) for found in computed.typed_numbers(part.body, None))


def _claims_key(page: Path, project: Project) -> str:
    notations = (file.read_bytes() for file in notation.files_for(page, project.docs))
    return cache.digest(cache.code_digest(), *notations, *(p.body for p in project.parts(page)))


def _claims(page: Path, project: Project) -> list[Located]:
    def findings() -> list[Located]:
        from bayesnotes.publish.checks import formulas  # its parser is slow to load

        symbols = notation.load(*notation.files_for(page, project.docs))
        return formulas.findings(project.parts(page), symbols)

    return cache.faults("true-formulas", [(_claims_key(page, project), findings)])


def _claims_tested_meanwhile(pages: Mapping[Path, Project]) -> AbstractContextManager[None]:
    """Has another process start at the last page, if many are new."""
    new = [p for p in pages if cache.stored("true-formulas", _claims_key(p, pages[p])) is None]
    if len(new) < _MANY_PAGES:
        return nullcontext()
    return cache.filled_meanwhile(_test_backwards, str(new[-1]), wait=False)


def _test_backwards(start: str) -> None:
    last = Path(start)
    project = Project(config_above(last.parent))
    for page in reversed(project.files[: project.files.index(last) + 1]):
        _claims(page, project)


def _name(path: Path, base: Path) -> str:
    base = base.resolve()
    return (path.relative_to(base) if path.is_relative_to(base) else path).as_posix()
