"""What a page's formulas claim, in the order in which a reader meets them, snippets included."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bayesnotes.publish.checks import keys
from bayesnotes.publish.checks.project import Located, Part
from bayesnotes.publish.markdown import questions, scan
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.reading import Reading

_HEADING = re.compile(r"^#+ ", re.MULTILINE)


@dataclass(frozen=True)
class Written:
    """A formula and where it stands."""

    path: Path
    line: int
    tex: str
    display: bool


def sections(parts: list[Part]) -> list[list[Written]]:
    """The formulas under each heading. Those of a question's options are left to its key."""
    page, *snippets = parts
    found: list[tuple[int, Written | None]] = [
        (scan.line_of(page.body, heading.start()), None)
        for heading in _HEADING.finditer(scan.without_code(page.body))
    ]
    for part in (page, *snippets):
        lines = part.body.split("\n")
        for formula in scan.formulas(part.body):
            line = scan.line_of(part.body, formula.start)
            if formula.tex and not questions.OPTION.match(lines[line - 1]):
                written = Written(part.path, line, formula.tex, formula.display)
                found.append((part.included_at or line, written))
    grouped: list[list[Written]] = [[]]
    for _, item in sorted(found, key=lambda pair: pair[0]):
        grouped[-1].append(item) if item else grouped.append([])
    return grouped


def section_findings(section: list[Written], notation: Notation) -> Iterator[Located]:
    """The faults of one section. A symbol that it defines keeps its meaning to its end."""
    reading = Reading(notation)
    for index, written in enumerate(section):
        following = next((later.tex for later in section[index + 1 :] if later.display), "")
        if fault := reading.fault(written.tex, display=written.display, following=following):
            yield written.path, written.line, fault


def findings(parts: list[Part], notation: Notation) -> Iterator[Located]:
    """The false formulas and wrong keys of a page and its snippets."""
    for section in sections(parts):
        yield from section_findings(section, notation)
    for part in parts:
        yield from ((part.path, *found) for found in keys.findings(part.body, notation))
