"""A student sits a mock exam. Right and wrong answers come from the published tasks' data."""

import json
import re
from datetime import datetime
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from tests.browser.audit import STICKING_OUT
from tests.browser.modules import run
from tests.browser.study.sitting import PAGE, mark, reload_with, result, visit
from tests.browser.study.storage import FORMAT, KEY, stored

NINE_O_CLOCK = datetime(2027, 2, 1, 9)


@pytest.fixture
def exam(new_page):
    """A page on which a paper has just been started."""
    page = new_page()
    page.clock.install(time=NINE_O_CLOCK)
    page.goto(PAGE)
    press(page, "Start a mock exam")
    page.get_by_role("timer").wait_for()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def hand_in(page):
    press(page, "Hand in")
    press(page, "Hand in anyway")
    expect(page.get_by_role("heading", name="Your result")).to_be_focused()


def choose(page, data, number, right):
    """Ticks a right or a wrong option of a question, and gives the question."""
    asked = stored(page)["exam"]["questions"][number - 1]
    name = asked["id"]
    item = next(item for item in data("deck") if item["id"] == name)
    source = data("variants")[name][asked["variant"]] if item["variants"] else item["html"]
    position = page.evaluate(
        """([id, source, kind]) => {
            const block = new DOMParser().parseFromString(source, "text/html");
            const wanted = block.querySelector(`.option.${kind} > summary`).innerHTML;
            const shown = document.querySelectorAll(`#${id} label > span`);
            const added = /<!--.*?-->| aria-label=".*?"/g;
            return [...shown].findIndex((it) => it.innerHTML.replace(added, "") === wanted);
        }""",
        [name, source, "right" if right else "wrong"],
    )
    assert position >= 0
    page.locator(f"#{name}").get_by_role("radio").nth(position).check()
    return item


def test_paper_is_sat_marked_and_fed_into_the_progress(exam, data):
    task = next(t for t in data("tasks/boxes") if t["parts"][0]["fields"][0]["id"] == "a-posterior")
    posterior, risk = task["parts"][0]["fields"][0], task["parts"][1]["fields"][1]
    slip = risk["slips"][0]
    progress = stored(exam)
    progress["exam"]["tasks"] = [{"id": task["id"], "family": "boxes", "entries": {}}]
    progress["exam"]["proofs"] = [{"id": "proof-theorem-two", "marks": []}]
    reload_with(exam, progress)

    exam.locator("[data-field=a-posterior] input").fill(str(posterior["answer"]))
    exam.locator("[data-field=b-risk] input").fill(str(slip["answer"]))
    known, missed = choose(exam, data, 1, right=True), choose(exam, data, 2, right=False)
    expect(exam.get_by_role("timer")).to_be_in_viewport()
    giveaways = "[data-verdict], .solution, .step, .right, .verdict, .bn-print-solution, a"
    expect(exam.locator(".bn-exam").locator(giveaways)).to_have_count(0)
    expect(exam.locator(".exercise")).not_to_contain_text("In the lecture")
    assert exam.evaluate(STICKING_OUT) == []

    press(exam, "Hand in")
    expect(exam.locator("dialog")).to_contain_text("open: Task 1 (b), Task 1 (c), Question 3,")
    press(exam, "Keep working")
    visit(exam)
    expect(exam.locator(".question :checked")).to_have_count(2)
    hand_in(exam)

    # 4 + 4 + 6 points, of which part (a) and one question are earned.
    earned = posterior["points"] + 1
    expect(result(exam)).to_contain_text(f"{earned} of 14 points so far")
    expect(exam.get_by_role("row", name="Multiple choice 1 6")).to_be_visible()
    expect(exam.get_by_text(f"Likely slip: {slip['name']}")).to_be_visible()
    expect(exam.get_by_text("Solution to (b)")).to_be_visible()
    reread = exam.get_by_role("region", name="What to reread")
    for link in slip["link"], missed["topic"]["url"]:
        expect(reread.locator(f"a[href$='{link}']")).to_have_count(1)
    expect(reread).not_to_contain_text(re.compile(r"Question 1|Task 1 \(a\)"))

    mark(exam.locator("#proof-theorem-two"), 1, 1, 0, 1)
    visit(exam)
    expect(result(exam)).to_have_text(f"{earned + 3} of 14 points.")
    expect(reread).to_contain_text("The proof")
    assert exam.evaluate(STICKING_OUT) == []
    progress = stored(exam)
    assert [progress["questions"][q["id"]]["right"] for q in (known, missed)] == [True, False]
    assert progress["tasks"][task["id"]]["slips"] == [slip["name"]]
    assert progress["proofs"]["proof-theorem-two"]["points"] == 3


