"""Changes keys of a TOML file, and keeps its comments."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.settings import Key
from companion.files.writing import write_whole
from companion.storage.typed.text import read_text, read_toml
from companion.storage.typed.toml_repair import tidy_toml

_STRING_OR_COMMENT = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)'''


def update_toml(path: Path, changes: Mapping[Key, Any], heading: str = "") -> None:
    """Raises BadInput, and writes nothing, if the file is there but cannot be understood."""
    write_whole(path, edited_toml(path, changes, heading).encode())


def edited_toml(path: Path, changes: Mapping[Key, Any], heading: str = "") -> str:
    """A value of None removes its key."""
    before = heading
    if path.exists():
        read_toml(path)
        before = tidy_toml(read_text(path))
    text = before
    for key, value in _leaves(changes):
        text = _changed(text, key, value)
    kept = _comments(text)
    lost = [comment for comment in _comments(before) if comment not in kept]
    return "\n".join([*lost, text])


def _leaves(changes: Mapping[Key, Any]) -> Iterator[tuple[Key, Any]]:
    """A table is changed key by key, so that the comments inside it stay too."""
    for key, value in changes.items():
        if isinstance(value, dict):
            yield from _leaves({(*key, name): inner for name, inner in value.items()})
        else:
            yield key, list(value) if isinstance(value, tuple) else value


def _changed(text: str, key: Key, value: Any) -> str:
    """tomlkit can misplace a key beside dotted keys or scattered tables, so its work is checked."""
    import tomlkit

    wanted, addition = _put(tomllib.loads(text), key, value), tomlkit.dumps(_put({}, key, value))
    attempts: tuple[Callable[[], str], ...] = (
        lambda: tomlkit.dumps(_put(tomlkit.parse(text), key, value)),
        lambda: f"{text}\n{addition}",
    )
    for attempt in attempts:
        with suppress(ValueError, LookupError, tomlkit.exceptions.TOMLKitError):
            if tomllib.loads(edited := attempt()) == wanted:
                return edited
    return tomlkit.dumps(wanted)


def _put(document: Any, key: Key, value: Any) -> Any:
    table = document
    for name in key[:-1]:
        if not isinstance(table.get(name), Mapping):
            if value is None:
                return document
            table[name] = {}
        table = table[name]
    if value is not None:
        table[key[-1]] = value
    elif key[-1] in table:
        del table[key[-1]]
    return document


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in re.findall(_STRING_OR_COMMENT, text) if comment]
