"""Finds the code, formulas and blocks in a page's Markdown, for the build and the checks alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

_FENCE = re.compile(r"(?P<indent>[ \t]*)(?P<marks>`{3,}|~{3,})[ \t]*(?P<info>[^`]*)")
IN_PARAGRAPH = r"\n(?![ \t]*\n)"
"""A line break that ends no paragraph."""
_VERBATIM = re.compile(
    rf"(?<![\\`])(`+)(?!`)(?:.|{IN_PARAGRAPH})+?(?<!`)\1(?!`)|(?P<comment>(?s:<!--.*?(?:-->|\Z)))"
)
_TEX = rf"(?:\\.|[^$\\\n]|\\?{IN_PARAGRAPH})+?"
_FORMULA = re.compile(
    rf"\\[\\$]|\$\$(?P<display>{_TEX})\$\$|\$(?P<inline>{_TEX})\$(?:[.,;:?](?![\w.]))?|\$\$?"
)
_PROSE = re.compile(r"\s(?:and|or|but|the|is|are|to|for|of|with|then|costs?)\s")
_ANY_HEAD = re.compile(
    r" *(?P<marker>[!?]{3,}\+?|(?:!!|\?\?)(?= +\w+ *(?:\"|$))) *(?P<kind>[\w-]*)"
)
ID = r"[a-z0-9-]+"
BLOCK_HEAD = re.compile(
    r"(?P<indent> *)(?P<marker>!!!|\?\?\?\+?) *(?P<kind>[\w-]+)"
    rf'(?: +"(?P<title>.*)")?(?: *\{{ *#(?P<id>{ID}) *\}})? *'
)
SNIPPET = re.compile(r"""^ *-+8<-+ +(["'])(?P<path>.+)\1$""", re.MULTILINE)
EXAMPLE = re.compile(r"(?:\\val\{|\\assume\{|\]\(figure:) *(?P<name>\w+)")
"""Where a page may name a worked example."""
FIGURE = re.compile(r'!\[(?P<alt>.*)\]\(figure:(?P<path>[^\s()]*)(?: +"(?P<caption>.*)")?\)')


@dataclass(frozen=True)
class Fence:
    """A fenced code block. Lines count from 1; `end` is the closing line, if there is one."""

    line: int
    end: int | None
    last: int
    indent: str
    info: tuple[str, ...]
    code: str

    @property
    def language(self) -> str:
        dotted = [word[1:] for word in self.info if word.startswith(".")]
        return next(iter(dotted or self.info), "")


@dataclass(frozen=True)
class Formula:
    """A formula, from its first `$` to the end of its punctuation. A stray `$` has no `tex`."""

    start: int
    end: int
    tex: str | None
    display: bool
    punctuation: str


@dataclass(frozen=True)
class Block:
    """A `!!!` or `???` block, from its head to the last line of its body."""

    line: int
    end: int
    indent: int
    marker: str
    kind: str
    is_well_formed: bool
    title: str | None
    id: str | None


def line_of(text: str, position: int) -> int:
    """The number of the line on which a position falls."""
    return text.count("\n", 0, position) + 1


def blank(text: str) -> str:
    """Filler of the same length and shape, in which nothing will be found."""
    return re.sub(r"\S", "·", text)


def indent_of(line: str) -> int:
    """The number of spaces that a line starts with."""
    return len(line) - len(line.lstrip(" "))


def fences(text: str) -> Iterator[Fence]:
    """The fenced code blocks, at any depth of indentation."""
    lines, last = text.split("\n"), 0
    for start, line in enumerate(lines, 1):
        if start <= last or not (opening := _FENCE.fullmatch(line)):
            continue
        indent, marks, end, last = opening["indent"], opening["marks"], None, len(lines)
        for index in range(start, len(lines)):
            inner = lines[index].rstrip()
            if inner == indent + marks:
                end = last = index + 1
                break
            # An unclosed fence stops at the next one, or with the block that it stands in.
            is_next = inner.startswith(indent + marks) and inner[len(indent + marks)] != marks[0]
            if is_next or (inner and not inner.startswith(indent)):
                last = index + (inner.strip() == marks)
                break
        code = "".join(inner.removeprefix(indent) + "\n" for inner in lines[start : last - 1])
        info = tuple(opening["info"].strip().strip("{}").split())
        yield Fence(start, end, last, indent, info, code)


def _without_fences(text: str) -> str:
    lines = text.split("\n")
    for fence in fences(text):
        inside = slice(fence.line - 1, fence.last)
        lines[inside] = map(blank, lines[inside])
    return "\n".join(lines)


@lru_cache(maxsize=1024)  # every check starts here, and a preview repeats them on each save
@lru_cache(maxsize=512)
def without_code(text: str) -> str:
    """The text with code and comments blanked out, and everything else in its place."""
    return _VERBATIM.sub(lambda code: blank(code[0]), _without_fences(text))


def unclosed_comment(text: str) -> int | None:
    """The position of a `<!--` that hides the rest of the page."""
    comments = (match for match in _VERBATIM.finditer(_without_fences(text)) if match["comment"])
    return next((match.start() for match in comments if not match[0].endswith("-->")), None)


def _is_false_pair(match: re.Match[str]) -> bool:
    """Whether two dollar signs only happen to follow each other, as in `$5 and $10`."""
    tex, text, end = match["inline"], match.string, match.end("inline") + 1
    before, after = text[match.start() - 1 : match.start()], text[end : end + 1]
    is_loose = tex[0].isspace() or tex[-1].isspace()
    closer_opens = (tex[-1].isspace() or tex[-1] == "(") and (after.isalnum() or after == "\\")
    return (
        (tex[0].isdigit() and after.isdigit())
        or (before.isdigit() and tex[0] in " \n.,;)")
        or (closer_opens and not tex[0].isspace())
        or (is_loose and bool(_PROSE.search(re.sub(r"\{[^{}]*\}", "", tex))))
    )


def formulas(text: str) -> Iterator[Formula]:
    """The formulas outside code, and the dollar signs that open none."""
    visible, position = without_code(text), 0
    while match := _FORMULA.search(visible, position):
        start, position = match.span()
        if match["inline"] and _is_false_pair(match):
            position = start + 1
            yield Formula(start, position, None, False, "")
        elif match[0].startswith("$"):
            tex = text[slice(*match.span(match.lastgroup))] if match.lastgroup else None
            if tex and text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">"):
                tex = re.sub(r"\n *>", "\n", tex)  # these mark a quotation, and compare nothing
            punctuation = match[0].rpartition("$")[2]
            yield Formula(start, position, tex, match[0].startswith("$$"), punctuation)