def test_a_lost_part_without_a_slip_leads_to_the_section_of_its_family(exam, data):
    progress = stored(exam)
    name = data("tasks/three-classes")[0]["id"]
    progress["exam"]["tasks"] = [{"id": name, "family": "three-classes", "entries": {}}]
    reload_with(exam, progress)
    hand_in(exam)
    section = exam.locator("li", has=exam.locator("a[href$='three-classes/#three-classes']"))
    expect(section.filter(has_text="Task 1 (a) · Task 1 (b) · Task 1 (c)")).to_be_visible()
    expect(exam.get_by_text("Retry my mistakes")).to_be_hidden()
    exam.goto("practice/")
    expect(exam.locator("[data-family=three-classes]")).to_contain_text(" tasks")


def test_paper_has_different_families_unseen_tasks_and_shuffled_options(page, data):
    families = {family["id"]: data(f"tasks/{family['id']}") for family in data("tasks/index")}
    seen = {task["id"]: {"at": 1} for tasks in families.values() for task in tasks[1:]}
    questions = [item for item in data("deck") if item["kind"] == "question"]
    answered = {item["id"]: {"at": 1, "right": True} for item in questions[6:]}
    page.goto(PAGE)
    page.add_init_script("Math.random = () => 0.999")  # the shuffle then reverses the options
    reload_with(page, {"format": FORMAT, "version": 1, "tasks": seen, "questions": answered})
    press(page, "Start a mock exam")
    page.get_by_role("timer").wait_for()

    paper = stored(page)["exam"]
    assert len({task["family"] for task in paper["tasks"]}) == 3
    assert all(task["id"] == families[task["family"]][0]["id"] for task in paper["tasks"])
    assert {q["id"] for q in paper["questions"]} == {item["id"] for item in questions[:6]}
    hand_in(page)
    for item in questions[:6]:
        written = re.findall(r'class="(option \w+)"', item["html"])
        expect(page.locator(f"#{item['id']} .option")).to_have_class(written[::-1])
    assert stored(page)["questions"] == answered, "a blank paper makes no mistakes"


@pytest.mark.parametrize("away", [False, True], ids=["page-open", "page-closed"])
def test_clock_follows_the_deadline_and_hands_in_at_zero(exam, data, away):
    choose(exam, data, 1, right=True)
    exam.clock.fast_forward("50:00")
    visit(exam)
    expect(exam.get_by_role("timer")).to_have_text("10 minutes left")
    if away:
        exam.goto("credits/")
    else:
        press(exam, "Hand in")  # an open question must not hold the clock up
        expect(exam.locator("dialog")).to_contain_text("Task 2, Task 3, Question")
    exam.clock.fast_forward("10:01")
    if away:
        visit(exam)
    expect(result(exam)).to_contain_text(re.compile(r"Time was up.*\s1 of", re.DOTALL))
    expect(exam.locator("dialog")).to_have_count(0)


def test_two_tabs_share_one_paper(exam, data):
    other = exam.context.new_page()
    visit(other)
    exam.locator(".bn-number input").first.fill("1/3")
    expect(other.locator(".bn-number input").first).to_have_value("1/3")
    choose(other, data, 1, right=True)
    expect(exam.locator(".question :checked")).to_have_count(1)
    hand_in(other)
    expect(exam.locator(".bn-number input").first).to_be_disabled()
    expect(exam.locator(".bn-number input").first).to_have_value("1/3")


def test_running_paper_is_discarded_only_on_request_and_no_older_file_brings_it_back(exam):
    older = stored(exam)
    press(exam, "New paper")
    exam.keyboard.press("Escape")
    exam.clock.fast_forward("05:00")
    expect(exam.get_by_role("timer")).to_have_text("55 minutes left")
    assert stored(exam) == older
    press(exam, "New paper")
    press(exam, "Discard it")
    expect(exam.get_by_role("timer")).to_have_text("60 minutes left")
    newer = stored(exam)
    exam.goto("review/")
    file = {"name": "old.json", "mimeType": "text/plain", "buffer": json.dumps(older).encode()}
    exam.locator("input[type=file]").set_input_files(file)
    expect(exam.get_by_text("The file adds no answers or results")).to_be_visible()
    assert stored(exam) == newer


