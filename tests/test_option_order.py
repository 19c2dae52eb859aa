"""A stored paper knows an option by its position, so a moved option would change its marks."""

from pathlib import Path

import pytest

from bayesnotes.publish.history import commits
from bayesnotes.publish.markdown import questions, scan

ROOT = Path(__file__).parent.parent


def options(version):
    return {
        block.id: [option.text for option in questions.options(body)]
        for page, text in version.pages().items()
        for block, body in scan.bodies(text)
        if block.kind == "question" and not page.startswith("contributing/")
    }


def test_the_options_on_main_keep_their_order_and_number():
    versions = list(commits.versions(ROOT, commits.last_of_main(ROOT)))
    if not versions:
        pytest.skip("this copy lacks the history")
    published, now = options(versions[-1][1]), options(commits.on_disk(ROOT))
    assert published
    for name in sorted(published.keys() & now.keys()):
        old, new = published[name], now[name]
        moved = [text for text in old if text in new and new.index(text) != old.index(text)]
        assert len(old) == len(new) and not moved, (
            f"Stored mock exams need the {len(old)} options of {name} in their old order. "
            "Reword them in place, or add a new question."
        )
