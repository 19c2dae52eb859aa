"""Reading entries and marking them: web/js/marking/."""

import json
from pathlib import Path

import pytest

from tests.scripts.slipping import STUDENTS
from tests.typed_numbers import AMBIGUOUS, CALCULATIONS, NOT_NUMBERS, NUMBERS


@pytest.fixture
def run(script_runner):
    modules = "marking/number", "marking/mark", "task/view", "task/score", "rich-text"
    return script_runner(*(f"js/{name}" for name in modules))


@pytest.fixture
def mark(run, published):
    """The mark for an entry in one of the lecture's fields; keywords alter the field."""

    def mark_field(task_id, field_id, entry, others=None, **changes):
        task = next(task for task in published if task["id"] == task_id)
        fields = [it | changes if it["id"] == field_id else it for it in fields_of(task)]
        entries = {field_id: entry, **(others or {})}
        marks = run("(it) => markTask(...it)", [{"parts": [{"fields": fields}]}, entries])
        return marks["parts"][0]["fields"][[it["id"] for it in fields].index(field_id)]

    return mark_field


def fields_of(task):
    return [field for part in task["parts"] for field in part["fields"]]


def rule(*items):
    return {"actions": items[::2], "boundaries": items[1::2]}


def test_numbers_are_read_as_students_type_them(run):
    values = {text: float(value) for text, value in (NUMBERS | CALCULATIONS).items()}
    found = run("(texts) => texts.map((it) => readNumber(it).value)", list(values))
    assert dict(zip(values, found, strict=True)) == pytest.approx(values)


def test_other_text_is_unreadable_with_a_reason(run):
    advice = dict.fromkeys(NOT_NUMBERS, " ") | AMBIGUOUS
    for text, found in zip(advice, run("(it) => it.map(readNumber)", list(advice)), strict=True):
        assert found["state"] == "unreadable" and advice[text] in found["reading"], text


def test_the_reading_shows_how_an_entry_was_grouped(run):
    found = run("(it) => it.map((text) => readNumber(text).reading)", ["3,5", "1/2e", "26%"])
    assert found == ["3.5", "(1/2) \N{MULTIPLICATION SIGN} e ≈ 1.3591", "26% = 0.26"]


def test_tolerance(mark):
    verdicts = {"1/9": "right", "0.11": "right", "0.1116": "right", "0.2": "wrong"}
    verdicts |= {"0.112": "wrong", "1/": "unreadable", " ": "empty"}
    assert {it: mark("exam-triangles", "b-risk", it)["verdict"] for it in verdicts} == verdicts
    assert mark("exam-triangles", "b-risk", "0.112", slack=0.001)["verdict"] == "right"


def test_rules(mark):
    for entry, verdict in [
        (rule("0", "3.3", "1"), "right"),
        (rule("1", "0", "0", "10/3", "1", "6", "0"), "right"),  # no density outside [0, 6]
        (rule("0", "1", "0", "10/3", "1"), "right"),
        (rule("0", "3.4", "1"), "wrong"),
        (rule("0"), "wrong"),
        (rule("0", "10/3", "1", "5", "0"), "wrong"),
        (rule("0", "", "1"), "unreadable"),
        (rule("0", "10/3", ""), "unreadable"),
        (rule("0", "4", "1", "3", "0"), "unreadable"),
        ({"actions": 5, "boundaries": "damaged"}, "empty"),
    ]:
        assert mark("exam-triangles", "b-rule", entry)["verdict"] == verdict, entry


def test_every_tied_action_is_right(mark):
    tie = [(0, 2, ["0"]), (2, 4, ["0", "1"]), (4, 8, ["1"])]
    answer = [{"low": low, "high": high, "actions": actions} for low, high, actions in tie]
    marks = [mark("exam-boxes", "b-rule", rule("0", x, "1"), answer=answer) for x in "12345"]
    assert [it["verdict"] for it in marks] == ["wrong", "right", "right", "right", "wrong"]


def test_inequalities(mark):
    for task, field, relation, value, upper, verdict in [
        ("exam-boxes", "c-priors", ">", "0.6", "", "right"),
        ("exam-boxes", "c-priors", ">=", "60%", "", "right"),
        ("exam-boxes", "c-priors", "between=", "0.6", "1", "right"),
        ("exam-boxes", "c-priors", "between", "0.6", "0.9", "wrong"),
        ("exam-boxes", "c-priors", "<", "0.6", "", "wrong"),
        ("exam-boxes", "c-priors", "", "0.6", "", "unreadable"),
        ("exam-discrete", "c-range", ">=", "7/3", "", "right"),
        ("exam-discrete", "c-range", ">", "7/3", "", "wrong"),  # here ties go to class 1
    ]:
        entry = {"relation": relation, "value": value, "upper": upper}
        assert mark(task, field, entry)["verdict"] == verdict, entry


