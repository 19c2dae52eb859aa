"""The plain-text reading of the Markdown and TeX that this package writes.

Each step is written once, with TeX. This module knows only the commands that the steps use.
"""

import html
import re
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from bayesnotes.explain.writing.escape import TEX_ESCAPES
from bayesnotes.theory.expressions.notation import GREEK

_SYMBOLS = {
    **{name: letter for letter, name in GREEK.items()},
    **{"pi": "π", "ell": "ℓ", "Phi": "Φ"},
    **{"Sigma": "Σ", "Delta": "Δ", "Lambda": "Λ"},
    **{"Gamma": "Γ", "infty": "∞", "dots": "…", "mid": "|", "mathcal": "", "left": "", "right": ""},
    **{"cdot": "·", "times": "×", "pm": "±", "approx": "≈", "iff": "⇔", "in": "∈"},
    **{"le": "≤", "ge": "≥", "ne": "≠", "quad": "  ", ",": " ", " ": " ", ";": " ", "!": ""},
}
_SPACED = set("=<>+−·×±≈⇔∈≤≥≠|")
_FACTORS = ("(", r"\left", r"\ln", r"\Phi", r"\sqrt", r"\pi", r"\ell", r"\arctan")
_SCRIPTS = {
    "_": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
    "^": str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"),
}
_UNESCAPED = {escaped: plain for plain, escaped in TEX_ESCAPES.items() if escaped[0] == "\\"}
_ESCAPED = "|".join(map(re.escape, _UNESCAPED))
_TOKEN = re.compile(rf"\\text\{{(?:{_ESCAPED}|[^{{}}])*\}}|\\[a-zA-Z]+|\\.|.", re.DOTALL)


class _Reading(NamedTuple):
    text: str
    width: float


def plain_formula(tex: str) -> str:
    r"""The formula as plain text: `\frac{4 - x}{4}` is `(4 − x)/4`."""
    return _read(deque(_TOKEN.findall(tex))).text


def plain_sentence(markdown: str) -> str:
    """A line of Markdown with inline formulas, as plain text."""
    parts = markdown.split("$")
    return "".join(
        plain_formula(part) if position % 2 else html.unescape(part.replace("**", ""))
        for position, part in enumerate(parts)
    )


@lru_cache(maxsize=4096)
def width(tex: str) -> float:
    """Roughly how many digits wide the formula is when typeset."""
    return _read(deque(_TOKEN.findall(tex))).width


def _read(tokens: deque[str]) -> _Reading:
    """Everything up to the brace that closes the current group."""
    parts: list[_Reading] = []
    while tokens and (token := tokens.popleft()) != "}":
        part = _item(token, tokens)
        if token == r"\frac" and "".join(p.text for p in parts[-2:]) == "ln ":
            parts[-1], part = _Reading("", 0), part._replace(text=_bracketed(part.text, "/"))
        parts.append(part)
    return _Reading("".join(part.text for part in parts), sum(part.width for part in parts))


def _argument(tokens: deque[str]) -> _Reading:
    return _item(tokens.popleft(), tokens)


def _item(token: str, tokens: deque[str]) -> _Reading:
    if token == "{":
        return _read(tokens)
    if token.startswith(r"\text{"):
        words = re.sub(_ESCAPED, lambda match: _UNESCAPED[match[0]], token[6:-1])
        return _Reading(words, len(words))
    if token in (r"\frac", r"\tfrac"):
        return _fraction(tokens)
    if token == r"\sqrt":
        inside = _argument(tokens)
        root = "√" + ("π" if inside.text == "π" else _bracketed(inside.text, "/ π"))
        return _Reading(_closed(root, tokens), inside.width + 2)
    if token in (r"\int", r"\sum"):
        return _with_limits("∫" if token == r"\int" else "Σ", tokens)
    if token == "]" and tokens and tokens[0] == "_":
        return _with_limits("] over ", tokens)
    if token == r"\binom":
        top, bottom = _argument(tokens), _argument(tokens)
        return _Reading(f"C({top.text}, {bottom.text})", top.width + 2)
    if token in _SCRIPTS:
        return _script(token, _argument(tokens))
    if token == " ":
        return _Reading(" ", 0)
    symbol = _SYMBOLS.get(token[1:], token[1:]) if token[0] == "\\" else token.replace("-", "−")
    return _Reading(symbol, 2.2 if symbol in _SPACED - {"·", "|"} else len(symbol))


def _fraction(tokens: deque[str]) -> _Reading:
    top, bottom = _argument(tokens), _argument(tokens)
    is_one_factor = re.fullmatch(r"√?[\d.]+|\D[₀-₉²!]*|p\([^()]*\)", bottom.text)
    below = bottom.text if is_one_factor else f"({bottom.text})"
    is_open = re.search("(ln|sin|cos) [^()]*$", top.text)  # "ln 3/2" could be read as ln(3/2).
    above = f"({top.text})" if is_open else _bracketed(top.text, "/+−")
    text = f"{above}/{below}"
    return _Reading(_closed(text, tokens), max(top.width, bottom.width) + 0.5)


def _closed(text: str, tokens: deque[str]) -> str:
    """The text in brackets if a factor follows: "1/2 x" could be read as 1/(2x), "√2x" as √(2x)."""
    following = next((token for token in tokens if token not in (" ", r"\,")), "")
    return f"({text})" if following.isalpha() or following in _FACTORS else text


def _with_limits(sign: str, tokens: deque[str]) -> _Reading:
    limits = []
    while tokens and tokens[0] in _SCRIPTS:
        tokens.popleft()
        limits.append(_argument(tokens))
    span = (
        f"[{(' to ' if sign == 'Σ' else ', ').join(limit.text for limit in limits)}]"
        if limits
        else ""
    )
    return _Reading(sign + span, 2 + 0.7 * max((limit.width for limit in limits), default=0))


def _script(mark: str, inside: _Reading) -> _Reading:
    small = inside.text.translate(_SCRIPTS[mark])
    if inside.text == "*":
        text = "*"
    elif all(new != old for new, old in zip(small, inside.text, strict=True)):
        text = small
    elif mark == "^" and len(inside.text) > 1:
        text = f"^({inside.text})"
    else:
        text = mark + _bracketed(inside.text, "/ ,−")
    return _Reading(text, 0.7 * inside.width)


def _bracketed(text: str, operators: str) -> str:
    """The text in brackets, if one of the operators stands outside all of its own."""
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth == 0 and character in operators:
            return f"({text})"
    return text
