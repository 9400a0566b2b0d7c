"""Reads a file that somebody typed as text, whichever common editor saved it."""

import codecs
import re
from pathlib import Path

from companion.convert.plain import DecodedText, as_utf_8
from companion.core.errors import printable, quoted
from companion.core.notices import Notice, Reading
from companion.files.faults import MEGABYTE, Unusable, first_bytes, naming

MOST_BYTES = MEGABYTE
_SAVE_AGAIN = "Save it as plain text (UTF-8) from Notepad, or TextEdit after Make Plain Text."
_DOCUMENTS = {
    (b"{\\rtf",): "a word processor's document (RTF)",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a word processor's document or a spreadsheet",
    (b"%pdf-", b"%PDF-"): "a PDF",
    (b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml"): "a web page or a word processor's document",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
}
"""What people take for plain text, by the bytes that each kind begins with."""
_LINE_ENDING = "\r\r?\n|[\r\v\f\x85\u2028\u2029]"
_MARKDOWN_FENCE = r"(?s)(\s*+)```\w*(\n.*\n)```\s*"
_CONTROL_CHARACTER = "[\0-\x08\x0e-\x1f\x7f-\x9f]"


def read_text(path: Path, cache: Path | None) -> Reading[str]:
    """The file's text, with LF line endings, and a notice if its encoding is a guess."""
    with naming(path):
        decoded = decode_file(path, cache)
        text = tidied(decoded.text)
    if not decoded.guess:
        return Reading(text)
    message = f"{printable(path)}: {decoded.guess_in_words}"
    return Reading(text, (Notice(printable(path.name), "encoding", (), message, is_fault=False),))


def decode_file(path: Path, cache: Path | None) -> DecodedText:
    """The file's text as it is. One that is not UTF-8 goes through the converter."""
    content = first_bytes(path, MOST_BYTES + 1)
    _check_is_typed(content)
    if decoded := as_utf_8(content):
        return decoded
    from companion.convert.copies import converted, read_copy  # Most starts do without it.

    return read_copy(converted("text", path, cache), DecodedText)


def _check_is_typed(content: bytes) -> None:
    if len(content) > MOST_BYTES:
        fix = "Check that it is the right file."
        raise Unusable("too_big", f"it is over 1 MB, too big to be typed. {fix}")
    opening = content.removeprefix(codecs.BOM_UTF8).lstrip()
    for starts, kind in _DOCUMENTS.items():
        if opening.startswith(starts):
            raise Unusable("not_a_list", f"it is {kind}, not plain text. {_SAVE_AGAIN}")


def tidied(text: str) -> str:
    """The text without what editors leave in it. Every line keeps its number."""
    # Joined files have a byte-order mark in the middle; old Windows tools end with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = re.sub(_LINE_ENDING, "\n", text)
    if fenced := re.fullmatch(_MARKDOWN_FENCE, text):
        text = fenced[1] + fenced[2]
    if control := re.search(_CONTROL_CHARACTER, text):
        line = text.count("\n", 0, control.start()) + 1
        fault = f"line {line}: {quoted(control[0])} is not plain text"
        raise Unusable("encoding", f"{fault}. {_SAVE_AGAIN}")
    return text
