"""Cuts a formula into statements, and each statement into its sides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

RELATION = r"\\(?:approx|[lg]e|ne|in)(?![a-zA-Z])|[=<>]"
UNTESTABLE = re.compile(r"\\(?:propto|simeq|cong|gtrless|lessgtr|ll|gg)(?![a-zA-Z])|^\{[^(\[]*=")
"""In a side, a relation that would otherwise pass unseen."""
_LOGIC = r"\\(?:iff|implies)(?![a-zA-Z])"
_END = r"(?![a-zA-Z])"
_INSIDE = r"(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*"  # braces, nested three deep
_D = r" *(?:d|\\partial) *"
# Each of TeX's ways to write a thing becomes one, and what only shapes the look goes.
_PLAIN = [
    (r"\s+", " "),
    (r"\\\\(?:\[[^\]]*\])?", "\n"),
    (r"(?<=\d)(?:\\,|\{,\})(?=\d{3}(?!\d))", ""),
    (r"\{,\}", "."),
    (r"\\(?:begin|end)\{(?:aligned|gathered|split|equation\*?)\}|\\tag\{[^{}]*\}", ""),
    (r"\\begin\{(?:array|alignedat)\}\{\w*\}|\\end\{(?:array|alignedat)\}", ""),
    (rf"\\(?:boxed|(?:stackrel|overset|textcolor)\{{{_INSIDE}\}}) ?\{{({_INSIDE})\}}", r" \1 "),
    (rf"\\(?:under|over)brace(\{{{_INSIDE}\}})[_^]\{{{_INSIDE}\}}", r"\1"),
    (r"\\quad ?\\text\{ *(?:\([^{}]*\) *\}|for (?:all|every) *\} *[a-z] *\.? *$)", ""),
    ("[≤≥≠≈]", lambda sign: {"≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ", "≈": r"\approx "}[sign[0]]),
    (rf"\\(?:left|right|middle|[bB]igg?[lrm]?|displaystyle|textstyle|limits|boxed){_END}", " "),
    (r"\{\\approx\}|\\[,;:! ]|~|\{\}", " "),
    (rf"\\[dt]frac{_END}", r"\\frac"),
    (r"\\frac ?(\d) ?(\d|\{[^{}]*\})", r"\\frac{\1}{\2}"),
    (r"\\sqrt ?(\d)", r"\\sqrt{\1}"),
    (r"\\math(?:bf|bb) ?(?:\{1\}|1)|(?<![\d._^])1(?=_)", r"\\indicator "),
    (r"(_\{ ?\w) ?\\in ?(?:\\R|\\mathbb\{R\}|\\mathcal\{[XY]\}) ?\}", r"\1}"),
    (r"(?<=\\int)_(?:\\R|\{ ?(?:\\R|\\mathbb\{R\}|\\mathcal\{X\}) ?\})", " "),
    (r"\\in *\\\{", r"\\in \\set("),
    (r"\\\{", "("),
    (r"\\\}", ")"),
    (r"\\(?:mathbb|mathrm|mathsf|operatorname)\{([EPde])\}|\{(E)\}", r" \1\2"),
    (rf"\\frac\{{{_D}\}}\{{{_D}(\w) *\}}", r"\\slope_{\1} "),
    (rf"\\frac\{{{_D}({_INSIDE})\}}\{{{_D}(\w) *\}}", r"{\\slope_{\2} \1}"),
    (rf"\\Pr{_END}", "P"),
    (
        r"\\(?:operatorname\*?|mathrm)\{([a-zA-Z ]+)\}",
        lambda name: rf"\{name[1].replace(' ', '')} ",
    ),
    (r"\\arg *\\(min|max)", r"\\arg\1"),
    (r"\\(hat|bar|tilde) ?(?:\{ ?\\?(\w+) ?\}|\\([a-z]+)|(\w))", r"\\\1\2\3\4 "),
    (r"([_^]) ?(\\text\{[^{}]*\}|\\[a-zA-Z]+|[^{ ])", r"\1{\2}"),
    (r"\^\{ ?(?:\*|\\ast|\\star) ?\}", "^*"),
    (r"\^\{ ?\\circ ?\}", "^°"),
    (rf"\\([lg]e|ne)q(?:slant)?{_END}", r"\\\1 "),
    (rf"\\lt{_END}", "<"),
    (rf"\\gt{_END}", ">"),
    (rf":=|\\(?:coloneqq|equiv){_END}", "="),
    (r"\\(?:Longl|L)eftrightarrow|\\text\{ *(?:iff|if and only if) *\}", r"\\iff "),
    (r"\\(?:Longr|R)ightarrow", r"\\implies "),
    (rf"\\(?:times|cdot){_END}", "·"),
    (rf"\\div{_END}", "/"),
    (rf"\\[lr]?vert{_END}", "|"),
]
_PIECE = re.compile(
    rf"(?P<apart>\\text\{{ *(?:and|so|hence|then|[^{{}}]*:) *\}}|[,;\n]|\\qquad{_END})"
    r"|\\text\{[^{}]*\}|(?P<open>\\begin\{\w+\}|\\?\{|[(\[])|(?P<close>\\end\{\w+\}|\\?\}|[)\]])"
    rf"|(?P<logic>{_LOGIC})|(?P<relation>{RELATION})|\\[a-zA-Z]+|\\?."
)
_OPERATOR = rf"(?:{RELATION}|{_LOGIC}|[-+·/])"
_CONTINUED = re.compile(rf",?[ &]*\n(?=[ &]*{_OPERATOR})|({_OPERATOR})[ &]*\n")


@dataclass(frozen=True)
class Link:
    """Two sides and the relation between them."""

    left: str
    relation: str
    right: str

    @property
    def is_rounded(self) -> bool:
        return self.relation == r"\approx"

    @property
    def is_equation(self) -> bool:
        return self.relation in ("=", r"\approx", r"\in")

    @property
    def is_inequality(self) -> bool:
        return self.relation in ("<", ">", r"\le", r"\ge")

    @property
    def tex(self) -> str:
        return f"{self.left} {self.relation} {self.right}"

    def __str__(self) -> str:
        return " ".join(self.tex.replace("^°", r"^\circ").split())


@dataclass(frozen=True)
class Statement:
    r"""A chain such as `a = b \le c`. `logic` is the `\iff` or `\implies` in front of it."""

    sides: tuple[str, ...]
    relations: tuple[str, ...]
    logic: str = ""

    @property
    def links(self) -> list[Link]:
        links = map(Link, self.sides, self.relations, self.sides[1:])
        return [link for link in links if link.left and link.right]


def statements(tex: str) -> list[Statement]:
    """What a formula states. Commas, `and` and new rows part one statement from the next."""
    for pattern, plain in _PLAIN:
        tex = re.sub(pattern, plain, tex)  # type: ignore[call-overload]
    tex = _CONTINUED.sub(r"\1 ", re.sub(rf"\\quad{_END}", " ", tex))
    return [statement for statement in _cut(tex) if any(statement.sides)]


def _cut(tex: str) -> Iterator[Statement]:
    sides, logic, depth = [""], "", 0
    relations: list[str] = []
    for piece in _PIECE.finditer(tex + "\n"):
        depth += bool(piece["open"]) - bool(piece["close"])
        is_last = piece.end() > len(tex)
        if is_last or (depth == 0 and (piece["apart"] or piece["logic"])):
            trimmed = tuple(re.sub(" +", " ", side).rstrip(" .").lstrip() for side in sides)
            yield Statement(trimmed, tuple(relations), logic)
            sides, relations, logic = [""], [], piece["logic"] or ""
        elif depth == 0 and piece["relation"]:
            sides.append("")
            relations.append(piece[0])
        elif depth or piece[0] != "&":
            sides[-1] += piece[0]
