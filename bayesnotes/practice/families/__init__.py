"""Generated tasks, in a folder for each chapter. A module that defines `FAMILY` is published."""

import importlib
import pkgutil

from bayesnotes.practice.family import Family


def all_families() -> list[Family]:
    """Every family, in the order in which a student meets them."""
    listed = pkgutil.walk_packages(__path__, f"{__name__}.")
    modules = [importlib.import_module(module.name) for module in listed]
    found = [module.FAMILY for module in modules if hasattr(module, "FAMILY")]
    return sorted(found, key=lambda family: family.position)
