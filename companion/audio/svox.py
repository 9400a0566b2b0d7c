"""Rewrites a text for SVOX Pico, which passes over any letter or sign that it lacks."""

import re
import unicodedata

VOICES = {"de": "de-DE", "fr": "fr-FR", "en": "en-US"}
_LESS_THAN = {"de": "kleiner als", "fr": "inférieur à", "en": "less than"}
"""The words for "<", which opens Pico's markup and has no escape. It reads ">" by itself."""
_KNOWN = "[\0-\xff€Œœ]"
_STAND_INS = {
    "\u2018": "'", "\u2019": "'", "\u02bc": "'", "\u201a": "'", "“": '"', "”": '"', "„": '"',
    "\u2039": '"', "\u203a": '"', "\u2010": "-", "\u2011": "-", "\u2013": "-", "\u2212": "-",
    "—": ", ", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ħ": "h", "Ħ": "H", "\u0131": "i", "ẞ": "ß",
}  # fmt: skip
"""What to give Pico for a character that is not just a known letter with an accent on it."""


def readable(text: str, language: str) -> str:
    letters = "".join(map(_known_form, unicodedata.normalize("NFC", text)))
    return letters.replace("<", f" {_LESS_THAN[language]} ")


def says_all_of(text: str) -> bool:
    """Whether Pico can say the whole text. It would lose an emoji, an arrow or a root sign."""
    return all(map(_known_form, unicodedata.normalize("NFC", text)))


def _known_form(letter: str) -> str:
    """The nearest letters that Pico knows, if any. Without them, "Łukasz" would be "ukasz"."""
    if re.match(_KNOWN, letter):
        return letter
    if letter.isalpha() or letter.isspace() or letter == "…":
        bare = "".join(re.findall(_KNOWN, unicodedata.normalize("NFKD", letter)))
        return _STAND_INS.get(letter, bare)
    return _STAND_INS.get(letter, "")
