import json

from bayesnotes.publish.site import anki, deck

CARD = '??? card "Why?" {#card-why}\n    Because.\n\n    ??? note\n        Nested.\n\n    Last.\n'
SITE = {
    "mkdocs.yml": """INHERIT: base.yml
nav:
  - index.md
  - Lectures:
      - Lecture 2: [lectures/trees/index.md, lectures/trees/pruning.md]
      - Lecture 3: lectures/nets/index.md
  - contributing/guide.md
""",
    "snippets/why.md": CARD,
    "docs/index.md": """# Home

--8<-- "why.md"

!!! exercise "Prove it" {#proof-it}
    See [elsewhere](https://example.org/) and [costs](lectures/trees/pruning.md#cost).
""",
    "docs/lectures/trees/index.md": '# Trees\n\n--8<-- "why.md"\n\nAfter.\n',
    "docs/lectures/trees/pruning.md": "# Pruning\n\n## Cost & size {#cost}\n",
    "docs/lectures/nets/index.md": """# Nets {#nets}

!!! question "Which?" {#mc-which}
    - [x] This
        > See [above](#nets).
    - [ ] That
        > Since $a < b$.

??? card "Is $a < b$?" {#card-less}
    Yes.
""",
    "docs/contributing/guide.md": "# Guide\n\n" + CARD.replace("card-why", "card-sample"),
}


def test_new_lectures_reach_the_deck_and_anki_with_each_block_once(build, tmp_path):
    result = build(SITE)
    assert not result.returncode, result.stderr
    items = json.loads((tmp_path / "site" / deck.ADDRESS).read_text("utf-8"))
    assert [
        (it["id"], it["kind"], *it["lecture"].values(), *it["topic"].values()) for it in items
    ] == [
        ("card-why", "card", "trees", "Lecture 2", "Trees", "lectures/trees/"),
        ("mc-which", "question", "nets", "Lecture 3", "Nets", "lectures/nets/#nets"),
        ("card-less", "card", "nets", "Lecture 3", "Nets", "lectures/nets/"),
        (
            "proof-it",
            "exercise",
            "trees",
            "Lecture 2",
            "Cost & size",
            "lectures/trees/pruning/#cost",
        ),
    ]
    assert items[0]["url"] == "lectures/trees/#card-why"
    assert items[0]["html"].endswith("<p>Last.</p>\n</details>")
    assert 'href="https://example.org/"' in items[3]["html"]
    assert (tmp_path / "site" / anki.ADDRESS).read_bytes().startswith(b"PK")


def test_two_different_cards_cannot_share_an_id(build):
    result = build({**SITE, "docs/index.md": "# Home\n\n" + CARD.replace("Because", "Other")})
    assert result.returncode
    assert "index.md:3: the id card-why is taken by snippets/why.md:1" in result.stderr


def test_a_block_that_would_swallow_its_page_is_refused(build):
    page = '# Home\n\n!!! exercise "Do it" {#open}\n    Some <div>text.\n\nAfter.\n'
    result = build({"docs/index.md": page})
    assert result.returncode
    assert "index.md: a <div> in open is never closed" in result.stderr


def test_a_drawing_keeps_its_letter_case_and_finds_its_own_parts(finished):
    drawing = (
        '<svg viewBox="0 0 1 1"><clipPath id="{0}a"></clipPath>'
        '<use href="#{0}a" clip-path="url(#{0}a)" fill="#fff"></use></svg>'
        "<math><mi>a</mi><mo>&lt;</mo><mspace></mspace></math>"
    )
    card = f'<details class="card" id="c"><summary>Why?</summary>{drawing}</details>'
    page = finished("lectures/trees/", card.format(""))
    (item,) = json.loads(deck.files(deck.gather([page]), {})[deck.ADDRESS])
    assert item["html"] == card.format("c-")
    assert page.body.inner_html == card.format("")
