r"""Computed values on a page: `\val{triangles.b.risk}`, and `\typed{1.5}` for what is not."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Literal

from markdown.preprocessors import Preprocessor

from bayesnotes import examples
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.publish.cache import digest
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import marks, scan

VALUE = re.compile(r"\\(?P<command>val|typed)\{(?P<argument>[^{}\n]*)\}")
_STYLE = re.compile(rf"(?P<style>{'|'.join(numbers.STYLES)})(?P<digits>\d)?")
_SAYS_ROUNDED = re.compile(r"(?:about|roughly|near|around|≈|\\approx\$)[\s*]*$", re.IGNORECASE)

Setting = Literal["prose", "formula", "alt text"]


@dataclass(frozen=True)
class Use:
    r"""One `\val` or `\typed`, and where the formula or alt text around it starts."""

    match: re.Match[str]
    setting: Setting
    setting_start: int


def variants(name: str) -> dict[str, dict[str, object]]:
    """An example's other arguments, each set under a name that depends on it alone."""
    rows = getattr(getattr(examples, name, None), "variants", ())
    return {digest(repr(sorted(row.items())))[:6]: row for row in rows}


@cache
def _example(name: str) -> object:
    plain, _, variant = name.partition("@")
    try:
        return getattr(examples, plain)(**(variants(plain)[variant] if variant else {}))
    except Exception as error:
        raise ContentError(f"the example {name}() fails with {error!r}; mend it") from error


def _parts(value: object) -> dict[str, Any] | None:
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, Sequence) and not hasattr(value, "_fields"):
        return {str(index): item for index, item in enumerate(value)}
    return None


def _unknown(name: str, where: str, known: Sequence[str]) -> ContentError:
    close = difflib.get_close_matches(name, known, n=1)
    repair = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"
    return ContentError(f"{where} has no '{name}'; {repair}")


def resolve(path: str) -> Any:
    """The value at a dotted path, which starts with the name of an example or `name@variant`."""
    name, *steps = path.strip().split(".")
    if name.partition("@")[0] not in dir(examples):
        raise _unknown(name, "bayesnotes.examples", dir(examples))
    value = _example(name)
    for step in steps:
        if (parts := _parts(value)) is not None and step in parts:
            value = parts[step]
        elif parts is None and not step.startswith("_") and hasattr(value, step):
            value = getattr(value, step)
        else:
            raise _unknown(step, name, [key for key in parts or dir(value) if key[:1] != "_"])
        name += f".{step}"
    return value


def uses(text: str) -> Iterator[Use]:
    """The values that a page asks for, outside its code."""
    visible = scan.without_code(text)
    spans: list[tuple[int, int, Setting]] = []
    spans += [(f.start("alt"), f.end("alt"), "alt text") for f in scan.FIGURE.finditer(visible)]
    spans += [(formula.start, formula.end, "formula") for formula in scan.formulas(text)]
    for match in VALUE.finditer(visible):
        around = (Use(match, kind, low) for low, high, kind in spans if low <= match.start() < high)
        yield next(around, Use(match, "prose", 0))


def written(use: Use) -> tuple[str, bool]:
    """What stands in the place of a value, and whether it is exact."""
    if use.match["command"] == "typed":
        return use.match["argument"], True
    path, _, style = use.match["argument"].partition(":")
    if not (options := _STYLE.fullmatch(style.strip() or "exact")):
        raise ContentError(f"'{style}' is no style; choose from {', '.join(numbers.STYLES)}")
    value = resolve(path)
    if isinstance(value, str):
        return value, True
    if hasattr(value, "markdown"):
        if use.setting == "formula":
            raise ContentError(f"{path} is text, not a number; move it out of the formula")
        if options["digits"] or (style and not isinstance(value, Grid)):
            raise ContentError(f"{path} is not one number; leave out ':{style}'")
        if use.setting == "alt text":
            return str(value.text()), True
        return str(value.markdown(options["style"]) if style else value.markdown()).strip(), True
    try:
        shown, exact = _number(value, options["style"], options["digits"], use.setting)
    except (TypeError, ValueError):
        kind = type(value).__name__
        raise ContentError(f"{path} is a {kind}, not a number; name a part of it") from None
    # Text that was written for a short decimal would read "≥ ≈ 0.333" in a variant.
    if not exact and "@" in path and style == "decimal" and isinstance(value, Fraction):
        return _number(value, "exact", None, use.setting)
    return shown, exact


