"""Links, anchors and snippet paths, which must also work on a server that minds letter case."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from bayesnotes.publish.checks import ids
from bayesnotes.publish.checks.project import Located, Project, as_spelt
from bayesnotes.publish.faults import Finding
from bayesnotes.publish.markdown import scan, values

_LINK = re.compile(
    r"""(?<!\\)\]\( *(?:<([^>\n]*)>|((?:[^()\n"]|\([^()\n]*\))*?))(?: +["'].*?["'])? *\)"""
    r"|^ {0,3}\[[^\]^\n]+\]: +<?([^\s>]+)>?(?: +\".*\")? *$",
    re.MULTILINE,
)
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]+:|//|·")
_MADE_BY_THE_BUILD = ("assets/bayesnotes/", "print/")  # and so checked by it


def findings(page: Path, project: Project) -> Iterator[Located]:
    """The broken links of a page. Those in its snippets start from the page too."""
    if project.is_snippet(page):
        return
    for part in project.parts(page):
        prose = values.VALUE.sub(lambda value: scan.blank(value[0]), scan.prose(part.body))
        for link in _LINK.finditer(prose):
            target = link[1] or link[2] or link[3] or ""
            if not _ELSEWHERE.match(target) and (message := _link(target, page, project)):
                yield part.path, scan.line_of(prose, link.start()), message


def snippet_findings(path: Path, project: Project) -> Iterator[Finding]:
    """The faulty `--8<--` lines of a file. They are followed even inside code."""
    body = project.body(path)
    for attempt in re.finditer(r"^ *-+8<-+(?: .*|\".*)?$", body, re.MULTILINE):
        line, included = scan.line_of(body, attempt.start()), scan.SNIPPET.match(attempt[0])
        if not included:
            yield (
                line,
                'this line is malformed; write --8<-- "folder/name.md", with straight quotes',
            )
        elif project.is_snippet(path):
            yield line, "a snippet cannot include another; include both in the page"
        elif project.exists and not project.snippet(name := included["path"]):
            known = (file for file in project.files if project.is_snippet(file))
            repair = _suggestion(name, _names(known, project.snippets), "name a file in snippets/")
            yield line, f"there is no snippet {name}; {repair}"
        elif project.exists and (spelt := as_spelt(project.snippets, name)) != name:
            yield line, f"{name} is in the wrong letter case; write {spelt}"


def _names(files: Iterable[Path], folder: Path) -> Iterator[str]:
    return (Path(os.path.relpath(file, folder)).as_posix() for file in files)


def _suggestion(name: str, known: Iterable[str], otherwise: str) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"did you mean {close[0]}?" if close else otherwise


def _link(target: str, page: Path, project: Project) -> str | None:
    address, _, anchor = target.partition("#")
    name, anchor = unquote(address.partition("?")[0]), unquote(anchor)
    if not target:
        return "this link leads nowhere; put a page such as setup.md in its round brackets"
    if not name:
        return _anchor(anchor, page, project)
    spelt = as_spelt(page.parent, name)
    if spelt and spelt != name:
        return f"the link to {name} is in the wrong letter case; write {spelt}"
    if not project.is_page(page):
        return None  # where it leads depends on where the page will lie
    if name.startswith("/"):
        return f"the link to {name} starts at the server's root; make it relative to this file"
    path = Path(os.path.normpath(page.parent / name))
    if not project.is_page(path):
        return f"{name} lies outside the site; link to a page, or give a full address"
    if spelt and path.is_file():
        return _anchor(anchor, path, project) if path.suffix == ".md" else None
    notebook = re.sub(r"\.(?:md|ipynb)$", ".py", name)
    is_made = path.relative_to(project.docs).as_posix().startswith(_MADE_BY_THE_BUILD)
    if is_made or (notebook != name and as_spelt(page.parent, notebook) == notebook):
        return None
    if path.suffix not in ("", ".md", ".html"):
        return f"the link to {name} finds no file; put the file there, relative to this page"
    pages = list(filter(project.is_page, project.files))
    namesakes = list(_names((file for file in pages if file.name == path.name), page.parent))
    if len(namesakes) == 1:
        return f"the link to {name} finds no file; did you mean {namesakes[0]}?"
    repair = _suggestion(name, _names(pages, page.parent), "name a .md file, relative to this one")
    return f"the link to {name} finds no file; {repair}"


def _anchor(anchor: str, page: Path, project: Project) -> str | None:
    parts, body = project.parts(page), project.body(page)
    if not anchor or "·" in anchor or any(anchor in ids.anchors(part.body) for part in parts):
        return None
    known = {name for part in parts for name in ids.anchors(part.body)}
    # With a part unread, or an API reference still to be written in, the anchor may yet exist.
    is_whole = len(parts) > len(scan.SNIPPET.findall(scan.without_code(body)))
    is_read = all(isinstance(project.source(part.path), str) for part in parts)
    if not (is_whole and is_read) or ("." in anchor and "\n::: " in body):
        return None
    if "data-component" in body:
        from bayesnotes.publish.assets import practice_data

        if anchor in (known := known | practice_data.anchors(body)):
            return None
    repair = _suggestion(f"#{anchor.lower()}", (f"#{name}" for name in known), "use a heading's id")
    return f"{page.name} has no anchor #{anchor}; {repair}"
