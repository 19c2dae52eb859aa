"""A backward question finds the file's own unknown, and keeps the numbers beside it."""

import math
import re

import pytest

from bayesnotes import ProblemError
from bayesnotes.interface.backward import ask_backward
from bayesnotes.interface.files.problem_file import read_task
from bayesnotes.interface.worker.solve import reply

# p(x | A) / p(x | B) = exp(2 - 2x), and p(x | B) / p(x | C) = exp(6 - 2x).
TWO = """\
classes:
  - {name: A, density: {kind: normal, mean: 0, sd: 1}}
  - {name: B, density: {kind: normal, mean: 2, sd: 1}}
"""
THREE = TWO + "  - {name: C, density: {kind: normal, mean: 4, sd: 1}}\n"
# From 2 to 4 the heights are 1/4 and 1/6.
BOXES = """\
classes:
  - {name: A, density: {kind: uniform, low: 0, high: 4}}
  - {name: B, density: {kind: uniform, low: 2, high: 8}}
"""
REJECT = "actions: [A, B, reject]\nloss: [[0, 1, d], [1, 0, d]]"
E2, ZERO, SPLIT = math.e**2, {"boundary": "0"}, {"rule": "A < 1 < B < 3 < C"}
SAY_A, SAY_B = ({"action": name, "at": "3"} for name in "AB")


def asked(file, target):
    find = "prior" if "priors" in file else "costs"
    answer = ask_backward(read_task(file, find), find, **target)
    return answer.data, answer.steps().text()


@pytest.mark.parametrize(
    ("file", "target", "letter", "value"),
    [
        (TWO + "false_alarm: 2\nmiss: a", ZERO, "a", 2 * E2),
        (TWO + "false_alarm: 2\nmiss: a", {"rule": "A < 0 < B"}, "a", 2 * E2),
        (TWO + "false_alarm: 2\nmiss: ?", ZERO, "c", 2 * E2),
        (TWO + "false_alarm: a", ZERO, "a", 1 / E2),
        (TWO + "miss: 2k", ZERO, "k", E2 / 2),
        (TWO + "miss: 1 - k", {"rule": "A < 0 < B"}, "k", 1 - E2),
        (TWO + "loss: [[1, 3], ['?', 1]]", ZERO, "c", 1 + 2 * E2),
        (TWO + REJECT, {"rule": "A < 0 < reject < 2 < B"}, "d", 1 / (1 + E2)),
        (TWO + "priors: [p, 1 - p]", ZERO, "p", 1 / (1 + E2)),
        (THREE + "priors: [1/3, p, '?']", SPLIT, "p", 1 / 3),
        (THREE + "priors: {A: '?', B: 1/3, C: '?'}", SPLIT, "p", 1 / 3),
    ],
)
def test_the_answer_ends_with_the_unknown_of_the_file(file, target, letter, value):
    data, text = asked(file, target)
    assert (data["letter"], data["value"]) == (letter, pytest.approx(value))
    assert re.match(f"So {letter} [=≈]", text.splitlines()[-1])
    assert "cost ratio a" not in text


@pytest.mark.parametrize(
    ("entries", "target", "span"),
    [
        ("false_alarm: 2\nmiss: a", SAY_B, ("3", None, True, False)),
        ("false_alarm: a\nmiss: 3", SAY_B, ("0", "2", False, True)),
        ("false_alarm: a\nmiss: 3", SAY_A, ("2", None, False, False)),
        ("false_alarm: a\nmiss: 2a", SAY_B, ("0", None, False, False)),
        ("priors: [p, 1 - p]", SAY_B, ("0", "2/5", False, True)),
        ("priors: [p, 1 - p]", {"rule": "A < 2 < B"}, ("0", "2/5", False, True)),
        (REJECT, {"rule": "A < 4 < B"}, ("2/5", None, None, False)),
    ],
)
def test_a_range_keeps_its_open_and_closed_ends(entries, target, span):
    data, _ = asked(BOXES + entries, target)
    assert (data["low_exact"], data["high_exact"], data["high_closed"]) == (*span[:2], span[3])
    assert span[2] in (None, data["low_closed"])


@pytest.mark.parametrize(
    ("file", "target"),
    [
        (TWO + "false_alarm: a\nmiss: 2a", ZERO),
        (TWO + REJECT, {"rule": "A < 0 < reject < 3 < B"}),
        (THREE + "priors: [1/2, '?', '?']", SPLIT),
    ],
)
def test_given_numbers_may_leave_no_value_that_fits(file, target):
    data, text = asked(file, target)
    assert data["reason"] and data["solution"] is None
    assert text.splitlines()[-1].startswith("No value with")


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (REJECT.replace("d", "'?'"), "with one letter"),
        ("false_alarm: a\nmiss: 2k", "only one letter"),
        ("priors: [0.3, '?']", "already fix"),
    ],
)
def test_given_numbers_are_never_dropped(entries, cause):
    with pytest.raises(ProblemError, match=cause):
        asked(TWO + entries, ZERO)


@pytest.mark.parametrize("entries", ["false_alarm: 2\nmiss: 5", "loss: [[0, '?'], ['?', 0]]"])
def test_all_numbers_or_all_open_give_the_ratio(entries):
    data, _ = asked(TWO + entries, ZERO)
    assert (data["unknown"], data["value"]) == ("cost_ratio", pytest.approx(E2))


def test_the_page_states_the_letter_and_marks_an_unknown_class():
    file = BOXES + "false_alarm: 2\nmiss: a"
    assert r"$a \ge 3$" in reply(file, {"find": "costs", **SAY_B})["answer"]
    fault = reply(BOXES, {"find": "costs", "action": "Z", "at": "3"})
    assert fault["path"] == ("question", "action")
