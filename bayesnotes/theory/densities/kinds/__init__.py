"""The densities that a user can name, with one file for each.

A kind is a subclass of `Density` that has a `name`. Problem files, the command's help and the
Solve page find it here, and learn its `keys` from it.
"""

import importlib
import pkgutil
from functools import cache

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.table import Table


@cache
def all_kinds() -> dict[str, type[Density]]:
    """Every kind of density by its name in a problem file, in alphabetical order."""
    listed = pkgutil.iter_modules(__path__, f"{__name__}.")
    modules = (importlib.import_module(file.name) for file in listed)
    members = [Table, *(item for module in modules for item in vars(module).values())]
    kinds = [item for item in members if isinstance(item, type) and issubclass(item, Density)]
    return dict(sorted({kind.name: kind for kind in kinds if vars(kind).get("name")}.items()))
