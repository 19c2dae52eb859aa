"""What holds for every published task, whatever its family."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from bayesnotes.practice.families import all_families
from bayesnotes.publish.assets import practice_data

DOCS = Path(__file__).parents[2] / "docs"
FAMILIES = [family.id for family in all_families()]


@cache
def published(name):
    return json.loads(practice_data.files()[f"data/tasks/{name}.json"])


def fields_of(task):
    return [field for part in task["parts"] for field in part["fields"]]


def points(task):
    return sum(field["points"] for field in fields_of(task))


@pytest.mark.parametrize("name", FAMILIES)
def test_a_family_is_as_the_index_says(name):
    (entry,) = [entry for entry in published("index") if entry["id"] == name]
    tasks = published(name)
    assert len({task["id"] for task in tasks}) == len(tasks) == entry["count"]
    assert entry["count"] >= (20 if entry["optional"] else 50)
    for task in tasks:
        assert re.fullmatch(name + "-[0-9a-f]{8}", task["id"])
        assert bool(task["figure"]) == bool(task["alt"])
        assert all(part["question"] and part["hint"] and part["solution"] for part in task["parts"])
        if entry["exam_shaped"]:
            assert points(task) == pytest.approx(4)
            assert [part["level"] for part in task["parts"]] == ["easy", "harder", "backwards"]


@pytest.mark.parametrize("name", [*FAMILIES, "lecture"])
def test_fields_have_their_own_ids_and_follow_an_earlier_rule(name):
    for task in published(name):
        kinds = {}
        for field in fields_of(task):
            assert field["id"] not in kinds
            if field.get("follows"):
                assert kinds[field["follows"]["field"]] in ("RuleField", "DecisionsField")
            kinds[field["id"]] = field["kind"]
            assert all(slip["answer"] != field["answer"] for slip in field["slips"])


@pytest.mark.parametrize("name", [*FAMILIES, "lecture"])
def test_the_family_and_every_slip_link_to_a_section(name):
    fields = [field for task in published(name) for field in fields_of(task)]
    slips = {(slip["name"], slip["link"]) for field in fields for slip in field["slips"]}
    assert slips
    own = [entry["link"] for entry in published("index") if entry["id"] == name]
    for link in [*own, *dict(slips).values()]:
        address, _, anchor = link.partition("#")
        address = address.removesuffix("/")
        page = DOCS / address / "index.md" if (DOCS / address).is_dir() else DOCS / f"{address}.md"
        assert (f"{{#{anchor}}}" if anchor else "# ") in page.read_text("utf-8"), link


def test_the_lectures_tasks_have_fields_for_every_part_on_their_pages():
    pages = "".join(path.read_text("utf-8") for path in DOCS.glob("lectures/decision-theory/*.md"))
    tasks = published("lecture")
    parts = [f"{task['id']}-{part['label']}" for task in tasks for part in task["parts"]]
    assert sorted(parts) == sorted(re.findall(r'solution "Solution to \(.\)" \{#(.*)\}', pages))
    assert [points(task) for task in tasks if task["id"].startswith("exam-")] == [4] * 5


@pytest.mark.parametrize(
    ("task_id", "field_id", "expected"),
    [
        ("exam-discrete", "a-posterior-0", 0.03 / 0.38),
        ("exam-discrete", "b-error", 0.03 + 0.09 + 0.14),
        ("exam-discrete", "b-risk", 3 * 0.03 + 0.21 + 0.14),
        ("extra-flipping-prior", "d-prior-2", 0.2 / 0.8),
        ("exam-boxes", "b-risk", 0.3 / 2),
        ("exam-triangles", "a-intercept-1", -1 / 2),
        ("exam-triangles", "b-risk", 1 / 9),
        ("exam-triangles", "c-value", 3 / 4),
        ("exam-gaussians", "b-boundary", 5.098612),
        ("exam-gaussians", "c-value", 2.718282),
    ],
)
def test_the_lectures_answers(task_id, field_id, expected):
    (task,) = [task for task in published("lecture") if task["id"] == task_id]
    (field,) = [field for field in fields_of(task) if field["id"] == field_id]
    assert field["answer"] == pytest.approx(expected)


def solutions(name):
    return [part["solution"] for task in published(name) for part in task["parts"]]


@pytest.mark.parametrize("name", FAMILIES)
def test_a_solution_with_steps_opens_with_the_lines_that_earn_the_points(name):
    for solution in solutions(name):
        assert solution.startswith("**In short.**") == ("**1. " in solution), solution


# With Gaussians, the fractions of the priors meet the decimals of Φ.
# Naive Bayes multiplies decimals, and then gives the posterior as a fraction too.
@pytest.mark.parametrize("name", sorted({*FAMILIES} - {"gaussians", "plane", "naive-bayes"}))
def test_a_solution_calculates_in_decimals_or_in_fractions_but_not_both(name):
    for solution in solutions(name):
        numbers = solution.replace(r"\frac{1}{2} \, \ln", "")  # a part of the formula
        # A result may be followed by its decimal.
        numbers = re.sub(r"(frac{\d+}{\d+})[ \\\n&]+(=|approx) -?[\d.]+", r"\1", numbers)
        assert not (re.search(r"\d\.\d", numbers) and re.search(r"frac{\d+}{\d+}", numbers))


def test_a_slip_says_what_was_done_before_what_is_right():
    (task,) = [task for task in published("lecture") if task["id"] == "exam-gaussians"]
    (slip,) = fields_of(task)[-1]["slips"]
    assert slip["message"].startswith("You may have swapped the two costs. The right way: ")
