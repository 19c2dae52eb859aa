"""First tries, and the states of skills that follow from them: web/js/coach/readiness.js."""

import json
import random
import re
from pathlib import Path

import pytest

from bayesnotes.practice.families import all_families
from bayesnotes.publish.assets import practice_data
from bayesnotes.publish.site import skills as site_skills
from tests.browser.modules import run

GUIDE = (Path(__file__).parents[2] / "docs/exam-guide.md").read_text(encoding="utf-8")
NAMES = re.findall(r"^### .*\{#(guide-[\w-]+)\}", GUIDE, re.MULTILINE)
DAY = 86_400_000
# The triangles of the lecture cross at 10/3 in part (b), where the Bayes error is 1/9.
RIGHT, WRONG = {"b-risk": "1/9"}, {"b-risk": "0.4"}


@pytest.fixture(scope="module")
def tasks():
    optional = {family.id for family in all_families() if family.optional}
    return [task for task in practice_data.tasks() if task["family"] not in optional]


@pytest.fixture(scope="module")
def skills(tasks):
    declared = [site_skills.Skill(name, name, "", [], [], False) for name in NAMES]
    return json.loads(site_skills.as_json(declared, [], tasks, []))


@pytest.fixture(scope="module")
def page(tabs):
    return tabs[1].new_page()


def test_every_field_counts_towards_one_skill_and_is_named_after_its_part(tasks):
    for task in tasks:
        for part in task["parts"]:
            for field in part["fields"]:
                assert {part["skill"], field.get("skill") or part["skill"]} <= set(NAMES), task[
                    "id"
                ]
                assert field["id"].startswith(f"{part['label']}-"), task["id"]


def study(page, skills, students):
    script = "({study}, [skills, all]) => all.map((it) => study({skills, ...it}))"
    return run(page, "../tests/students.js", script, [skills, students])


def test_a_single_weak_skill_is_on_top_within_twelve_tasks(page, skills):
    lot = random.Random(1)
    weak = 3 * [skill["id"] for skill in skills if skill["tasks"]]
    students = [{"weak": name, "dice": [lot.random() for _ in range(12)]} for name in weak]
    assert [found[0] for found in study(page, skills, students)] == [[it, "shaky"] for it in weak]


def test_who_is_always_right_ends_secure_in_every_skill_with_tasks(page, skills):
    lot = random.Random(2)
    (found,) = study(page, skills, [{"dice": [lot.random() for _ in range(30)]}])
    assert dict(found) == {it["id"]: "secure" if it["tasks"] else "untried" for it in skills}


@pytest.mark.parametrize(
    ("old", "events", "result"),
    [
        (None, [("check", RIGHT), ("hint", "b"), ("check", WRONG)], "right"),
        (None, [("check", WRONG), ("check", RIGHT)], "wrong"),
        (None, [("hint", "b"), ("check", RIGHT)], "helped"),
        (None, [("hint", "b"), ("check", WRONG)], "wrong"),
        (None, [("hint", "a"), ("check", {"b-risk": "1/"}), ("check", RIGHT)], "right"),
        (None, [("hint", "b")], None),
        (None, [("paper", RIGHT)], "right"),
        (None, [("paper", WRONG), ("check", RIGHT)], "wrong"),
        (None, [("paper", {}), ("check", RIGHT)], "helped"),
        ({"entries": RIGHT, "checked": ["b-risk"], "at": 1}, [], "right"),
        ({"entries": WRONG, "checked": ["b-risk"], "at": 1}, [("check", RIGHT)], "wrong"),
        ({"entries": RIGHT, "checked": [], "at": 1}, [], None),
    ],
)
def test_only_an_unaided_first_try_shows_a_skill(page, skills, tasks, old, events, result):
    task = next(task for task in tasks if task["id"] == "exam-triangles")
    given = {"skills": skills, "task": task, "old": old, "events": events}
    found = run(page, "../tests/students.js", "({work}, it) => work(it)", given)
    assert found == ([["guide-error", result]] if result else [])


@pytest.mark.parametrize(
    ("parts", "questions", "days", "lacks"),
    [
        ("111", "", 0, None),
        ("11", "", 0, "practice"),
        ("0111", "0", 0, None),
        ("00111", "", 0, "practice"),
        ("001111", "", 0, None),
        ("1110", "", 0, "practice"),
        ("", "11111", 0, "practice"),
        ("111", "00", 0, "review"),
        ("111", "", 31, "refresh"),
    ],
)
def test_the_rule_is_that_of_the_review_page(page, parts, questions, days, lacks):
    def answers(marks):
        return {f"n{at}": {"right": mark == "1", "at": at} for at, mark in enumerate(marks)}

    done = {name: {"first": {"a-x": answer}} for name, answer in answers(parts).items()}
    items = [{"id": name, "kind": "question"} for name in answers(questions)]
    skill = {"tasks": {"boxes": {name: ["a-x"] for name in done}}, "items": items}
    progress = {"tasks": done, "cards": {}, "questions": answers(questions)}
    given = [[skill], progress, days * DAY]
    (found,) = run(page, "coach/readiness.js", "({readiness}, it) => readiness(...it)", given)
    assert (found["state"], found.get("lacks")) == ("shaky" if lacks else "secure", lacks)
