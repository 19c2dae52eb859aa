"""The value of a side in one case: a world, and a value for each variable."""

import math
import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bayesnotes.publish.relations import calculus
from bayesnotes.publish.relations.grammar import (
    Bracket,
    Literal,
    Node,
    Operation,
    Symbol,
    UnreadableError,
)
from bayesnotes.publish.relations.world import NO_PROBLEM, MeaninglessError, World

_CONSTANTS = {"e": math.e, r"\pi": math.pi, r"\infty": math.inf}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    r"\ln": math.log,
    r"\log": math.log,
    r"\log_2": math.log2,
    r"\log_10": math.log10,
    r"\exp": math.exp,
    r"\sin": math.sin,
    r"\cos": math.cos,
    r"\tanh": math.tanh,
    r"\sign": lambda x: (x > 0) - (x < 0),
    r"\min": min,
    r"\max": max,
    r"\Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
}
_OVER_VALUES: dict[str, Callable[[list[tuple[float, Any]]], Any]] = {
    r"\sum": lambda pairs: sum(value for value, _ in pairs),
    r"\prod": lambda pairs: math.prod(value for value, _ in pairs),
    **dict.fromkeys((r"\min", r"\inf"), lambda pairs: min(value for value, _ in pairs)),
    **dict.fromkeys((r"\max", r"\sup"), lambda pairs: max(value for value, _ in pairs)),
    r"\argmin": lambda pairs: min(pairs, key=lambda pair: pair[0])[1],
    r"\argmax": lambda pairs: max(pairs, key=lambda pair: pair[0])[1],
}
_LETTER = re.compile(
    r"[a-zA-Z]|\\(?:hat|bar|tilde)\w+|\\(?:var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta"
    r"|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi|omega|ell)"
)
_MAX_TERMS = 1000
_SIGNED = ("u", "v", "w", "z")  # other free letters are positive, as costs and odds are

NO_VALUE = (MeaninglessError, ArithmeticError, LookupError, ValueError)
"""What a side raises in a case in which it is not defined."""

Definition = tuple[tuple[str, ...], Node]
"""The names of a new symbol's arguments, and its value."""


def holds(left: float, relation: str, right: float, slack: float = 0) -> bool:
    """Whether two numbers stand in this relation, errors of integration and rounding aside."""
    is_equal = math.isclose(left, right, rel_tol=1e-7, abs_tol=slack + 1e-9)
    if relation in ("=", r"\approx", r"\in", r"\ne"):
        return is_equal != (relation == r"\ne")
    is_strict, is_less = relation in "<>", relation in ("<", r"\le")
    return not is_strict if is_equal else (left < right) == is_less


