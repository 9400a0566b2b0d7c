"""Turns text that is not UTF-8 into text, by a guess at its encoding."""

import codecs

import chardet

from companion.convert.plain import DecodedText
from companion.files.faults import Unusable

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OLD_ENCODINGS = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "mac-roman": "old Mac (Mac Roman)",
}
_FAVOUR = {"cp1252": 1.5, "cp1251": 0.5}
"""A list of a few names gives little to go by. The box's own languages are Western, so a near tie
goes that way; real Cyrillic wins by far."""


def decoded(content: bytes) -> DecodedText:
    content = content.removeprefix(codecs.BOM_UTF8)
    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=(*_UNICODE, *_OLD_ENCODINGS),
        no_match_encoding=None,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _favour(guess["encoding"]))
    encoding = best["encoding"]
    if encoding is None:
        raise Unusable(
            "encoding", "it is not plain text in any encoding that the box knows. Save it as UTF-8."
        )
    try:
        return DecodedText(content.decode(encoding), _OLD_ENCODINGS.get(encoding, ""))
    except UnicodeDecodeError:
        raise Unusable("damaged", "it is damaged, or not plain text. Save it again.") from None


def _favour(encoding: str | None) -> float:
    return _FAVOUR.get(encoding or "", 1.0)
