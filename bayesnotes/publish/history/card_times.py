"""When each card last changed.

Anki replaces a note, with the student's own edits and tags, by any note with a later time.
"""

from functools import lru_cache
from pathlib import Path

from bayesnotes.publish import cache
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.history import commits
from bayesnotes.publish.markdown import marks, scan

UNCHANGED = 1_798_282_836
"""The time of the first release's deck. A card has it until the history shows a change."""

_Timed = dict[str, tuple[str, int]]
"""By a card's id, the hash of what it is made from, and since when."""


def require_history(root: Path) -> None:
    """Refuses to publish a deck in which no card would count as corrected."""
    if not commits.is_whole(root):
        raise ContentError(
            "SITE_URL is set, but this copy lacks its git history, so corrected cards would not "
            "reach students' Anki. Build in a git clone; in a shallow one, first run "
            "`git fetch --unshallow`."
        )


def last_changes(root: Path, now: int) -> dict[str, int]:
    """By its id, the time of the commit that last changed a card, or `now` if it has edits."""
    key = cache.digest(cache.code_digest(), head := commits.head(root))
    committed = cache.cached_data("card-times", key, lambda: _committed(root, head))
    timed = _after(committed, commits.on_disk(root), now)
    return {card: time for card, (_, time) in timed.items()}


def _committed(root: Path, head: str) -> _Timed | None:
    timed = None
    for time, version in commits.versions(root, head):
        timed = _after(timed, version, time)
    return timed


def _after(before: _Timed | None, version: commits.Version, time: int) -> _Timed:
    timed = dict(before or {})  # a card that is away for a while may come back unchanged
    for page in version.pages().values():
        for card, text, examples in _cards(page):
            made_from = cache.digest(text, *(version.example(name).strip() for name in examples))
            if card not in timed or timed[card][0] != made_from:
                timed[card] = made_from, UNCHANGED if before is None else time
    return timed


@lru_cache(maxsize=1024)
def _cards(page: str) -> list[tuple[str, str, list[str]]]:
    """Each card's id, words and examples. The page's asserts stand for a computed value."""
    lines, found = page.split("\n"), []
    for block in scan.blocks(page):
        if block.kind == "card" and block.id:
            text = marks.removed("\n".join(lines[block.line - 1 : block.end]))
            examples = sorted(set(scan.EXAMPLE.findall(text)))
            code = (fence.code for fence in scan.fences(page)) if examples else ()
            asserts = [one for one in code if any(name in one for name in examples)]
            found.append((block.id, " ".join(" ".join([text, *asserts]).split()), examples))
    return found
