"""Finds the `notation.py` that gives a page's symbols their meaning."""

import runpy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from bayesnotes.publish.relations.world import NO_PROBLEM, World


@dataclass(frozen=True, eq=False)
class Notation:
    """What a chapter's `notation.py` provides under the name `NOTATION`.

    The default knows no symbol, so it tests arithmetic and algebra alone.

    Attributes:
        worlds: Makes the seeded worlds, given the options of a formula's assumptions.
        example: The world of a part of a worked example, if that part is a problem.
        assumptions: The options for each name that `\\assume` takes.
        rules: In TeX, what a condition that stands alone may be equivalent to.
    """

    worlds: Callable[..., Sequence[World]] = lambda: (NO_PROBLEM,)
    example: Callable[[Any], World | None] = lambda _: None
    assumptions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    rules: Sequence[str] = ()


def file_for(page: Path, docs: Path) -> Path | None:
    """The nearest `notation.py` in a page's folder or above it."""
    folders = [folder for folder in page.parents if folder.is_relative_to(docs)] or [docs]
    return next((file for f in folders if (file := f / "notation.py").is_file()), None)


def load(file: Path | None) -> Notation:
    """The notation that a file states."""
    return _loaded(file, file.read_bytes()) if file else Notation()


@cache
def _loaded(file: Path, _content: bytes) -> Notation:
    notation: Notation = runpy.run_path(str(file))["NOTATION"]
    return notation
