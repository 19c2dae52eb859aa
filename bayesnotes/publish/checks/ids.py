"""Ids: well formed, once on a page, and once on the site if progress is saved under them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from markdown.extensions.toc import slugify, unique

from bayesnotes.publish.checks.project import Located, Project, lies_in
from bayesnotes.publish.markdown import blocks, scan

_ID = re.compile(r"""\{:? *(?:\.[\w-]+ +)*#([\w.-]+)(?: [^{}\n]*)?\}|<\w[^<>]* id=["']([^"']+)""")
_HEADING = re.compile(r"^ *#+ *(?P<words>.*)", re.MULTILINE)
_HEADING_END = re.compile(r" \{:? *#[\w.-]+(?: +(?:\.[\w-]+|[\w-]+[=-]\S+))* *\}[ #]*$")
_GUIDES = "contributing"  # their cards only show the syntax


@lru_cache(maxsize=512)
def _given(text: str) -> list[tuple[str, int]]:
    found = _ID.finditer(scan.prose(text))
    return [(match[1] or match[2], scan.line_of(text, match.start())) for match in found]


@lru_cache(maxsize=512)
def _tracked(text: str) -> list[tuple[str, int]]:
    kinds = (*blocks.STUDIED, "task")
    return [(one.id, one.line) for one in scan.blocks(text) if one.id and one.kind in kinds]


@lru_cache(maxsize=512)
def anchors(text: str) -> frozenset[str]:
    """What a link to this text may have after its `#`."""
    found = {name for name, _ in _given(text)}
    for heading in _HEADING.finditer(scan.without_code(text)):
        if not _ID.search(words := text[slice(*heading.span("words"))]):
            unique(slugify(re.sub(r"\]\([^)]*\)|<[^>]*>|&\w+;|\\typed", "", words), "-"), found)
    return frozenset(found)


def findings(page: Path, project: Project) -> Iterator[Located]:
    """The faults in the ids of a page, with those that its snippets bring."""
    body = project.body(page)
    for heading in _HEADING.finditer(scan.prose(body)):
        if re.search(r"\{:? *#", heading[0]) and not _HEADING_END.search(heading[0]):
            repair = "end the heading with a space and {#an-id}, in letters, digits and hyphens"
            yield page, scan.line_of(body, heading.start()), f"this id is malformed; {repair}"
    yield from _twice_on_page(page, project)
    yield from _twice_on_site(page, project)


def _twice_on_page(page: Path, project: Project) -> Iterator[Located]:
    uses = sorted(
        (part.included_at or line, name, part.path != page)
        for part in project.parts(page)
        for name, line in _given(part.body)
    )
    first: dict[str, str] = {}
    for line, name, is_included in uses:
        if name in first:
            whose = "this snippet's id" if is_included else "the id"
            yield page, line, f"{whose} {name} is taken by {first[name]}; rename or remove one"
        first.setdefault(name, f"{'the snippet on ' * is_included}line {line}")


def _twice_on_site(page: Path, project: Project) -> Iterator[Located]:
    guides, own = project.docs / _GUIDES, {part.path for part in project.parts(page)}
    if not (project.is_page(page) or project.is_snippet(page)) or lies_in(page, guides):
        return
    if not (tracked := _tracked(project.body(page))):
        return
    for other in project.files:
        text = project.source(other)
        if not isinstance(text, str) or not any(name in text for name, _ in tracked):
            continue
        if other not in own and not lies_in(other, guides):
            theirs = dict(_tracked(project.body(other)))
            for name, line in tracked:
                if name in theirs:
                    place = f"{other.relative_to(project.root).as_posix()}:{theirs[name]}"
                    repair = "give the newer block an id of its own"
                    yield page, line, f"the id {name} is taken by {place}; {repair}"
