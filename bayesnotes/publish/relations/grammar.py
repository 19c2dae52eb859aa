"""Reads one side of a formula into a tree, with Lark.

Whether `a(b)` is a product or a function's value depends on what `a` means. So factors stay in a
row here, and `evaluation` decides.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from lark import Lark, LarkError, Token, Transformer, v_args

from bayesnotes.publish.relations.tex import RELATION

_GRAMMAR = rf"""
?start: item
?item: sum | sum (RELATION sum)+ -> chain
?sum: product | SIGN product (SIGN product)* -> terms | product (SIGN product)+ -> terms
?product: factor | factor (TIMES? factor)+ -> factors
?factor: base | base "^" group -> power | symbol
symbol: NAME (STAR | PRIME | "_" group | "^" exponent)*
exponent: group
?base: NUMBER -> number | NUMBER "\\%" -> percent | group
    | "(" items ["\\mid" items] ")" -> bracket | "[" items ["\\mid" items] "]" -> bracket
    | "\\frac" group group -> fraction | "\\sqrt" group -> root | "⟨" sum "⟩" -> absolute
    | "\\begin{{cases}}" case+ "\\end{{cases}}" -> cases
?group: "{{" item "}}"
items: item ("," item)*
case: sum ","? "&" (OTHERWISE | _IF? item) ("," | ".")? _ROW?

RELATION.2: /{RELATION}/
TIMES.2: /[·\/]|\\c[au]p(?![a-z])/
OTHERWISE.3: /\\text\{{ *(otherwise|else)[,.]? *\}}/
_IF.3: /\\text\{{ *(if|for) *\}}/
NAME: /\\text\{{[^{{}}]*\}}|\\(?!(frac|sqrt|mid|begin|end)(?![a-z]))[a-zA-Z]+|[a-zA-Z]/
NUMBER: /\d*\.\d+|\d+/
STAR.2: "^*" | "^°"
SIGN: "+" | "-"
PRIME: "'"
_ROW: "\n"
%ignore " "
"""


class UnreadableError(Exception):
    """A formula has something in it that the checks do not understand."""


@dataclass(frozen=True)
class Symbol:
    r"""`name` is `\pi` or `f^*`, and `spelling` has a plain index too: `\pi_0`."""

    name: str
    spelling: str
    index: "Node | None" = None
    primes: int = 0


@dataclass(frozen=True)
class Bracket:
    r"""`(a, b \mid c)`: a factor, or a function's arguments."""

    items: tuple["Node", ...]
    given: tuple["Node", ...]


@dataclass(frozen=True)
class Operation:
    """`parts` has the operands, with the signs or relations that stood between them."""

    kind: str
    parts: tuple[Any, ...]


class Literal(float):
    """A number that remembers how it was written, as the index 01 must."""

    text = ""


Node = Literal | Symbol | Bracket | Operation


@v_args(inline=True)
class _Nodes(Transformer[Token, Node]):
    def __default__(self, data: str, children: list[Any], meta: object) -> Node:
        return Operation(str(data), tuple(str(c) if isinstance(c, Token) else c for c in children))

    def number(self, digits: Token) -> Literal:
        literal = Literal(digits)
        literal.text = str(digits)
        return literal

    def percent(self, digits: Token) -> Literal:
        return Literal(float(digits) / 100)

    def bracket(self, items: Operation, given: Operation | None) -> Bracket:
        return Bracket(items.parts, given.parts if given else ())

    def symbol(self, letter: Token, *scripts: Token | Node) -> Node:
        name = re.sub(r"\\text\{ *(.*?) *\}", r"\1", letter)
        name += "".join(s for s in scripts if isinstance(s, str) and s != "'")
        nodes = [s for s in scripts if not isinstance(s, str)]
        powers = [n for n in nodes if isinstance(n, Operation) and n.kind == "exponent"]
        index = next((n for n in nodes if n not in powers), None)
        spelling = name if index is None else f"{name}_{_spelt(index)}"
        symbol = Symbol(name, spelling, index, scripts.count("'"))
        return Operation("power", (symbol, *powers[0].parts)) if powers else symbol


def _spelt(node: Node | str) -> str:
    if isinstance(node, Literal):
        return node.text
    if isinstance(node, Symbol):
        return node.spelling
    if isinstance(node, Bracket):
        return f"({','.join(map(_spelt, node.items))})"
    return node if isinstance(node, str) else "".join(map(_spelt, node.parts))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _bars_paired(side: str) -> str:
    """Within one bracket, bars in pairs mean an absolute value. A single one means "given"."""
    letters = list(f"({side})")
    levels: list[list[int]] = []
    for at, letter in enumerate(letters):
        if letter in "([{":
            levels.append([])
        elif letter == "|" and levels:
            levels[-1].append(at)
        elif letter in ")]}" and levels:
            bars = levels.pop()
            for count, bar in enumerate(bars):
                letters[bar] = r"\mid " if len(bars) % 2 else "⟨⟩"[count % 2]
    return "".join(letters[1:-1])


@lru_cache(maxsize=4096)
def read(side: str) -> Node:
    """The tree of one side, or of a whole link."""
    try:
        return _Nodes().transform(_parser().parse(_bars_paired(side)))
    except LarkError as error:
        where = getattr(error, "token", None) or getattr(error, "char", None) or "its end"
        raise UnreadableError(f"the checks do not understand {side} at {where}") from None
