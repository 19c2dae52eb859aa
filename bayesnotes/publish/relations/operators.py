"""What runs through many values: sums, extremes, integrals, probabilities and expectations."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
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
from bayesnotes.publish.relations.scope import Scope
from bayesnotes.publish.relations.world import NO_PROBLEM, NO_VALUE, MeaninglessError

OVER_VALUES: dict[str, Callable[[list[tuple[float, Any]]], Any]] = {
    r"\sum": lambda pairs: sum(value for value, _ in pairs),
    r"\prod": lambda pairs: math.prod(value for value, _ in pairs),
    **dict.fromkeys((r"\min", r"\inf"), lambda pairs: min(value for value, _ in pairs)),
    **dict.fromkeys((r"\max", r"\sup"), lambda pairs: max(value for value, _ in pairs)),
    r"\argmin": lambda pairs: min(pairs, key=lambda pair: pair[0])[1],
    r"\argmax": lambda pairs: max(pairs, key=lambda pair: pair[0])[1],
}
_MAX_TERMS = 1000


def over_values(scope: Scope, head: Symbol, top: Node | None, factors: list[Any]) -> Any:
    """A sum, a product or an extreme of the factors, which it uses up."""
    values: Sequence[Any]
    body = Operation("factors", tuple(taken(factors)))
    match head.index:
        case Symbol(spelling=name) if name in scope.world.real:
            if head.name in (r"\sum", r"\prod"):
                raise MeaninglessError(f"{head.name} needs finitely many values of {name}")
            scope.integrated.add(body)
            values = calculus.turning_points(scope.of(name, body), scope.world.variables[name])
        case Operation(
            "chain",
            (
                Symbol(spelling=name),
                r"\in",
                Operation("factors", (Symbol(r"\set"), Bracket(members, ()))),
            ),
        ):
            values = [scope.number(member) for member in members]
        case Symbol(spelling=name) if scope.world.variables.get(name):
            values = scope.world.variables[name]
        case Operation("chain", (Symbol(spelling=name), "=", low)) if top is not None:
            first, last = scope.number(low), scope.number(top)
            if first % 1 or last % 1 or last - first > _MAX_TERMS:
                raise UnreadableError(f"{head.name} needs up to {_MAX_TERMS} whole numbers")
            values = range(int(first), int(last) + 1)
        case _:
            raise MeaninglessError(f"the values that {head.name} runs through are not known")
    return OVER_VALUES[head.name]([(scope.of(name, body)(v), v) for v in values])


def integral(scope: Scope, low: Node | None, high: Node | None, factors: list[Any]) -> float:
    """The integral of the factors, which it uses up."""
    match taken(factors):
        case [*integrand, Symbol(spelling="d"), Symbol(spelling=name)] if integrand:
            body = Operation("factors", tuple(integrand))
        case _:
            raise UnreadableError(r"an integral needs dx after it, and a sum in brackets")
    if low is not None and high is None:
        if not isinstance(low, Operation) or low.kind != "chain":
            raise UnreadableError("an integral needs two limits, none, or a condition")
        body, low = Operation("factors", (low, "·", body)), None
    start = -math.inf if low is None else scope.number(low)
    end = math.inf if high is None else scope.number(high)
    if _is_plain(scope, name, body, min(max(0.37, start + 0.01), end)):
        scope.integrated.add(body)
        return calculus.integral(scope.of(name, body), start, end)
    nodes = scope.world.nodes(start, end)
    scope.integrated.update([body] if scope.world.edges else [])
    return sum(width * scope.where({name: x}).number(body) for x, width in nodes)


def _is_plain(scope: Scope, name: str, body: Node, at: float) -> bool:
    """Whether an integrand has no symbol of the problem, whose edges then do not suit it."""
    alone = type(scope)(NO_PROBLEM, bound={name: at})
    try:
        alone.number(body)
        scope.of(name, body)(at)
    except (UnreadableError, *NO_VALUE):
        return False
    free = scope.unknowns if scope.world.symbols else ()
    return all(letter in free for letter in alone.unknowns)


def average(scope: Scope, name: str, bracket: Bracket) -> float:
    """A probability, an expectation or a variance, under the conditions after the bar."""
    given = [_event(scope, node, "X") for node in bracket.given]
    asked = [_event(scope, node, "Y") if name == "P" else node for node in bracket.items]
    if name != "P" and len(asked) > 1:
        raise UnreadableError(f"{name} takes one value")
    if scope.world.edges and any(map(_fixed_input, asked)):
        raise MeaninglessError("a continuous X has no probability at one point")
    x = next(filter(None, map(_fixed_input, given)), None)
    outcomes = scope.world.outcomes_at(scope.number(*x)) if x else scope.world.outcomes()
    scope.integrated.update(asked if scope.world.edges and not x else [])
    values = []
    for outcome, weight in outcomes:
        case = replace(scope, outcome=outcome, seen={})
        if weight and all(map(case.number, given)):
            values.append((math.prod(map(case.number, asked)), weight))
    total = sum(weight for _, weight in values)
    mean = sum(value * weight for value, weight in values) / total
    if name == r"\Var":
        return sum((value - mean) ** 2 * weight for value, weight in values) / total
    return mean


def _event(scope: Scope, node: Node, variable: str) -> Node:
    """In P(1 | x), a bare value is one of Y before the bar, and one of X after it."""
    match node:
        case Operation("chain"):
            return node
        case Operation("factors", parts) if {r"\cap", r"\cup"} & set(parts):
            return node
        case Symbol(name) if name in scope.world.events:
            return node
        case Symbol(name) if name in ("x", "y", "X", "Y"):
            variable = name.upper()
    return Operation("chain", (Symbol(variable, variable), "=", Literal(scope.number(node))))


def taken(factors: list[Any]) -> list[Any]:
    """All the factors that are left: a sum or an integral reaches to the end of its term."""
    rest, factors[:] = factors[:], []
    return rest


def _fixed_input(event: Node) -> tuple[Node, ...]:
    """The x of the event X = x; nothing for any other."""
    match event:
        case Operation("chain", (Symbol("X"), "=", x)):
            return (x,)
    return ()
