"""Reads a page as people really type it. The checks and the build both see the tidied text."""

import re
from functools import lru_cache
from pathlib import Path

from markdown.preprocessors import Preprocessor

from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import scan

MAX_BYTES = 200_000
MAX_LINE = 5_000

_HARD_SPACE = re.compile("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{FIGURE SPACE}]")
_WORD_AND_NUMBER = re.compile(r"[^\W\d].\d|\d.[^\W\d]")
_TEX = rf"(?:\\[^()\[\]\n]|[^\\$\n]|{scan.IN_PARAGRAPH})+?"
_LATEX = re.compile(rf"\\\\|\\\((?P<inline>{_TEX})\\\)|\\\[(?P<display>{_TEX})\\\]")
_BARE_ALIGN = re.compile(r"\\begin\{(align(?:ed|\*)?)\}(?:.|\n(?! *\n))*?\\end\{\1\}")
# What authors bring from their own preambles, in the TeX that Anki knows too.
_STANDARD_TEX = {
    r"\R": r"\mathbb{R}",
    r"\E": "{E}",
    **dict.fromkeys(("{align}", "{align*}"), "{aligned}"),
}
_OWN_TEX = re.compile(r"\\\\|\\[RE](?![A-Za-z])|\{align\*?\}")


class UnreadableError(ContentError):
    """A file cannot be taken for a page at all."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read(path: Path) -> str:
    """The tidied text of a file."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(1, f"cannot be read ({error.strerror}); check its name") from None
    if len(data) > MAX_BYTES:
        raise UnreadableError(1, f"the page is over {MAX_BYTES // 1000} kB; split it into several")
    if b"\0" in data:
        raise UnreadableError(1, "the file is UTF-16 or no text at all; save it as UTF-8")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise UnreadableError(
            line, "a character here is not UTF-8; save the file as UTF-8"
        ) from None
    for number, raw in enumerate(data.splitlines(), 1):
        if len(raw.decode()) > MAX_LINE:
            raise UnreadableError(number, f"the line is over {MAX_LINE} characters; break it up")
    return tidy(text)


@lru_cache(maxsize=1024)
@lru_cache(maxsize=512)
def tidy(text: str) -> str:
    """The text in the one spelling that the rest understands. Every line keeps its number."""
    text = re.sub(r"\r\n?", "\n", text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", ""))
    text = _plain_spaces(text).expandtabs(4)
    text = re.sub(r"""(?m)^( *-+8<-+ .*["']) +$""", r"\1", text)
    return _standard_tex(_dollars(_bare_align(_math_fences(_four_spaces(text)))))


def _plain_spaces(text: str) -> str:
    """A non-breaking space stays where it is surely meant: in prose, as in "Theorem 2"."""
    if not _HARD_SPACE.search(text):
        return text
    visible = scan.prose(_HARD_SPACE.sub(" ", text))

    def plain(space: re.Match[str]) -> str:
        around = visible[max(0, space.start() - 1) : space.end() + 1]
        return space[0] if _WORD_AND_NUMBER.fullmatch(around) else " "

    return _HARD_SPACE.sub(plain, text)


def _four_spaces(text: str) -> str:
    """Moves each evenly indented body to the four spaces that keep it in its block."""
    lines = text.split("\n")
    for block in scan.blocks(text):
        body = [index for index in range(block.line, block.end) if lines[index].strip()]
        depths = [scan.indent_of(lines[index]) for index in body]
        wanted = scan.indent_of(lines[block.line - 1]) + 4
        if body and depths[0] == min(depths) != wanted:
            for index in body:
                lines[index] = " " * wanted + lines[index][depths[0] :]
    return "\n".join(lines)


def _math_fences(text: str) -> str:
    """GitHub's code block of the language `math` is a displayed formula."""
    lines = text.split("\n")
    for fence in scan.fences(text):
        if fence.language == "math" and fence.end:
            lines[fence.line - 1] = lines[fence.end - 1] = f"{fence.indent}$$"
    return "\n".join(lines)


def _bare_align(text: str) -> str:
    """An `align` that stands on its own is a displayed formula."""
    for match in reversed(list(_BARE_ALIGN.finditer(scan.prose(text)))):
        start, end = match.span()
        if not text[:start].rstrip().endswith(r"\["):
            text = f"{text[:start]}$${text[start:end]}$${text[end:]}"
    return text


def _standard_tex(text: str) -> str:
    r"""`\R`, `\E` and `align` spelt out, inside formulas."""
    for formula in reversed(list(scan.formulas(text)) if _OWN_TEX.search(text) else []):
        typed = text[formula.start : formula.end]
        standard = _OWN_TEX.sub(lambda own: _STANDARD_TEX.get(own[0], own[0]), typed)
        text = text[: formula.start] + standard + text[formula.end :]
    return text


def _dollars(text: str) -> str:
    r"""LaTeX's `\(x\)` and `\[x\]` as `$x$` and `$$x$$`."""
    if r"\(" not in text and r"\[" not in text:
        return text
    for match in reversed(list(_LATEX.finditer(scan.prose(text)))):
        before, after = text[: match.start()], text[match.end() :]
        tex = text[match.start() + 2 : match.end() - 2]
        stands_alone = not (before.rpartition("\n")[2] + after.partition("\n")[0]).strip(" >")
        if match["inline"]:
            text = f"{before}${tex if chr(10) in tex else tex.strip()}${after}"
        # In a sentence, \[1\] may as well be Markdown's way to write brackets.
        elif match["display"] and (stands_alone or re.search(r"[\\^_=+<>]", tex)):
            text = f"{before}$${tex}$${after}"
    return text


class Tidy(Preprocessor):
    """Tidies the page's Markdown."""

    def run(self, lines: list[str]) -> list[str]:
        return tidy("\n".join(lines)).split("\n")
