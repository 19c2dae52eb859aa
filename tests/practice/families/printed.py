"""Reading a task as a student does, from its text alone."""

import re
from fractions import Fraction
from functools import cache

_NUMBER = r"-?\d+(?:\.\d+)?"


@cache
def _all_variants(family):
    return family.variants()


def variants_of(family, name=""):
    """The family's tasks of one kind."""
    names = [kind.name for kind in family.kinds for _ in range(kind.count)]
    assert name in names
    return [task for task, kind in zip(_all_variants(family), names, strict=True) if kind == name]


def numbers(text):
    """The numbers that stand alone between dollar signs, or end a formula after an equals sign."""
    return [Fraction(found) for found in re.findall(rf"(?:\$|= )({_NUMBER})\$", text)]


def stated(text, symbol, sign="="):
    """The decimal or fraction that a formula in the text gives for the symbol."""
    text = re.sub(r"\\frac{(\d+)}{(\d+)}", r"\1/\2", text)
    return Fraction(re.search(re.escape(f"{symbol} {sign} ") + r"([-\d./]+)\$", text)[1])


def rows(text):
    """The cells of the table in the text, without its header."""
    lines = [line for line in text.splitlines() if line.startswith("|")]
    return [line.strip("| ").split(" | ") for line in lines[2:]]


def columns(text):
    """The columns of a table of numbers, without the first."""
    return list(zip(*(numbers(" ".join(row[1:])) for row in rows(text)), strict=True))


def fields(task):
    return {field.id: field for part in task.parts for field in part.fields}


def slips(field, name):
    return [slip.answer for slip in field.slips if slip.name == name]


def cheapest(joint, loss, actions):
    """Every action with the least expected loss, and that loss."""
    risks = [
        sum(p * row[n] for p, row in zip(joint, loss, strict=True)) for n in range(len(actions))
    ]
    least = min(risks)
    return tuple(a for a, risk in zip(actions, risks, strict=True) if risk == least), least
