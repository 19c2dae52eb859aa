"""The skills that the exam demands, and the tasks, cards, questions and proofs that show each.

A skill is a `###` section whose id starts with `guide-` or `skill-`. The first line of its list
links to what teaches it. A skill is optional if its page is.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bayesnotes.publish.assets import compact
from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.site.deck import Item
from bayesnotes.publish.site.page import LECTURES, Page, blocks, plain_title

ADDRESS = f"{FOLDER}/data/skills.json"

GENERAL = "guide-definitions"
"""The skill of the cards on a page that no skill links to."""


@dataclass(frozen=True)
class Skill:
    """`taught` are the links of its first line, and `links` all, as seen from the site's root."""

    id: str
    title: str
    url: str
    taught: list[str]
    links: list[str]
    optional: bool


def gather(pages: Iterable[Page]) -> list[Skill]:
    """The skills of all pages, in their order."""
    skills = []
    for page in pages:
        for heading in page.body.select("h3[id^=guide-], h3[id^=skill-]"):
            name = heading.attr("id") or ""
            lines = page.body.select(f'[id="{name}"] + p + ul > li')
            if not lines:
                repair = "follow it with one paragraph and a list of links"
                raise ContentError(f"{page.source}: the skill {name} leads nowhere; {repair}")
            links = [link for line in lines for link in page.links(line)]
            url, taught = f"{page.url}#{name}", page.links(lines[0])
            skills.append(Skill(name, plain_title(heading), url, taught, links, page.is_optional))
    return skills


def assign(items: Iterable[Item], skills: Sequence[Skill], pages: Mapping[str, Page]) -> list[Item]:
    """Gives each item the skill that links to it, to its section, or to the nearest one."""
    linked: dict[str, str] = {}
    for skill in skills:
        for link in skill.links:
            linked.setdefault(link, skill.id)

    def skill_of(topic: str) -> str:
        url = topic.partition("#")[0]
        places = [url, *(f"{url}#{each.attr('id')}" for each in pages[url].body.select("[id]"))]
        here = places.index(topic) if topic in places else 0
        nearest = [*places[here::-1], *places[here:]]
        return next((linked[place] for place in nearest if place in linked), GENERAL)

    return [replace(item, skill=linked.get(item.url) or skill_of(item.topic.url)) for item in items]


def as_json(
    skills: Sequence[Skill], items: Sequence[Item], tasks: Iterable[Any], pages: Iterable[Page]
) -> bytes:
    """The file that the browser loads; js/coach/readiness.js describes it."""
    fields: dict[str, dict[str, dict[str, list[str]]]] = {}
    for task in tasks:
        for part in task["parts"]:
            for field in part["fields"]:
                families = fields.setdefault(field.get("skill") or part["skill"], {})
                listed = families.setdefault(task["family"], {}).setdefault(task["id"], [])
                listed.append(field["id"])
    on_pages = {
        block.attr("id"): {"title": page.title, "url": f"{page.url}#{block.attr('id')}"}
        for page in pages
        if page.is_lecture
        for block in page.body.select(f"{blocks('task')}[id]")
    }
    data = [
        {
            "id": skill.id,
            "title": skill.title,
            "url": skill.url,
            "optional": skill.optional,
            "read": _lecture_pages(skill.taught),
            "tasks": fields.get(skill.id, {}),
            "onPages": {
                name: on_pages.get(name) for name in fields.get(skill.id, {}).get("lecture", ())
            },
            "items": [
                {"id": item.id, "kind": item.kind, "title": item.topic.title, "url": item.url}
                for item in items
                if item.skill == skill.id
            ],
        }
        for skill in skills
    ]
    return compact.as_json(data)


def _lecture_pages(links: Iterable[str]) -> list[str]:
    pages = (link.partition("#")[0] for link in links if link.startswith(LECTURES))
    return list(dict.fromkeys(pages))
