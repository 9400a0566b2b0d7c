"""The one reader of files that people type: wheels, boards and settings."""

import codecs
import logging
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from companion.core.errors import BadInput, printable, quoted
from companion.files.faults import Unusable, naming, plain_file
from companion.storage.typed.toml_repair import tidy_toml

MOST_BYTES = 2**20
_SAVE_AGAIN = "Save it as plain text (UTF-8) from Notepad, or TextEdit after Make Plain Text."
_MARKS = (  # UTF-32 first: its mark begins with that of UTF-16.
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_DOCUMENTS = {
    (b"{\\rtf",): "a word processor's document (RTF)",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a word processor's document or a spreadsheet",
    (b"%pdf-", b"%PDF-"): "a PDF",
    (b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml"): "a web page or a word processor's document",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
}
_TOML_FIXES = {
    "twice": "This is set twice; capitals make no difference. Remove one.",
    "overwrite": "This is set twice; capitals make no difference. Remove one.",
    "Duplicate": "This is set twice; capitals make no difference. Remove one.",
    "Invalid value": 'Write a number, true, false, or text in quotes, as in name = "Red".',
    "Expected '='": 'Write a name without spaces, then = and a value, as in name = "Red".',
    "Expected ']": "Write a heading as one word in brackets, as in [spin] or [[sector]].",
    "Unclosed": "Put commas between the items, and close the bracket.",
    "Expected newline": "Give each value a line of its own, and put text in quotes.",
    "Invalid statement": "Start the line with a name, a [heading], or # for a remark.",
}
_strict = ContextVar("strict", default=False)
_noted: ContextVar[list[BadInput] | None] = ContextVar("noted", default=None)
_overlooked: set[str] = set()

log = logging.getLogger(__name__)


@contextmanager
def strictly() -> Iterator[None]:
    """Nothing that is read inside has a fault overlooked."""
    before = _strict.set(True)
    try:
        yield
    finally:
        _strict.reset(before)


@contextmanager
def noting_overlooked() -> Iterator[list[BadInput]]:
    """Faults that are overlooked inside also go into the list."""
    faults: list[BadInput] = []
    before = _noted.set(faults)
    try:
        yield faults
    finally:
        _noted.reset(before)


def overlook(fault: BadInput, meanwhile: str) -> None:
    """For a fault that version 1.0 played through: an update must not take a family's wheel."""
    if _strict.get():
        raise fault from None
    if (noted := _noted.get()) is not None:
        noted.append(fault)
    if str(fault) not in _overlooked:  # The list of games reads every wheel each time.
        _overlooked.add(str(fault))
        log.warning("%s Until then, %s.", fault, meanwhile)


def read_text(path: Path) -> str:
    with naming(path):
        plain_file(path)
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            fix = "Check that it is the right file."
            raise Unusable("too_big", f"it is over 1 MB, too big to be typed. {fix}")
        doubts: list[Unusable] = []
        text = decode(content, doubts.append if path.suffix.lower() in (".txt", ".toml") else None)
    for doubt in doubts:
        overlook(doubt.within(printable(path)), "some letters may be wrong")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    typed = read_text(path)
    with naming(path):
        return parse_toml(typed)


def parse_toml(typed: str) -> dict[str, Any]:
    """Its tables, with keys in lower case."""
    try:
        return tomllib.loads(tidy_toml(typed))
    except tomllib.TOMLDecodeError as error:
        raise _explain(str(error), typed) from None


def decode(content: bytes, on_doubt: Callable[[Unusable], None] | None = None) -> str:
    """The text with LF line endings, whichever common editor saved it.

    An encoding that may or may not be Western is refused, unless there is an `on_doubt` to tell.
    """
    for starts, kind in _DOCUMENTS.items():
        if content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(starts):
            raise Unusable("not_a_list", f"it is {kind}, not plain text. {_SAVE_AGAIN}")
    try:
        text = content.decode(_wide_encoding(content) or "utf-8")
    except UnicodeDecodeError:
        text = _decode_western(content, on_doubt)
    # Joined files have a byte-order mark in the middle; old Windows tools end with Ctrl-Z.
    text = re.sub("\r\r?\n|[\r\v\f\x85\u2028\u2029]", "\n", text.replace("\ufeff", ""))
    text = text.removesuffix("\x1a")
    if fenced := re.fullmatch(r"(\s*+)```\w*(\n.*\n)```\s*", text, re.DOTALL):  # Pasted Markdown.
        text = fenced[1] + fenced[2]
    if control := re.search("[\0-\x08\x0e-\x1f\x7f-\x9f]", text):
        line = text.count("\n", 0, control.start()) + 1
        fault = f"line {line}: {quoted(control[0])} is not plain text"
        raise Unusable("encoding", f"{fault}. {_SAVE_AGAIN}")
    return text


def _wide_encoding(content: bytes) -> str:
    for marks, encoding in _MARKS:
        if content.startswith(marks):
            return encoding
    even, odd = content[::2].count(0), content[1::2].count(0)
    if max(even, odd) * 4 > len(content):  # With no mark, only Latin text gives itself away.
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _decode_western(content: bytes, on_doubt: Callable[[Unusable], None] | None) -> str:
    """Windows-1252, a line at a time, because a file that two editors saved can be mixed."""
    from companion.storage.typed.western import gibberish, improbable, only_encoding

    if b"\0" in content or _wide_encoding(content):
        raise Unusable("damaged", f"it is damaged, or not plain text. {_SAVE_AGAIN}")
    lines, guessed = [], []
    for line in content.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True):
        try:
            lines.append(line.decode("utf-8"))
            guessed.append("")
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", errors="replace"))
            guessed.append(lines[-1].rstrip())
    if sign := improbable("\n".join(guessed)):
        index = sign.string.count("\n", 0, sign.start())
        fault = Unusable(
            "encoding",
            f"line {index + 1} would read {quoted(guessed[index])}: the file's encoding is neither "
            'UTF-8 nor Western. Save it as UTF-8; Excel calls that "CSV UTF-8".',
        )
        if not on_doubt or gibberish(sign.string):
            raise fault
        on_doubt(fault)
        if (encoding := only_encoding(content)) != "cp1252":
            return content.decode(encoding)
    return "".join(lines)


def _explain(complaint: str, typed: str) -> BadInput:
    lines = typed.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    fixes = (fix for sign, fix in _TOML_FIXES.items() if sign in complaint)
    fix = next(fixes, "Check that its quotes and brackets come in pairs.")
    return BadInput(f"line {number}: cannot read {quoted(lines[number - 1].strip())}. {fix}")
