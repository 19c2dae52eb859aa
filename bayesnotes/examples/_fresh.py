"""Other arguments for an example, with which its question comes back in review and in papers."""

from collections.abc import Callable, Sequence
from typing import TypeVar

_Example = TypeVar("_Example", bound=Callable[..., object])


def fresh_numbers(**lists: Sequence[object]) -> Callable[[_Example], _Example]:
    """The first variant takes the first entry of each list, and so on.

    Stored papers name a variant by its arguments, so add entries, and change none.
    """
    rows = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]

    def listed(example: _Example) -> _Example:
        vars(example)["variants"] = rows
        return example

    return listed
