"""Finds the files `notation.py` that give a page's symbols their meaning."""

import runpy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from bayesnotes.publish.cache import digest
from bayesnotes.publish.relations.world import NO_PROBLEM, World


@dataclass(frozen=True, eq=False)
class Notation:
    """What the function `notation(above)` of a `notation.py` makes of the one above its folder.

    The default knows no symbol, so it tests arithmetic and algebra alone.

    Attributes:
        worlds: Makes the seeded worlds, given the options of a formula's assumptions. With
            `extreme=True` it makes those in which a bound is likely to be reached.
        example: The world of a part of a worked example, if that part is a problem.
        assumptions: The options for each name that `\\assume` takes.
        rule: In TeX, what an inequality means if it is no bound and has no mark.
        version: A hash of the files that it was loaded from.
    """

    worlds: Callable[..., Sequence[World]] = lambda **_: (NO_PROBLEM,)
    example: Callable[[Any], World | None] = lambda _: None
    assumptions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    rule: str = ""
    version: str = ""


_NO_SYMBOLS = Notation()


def files_for(page: Path, docs: Path) -> list[Path]:
    """Each `notation.py` from the top of the docs down to a page's folder."""
    folders = [folder for folder in page.parents if folder.is_relative_to(docs)] or [docs]
    return [file for folder in folders[::-1] if (file := folder / "notation.py").is_file()]


def load(*files: Path) -> Notation:
    """The notation that the last file makes of the one before it."""
    notation = _NO_SYMBOLS
    for file in files:
        notation = _extended(notation, file, file.read_bytes())
    return notation


@cache
def _extended(above: Notation, file: Path, content: bytes) -> Notation:
    notation: Notation = runpy.run_path(str(file))["notation"](above)
    return replace(notation, version=digest(above.version, content))
