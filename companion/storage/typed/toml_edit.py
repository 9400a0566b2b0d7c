"""Changes keys of a TOML file, and keeps its comments."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.settings import Key
from companion.files.faults import naming
from companion.files.writing import write_whole
from companion.storage.typed.text import read_text
from companion.storage.typed.toml import parse_toml
from companion.storage.typed.toml_repair import tidy_toml

_STRING_OR_COMMENT = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)'''


def update_toml(path: Path, changes: Mapping[Key, Any], heading: str = "") -> None:
    """Saves the changes. Raises BadInput, and writes nothing, if the file cannot be understood."""
    save_toml(path, edited_toml(path, changes, heading))


def save_toml(path: Path, text: str) -> None:
    """Saves it as UTF-8. If the old file's encoding was a guess, that file is kept beside it."""
    if path.exists() and read_text(path, None).notices:
        write_whole(path.with_stem(f"{path.stem}.original"), path.read_bytes())
    write_whole(path, text.encode())


def edited_toml(path: Path, changes: Mapping[Key, Any], heading: str = "") -> str:
    """The file's text with the changes, where None removes a key. A new one has `heading`."""
    before = heading
    if path.exists():
        typed = read_text(path, None).value
        with naming(path):
            parse_toml(typed)  # A file with a mistake is left for its owner to mend.
        before = tidy_toml(typed)
    text = before
    for key, value in _leaves(changes):
        text = _changed(text, key, value)
    kept = _comments(text)
    lost = [comment for comment in _comments(before) if comment not in kept]
    return "\n".join([*lost, text])


def _leaves(changes: Mapping[Key, Any]) -> Iterator[tuple[Key, Any]]:
    """The changes key by key, even within a table, so that the comments inside it stay too."""
    for key, value in changes.items():
        if isinstance(value, dict):
            yield from _leaves({(*key, name): inner for name, inner in value.items()})
        else:
            yield key, list(value) if isinstance(value, tuple) else value


def _changed(text: str, key: Key, value: Any) -> str:
    """The text with one key changed, in the first way that proves to give the right values.

    tomlkit can misplace a key beside dotted keys or scattered tables.
    """
    import tomlkit  # It is slow to load, and most runs save nothing.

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
