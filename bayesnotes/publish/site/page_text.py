"""Any part of a page as one readable line, formulas included."""

import re

from turbohtml import Element, Node, Text

from bayesnotes.publish.site.page import children

# The brackets around a subscript and a superscript; search/preview.js sets them.
LOWERED, RAISED = "⸤⸥", "⸢⸣"

_INLINE = {"a", "abbr", "b", "code", "em", "i", "span", "strong", "sub", "sup"}
_UNREAD = """button, nav, noscript, pre, script, style, svg, template, textarea,
    .bn-visually-hidden, .concept-names, .headerlink, .highlight, .next-step, .options,
    [data-search-exclude]"""
_SPACED = set("=≠≈<>≤≥∈⇒⟹⇔⟺→↦·⋅×+")


def is_unread(element: Element) -> bool:
    """Whether it is code, a drawing, a control, a question's options, or marked as excluded."""
    return element.matches(_UNREAD)


def line(element: Element) -> str:
    """What a reader would read in it."""
    return " ".join(_prose(element).split())


def _prose(node: Node) -> str:
    if isinstance(node, Text):
        return node.data
    if not isinstance(node, Element) or is_unread(node):
        return ""
    if node.tag == "math":
        return _formula(node)
    inner = "".join(map(_prose, node))
    return inner if node.tag in _INLINE else f" {inner} "


def _formula(element: Element) -> str:
    parts = [_formula(part) for part in children(element)]
    for at, part in enumerate(children(element)):
        if at and part.tag == "mfrac" and parts[at - 1].rstrip().endswith(("ln", "log")):
            parts[at] = f"({parts[at].strip()}) "
    match element.tag, parts:
        case "mphantom" | "annotation", _:
            return ""
        case "mspace", _:
            return "" if (element.attr("width") or "").startswith("-") else " "
        case "mo", _:
            sign = re.sub("[\u2061-\u2064]", "", element.text)
            return f" {sign} " if sign in _SPACED else sign.replace(",", ", ")
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_factor(below)} "
        case "msub" | "munder", [base, below]:
            return base + _script(below, LOWERED)
        case "mover", [base, "^" | "ˆ"]:
            return base + "\N{COMBINING CIRCUMFLEX ACCENT}"
        case "msup" | "mover", [base, above]:
            return base + _script(above, RAISED)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script(below, LOWERED) + _script(above, RAISED)
        case "msqrt", _:
            return "√" + _factor("".join(parts))
        case "mtable" | "mtr", _:
            return " ".join(parts)
    return "".join(parts) if parts else element.text


def _grouped(formula: str) -> str:
    formula = formula.strip()
    return f"({formula})" if re.search(r"[ −/]", re.sub(r"\([^()]*\)", "", formula)) else formula


def _factor(formula: str) -> str:
    """In brackets unless it is one number or symbol: a/bc would read as (a/b)c."""
    formula = formula.strip()
    is_one = re.fullmatch(r"([\d.]+|\w)(⸤[^⸥]*⸥|⸢[^⸣]*⸣)*((?<!\d)\([^()]*\))?", formula)
    return formula if is_one else f"({formula})"


def _script(formula: str, brackets: str) -> str:
    formula = re.sub(f"[{LOWERED}{RAISED}]", "", formula).strip()
    if formula in ("∗", "*", "′"):
        return formula.replace("∗", "*")
    return brackets[0] + formula + brackets[1]
