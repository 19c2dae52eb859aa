"""The computed values that a change alters, and what it adds that only a person can check.

`python -m bayesnotes.publish.changed_values BEFORE AFTER` compares two checkouts.
"""

import difflib
import html
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bayesnotes.publish.markdown import marks, questions, scan, source, values

# GitHub drops a summary of more than 1 MiB.
MAX_ROWS = 40
MAX_CHARACTERS = 250
UNTESTED = {
    "key": ("Keys in words", "Question", "Ticked option"),
    "mark": ("Marked formulas", "Mark", "Formula"),
    "card": ("Card answers", "Card", "Answer"),
}


class Value(NamedTuple):
    r"""One `\val`, `\typed` or entry of `UNTESTED`. `shown` is its value, or the text around it."""

    command: str
    argument: str
    file: str
    line: int
    shown: str


def values_in(checkout: Path) -> list[Value]:
    """The values on a checkout's pages, as that checkout's own package computes them."""
    listing = subprocess.run(
        [sys.executable, "-P", "-m", "bayesnotes.publish.changed_values", "--list"],
        cwd=checkout,
        env={**os.environ, "PYTHONPATH": str(checkout.resolve())},
        stdout=subprocess.PIPE,
        check=True,
    )
    # An example may print, so the list is the last line.
    return [Value(*fields) for fields in json.loads(listing.stdout.splitlines()[-1])]


def summary(before: Sequence[Value], after: Sequence[Value], *, plain: bool = False) -> str:
    """Markdown for the summary of a job on GitHub, or plain text for a terminal."""
    altered, typed = _altered(before, after), _typed(before, after)
    table = _lines if plain else _table
    old = {(value.command, value.argument, value.shown) for value in before}
    unread = []
    for command, (title, *header) in UNTESTED.items():
        new = [
            v for v in after if v.command == command and (command, v.argument, v.shown) not in old
        ]
        rows = [(f"{value.file}:{value.line}", value.argument, value.shown) for value in new]
        unread += [
            f"## {title} that are new or changed: {len(rows)}",
            table(("Where", *header), rows),
        ]
    return "\n\n".join(
        [
            f"## Computed values that change: {len(altered)}",
            table(("Where", "Value", "Before", "After"), altered),
            f"## Typed numbers that are new: {len(typed)}",
            table(("Where", "Number, which no test checks", "Line"), typed),
            *unread,
        ]
    )


def _values_here() -> list[Value]:
    found = []
    for path in sorted([*Path("docs").rglob("*.md"), *Path("snippets").rglob("*.md")]):
        text = path.read_text("utf-8-sig", errors="replace")
        for use in values.uses(text):
            command, line = use.match["command"], scan.line_of(text, use.match.start())
            shown = text.split("\n")[line - 1].strip() if command == "typed" else _computed(use)
            found.append(Value(command, use.match["argument"], path.as_posix(), line, shown))
        for command, argument, line, shown in _untested(source.tidy(text)):
            found.append(Value(command, argument, path.as_posix(), line, " ".join(shown.split())))
    return found


def _untested(text: str) -> Iterator[tuple[str, str, int, str]]:
    """An assumption is listed too: the checks cannot tell whether the text states it."""
    for formula in scan.formulas(text):
        tex = formula.tex or ""
        if written := [mark[0] for mark in marks.MARK.finditer(tex) if mark["kind"] != "equals"]:
            yield "mark", " ".join(written), scan.line_of(text, formula.start), marks.removed(tex)
    for block, body in scan.bodies(text):
        if block.kind == "card":
            yield "card", str(block.title), block.line, body
        elif block.kind == "question" and marks.key(body) is None:
            ticked = (option.text for option in questions.options(body) if option.is_right)
            yield "key", str(block.title), block.line, " ".join(ticked)


def _computed(use: values.Use) -> str:
    try:
        is_text = hasattr(values.resolve(use.match["argument"].partition(":")[0]), "markdown")
        # Alt text is where a number is written without TeX.
        return values.written(values.Use(use.match, "prose" if is_text else "alt text", 0))[0]
    except Exception as error:  # the checks refuse it; the other values are still worth showing
        return f"fails: {error}"


def _altered(before: Sequence[Value], after: Sequence[Value]) -> list[tuple[str, ...]]:
    old = {value.argument: value.shown for value in before if value.command == "val"}
    rows: dict[str, tuple[str, ...]] = {}
    for new in after:
        if new.command == "val" and (was := old.get(new.argument, new.shown)) != new.shown:
            row = f"{new.file}:{new.line}", new.argument, *_differing_lines(was, new.shown)
            rows.setdefault(new.argument, row)
    # Single numbers come before whole worked solutions.
    return sorted(rows.values(), key=lambda row: len(row[3]) > 40)


def _differing_lines(before: str, after: str) -> tuple[str, str]:
    old, new = before.split("\n"), after.split("\n")
    edits = [e for e in difflib.SequenceMatcher(None, old, new).get_opcodes() if e[0] != "equal"]
    return (
        " … ".join(" ".join(old[start:end]) for _, start, end, _, _ in edits),
        " … ".join(" ".join(new[start:end]) for _, _, _, start, end in edits),
    )


def _typed(before: Sequence[Value], after: Sequence[Value]) -> list[tuple[str, ...]]:
    """A number is new if its file holds it more often than it did, so rewording adds none."""
    old = [value for value in before if value.command == "typed"]
    spare = Counter((value.file, value.argument) for value in old)
    lines = {(value.file, value.shown) for value in old}
    rows: list[tuple[str, ...]] = []
    # Numbers on unchanged lines are the first to count as old.
    for new in sorted(after, key=lambda value: (value.file, value.shown) not in lines):
        if new.command == "typed":
            spare[new.file, new.argument] -= 1
            if spare[new.file, new.argument] < 0:
                rows.append((f"{new.file}:{new.line}", new.argument, new.shown))
    return rows


def _lines(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join("  |  ".join(row) for row in [header, *rows]) if rows else "None."


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """One line of HTML, inside which GitHub reads no Markdown."""
    if not rows:
        return "None."
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows[:MAX_ROWS])
    more = f"\n\nAnd {len(rows) - MAX_ROWS} more." if len(rows) > MAX_ROWS else ""
    return f"<table><tr>{head}</tr>{body}</table>{more}"


def _cell(text: str) -> str:
    line = " ".join(text.split())
    cut = line if len(line) <= MAX_CHARACTERS else line[:MAX_CHARACTERS] + "…"
    return f"<td><code>{html.escape(cut)}</code></td>"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--list"]:
            print("\n" + json.dumps(_values_here()))
        case [first, second] if Path(first, "docs").is_dir() and Path(second, "docs").is_dir():
            try:
                sides = values_in(Path(first)), values_in(Path(second))
                print(summary(*sides, plain="GITHUB_STEP_SUMMARY" not in os.environ))
            except subprocess.CalledProcessError:
                print("The values cannot be compared: one side's package fails. See the log.")
        case _:
            sys.exit("Name two checkouts of the project: the one before and the one after.")
