"""Turns text that is not UTF-8 into text, by a guess at its encoding."""

import codecs
import re

import chardet

from companion.convert.plain import OLD_ENCODINGS, DecodedText
from companion.files.faults import Unusable

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030")
_FAVOUR = {"cp1252": 2.5, "cp1254": 2.7, "cp1257": 0.6} | dict.fromkeys(_OTHER_SCRIPTS, 0.5)
"""How much each encoding's score counts, since a few names give little to go by.

The box's own languages are Western, so a near tie goes that way. The exception is Turkish, whose
letters fall on those of Icelandic, which is the rarer. Text in another script wins by far.
"""


def decoded(content: bytes) -> DecodedText:
    content = content.removeprefix(codecs.BOM_UTF8)
    guesses = chardet.detect_all(
        _sample(content),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=(*_UNICODE, *OLD_ENCODINGS),
        no_match_encoding=None,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _favour(guess["encoding"]))
    encoding = best["encoding"]
    if encoding is None:
        raise Unusable(
            "encoding", "it is not plain text in any encoding that the box knows. Save it as UTF-8."
        )
    try:
        return DecodedText(content.decode(encoding), encoding if encoding in OLD_ENCODINGS else "")
    except UnicodeDecodeError:
        raise Unusable("damaged", "it is damaged, or not plain text. Save it again.") from None


def _sample(content: bytes) -> bytes:
    """The part to judge by: the words with accents, which a file's English keys would drown."""
    if b"\0" in content or content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content
    words = [word for word in re.findall(rb"[A-Za-z\x80-\xff]+", content) if not word.isascii()]
    return b" ".join([b"", *words, b""])


def _favour(encoding: str | None) -> float:
    return _FAVOUR.get(encoding or "", 1.0)
