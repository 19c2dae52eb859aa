import pytest

from bayesnotes.publish.site.search_answers import LONGEST, add_row_ids, short_answers

FORMULA = '<div class="formula"><math><mi>t</mi><mo>.</mo></math></div>'
TITLE = '<p class="admonition-title">Tea</p>'


def table(*rows):
    head, *body = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    body = "".join(f"<tr>{row}</tr>" for row in body)
    return f"<table><thead><tr>{head.replace('td>', 'th>')}</tr></thead>{body}</table>"


def block(kind, body):
    return f'<div class="admonition {kind}" id="{kind}">{TITLE}{body}</div>'


@pytest.fixture
def answers(finished):
    def by_anchor(html, url="lectures/tea/"):
        page = finished(url, html)
        add_row_ids(page)
        return {url.partition("#")[2]: answer for url, answer in short_answers(page).items()}

    return by_anchor


def test_a_row_is_named_after_its_first_cell_and_answers_with_the_others(answers):
    symbols = table(["Symbol", "Meaning"], ["Φ", "Foam"], ["φ", "Froth"], ["ℓ₀₁", "Leaf"])
    kinds = table(["Tea", "Heat", "Time"], ["Green tea", "80", "2"])
    assert answers(symbols + kinds) == {
        "row-phi": "<p>Foam</p>",
        "row-phi_1": "<p>Froth</p>",
        "row-l01": "<p>Leaf</p>",
        "row-green-tea": "<p><i>Heat:</i> 80</p><p><i>Time:</i> 2</p>",
    }


def test_an_answer_ends_with_a_sentence_and_holds_no_link(answers):
    start = f'<p>It <a href="x">takes</a></p>{FORMULA}'
    too_long = f"<p>Then</p><p>{'o' * LONGEST}.</p>"
    assert answers(block("definition", start + too_long)) == {
        "definition": f"<p>It takes</p>{FORMULA}"
    }
    assert answers(block("definition", too_long)) == {}
    assert answers(block("card", '<p>Hot. See <a href="x">Tea</a>.</p>')) == {"card": "<p>Hot.</p>"}


def test_a_section_answers_with_its_first_formula_and_a_concept_with_its_definition(answers):
    section = f'<h2 id="a">A</h2><p>Warm.</p><h2 id="b">B</h2><p>Hot.</p><p>Wait</p>{FORMULA}'
    assert answers(section) == {"b": f"<p>Wait</p>{FORMULA}"}
    concept = f"<h1>Tea</h1><p>A drink.</p><p>Old.</p>{block('definition', FORMULA)}"
    assert answers(concept, "concepts/tea/")[""] == "<p>A drink.</p>"
    assert answers(concept.replace('id="definition', 'id="def-tea'), "concepts/tea/")[""] == FORMULA


@pytest.mark.parametrize("kind", ["task", "exercise", "question", "solution"])
def test_nothing_of_a_task_or_question_is_given_away(answers, kind):
    inner = f"<p>Two.</p>{table(['x', 'y'], ['1', '2'])}{block('trap', '<p>Not three.</p>')}"
    assert answers(block(kind, inner)) == {}