@lru_cache(maxsize=1024)
def prose(text: str) -> str:
    """Like `without_code`, with formulas blanked out too, and the line after a stray `$`."""
    visible, done, position = without_code(text), [], 0
    for formula in formulas(text):
        start, end = max(position, formula.start), formula.end
        if formula.tex is None:
            stop = visible.find("\n\n" if formula.display else "\n", end)
            end = stop if stop >= 0 else len(visible)
        done += [visible[position:start], blank(visible[start:end])]
        position = max(position, end)
    return "".join(done) + visible[position:]


def blocks(text: str) -> Iterator[Block]:
    """The blocks outside code, also malformed ones; outer ones before those nested in them."""
    lines = text.split("\n")
    for index, visible in enumerate(without_code(text).split("\n")):
        if not (start := _ANY_HEAD.match(visible)):
            continue
        indent, end = indent_of(visible), index + 1
        for inner in range(index + 1, len(lines)):
            if lines[inner].strip():
                if indent_of(lines[inner]) <= indent:
                    break
                end = inner + 1
        head = BLOCK_HEAD.fullmatch(lines[index])
        title, name = head.group("title", "id") if head else (None, None)
        kind = start["kind"].lower()
        yield Block(index + 1, end, indent, start["marker"], kind, bool(head), title, name)


def bodies(text: str) -> Iterator[tuple[Block, str]]:
    """Each block, with the text under its head."""
    lines = text.split("\n")
    return ((block, "\n".join(lines[block.line : block.end])) for block in blocks(text))
