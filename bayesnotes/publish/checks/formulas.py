"""What a page's formulas claim, in the order in which a reader meets them, snippets included."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bayesnotes.publish.checks import keys
from bayesnotes.publish.checks.project import Located, Part
from bayesnotes.publish.faults import ContentError, Finding
from bayesnotes.publish.markdown import questions, scan, values, variants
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
    for written in section:
        if fault := reading.fault(written.tex, display=written.display):
            yield written.path, written.line, fault


def findings(parts: list[Part], notation: Notation) -> Iterator[Located]:
    """The false formulas and wrong keys of a page, its snippets and its questions' variants."""
    own = sections(parts)
    for section in own:
        yield from section_findings(section, notation)
    for part in parts:
        yield from ((part.path, *found) for found in keys.findings(part.body, notation))
        for variant in variants.found(part.body):
            given = ", ".join(f"{name}={value!r}" for name, value in variant.arguments.items())
            for line, fault in _variant_findings(variant, part, own, notation):
                yield part.path, line, f"with {given}: {fault}"


def _variant_findings(
    variant: variants.Variant, part: Part, own: list[list[Written]], notation: Notation
) -> Iterator[Finding]:
    start = variant.block.line
    try:
        labels = [option.text for option in questions.options(values.expand(variant.text))]
    except ContentError as error:
        yield start, str(error)
        return
    if len(set(labels)) < len(labels):
        yield start, "two options are the same; choose other numbers"
    alone = replace(part, body="\n" * (start - 1) + variant.text)
    yield from keys.findings(alone.body, notation)
    (formulas,) = sections([alone])
    for section in own:
        here = [w.path == part.path and start <= w.line <= variant.block.end for w in section]
        if any(here):
            defined = [w for w in section[: here.index(True)] if r"\define" in w.tex]
            yield from (found[1:] for found in section_findings(defined + formulas, notation))
