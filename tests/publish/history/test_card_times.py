"""Only a card that has changed may replace the student's note in Anki."""

import pytest

from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.history.card_times import UNCHANGED, last_changes, require_history

MONDAY, TUESDAY, NOW = 1_900_000_000, 1_900_086_400, 2_000_000_000
A = '??? card "Why?" {#card-a}\n    Because it is so.\n'
B = '??? card "How?" {#card-b}\n    --8<-- "b.md"\n'
C = '??? card "Size?" {#card-c}\n    \\val{toy.size}\n\n```python\nassert toy().size == 3\n```\n'
FIRST = {
    "docs/a.md": f"# A\n\n{A}\n{B}",
    "docs/c.md": C,
    "snippets/b.md": "Thus.",
    "bayesnotes/examples/toys.py": "\ndef toy(): ...",
}


@pytest.fixture
def changed(repository):
    repository.commit(FIRST, at=MONDAY)

    def cards():
        times = last_changes(repository.root, NOW)
        assert times.keys() >= {"card-a", "card-b", "card-c"}
        return {card: time for card, time in times.items() if time != UNCHANGED}

    return cards


@pytest.mark.parametrize(
    ("edit", "cards"),
    [
        ({"docs/a.md": f"# Another title\n\n{B}\nMore text.\n\n{A}"}, []),
        ({"docs/a.md": B, "docs/new.md": A.replace(" is", "\r\n    is")}, []),
        ({"bayesnotes/examples/others.py": "\ndef other(): ..."}, []),
        ({"docs/a.md": f"{A.replace('so', 'not so')}\n{B}"}, ["card-a"]),
        ({"snippets/b.md": "Otherwise."}, ["card-b"]),
        ({"docs/c.md": C.replace("3", "4")}, ["card-c"]),
        ({"bayesnotes/examples/toys.py": "\ndef toy(): return 4"}, ["card-c"]),
        ({"docs/new.md": A.replace("card-a", "card-new")}, ["card-new"]),
    ],
)
def test_a_card_has_the_time_of_its_own_last_change(repository, changed, edit, cards):
    repository.write(edit)
    assert changed() == dict.fromkeys(cards, NOW)
    repository.commit(edit, at=TUESDAY)
    repository.commit({"docs/later.md": "# Later"}, at=TUESDAY + 60)
    assert changed() == dict.fromkeys(cards, TUESDAY)


def test_rolling_back_replaces_the_faulty_card_alone(repository, changed):
    repository.commit({"snippets/b.md": "Wrong."}, at=TUESDAY)
    repository.git("restore", "--source=HEAD^", "--staged", "--worktree", ":/")
    assert changed() == {"card-b": NOW}


def test_only_a_whole_clone_is_published(repository, changed):
    repository.commit({"snippets/b.md": "Corrected."}, at=TUESDAY)
    repository.git("clone", "--depth=1", repository.root.as_uri(), "shallow")
    repository.write({"unzipped/docs/a.md": A})
    require_history(repository.root)
    for copy in ("shallow", "unzipped"):
        with pytest.raises(ContentError, match="git fetch --unshallow"):
            require_history(repository.root / copy)


def test_without_a_history_no_note_is_replaced(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text(A)
    assert last_changes(tmp_path, NOW) == {"card-a": UNCHANGED}
