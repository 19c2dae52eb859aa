"""What a page's formulas claim, in the order in which a reader meets them, snippets included."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bayesnotes.publish import cache
from bayesnotes.publish.checks import keys
from bayesnotes.publish.checks.project import Located, Part
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import questions, scan, values, variants
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.reading import Reading

_HEADING = re.compile(r"^#+ ", re.MULTILINE)

_Check = tuple[list[str], Callable[[], Iterator[Located]]]
"""All that a check reads of the page, and the check."""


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


def findings(parts: list[Part], notation: Notation) -> list[Located]:
    """The false formulas and wrong keys of a page, its snippets and its questions' variants.

    Each section, question and variant is cached by itself, so an edit retests only what it changes.
    """
    version = cache.digest(cache.code_digest(), notation.version)
    checks = ((cache.digest(version, *read), check) for read, check in _checks(parts, notation))
    return cache.faults("true-formulas", checks)


def _checks(parts: list[Part], notation: Notation) -> Iterator[_Check]:
    own = sections(parts)
    for section in filter(None, own):
        yield _texts(section), partial(_section_findings, section, notation)
    for part in parts:
        for block, body in scan.bodies(part.body):
            if block.kind == "question":
                yield ["key", body], partial(_key_findings, part.path, block.line, body, notation)
        for variant in variants.found(part.body):
            defined = _defined_before(variant.block, part, own)
            read = ["variant", repr(variant.arguments), variant.text, *_texts(defined)]
            yield read, partial(_variant_findings, variant, part, defined, notation)


def _texts(section: list[Written]) -> list[str]:
    return [f"{written.display} {written.tex}" for written in section]


def _section_findings(section: list[Written], notation: Notation) -> Iterator[Located]:
    """A symbol that a section defines keeps its meaning to the section's end."""
    reading = Reading(notation)
    for written in section:
        if fault := reading.fault(written.tex, display=written.display):
            yield written.path, written.line, fault


def _key_findings(path: Path, line: int, question: str, notation: Notation) -> Iterator[Located]:
    return ((path, line, fault) for fault in keys.faults(question, notation))


def _defined_before(block: scan.Block, part: Part, own: list[list[Written]]) -> list[Written]:
    """The definitions that a block's formulas may use."""
    for section in own:
        for index, written in enumerate(section):
            if written.path == part.path and block.line <= written.line <= block.end:
                return [earlier for earlier in section[:index] if r"\define" in earlier.tex]
    return []


def _variant_findings(
    variant: variants.Variant, part: Part, defined: list[Written], notation: Notation
) -> Iterator[Located]:
    start, found = variant.block.line, []
    try:
        labels = [option.text for option in questions.options(values.expand(variant.text))]
    except ContentError as error:
        found.append((part.path, start, str(error)))
    else:
        if len(set(labels)) < len(labels):
            found.append((part.path, start, "two options are the same; choose other numbers"))
        alone = replace(part, body="\n" * (start - 1) + variant.text)
        (_, body), *_ = scan.bodies(alone.body)
        found += _key_findings(part.path, start, body, notation)
        found += _section_findings(defined + sections([alone])[0], notation)
    given = ", ".join(f"{name}={value!r}" for name, value in variant.arguments.items())
    return ((path, line, f"with {given}: {fault}") for path, line, fault in found)
