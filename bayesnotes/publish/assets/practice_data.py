"""The practice tasks as JSON files, which the browser loads on demand."""

import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from bayesnotes.explain.json_values import to_data
from bayesnotes.practice.families import all_families
from bayesnotes.practice.page_tasks import all_page_tasks
from bayesnotes.practice.task import Task
from bayesnotes.publish.assets import compact
from bayesnotes.publish.cache import cached, code_digest, digest, filled_meanwhile, stored

FOLDER = "data/tasks"

_POINT_DIGITS = 4
_UNSEEN = 0.002
"""This share of a line's height is less than a pixel."""


def files() -> dict[str, bytes]:
    """The content of each file, by its address. Tasks are made anew only if the code changed."""
    listed = ("id", "title", "summary", "link", "count", "exam_shaped", "optional")
    index = [{key: getattr(each, key) for key in listed} for each in all_families()]
    made = {f"{FOLDER}/{name}.json": _stored(name, tasks) for name, tasks in _sources().items()}
    return made | {f"{FOLDER}/index.json": compact.as_json(index)}


def tasks() -> list[dict[str, Any]]:
    """Every task, as the browser reads it."""
    return [task for name, made in _sources().items() for task in json.loads(_stored(name, made))]


def made_meanwhile() -> AbstractContextManager[None]:
    """Has another process put missing tasks into the cache."""
    is_made = all(stored("tasks", _key(name)) for name in _sources())
    return nullcontext() if is_made else filled_meanwhile(files, wait=True)


def anchors(html: str) -> set[str]:
    """The addresses that a page's script answers to, such as `#boxes`, for links to use."""
    if 'data-component="practice"' not in html:
        return set()
    return {"mix", *(family.id for family in all_families())}


def _sources() -> dict[str, Callable[[], Iterable[Task]]]:
    return {"lecture": all_page_tasks, **{family.id: family.variants for family in all_families()}}


def _key(name: str) -> str:
    return digest(code_digest(examples=name == "lecture"), name)


def _stored(name: str, tasks: Callable[[], Iterable[Task]]) -> bytes:
    return cached("tasks", _key(name), lambda: tasks_json(tasks()))


def tasks_json(tasks: Iterable[Task]) -> bytes:
    """The tasks as the browser reads them."""
    return compact.as_json([_shortened(to_data(task)) for task in tasks])


def _shortened(data: Any, drawn: bool = False) -> Any:
    """The data with the points of drawn lines thinned and rounded. Answers keep their precision."""
    if isinstance(data, dict):
        drawn = data.get("kind") in ("Curve", "Area")
        if drawn:
            data = data | {"points": _thinned(data["points"])}
        return {key: _shortened(item, drawn) for key, item in data.items()}
    if isinstance(data, list):
        return [_shortened(item, drawn) for item in data]
    if isinstance(data, float):
        number = float(f"{data:.{_POINT_DIGITS}g}") if drawn else data
        return int(number) if number.is_integer() else number
    return data


def _thinned(points: list[list[Any]]) -> list[list[Any]]:
    """The line without the points that a straight stroke passes anyway."""
    if len(points) < 3 or [None, None] in points:
        return points
    margin = _UNSEEN * max(abs(y) for _, y in points)
    kept = [0]
    for end in range(2, len(points)):
        (left, start), (right, finish) = points[kept[-1]], points[end]
        if left == right or any(
            abs(start + (finish - start) * (x - left) / (right - left) - y) > margin
            for x, y in points[kept[-1] + 1 : end]
        ):
            kept.append(end - 1)
    return [*(points[index] for index in kept), points[-1]]
