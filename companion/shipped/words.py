"""Reads the languages: a TOML file each, for the box and for every game."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from companion.core.phrases import Catalogue, Grammar
from companion.shipped import WORDS

GRAMMAR = "grammar"


def languages() -> tuple[str, ...]:
    """The languages that the box has words for, with English first as the default."""
    found = sorted(path.stem for path in WORDS[0].glob("*.toml") if path.stem != GRAMMAR)
    return tuple(sorted(found, key=lambda language: language != "en"))


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language, merged(language, WORDS), grammar())


def merged(name: str, folders: tuple[Path, ...]) -> dict[str, Any]:
    """Reads the named file in each folder, as one document.

    A game adds to the box's tables, as it does with its name under `[wheel]`.
    """
    tables: dict[str, Any] = {}
    for path in (folder / f"{name}.toml" for folder in folders):
        if name == GRAMMAR and not path.exists():
            continue  # A game whose phrases take no arguments needs no grammar.
        for key, part in _read(path).items():
            tables[key] = {**tables[key], **part} if key in tables else part
    return tables


@cache
def grammar() -> Grammar:
    document = merged(GRAMMAR, WORDS)
    values = {name: _values(given) for name, given in document["values"].items()}
    return Grammar(values, {key: tuple(names) for key, names in document["arguments"].items()})


def _values(given: list[Any] | dict[str, int]) -> tuple[str, ...]:
    """The values of an argument, which the file gives as a list or as `from` and `to`."""
    listed = given if isinstance(given, list) else range(given["from"], given["to"] + 1)
    return tuple(map(str, listed))


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