def test_priors_and_losses_are_marked_by_solving_forward(mark):
    # The heights are 1/2, 1/4 and 1/3, and A must beat B, and B beat C.
    priors = "extra-rule-backwards", "d-priors"
    assert mark(*priors, ["0.45", "0.45", "0.1"])["verdict"] == "right"
    equal = mark(*priors, ["1/3"] * 3)
    assert equal["verdict"] == "wrong"
    assert "A up to x = 2, then B up to x = 4, then C" in equal["note"]
    refused = mark(*priors, ["0.4", "0.4", "0.1"])
    assert refused["verdict"] == "unreadable" and "add up to 0.9" in refused["note"]
    assert mark("extra-rule-backwards", "e-loss", list("331"))["verdict"] == "right"
    assert mark("extra-rule-backwards", "e-loss", list("000"))["points"] == 0

    loss = "exam-three-classes", "c-loss"
    assert mark(*loss, list("091191190"))["verdict"] == "right"
    assert "Transposed" in mark(*loss, list("011929110"))["note"]
    # Where B is alone, predicting A is free too: the two tie, and B may still be predicted.
    merely_tied = mark(*loss, list("011001110"))
    assert merely_tied["verdict"] == "wrong" and "B is in a tie" in merely_tied["note"]
    assert mark(*loss, list("011001110"), strict=False)["verdict"] == "right"
    for same in "01":
        tied = mark(*loss, [same] * 9)
        assert tied["points"] == 0 and "tie everywhere" in tied["note"]


def test_every_kind_of_entry_saved_in_version_1_is_still_marked_right(mark, published):
    file = Path(__file__).parents[1] / "browser/study/progress-version-1.json"
    saved = json.loads(file.read_bytes())["tasks"]
    kinds = set()
    for task in published:
        for name, entry in saved.get(task["id"], {}).get("entries", {}).items():
            assert mark(task["id"], name, entry)["verdict"] == "right", name
            kinds |= {field["kind"] for field in fields_of(task) if field["id"] == name}
    assert kinds == {field["kind"] for task in published for field in fields_of(task)}


def test_a_risk_follows_the_students_own_rule(mark):
    # Switching at 3 loses a tip of area 1/8 from each triangle, whatever the priors.
    own = {"b-rule": rule("0", "3", "1")}
    followed = mark("exam-triangles", "b-risk", "1/8", own)
    assert (followed["verdict"], followed["points"]) == ("follows", 0.75)
    assert mark("exam-triangles", "b-risk", "1/9", own)["verdict"] == "right"
    assert mark("exam-triangles", "b-risk", "1/7", own)["verdict"] == "wrong"
    assert mark("exam-triangles", "b-risk", "1/8")["verdict"] == "wrong"


def entry_for(field, answer, pick=0):
    """What a student with this answer enters. `pick` chooses among tied actions."""
    match field["kind"]:
        case "NumberField":
            return repr(answer)
        case "ChoiceField":
            return answer[pick]
        case "DecisionsField":
            return {value: actions[pick] for value, actions in answer.items()}
        case "RuleField":
            return {
                "actions": [stretch["actions"][pick] for stretch in answer],
                "boundaries": [repr(stretch["low"]) for stretch in answer[1:]],
            }
        case "RangeField":
            low, high = answer["low"], answer["high"]
            relation = "<" if low is None else ">" if high is None else "between"
            return {
                "relation": relation + "=" * bool(field["closed"]),
                "value": repr(high if low is None else low),
                "upper": repr(high),
            }
    return [repr(number) for number in field["example"]]


def key_of(task, pick=0):
    return {field["id"]: entry_for(field, field["answer"], pick) for field in fields_of(task)}


def test_every_published_key_earns_full_marks(run, published):
    script = """(all) => all.filter(([task, ...keys]) => keys.some((key) => {
        const {points, possible} = markTask(task, key);
        return !(points > 0 && points === possible) || markTask(task, {}).points !== 0;
    })).map(([task]) => task.id)"""
    assert len(published) > 50
    assert run(script, [[task, key_of(task), key_of(task, -1)] for task in published]) == []


@pytest.mark.parametrize("student", STUDENTS)
def test_one_who_always_makes_a_slip_is_told_it_and_no_other_in_its_place(run, published, student):
    names, solve = STUDENTS[student]
    tasks = [(task, sheets) for task in published if (sheets := list(filter(None, solve(task))))]
    script = """(all) => all.map(([fields, sheets]) => sheets.map((entries) =>
        markTask({parts: [{fields}]}, entries)
            .parts[0].fields.map(({verdict, slips}) => [verdict, slips.map(({name}) => name)])))"""
    marks = run(script, [[fields_of(task), sheets] for task, sheets in tasks])
    lost = [
        (task["id"], field["id"], entries[field["id"]], told)
        for (task, sheets), of_task in zip(tasks, marks, strict=True)
        for entries, marked in zip(sheets, of_task, strict=True)
        for field, (verdict, told) in zip(fields_of(task), marked, strict=True)
        if verdict not in ("right", "follows", "empty")
    ]
    untold = [it for it in lost if not names & set(it[-1])]
    assert not untold, "\n".join(map(str, untold[:8]))
    assert sum(map(len, marks)) > 20 and bool(lost) == bool(names)


