r"""Marks tell the checks what a formula or a question claims. Readers never see them.

`\assume{…}`, `\define{…}`, `\equals{…}`, `\holds{…}` and `\untested{…}` stand in a formula, and
`\key{…}` in a question.
"""

import re
from collections.abc import Iterator

from bayesnotes.publish.markdown import scan

_BRACED = r"[^{}\n]*"
for _ in range(4):  # the depth to which braces may nest
    _BRACED = rf"(?:[^{{}}\n]|\{{{_BRACED}\}})*"
MARK = re.compile(
    rf"\\(?P<kind>assume|define|equals|holds|untested|key)\{{(?P<argument>{_BRACED})\}}"
)


def found(text: str) -> Iterator[re.Match[str]]:
    """The marks outside code."""
    return MARK.finditer(scan.without_code(text))


def key(question: str) -> str | None:
    """What the ticked option must agree with, be it typed with dollar signs or without."""
    keys = (mark["argument"] for mark in found(question) if mark["kind"] == "key")
    return next((tex.replace("$", "") for tex in keys), None)


def removed(text: str) -> str:
    """The text that readers see."""
    for mark in reversed(list(found(text))):
        before, after = text[: mark.start()].rstrip(" "), text[mark.end() :].lstrip(" ")
        if before.endswith("\n") and after.startswith("\n"):
            text = before + after[1:]
        elif before.endswith("\n") or not before:
            text = text[: mark.start()] + after
        else:
            is_at_edge = mark["kind"] != "key" and (before.endswith("$") or after.startswith("$"))
            text = before + ("" if is_at_edge or after.startswith("\n") else " ") + after
    return text


def blanked(text: str) -> str:
    """The text without its marks, in which every line keeps its number."""
    for mark in reversed(list(found(text))):
        text = text[: mark.start()] + ("" if mark["kind"] == "key" else "{}") + text[mark.end() :]
    return text
