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
    for file, content in files_to_save(path, text).items():
        write_whole(file, content)


def files_to_save(path: Path, text: str) -> dict[Path, bytes]:
    if path.exists() and read_text(path, None).notices:
        return {path.with_stem(f"{path.stem}.original"): path.read_bytes(), path: text.encode()}
    return {path: text.encode()}


def edited_toml(path: Path, changes: Mapping[Key, Any], heading: str = "") -> str:
    """The file's text with the changes, where None removes a key. A new one has `heading`."""
    typed = read_text(path, None).value if path.exists() else heading
    with naming(path):
        return with_changes(typed, changes)


def with_changes(typed: str, changes: Mapping[Key, Any]) -> str:
    parse_toml(typed)  # A file with a mistake is left for its owner to mend.
    before, leaves = tidy_toml(typed), list(_leaves(changes))
    text = _changed_at_once(before, leaves)
    if text is None:
        text = before
        for key, value in leaves:
            text = _changed(text, key, value)
    kept = set(_comments(text))
    lost = [comment for comment in _comments(before) if comment not in kept]
    return "\n".join([*lost, text])


def without_comments(text: str, is_unwanted: Callable[[str], object]) -> str:
    def kept(found: re.Match[str]) -> str:
        return "" if found[1] and is_unwanted(found[1]) else found[0]

    return re.sub(_STRING_OR_COMMENT, kept, text)


def _leaves(changes: Mapping[Key, Any]) -> Iterator[tuple[Key, Any]]:
    """The changes key by key, even within a table, so that the comments inside it stay too."""
    for key, value in changes.items():
        if isinstance(value, dict):
            yield from _leaves({(*key, name): inner for name, inner in value.items()})
        else:
            yield key, list(value) if isinstance(value, tuple) else value


def _changed_at_once(text: str, leaves: list[tuple[Key, Any]]) -> str | None:
    """The text with all these keys changed, or None if that does not give the right values.

    tomlkit can misplace a key beside dotted keys or scattered tables.
    """
    import tomlkit  # It is slow to load, and most runs save nothing.

    with suppress(ValueError, LookupError, tomlkit.exceptions.TOMLKitError):
        wanted, document = tomllib.loads(text), tomlkit.parse(text)
        for key, value in leaves:
            _put(wanted, key, value)
            _put(document, key, value)
        if tomllib.loads(edited := tomlkit.dumps(document)) == wanted:
            return edited
    return None


def _changed(text: str, key: Key, value: Any) -> str:
    """The text with one key changed, in the first way that proves to give the right values."""
    import tomlkit

    if (edited := _changed_at_once(text, [(key, value)])) is not None:
        return edited
    wanted = _put(tomllib.loads(text), key, value)
    with suppress(ValueError, LookupError, tomlkit.exceptions.TOMLKitError):
        if tomllib.loads(edited := f"{text}\n{tomlkit.dumps(_put({}, key, value))}") == wanted:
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