def _number(value: object, style: str, digits: str | None, setting: Setting) -> tuple[str, bool]:
    how = value, style, int(digits) if digits else None
    plain, tex, exact = numbers.text(*how), numbers.tex(*how), numbers.is_exact(*how)
    if setting == "formula":
        return tex, exact
    # A plain number needs no formula, which keeps the page light.
    return plain if setting == "alt text" or re.fullmatch(r"[\d.%]+", plain) else f"${tex}$", exact


def _bracketed(tex: str, before: str, after: str) -> str:
    """Brackets where the value would otherwise change its meaning: −3² is not (−3)²."""
    is_simple = re.fullmatch(r"[\d.]+|\w|\(.*\)|\\left\(.*\\right\)", tex)
    is_sum = re.search(r"[-+]", re.sub(r"\{[^{}]*\}|\([^()]*\)", "", tex))
    is_operand = re.search(r"(?:[-+/]|\\cdot|\\times)\s*$", before)
    is_factor = re.match(r"\s*(?:/|\\cdot|\\times)", after) and not tex.startswith("-")
    if not is_simple and (after.lstrip().startswith("^") or (is_sum and (is_operand or is_factor))):
        return rf"\left({tex}\right)"
    if before.endswith(("^", "_")):
        return f"{{{tex}}}"
    # A letter straight after a command would become part of its name.
    return f" {tex}" if tex[:1].isalpha() and before[-1:].isalpha() else tex


def _marked_as_rounded(formula: str) -> str:
    """The formula so far, with ≈ for the = that leads up to a rounded value."""
    depth = 0
    for token in reversed(list(re.finditer(r"\\approx|\\\\|\\[lg]eq?\b|[<>=(){}]", formula))):
        if token[0] in ")}":
            depth += 1
        elif token[0] in "({":
            depth = max(0, depth - 1)
        elif depth == 0 and token[0] == "=":
            return rf"{formula[: token.start()]}\approx {formula[token.end() :]}"
        elif depth == 0 and token[0] == r"\approx":
            return formula
        elif depth == 0:
            break
    return formula + r"{\approx}\,"


def expand(text: str) -> str:
    """The text as readers see it: with every value written out, and without marks."""
    text, done, position = marks.removed(text), "", 0
    starts_in_done: dict[int, int] = {}
    for use in uses(text):
        value, exact = written(use)
        start = starts_in_done.setdefault(
            use.setting_start, len(done) + use.setting_start - position
        )
        done += text[position : use.match.start()]
        position = use.match.end()
        if use.setting == "formula" and use.match["command"] == "val":
            outside, inside = done[:start], done[start:]
            value = _bracketed(value, inside, text[position:])
            if not exact and not (inside == "$" and _SAYS_ROUNDED.search(outside[-20:])):
                done = outside + _marked_as_rounded(inside)
        elif not exact and not _SAYS_ROUNDED.search(done[-20:]):
            done = done.removesuffix("= ") + "≈\N{NARROW NO-BREAK SPACE}"
        line = done.rpartition("\n")[2]
        done += value.replace("\n", "\n" + line[: len(line) - len(line.lstrip(" >"))])
    return done + text[position:]


class Values(Preprocessor):
    """Writes the values into the page's Markdown."""

    def run(self, lines: list[str]) -> list[str]:
        return expand("\n".join(lines)).split("\n")
