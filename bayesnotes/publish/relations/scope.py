"""What each symbol stands for in one case: a world, and a value for each variable."""

import math
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from bayesnotes.publish.relations.grammar import Node, Symbol, UnreadableError
from bayesnotes.publish.relations.world import World

_CONSTANTS = {"e": math.e, r"\pi": math.pi, r"\infty": math.inf}
_LETTER = re.compile(
    r"[a-zA-Z]|\\(?:hat|bar|tilde)\w+|\\(?:var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta"
    r"|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi|omega|ell)"
)
SIGNED = ("u", "v", "w", "z")  # other free letters are positive, as costs and odds are

Definition = tuple[tuple[str, ...], Node]
"""The names of a new symbol's arguments, and its value."""


@dataclass(frozen=True)
class Scope(ABC):
    """Looks up symbols. `draw` picks the value of each variable that is not `bound`.

    It notes what it looked up: `unknowns` has the variables, `seen` the symbols too,
    `integrated` the integrands, and `compared` the sides of each inequality within a side.
    """

    world: World
    draw: int = 0
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    bound: Mapping[str, Any] = field(default_factory=dict)
    outcome: Mapping[str, float] = field(default_factory=dict)
    unknowns: dict[str, float] = field(default_factory=dict)
    seen: dict[str, float] = field(default_factory=dict)
    integrated: set[Node] = field(default_factory=set)
    compared: dict[tuple[Node, Node], None] = field(default_factory=dict)

    @abstractmethod
    def value(self, node: Node) -> Any:
        """What a tree stands for: a number, or a function of the input."""

    def number(self, node: Node) -> float:
        return self.as_number(self.value(node))

    def as_number(self, value: Any) -> float:
        """A function that is written without its input is taken at x, or inside E at X."""
        is_random = self.outcome and "x" not in self.bound
        number: float = value(self.letter("X" if is_random else "x")) if callable(value) else value
        return number

    def where(self, bound: Mapping[str, Any]) -> Self:
        return replace(self, bound={**self.bound, **bound}, seen={})

    def of(self, name: str, body: Node) -> Callable[[Any], float]:
        """`body` as a function of one letter."""
        return lambda value: self.where({name: value}).number(body)

    def meaning(self, head: Symbol, shape: str) -> Callable[..., Any] | None:
        if callable(bound := self.bound.get(head.spelling)):
            return bound if shape == "(x)" else None
        if definition := self.definitions.get(head.spelling + shape):
            names, body = definition
            return lambda *values: self.where(dict(zip(names, values, strict=True))).number(body)
        if function := self._of_world(head.spelling + shape):
            return function
        if head.index is not None and (function := self._of_world(f"{head.name}_·{shape}")):
            return partial(function, self.value(head.index))
        return None

    def _of_world(self, key: str) -> Callable[..., Any] | None:
        if implicit := self.world.symbols.get(f"{key};x"):
            return lambda *values: implicit(*values, self.letter("x"))
        return self.world.symbols.get(key)

    def symbol(self, head: Symbol) -> Any:
        name = head.spelling + "'" * head.primes
        if name in self.bound:
            return self.bound[name]
        if not head.primes and (constant := self.meaning(head, "")):
            return self.noted(name, constant())
        if name not in self.world.real and (function := self.meaning(head, "(x)")):
            return function
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if not _LETTER.fullmatch(letter := head.name.partition("^")[0]):
            raise UnreadableError(f"the checks do not know {letter}")
        return self.letter(name)

    def letter(self, name: str) -> Any:
        for known in (self.bound, self.outcome):
            if name in known:
                return known[name]
        if name in self.definitions:
            return self.number(self.definitions[name][1])
        if name in self.unknowns:
            return self.noted(name, self.unknowns[name])
        values = self.world.variables.get(name)
        draw = random.Random(f"{name} {self.draw} {self.world.description}")
        value = draw.choice(values) if values else round(draw.uniform(0.2, 2), 2)
        value = -value if name in SIGNED and draw.random() < 0.5 else value
        self.unknowns[name] = value
        return self.noted(name, value)

    def noted(self, label: str, value: Any) -> Any:
        self.seen[label] = value
        return value
