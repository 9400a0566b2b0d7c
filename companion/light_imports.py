"""Keeps two libraries from loading parts that the box never uses, for a quicker, smaller start."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


def without_pygame_extras() -> AbstractContextManager[None]:
    """pygame passes over an optional module that is missing. Each can still be imported later."""
    return _standing_in(dict.fromkeys(("pygame._debug", "pygame.system", "pygame.pkgdata")))


def only_gpiozeros_pins() -> AbstractContextManager[None]:
    """Its hundred kinds of device, and its search for back ends by name, load when first used."""
    _defer_package("gpiozero")

    def entry_points(**selection: str) -> Any:
        import importlib.metadata

        return importlib.metadata.entry_points(**selection)

    # It prefers this backport to the standard reader of installed packages.
    backport = ModuleType("importlib_metadata")
    vars(backport)["entry_points"] = entry_points
    return _standing_in({backport.__name__: backport})


def _defer_package(name: str) -> None:
    """Its modules can be imported one by one. Its own code runs when a name in it is asked for."""
    spec = None if name in sys.modules else find_spec(name)
    if not (spec and (loader := spec.loader)):
        return
    package = sys.modules[name] = module_from_spec(spec)

    def finish(wanted: str) -> Any:
        vars(package).pop("__getattr__", None)
        loader.exec_module(package)
        return getattr(package, wanted)

    vars(package)["__getattr__"] = finish


@contextmanager
def _standing_in(modules: Mapping[str, Any]) -> Iterator[None]:
    added = {name: module for name, module in modules.items() if name not in sys.modules}
    sys.modules.update(added)
    try:
        yield
    finally:
        for name in added:
            del sys.modules[name]
