"""Which families of tasks wait until a student opts in."""

from pathlib import Path

import pytest
import yaml

from bayesnotes.practice.families import all_families

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("family", all_families(), ids=lambda family: family.id)
def test_a_family_is_optional_if_the_chapter_that_teaches_it_is(family):
    settings = DOCS.joinpath(*family.link.split("/")[:2], ".meta.yml")
    chapter = yaml.safe_load(settings.read_text("utf-8")) if settings.exists() else {}
    assert family.optional == chapter.get("optional", False)
