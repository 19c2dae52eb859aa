"""A density in a file: its kind, and that kind's keys."""

import re

from bayesnotes.interface.files import entries
from bayesnotes.interface.files.yaml_tree import Node
from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.densities.kinds import all_kinds
from bayesnotes.theory.multivariate.density import JointDensity
from bayesnotes.theory.multivariate.independent import Independent
from bayesnotes.theory.multivariate.normal import MultivariateNormal
from bayesnotes.theory.numbers import quoted

_SHORT_GAUSSIAN = re.compile(r"(?:N|𝒩|normal) ?\((?P<mean>[^,;]+)[,;] ?(?P<spread>.+)\)", re.I)


def class_kinds() -> dict[str, type[Density | JointDensity]]:
    """What a class's density may be: a kind with one input, or with several."""
    return {**all_kinds(), **{kind.name: kind for kind in (Independent, MultivariateNormal)}}


def read_density(node: Node, what: str) -> Density:
    """The density of one input that these keys describe."""
    if not isinstance(density := read_class_density(node, what), Density):
        raise node.fault(f"{what} must be about one input, so it cannot be {density.name}")
    return density


def read_class_density(node: Node, what: str) -> Density | JointDensity:
    """The density of one input or of several that these keys describe."""
    if isinstance(node.value, str) and (short := _SHORT_GAUSSIAN.fullmatch(node.value)):
        mean, spread = short.groups()
        raise node.fault(
            f"{node.value} has two readings, as {spread} may be σ or σ²; "
            f"write {{kind: normal, mean: {mean}, variance: {spread}}}, or the same with sd"
        )
    kind = _kind(node, what)
    given = entries.fields(
        node,
        what,
        needed=[key.name for key in kind.keys if not key.optional],
        optional=["kind", *(key.name for key in kind.keys if key.optional)],
        other_names={other: key.name for key in kind.keys for other in key.other_names},
        advice={other: text for key in kind.keys for other, text in key.advice.items()},
    )
    arguments = {k.name: _argument(k, given[k.name], what) for k in kind.keys if k.name in given}
    with entries.place(node, what, given):
        return kind(**arguments)


def read_pieces(node: Node, what: str) -> list[tuple[str, str, str]]:
    """Formulas, each with its interval. An end that is left out is infinite."""
    pieces = []
    for n, item in enumerate(entries.items(node, what), start=1):
        piece = f"piece {n} of {what}"
        given = entries.fields(item, piece, ["formula"], ["low", "high"])
        typed = {
            key: entries.text(value, f"{key} in {piece}", "given") for key, value in given.items()
        }
        pieces.append((typed["formula"], typed.get("low", "-inf"), typed.get("high", "inf")))
    return pieces


def _kind(node: Node, what: str) -> type[Density | JointDensity]:
    given, kinds = entries.keyed(node, what, "{kind: normal, mean: 0, sd: 1}"), class_kinds()
    if "kind" not in given:
        meant = next((key for key in given if entries.closest(key, ["kind"])), None)
        found = f" in place of {quoted(meant)}" if meant else f", one of {', '.join(kinds)}"
        raise node.fault(f"{what} needs the key kind{found}")
    word = entries.spelt(entries.text(given["kind"], "kind"))
    for name, kind in kinds.items():
        if word in (name, *kind.other_names):
            return kind
    raise entries.unknown(given["kind"], "kind", word, what, list(kinds))


def _argument(key: Key, node: Node, density: str) -> object:
    what = f"{key.name} in {density}"
    match key.holds:
        case "densities":
            parts = enumerate(entries.items(node, what), start=1)
            return [read_density(part, f"part {n} of {density}") for n, part in parts]
        case "pieces":
            return read_pieces(node, density)
        case "table":
            return entries.table(node, what)
        case "numbers":
            return entries.numbers(node, what)
        case "rows" if isinstance(node.value, list):
            return entries.rows(node, what)
        case "number" if not key.optional:
            return entries.number(node, what)
    # The kind reads these itself: a formula, corners on one line, or an end that may be infinite.
    return entries.text(node, what, "a formula" if key.holds == "formula" else "a number")