def test_two_slips_with_one_answer_are_both_named_and_stored_as_neither(run, published):
    (task,) = [task for task in published if task["id"] == "boxes-3360231a"]
    script = """([task, entries]) => {
        const element = document.createElement("div");
        showTask(element, task, {entries, checked: ["b-rule"]});
        return [element.querySelector("[data-verdict]").textContent,
                scoreWork(task, entries, ["b-rule"]).slips];
    }"""
    text, (stored,) = run(script, [task, {"b-rule": rule("1", "5", "0")}])
    assert "Possible slips:" in text and "Costs transposed" in text and "Costs left out" in text
    assert "Likely" not in text and stored.startswith("Costs left out or Costs transposed")


@pytest.mark.parametrize(
    ("answer", "entry", "in_practice", "handed_in"),
    [
        (2 / 23, "0,09", "unreadable", "right"),
        (2 / 23, "9%", "unreadable", "right"),
        (2 / 23, "0.090", "wrong", "wrong"),
        (2 / 23, "0.1", "wrong", "wrong"),
        (2 / 23, "0", "wrong", "wrong"),
        (2 / 23, "0.086...", "right", "right"),
        (2 / 23, "0.085...", "wrong", "wrong"),
        (1 / 9, "0.1", "unreadable", "unreadable"),
        (2 / 3, "0.6…", "unreadable", "unreadable"),
        (-2 / 3, "-0.66…", "right", "right"),
        (10 / 3, "3", "wrong", "wrong"),
    ],
)
def test_an_answer_with_too_few_digits(run, answer, entry, in_practice, handed_in):
    field = {"kind": "NumberField", "id": "a", "points": 1, "answer": answer, "slips": []}
    script = "(it) => [false, true].map((late) => markTask(...it, late).parts[0].fields[0])"
    marks = run(script, [{"parts": [{"fields": [field]}]}, {"a": entry}])
    assert [(it["verdict"], it["points"]) for it in marks] == [
        (verdict, verdict == "right") for verdict in (in_practice, handed_in)
    ]


def test_boundaries_and_bounds_are_asked_for_another_digit_too(mark):
    line = [{"low": 0, "high": 0.87, "actions": ["0"]}, {"low": 0.87, "high": 6, "actions": ["1"]}]
    changed = {"answer": line, "slips": []}
    assert "another digit" in mark("exam-boxes", "b-rule", rule("0", "0.9", "1"), **changed)["note"]
    assert mark("exam-boxes", "b-rule", rule("1", "0.9", "0"), **changed)["verdict"] == "wrong"
    entry, bounds = {"relation": ">", "value": "0.7"}, {"low": 2 / 3, "high": None}
    assert "another digit" in mark("exam-boxes", "c-priors", entry, answer=bounds)["note"]


def texts_of(task):
    yield from (task["title"], task["intro"])
    for part in task["parts"]:
        yield from (part["question"], part["hint"], part["solution"])
    for field in fields_of(task):
        yield from (field["label"], *field.get("options", []), f"${field.get('symbol', 'x')}$")
        yield from (slip["message"] for slip in field["slips"])


def test_every_published_text_renders(run, published):
    # Broken TeX is a console error, and an unclosed formula leaves its dollar sign behind.
    paragraphs = {it for task in published for text in texts_of(task) for it in text.split("\n\n")}
    script = "(all) => all.filter((it) => /[$]|undefined|NaN/.test(richText(it).textContent))"
    assert run(script, sorted(paragraphs)) == []


def test_every_arrangement_of_fields_is_shown_with_its_marks(run, published):
    shapes = {(it["family"], *(field["kind"] for field in fields_of(it))): it for it in published}
    script = """(all) => all.map(([task, entries]) => {
        const element = document.createElement("div");
        showTask(element, task, {entries, mode: "marked"});
        return element.querySelectorAll("[data-verdict=right]").length;
    })"""
    shown = run(script, [[task, key_of(task)] for task in shapes.values()])
    assert shown == [len(fields_of(task)) for task in shapes.values()]


def test_an_exam_shows_no_hint_mark_or_solution(run, published):
    script = """([task, entries]) => ["exam", "marked"].map((mode) => {
        const element = document.createElement("div");
        showTask(element, task, {entries, mode});
        return [".bn-part-buttons", "[data-verdict]", ".solution", "fieldset:enabled"]
            .map((it) => Boolean(element.querySelector(it)));
    })"""
    exam, marked = run(script, [published[-1], key_of(published[-1])])
    assert exam == [False, False, False, True]
    assert marked == [False, True, True, False]
