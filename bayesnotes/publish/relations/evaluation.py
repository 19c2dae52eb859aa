"""The value of a side in one case."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bayesnotes.publish.relations import calculus, operators
from bayesnotes.publish.relations.grammar import (
    Bracket,
    Literal,
    Node,
    Operation,
    Symbol,
    UnreadableError,
)
from bayesnotes.publish.relations.scope import Scope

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


def holds(left: float, relation: str, right: float, slack: float = 0) -> bool:
    """Whether two numbers stand in this relation, errors of integration and rounding aside."""
    is_equal = math.isclose(left, right, rel_tol=1e-7, abs_tol=slack + 1e-9)
    if relation in ("=", r"\approx", r"\in", r"\ne"):
        return is_equal != (relation == r"\ne")
    is_strict, is_less = relation in "<>", relation in ("<", r"\le")
    return not is_strict if is_equal else (left < right) == is_less


class Case(Scope):
    """Evaluates trees."""

    def value(self, node: Node) -> Any:
        match node:
            case Literal():
                return float(node)
            case Symbol():
                return self.symbol(node) if node.name != r"\indicator" else self._operand([node])
            case Bracket((item,), ()):
                return self.value(item)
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
            left, right = self.as_number(result), self.as_number(self._run(factors))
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
            result = self.as_number(result) * self.as_number(self._operand(factors))
        return result

    def _operand(self, factors: list[Any]) -> Any:
        """Uses up one factor, and whatever it applies to."""
        head, power = _powered(first := factors.pop(0))
        if not isinstance(head, Symbol):
            return self.value(first)
        if head.name == r"\int":
            return operators.integral(self, head.index, power, factors)
        if head.name == r"\slope" and isinstance(head.index, Symbol):
            name, body = head.index.spelling, Operation("factors", tuple(operators.taken(factors)))
            return calculus.derived(self.of(name, body), 1)(self.number(head.index))
        if head.name in operators.OVER_VALUES and head.index is not None:
            return operators.over_values(self, head, power, factors)
        if head.name == r"\indicator":
            return float(bool(self.number(head.index or Operation("factors", (factors.pop(0),)))))
        bracket, outer = _powered(factors[0]) if factors else (None, None)
        if isinstance(bracket, Bracket) and (function := self._function(head, bracket)):
            del factors[0]
            value, power = function(bracket), outer if power is None else power
        elif head.spelling in ("E", r"\Var") and factors:  # as in E|f(X) − Y|²
            body = Operation("factors", tuple(operators.taken(factors)))
            value = operators.average(self, head.name, Bracket((body,), ()))
        elif head.spelling in _FUNCTIONS:
            value = _FUNCTIONS[head.spelling](self.as_number(self._run(factors)))
        else:
            value = self.symbol(head)
        return value if power is None else math.pow(self.as_number(value), self.number(power))

    def _function(self, head: Symbol, bracket: Bracket) -> Callable[[Bracket], Any] | None:
        """What `head` does to the bracket after it. None if they are two factors."""
        if head.spelling in ("E", "P", r"\Var"):
            return partial(operators.average, self, head.name)
        if head.spelling in _FUNCTIONS:
            return lambda _: _FUNCTIONS[head.spelling](*map(self.number, bracket.items))
        parts = (part for part in (bracket.items, bracket.given) if part)
        shape = f"({'|'.join(','.join('·' * len(part)) for part in parts)})"
        is_sum = isinstance(bracket.items[0], Operation) and bracket.items[0].kind == "terms"
        function = self.meaning(head, shape)
        if not function and shape == "(·)" and not is_sum:  # η(1 − t) is a product
            function = self.meaning(head, "(x)")
        if not function:
            return None
        derived = calculus.derived(function, head.primes)
        values = [self._argument(item) for item in (*bracket.items, *bracket.given)]
        label = shape.replace("·", "{}").format(*(_shown(value) for value in values))
        value = self.noted(head.spelling + "'" * head.primes + label, derived(*values))
        return lambda _: value

    def _argument(self, node: Node) -> Any:
        """In ℓ(y = 1, ŷ = 0), the names only explain."""
        is_named = isinstance(node, Operation) and node.kind == "chain" and node.parts[1] == "="
        return self.value(node.parts[2] if is_named else node)  # type: ignore[union-attr]


def _powered(factor: Any) -> tuple[Any, Node | None]:
    is_power = isinstance(factor, Operation) and factor.kind == "power"
    return factor.parts if is_power else (factor, None)


def _shown(value: Any) -> str:
    return "f" if callable(value) else f"{value:.4g}"