def test_items_that_a_later_release_lacks_are_left_out(exam, data):
    choose(exam, data, 3, right=True)
    progress = stored(exam)
    paper = progress["exam"]
    paper["tasks"] = [
        {"id": "boxes-withdrawn", "family": "boxes", "entries": {}},
        {"id": "withdrawn-1", "family": "withdrawn", "entries": {}},
        {"id": data("tasks/boxes")[0]["id"], "family": "boxes", "entries": {}},
    ]
    paper["proofs"][0]["id"] = paper["questions"][0]["id"] = "withdrawn"
    paper["questions"][1]["options"][0] = "reworded"
    reload_with(exam, progress)
    expect(exam.get_by_text("5 items of this paper have since been changed")).to_be_visible()
    expect(exam.get_by_role("heading", name="Task 3")).to_be_visible()
    hand_in(exam)
    expect(result(exam)).to_have_text("1 of 8 points.")


def test_damaged_paper_or_lost_connection_gives_a_message_and_destroys_nothing(exam, complaints):
    progress = stored(exam)
    exam.route("**/deck.json", lambda route: route.abort())
    visit(exam)
    expect(exam.get_by_role("alert")).to_contain_text("could not be loaded")
    exam.unroute("**/deck.json")
    press(exam, "Try again")
    expect(exam.get_by_role("timer")).to_be_visible()
    complaints[:] = [complaint for complaint in complaints if "deck.json" not in complaint]

    progress["exam"]["tasks"] = "none"
    reload_with(exam, progress)
    expect(exam.get_by_role("alert")).to_contain_text("cannot be read")
    assert stored(exam) == progress


def test_printed_paper_has_room_to_write_or_solutions_and_no_controls(exam):
    hand_in(exam)
    exam.evaluate("() => { window.prints = 0; window.print = () => window.prints++ }")
    exam.set_viewport_size({"width": 658, "height": 1000})  # A4 within its margins
    for name, solved in ("Print the paper", False), ("Print the key", True):
        exam.emulate_media(media="screen")
        press(exam, name)
        exam.emulate_media(media="print")
        expect(exam.locator("article :is(button, input, select):visible")).to_have_count(0)
        expect(exam.locator("p:visible", has_text="not those of any real exam")).to_have_count(1)
        assert bool(exam.locator(".bn-print-solution:visible").count()) == solved
        assert bool(exam.locator(".bn-print-room:visible").count()) != solved
        boxes = exam.locator(".bn-print :is(.formula, table)")
        assert boxes.evaluate_all("(all) => all.every((b) => b.scrollWidth <= b.clientWidth + 1)")
    assert exam.evaluate("window.prints") == 2


def test_earlier_papers_are_kept_and_their_proof_can_be_marked_later(exam):
    progress = stored(exam)
    progress["exam"]["proofs"] = [{"id": "proof-theorem-two", "marks": []}]
    reload_with(exam, progress)
    hand_in(exam)
    exam.clock.fast_forward("05:00")
    press(exam, "New paper")
    exam.get_by_role("timer").wait_for()
    exam.locator(".bn-number input").first.fill("1/3")

    def open_other(state):
        exam.get_by_text("Your other papers").click()
        exam.locator("li", has_text=state).get_by_role("button").click()

    open_other("Handed in, proof to mark")
    step = exam.get_by_role("group", name="Your next step")
    expect(exam.get_by_role("link", name="Mark your proof")).to_be_visible()
    expect(step).to_have_count(0)
    mark(exam.locator("#proof-theorem-two"), 1, 1, 0, 1)
    assert stored(exam)["proofs"]["proof-theorem-two"]["points"] == 3
    expect(step).to_be_visible()
    open_other("Still running")
    expect(exam.get_by_role("timer")).to_be_visible()
    expect(exam.locator(".bn-number input").first).to_have_value("1/3")


def test_handing_in_asks_even_if_nothing_is_open(exam, data):
    progress = stored(exam)
    progress["exam"] |= {"tasks": [], "questions": progress["exam"]["questions"][:1]}
    reload_with(exam, progress)
    choose(exam, data, 1, right=True)
    press(exam, "Hand in")
    expect(exam.locator("dialog")).to_contain_text("Is your proof finished")
    assert stored(exam)["exam"]["handedIn"] is None
    press(exam, "Yes, hand in")
    expect(result(exam)).to_contain_text("1 of")


