"""Reads the languages: a TOML file each, for the box and for every game."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from companion.core.phrases import Catalogue, Grammar
from companion.shipped import WORDS

GRAMMAR = "grammar"
_BEFORE_A_HEADING = r"\n(?=\[)"


def languages() -> tuple[str, ...]:
    """The languages that the box has words for, with English first as the default."""
    found = sorted(path.stem for path in WORDS[0].glob("*.toml") if path.stem != GRAMMAR)
    return tuple(sorted(found, key=lambda language: language != "en"))


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language, _Tables(language), grammar())


class _Tables(Mapping[str, Any]):
    """A language's files as one document, like `merged`, but parsed a table at a time.

    Parsing them whole would slow the start, and a spinner wants few of the tables.
    """

    def __init__(self, language: str) -> None:
        self._parsed: dict[str, Any] = {}
        self._texts: dict[str, dict[Path, str]] = {}
        """What each file has under a table's headings, by the table's name."""
        for path in (folder / f"{language}.toml" for folder in WORDS):
            opening, *parts = re.split(_BEFORE_A_HEADING, "\n" + path.read_text(encoding="utf-8"))
            self._parsed |= tomllib.loads(opening)
            for part in parts:
                texts = self._texts.setdefault(re.split(r"[.\]]", part[1:], maxsplit=1)[0], {})
                texts[path] = f"{texts.get(path, '')}\n{part}"
        self._names = (*self._parsed, *self._texts)

    def __getitem__(self, name: str) -> Any:
        if name not in self._parsed:
            tables = (tomllib.loads(text)[name] for text in self._texts[name].values())
            self._parsed[name] = {key: part for table in tables for key, part in table.items()}
        return self._parsed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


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
