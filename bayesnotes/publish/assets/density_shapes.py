"""The list of densities in the Solve page's form, which each kind adds itself to."""

from bayesnotes.publish.assets import compact
from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.keys import Shape
from bayesnotes.theory.densities.kinds import all_kinds
from bayesnotes.theory.problem_parts import MAX_CLASSES

_TAKEN = ("name", "prior", "shape", "value", "p", "loss", "joint", "posterior", "eta", "rows")
"""The form's other fields for each class."""


def _field(key: str) -> str:
    return f"key-{key}" if key in _TAKEN else key


def _entry(shape: Shape, kind: type[Density]) -> dict[str, object]:
    keys = [key for key in kind.keys if key.name not in shape.leaves_out]
    return {
        "title": shape.title,
        "kind": kind.name,
        "keys": {key.name: _field(shape.copies.get(key.name, key.name)) for key in keys},
        "fields": {
            _field(key.name): {
                "label": key.label,
                "holds": key.holds,
                "examples": [str(key.example(k)) for k in range(MAX_CLASSES)],
            }
            for key in keys
            if key.name not in shape.copies
        },
    }


def files() -> dict[str, bytes]:
    """Each shape by its id, in the order of the list, as `web/js/solve/entries.js` describes it."""
    offered = [(shape, kind) for kind in all_kinds().values() for shape in kind.shapes]
    offered.sort(key=lambda pair: pair[0].place)
    shapes = {shape.id: _entry(shape, kind) for shape, kind in offered}
    return {"data/density-shapes.json": compact.as_json(shapes)}