def test_blanks_are_no_mistakes_and_replace_no_earlier_answer(exam, data):
    partly, blank = [
        task for task in data("tasks/boxes") if task["parts"][0]["fields"][0]["id"] == "a-posterior"
    ][:2]
    posterior, risk = partly["parts"][0]["fields"][0], partly["parts"][1]["fields"][1]
    solved = {"entries": {"b-risk": str(risk["answer"])}, "checked": ["b-risk"], "at": 1}
    solved |= {"points": risk["points"], "possible": 4}
    progress = stored(exam)
    progress["tasks"] = {partly["id"]: solved, blank["id"]: solved}
    progress["exam"]["tasks"] = [
        {"id": name, "family": "boxes", "entries": {"b-risk": ""}} for name in progress["tasks"]
    ]
    reload_with(exam, progress)
    exam.locator("[data-field=a-posterior] input").first.fill(str(posterior["answer"]))
    missed = choose(exam, data, 1, right=False)
    hand_in(exam)
    progress = stored(exam)
    assert list(progress["questions"]) == [missed["id"]]
    assert progress["tasks"][blank["id"]] == solved | {"helped": ANY}, "its solution was shown"
    assert progress["tasks"][partly["id"]]["points"] == posterior["points"] + risk["points"]


def test_a_reload_keeps_the_place(page):
    visit(page)
    press(page, "Start a mock exam")
    fourth = page.get_by_role("group", name="Question 4")
    fourth.evaluate("question => question.scrollIntoView({block: 'center'})")
    page.reload()
    expect(fourth).to_be_in_viewport()


def test_a_chosen_paper_is_shared_and_spares_a_running_one(exam, data):
    running = stored(exam)["exam"]
    expect(exam.get_by_role("button", name="Print the key")).to_have_count(0)
    exam.get_by_text("Make your own paper").click()
    exam.get_by_role("radio", name="30").check()
    exam.get_by_role("checkbox", name="three classes").check()
    press(exam, "Make this paper")
    expect(exam.get_by_text("Your running paper is kept")).to_be_visible()
    link = exam.url
    assert stored(exam)["exam"] == running

    press(exam, "Print the key")
    letters = re.findall(r"Question \d+: ([A-Z])", exam.locator(".bn-print").text_content())
    press(exam, "Start this paper")
    exam.get_by_role("timer").wait_for()
    shared = stored(exam)["exam"]
    assert {task["family"] for task in shared["tasks"]} == {"three-classes"}
    assert stored(exam)["papers"] == [running]

    exam.goto(link[:-9])
    expect(exam.get_by_role("alert")).to_contain_text("cut off")
    exam.goto(link)
    press(exam, "Continue this paper")
    assert stored(exam)["exam"] == shared

    exam.evaluate("localStorage.clear()")  # as on another device
    exam.goto("credits/")
    exam.goto(link)
    expect(exam.get_by_role("button", name="Start this paper")).to_be_visible()
    assert exam.evaluate(f"localStorage['{KEY}']") is None
    press(exam, "Start this paper")
    exam.get_by_role("timer").wait_for()
    assert all(stored(exam)["exam"][kind] == shared[kind] for kind in ("tasks", "questions"))
    assert len(letters) == len(shared["questions"]) > 0
    for question, letter in zip(shared["questions"], letters, strict=True):
        exam.locator(f"#{question['id']}").get_by_role("radio").nth(ord(letter) - 65).check()
    hand_in(exam)
    expect(result(exam)).to_contain_text(re.compile(rf"^\s*{len(letters)} of"))


def test_a_link_with_items_that_the_site_lacks_says_so(page, data):
    known = data("tasks/boxes")[0]["id"]
    make = """({linkOf, blankPaper}, all) =>
        all.map((tasks) => linkOf(blankPaper(30, {tasks, proofs: [], questions: []})))"""
    foreign, partly = run(page, "exam/link.js", make, [["other-1"], ["other-1", known]])
    page.goto(f"{PAGE}#{foreign}")
    expect(page.get_by_role("alert")).to_contain_text("none of that paper")
    expect(page.get_by_role("button", name="Start a mock exam")).to_be_visible()
    page.goto(f"{PAGE}#{partly}")
    expect(page.get_by_text("lacks 1 item of the paper")).to_be_visible()
    press(page, "Not now")
    expect(page.get_by_role("button", name="Start a mock exam")).to_be_visible()


def test_after_four_failed_gaussian_tasks_the_next_paper_has_one(page, data):
    page.goto(PAGE)
    failed = {}
    for at, task in enumerate(data("tasks/gaussians")[:4], 1):
        fields = [field for part in task["parts"] for field in part["fields"]]
        entries = {field["id"]: "987" for field in fields if field["kind"] == "NumberField"}
        marks = {"entries": entries, "checked": list(entries), "points": 0, "possible": 4}
        failed[task["id"]] = {**marks, "at": at}
    reload_with(page, {"format": FORMAT, "version": 1, "tasks": failed})
    press(page, "Start a mock exam")
    page.get_by_role("timer").wait_for()
    (task,) = [task for task in stored(page)["exam"]["tasks"] if task["family"] == "gaussians"]
    assert task["id"] not in failed
