"""The student's main paths in the engines that `make test` does not drive."""

from tests.browser.server import serve
from tests.engines.reader import Reader

TRIANGLES = "lectures/decision-theory/triangles/"


def test_search_forgives_a_typo(reader):
    reader.open("")
    reader.find(".md-search__input").send_keys("surogate")
    reader.click(".md-search-result__link[href*=surrogate]")
    reader.find("article.md-content__inner h1", "Surrogate")


def test_a_question_gives_its_verdict(reader):
    reader.open(TRIANGLES)
    reader.click(".question .shuffled .right summary")
    reader.find(".question [role=status]", "Right.")


def test_a_practice_answer_is_marked_and_kept(reader):
    reader.open("practice/#boxes")
    reader.find(".bn-task")
    address = reader.run("location.hash")
    key = reader.run(f"""fetch("../assets/bayesnotes/data/tasks/boxes.json")
        .then((response) => response.json())
        .then((tasks) => tasks.find(({{ id }}) => "#" + id === "{address}").parts
            .flatMap((part) => part.fields).find(({{ kind }}) => kind === "NumberField"))""")
    field = f"[data-field={key['id']}]"
    reader.fill(f"{field} input", "987")
    reader.find(f"{field} [data-verdict=wrong]")
    reader.fill(f"{field} input", str(key["answer"]))
    reader.find(f"{field} [data-verdict=right]")
    reader.open(f"practice/{address}")
    reader.find(f"{field} [data-verdict=right]")


def test_a_card_is_reviewed(driver, site):
    with serve(site) as url:  # a new origin, since pages read would shorten the round
        reader = Reader(driver, url)
        reader.open("review/")
        reader.press("Start review")
        reader.press("Show answer")
        reader.press("Easy")
        reader.find("[role=status]", "That card comes back")


def test_a_mock_exam_is_handed_in(reader):
    reader.open("practice/mock-exam/")
    reader.press("Start a mock exam")
    reader.press("Hand in")
    reader.press("Hand in anyway")
    reader.find("h2", "Your result")


def test_the_explorer_follows_a_typed_prior(reader):
    reader.open("explore/decision/?class0=triangle:0,2,4&class1=triangle:2,4,6")
    reader.fill(".bn-explorer__control .bn-input", "1/3")
    reader.find(".bn-explorer + [role=status]", "from x ≈ 3.333. Risk ≈ 0.1111.")
    reader.find(".bn-chart svg path")


def test_python_solves_a_task(reader):
    reader.open("solve/")
    reader.press("Solve")
    reader.find(".bn-solved", "3.33")


def test_a_saved_copy_opens_without_the_server(driver, site):
    with serve(site) as url:
        reader = Reader(driver, url)
        reader.open("offline/")
        reader.press("Save for offline")
        reader.find(".bn-offline p, [data-component=offline] p", "Saved")
    reader.open("practice/#triangles")
    reader.find(".bn-task .bn-chart svg")
