"""Reads and changes one person's file. A line that cannot be read is kept, and passed over."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from companion.core.progress.notes import Note, Remarked
from companion.core.progress.sessions import NotedSession, sessions_of
from companion.files.writing import sync_folder

_DECODER: msgspec.json.Decoder[Note] = msgspec.json.Decoder(Note)


def read_sessions(path: Path) -> list[NotedSession]:
    return sessions_of(filter(None, map(_note_in, _lines(path))))


def _lines(path: Path) -> Iterator[bytes]:
    if path.is_file():
        with path.open("rb") as file:
            yield from filter(None, (line.strip(b"\0\r\n") for line in file))


def _note_in(line: bytes) -> Note | None:
    try:
        return _DECODER.decode(line)
    except (ValueError, RecursionError):
        return None


def _joined(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


def append(path: Path, notes: Iterable[Note], *, sync: bool = True) -> None:
    is_new = not path.exists()
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        if file.read(1) not in (b"", b"\n"):  # A power cut has left half a line.
            file.write(b"\n")
        file.write(_joined(map(msgspec.json.encode, notes)))
        file.flush()
        if sync:
            os.fsync(file.fileno())
    if is_new:
        sync_folder(path.parent)
        sync_folder(path.parent.parent)


def with_remark(path: Path, session: str, text: str) -> bytes | None:
    """The file with this remark and none of the earlier ones; None if it has no such session."""
    kept, edition, is_known = [], 0, False
    for line in _lines(path):
        note = _note_in(line)
        if note and note.session == session:
            is_known = True
            if isinstance(note, Remarked):
                edition = max(edition, note.edition)
                continue
        kept.append(line)
    remark = msgspec.json.encode(Remarked(text, edition + 1, session=session))
    return _joined([*kept, remark]) if is_known else None


def has_all_of(own: Path, other: Path) -> bool:
    """Whether the other file would add nothing. A remark that has been rewritten is nothing."""
    return set(_lines(own)).issuperset(_united(own, other))


def united(own: Path, other: Path) -> bytes:
    """The notes of both files, each once. The other's come first, since a backup is of the past."""
    return _joined(_united(own, other))


def _united(own: Path, other: Path) -> list[bytes]:
    theirs = list(_lines(other))
    known = set(theirs)
    lines = theirs + [line for line in _lines(own) if line not in known]
    notes = ((line, _note_in(line)) for line in lines if b'"remark"' in line)
    remarks = {line: note for line, note in notes if isinstance(note, Remarked)}
    by_edition = sorted(remarks, key=lambda line: remarks[line].edition)
    latest = {remarks[line].session: line for line in by_edition}
    outdated = remarks.keys() - set(latest.values())
    return [line for line in lines if line not in outdated]
