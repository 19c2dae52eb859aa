"""The Python that the first release showed its readers still runs, and its assertions hold."""

from pathlib import Path

import pytest

from bayesnotes.publish.history import commits
from bayesnotes.publish.markdown import scan

ROOT = Path(__file__).parent.parent


def test_the_blocks_on_the_released_pages_still_run():
    versions = [version for _, version in commits.versions(ROOT, commits.FIRST_RELEASE)]
    if not versions:
        pytest.skip("this copy lacks the history")
    blocks = [
        compile(fence.code, f"{page}, block at line {fence.line}", "exec")
        for page, text in versions[0].pages().items()
        for fence in scan.fences(text)
        if fence.language == "python"
    ]
    assert len(blocks) == 36
    for block in blocks:
        exec(block, {"__name__": __name__})