@dataclass(frozen=True)
class Case:
    """Evaluates trees. `draw` picks the value of each variable that is not `bound`.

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

    def number(self, node: Node) -> float:
        return self._as_number(self._value(node))

    def where(self, bound: Mapping[str, Any]) -> "Case":
        return replace(self, bound={**self.bound, **bound}, seen={})

    def _as_number(self, value: Any) -> float:
        """A function that is written without its input is taken at x, or inside E at X."""
        is_random = self.outcome and "x" not in self.bound
        number: float = value(self._letter("X" if is_random else "x")) if callable(value) else value
        return number

    def _value(self, node: Node) -> Any:
        match node:
            case Literal():
                return float(node)
            case Symbol():
                return self._symbol(node) if node.name != r"\indicator" else self._operand([node])
            case Bracket((item,), ()):
                return self._value(item)
            case Operation("power", (Symbol(), _)):
                return self._operand([node])
            case Operation("factors", factors):
                return self._product(list(factors))
            case Operation("power", (base, exponent)):
                return math.pow(self.number(base), self.number(exponent))
            case Operation("terms", parts):
                signed: Sequence[Any] = parts if isinstance(parts[0], str) else ("+", *parts)
                terms = zip(signed[::2], map(self.number, signed[1::2]), strict=True)
                return sum(-term if sign == "-" else term for sign, term in terms)
            case Operation("chain", parts):
                sides = [self.number(side) for side in parts[::2]]
                if not self.outcome and parts[1] in ("<", ">", r"\le", r"\ge"):
                    self.compared[parts[0], parts[2]] = None
                return all(map(holds, sides, parts[1::2], sides[1:]))
            case Operation("fraction", (top, bottom)):
                return self.number(top) / self.number(bottom)
            case Operation("root", (square,)):
                return math.sqrt(self.number(square))
            case Operation("absolute", (inner,)):
                return abs(self.number(inner))
            case Operation("cases", rows):
                met = [
                    r.parts for r in rows if isinstance(r.parts[1], str) or self.number(r.parts[1])
                ]
                values = [self.number(row[0]) for row in met if not isinstance(row[1], str)]
                values = values or [self.number(row[0]) for row in met]
                # Where no row applies, or two disagree, the formula has no value and equals none.
                return values[0] if values and holds(min(values), "=", max(values)) else math.nan
        raise UnreadableError("a bracket with a comma or a bar follows no known function")

    def _product(self, factors: list[Any]) -> Any:
        """Uses up the factors. After a `/`, all that stands side by side divides."""
        result = self._run(factors)
        while factors:
            sign = factors.pop(0)
            left, right = self._as_number(result), self._as_number(self._run(factors))
            if sign in (r"\cap", r"\cup"):
                result = bool(left and right if sign == r"\cap" else left or right)
            else:
                result = left / right if sign == "/" else left * right
        return result

    def _run(self, factors: list[Any]) -> Any:
        """Uses up the factors that stand side by side."""
        if not factors or isinstance(factors[0], str):
            raise UnreadableError("a function or an operator has nothing to work on")
        result = self._operand(factors)
        while factors and not isinstance(factors[0], str):
            result = self._as_number(result) * self._as_number(self._operand(factors))
        return result

    def _operand(self, factors: list[Any]) -> Any:
        """Uses up one factor, and whatever it applies to."""
        head, power = _powered(first := factors.pop(0))
        if not isinstance(head, Symbol):
            return self._value(first)
        if head.name == r"\int":
            return self._integral(head.index, power, factors)
        if head.name == r"\slope" and isinstance(head.index, Symbol):
            name, body = head.index.spelling, Operation("factors", tuple(_taken(factors)))
            return calculus.derived(self._of(name, body), 1)(self.number(head.index))
        if head.name in _OVER_VALUES and head.index is not None:
            return self._over_values(head, power, factors)
        if head.name == r"\indicator":
            return float(bool(self.number(head.index or Operation("factors", (factors.pop(0),)))))
        bracket, outer = _powered(factors[0]) if factors else (None, None)
        if isinstance(bracket, Bracket) and (function := self._function(head, bracket)):
            del factors[0]
            value, power = function(bracket), outer if power is None else power
        elif head.spelling in ("E", r"\Var") and factors:  # as in E|f(X) − Y|²
            body = Operation("factors", tuple(_taken(factors)))
            value = self._average(head.name, Bracket((body,), ()))
        elif head.spelling in _FUNCTIONS:
            value = _FUNCTIONS[head.spelling](self._as_number(self._run(factors)))
        else:
            value = self._symbol(head)
        return value if power is None else math.pow(self._as_number(value), self.number(power))

    def _function(self, head: Symbol, bracket: Bracket) -> Callable[[Bracket], Any] | None:
        """What `head` does to the bracket after it. None if they are two factors."""
        if head.spelling in ("E", "P", r"\Var"):
            return partial(self._average, head.name)
        if head.spelling in _FUNCTIONS:
            return lambda _: _FUNCTIONS[head.spelling](*map(self.number, bracket.items))
        parts = (part for part in (bracket.items, bracket.given) if part)
        shape = f"({'|'.join(','.join('·' * len(part)) for part in parts)})"
        is_sum = isinstance(bracket.items[0], Operation) and bracket.items[0].kind == "terms"
        function = self._meaning(head, shape)
        if not function and shape == "(·)" and not is_sum:  # η(1 − t) is a product
            function = self._meaning(head, "(x)")
        if not function:
            return None
        derived = calculus.derived(function, head.primes)
        values = [self._argument(item) for item in (*bracket.items, *bracket.given)]
        label = shape.replace("·", "{}").format(*(_shown(value) for value in values))
        value = self._noted(head.spelling + "'" * head.primes + label, derived(*values))
        return lambda _: value

    def _argument(self, node: Node) -> Any:
        """In ℓ(y = 1, ŷ = 0), the names only explain."""
        is_named = isinstance(node, Operation) and node.kind == "chain" and node.parts[1] == "="
        return self._value(node.parts[2] if is_named else node)  # type: ignore[union-attr]

    def _meaning(self, head: Symbol, shape: str) -> Callable[..., Any] | None:
        if callable(bound := self.bound.get(head.spelling)):
            return bound if shape == "(x)" else None
        if definition := self.definitions.get(head.spelling + shape):
            names, body = definition
            return lambda *values: self.where(dict(zip(names, values, strict=True))).number(body)
        if function := self._of_world(head.spelling + shape):
            return function
        if head.index is not None and (function := self._of_world(f"{head.name}_·{shape}")):
            return partial(function, self._value(head.index))
        return None

    def _of_world(self, key: str) -> Callable[..., Any] | None:
        if implicit := self.world.symbols.get(f"{key};x"):
            return lambda *values: implicit(*values, self._letter("x"))
        return self.world.symbols.get(key)

    def _symbol(self, head: Symbol) -> Any:
        name = head.spelling + "'" * head.primes
        if name in self.bound:
            return self.bound[name]
        if not head.primes and (constant := self._meaning(head, "")):
            return self._noted(name, constant())
        if name not in self.world.real and (function := self._meaning(head, "(x)")):
            return function
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if not _LETTER.fullmatch(letter := head.name.partition("^")[0]):
            raise UnreadableError(f"the checks do not know {letter}")
        return self._letter(name)

    def _letter(self, name: str) -> Any:
        for known in (self.bound, self.outcome):
            if name in known:
                return known[name]
        if name in self.definitions:
            return self.number(self.definitions[name][1])
        if name in self.unknowns:
            return self._noted(name, self.unknowns[name])
        values = self.world.variables.get(name)
        draw = random.Random(f"{name} {self.draw} {self.world.description}")
        value = draw.choice(values) if values else round(draw.uniform(0.2, 2), 2)
        value = -value if name in _SIGNED and draw.random() < 0.5 else value
        self.unknowns[name] = value
        return self._noted(name, value)

    def _noted(self, label: str, value: Any) -> Any:
        self.seen[label] = value
        return value

    def _over_values(self, head: Symbol, top: Node | None, factors: list[Any]) -> Any:
        values: Sequence[Any]
        body = Operation("factors", tuple(_taken(factors)))
        match head.index:
            case Symbol(spelling=name) if name in self.world.real:
                if head.name in (r"\sum", r"\prod"):
                    raise MeaninglessError(f"{head.name} needs finitely many values of {name}")
                self.integrated.add(body)
                values = calculus.turning_points(self._of(name, body), self.world.variables[name])
            case Operation(
                "chain",
                (
                    Symbol(spelling=name),
                    r"\in",
                    Operation("factors", (Symbol(r"\set"), Bracket(members, ()))),
                ),
            ):
                values = [self.number(member) for member in members]
            case Symbol(spelling=name) if name in self.world.variables:
                values = self.world.variables[name]
            case Operation("chain", (Symbol(spelling=name), "=", low)) if top is not None:
                first, last = self.number(low), self.number(top)
                if first % 1 or last % 1 or last - first > _MAX_TERMS:
                    raise UnreadableError(f"{head.name} needs up to {_MAX_TERMS} whole numbers")
                values = range(int(first), int(last) + 1)
            case _:
                raise MeaninglessError(f"the values that {head.name} runs through are not known")
        return _OVER_VALUES[head.name]([(self._of(name, body)(v), v) for v in values])

    def _of(self, name: str, body: Node) -> Callable[[Any], float]:
        """`body` as a function of one letter."""
        return lambda value: self.where({name: value}).number(body)

    def _integral(self, low: Node | None, high: Node | None, factors: list[Any]) -> float:
        match _taken(factors):
            case [*integrand, Symbol(spelling="d"), Symbol(spelling=name)] if integrand:
                body = Operation("factors", tuple(integrand))
            case _:
                raise UnreadableError(r"an integral needs dx after it, and a sum in brackets")
        if low is not None and high is None:
            if not isinstance(low, Operation) or low.kind != "chain":
                raise UnreadableError("an integral needs two limits, none, or a condition")
            body, low = Operation("factors", (low, "·", body)), None
        start = -math.inf if low is None else self.number(low)
        end = math.inf if high is None else self.number(high)
        if self._is_plain(name, body, min(max(0.37, start + 0.01), end)):
            self.integrated.add(body)
            return calculus.integral(self._of(name, body), start, end)
        nodes = self.world.nodes(start, end)
        self.integrated.update([body] if self.world.edges else [])
        return sum(width * self.where({name: x}).number(body) for x, width in nodes)

    def _is_plain(self, name: str, body: Node, at: float) -> bool:
        """Whether an integrand has no symbol of the problem, whose edges then do not suit it."""
        alone = Case(NO_PROBLEM, bound={name: at})
        try:
            alone.number(body)
            self._of(name, body)(at)
        except (UnreadableError, *NO_VALUE):
            return False
        free = self.unknowns if self.world.symbols else ()
        return all(letter in free for letter in alone.unknowns)

    def _average(self, name: str, bracket: Bracket) -> float:
        """A probability, an expectation or a variance, under the conditions after the bar."""
        given = [self._event(node, "X") for node in bracket.given]
        asked = [self._event(node, "Y") if name == "P" else node for node in bracket.items]
        if name != "P" and len(asked) > 1:
            raise UnreadableError(f"{name} takes one value")
        if self.world.edges and any(map(_fixed_input, asked)):
            raise MeaninglessError("a continuous X has no probability at one point")
        x = next(filter(None, map(_fixed_input, given)), None)
        outcomes = self.world.outcomes_at(self.number(*x)) if x else self.world.outcomes()
        self.integrated.update(asked if self.world.edges and not x else [])
        values = []
        for outcome, weight in outcomes:
            case = replace(self, outcome=outcome, seen={})
            if weight and all(map(case.number, given)):
                values.append((math.prod(map(case.number, asked)), weight))
        total = sum(weight for _, weight in values)
        mean = sum(value * weight for value, weight in values) / total
        if name == r"\Var":
            return sum((value - mean) ** 2 * weight for value, weight in values) / total
        return mean

    def _event(self, node: Node, variable: str) -> Node:
        """In P(1 | x), a bare value is one of Y before the bar, and one of X after it."""
        match node:
            case Operation("chain"):
                return node
            case Operation("factors", parts) if {r"\cap", r"\cup"} & set(parts):
                return node
            case Symbol(name) if name in self.world.events:
                return node
            case Symbol(name) if name in ("x", "y", "X", "Y"):
                variable = name.upper()
        return Operation("chain", (Symbol(variable, variable), "=", Literal(self.number(node))))


def _powered(factor: Any) -> tuple[Any, Node | None]:
    is_power = isinstance(factor, Operation) and factor.kind == "power"
    return factor.parts if is_power else (factor, None)


def _taken(factors: list[Any]) -> list[Any]:
    """All the factors that are left: a sum or an integral reaches to the end of its term."""
    rest, factors[:] = factors[:], []
    return rest


def _fixed_input(event: Node) -> tuple[Node, ...]:
    """The x of the event X = x; nothing for any other."""
    match event:
        case Operation("chain", (Symbol("X"), "=", x)):
            return (x,)
    return ()


def _shown(value: Any) -> str:
    return "f" if callable(value) else f"{value:.4g}"
