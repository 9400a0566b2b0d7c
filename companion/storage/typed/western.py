"""Reads text that is not Unicode as Windows-1252, unless it then spells what no one would write.

Such a file does not say what it is, and a list of names is too short to tell one of the other
encodings from the next. So one of them is taken only with a warning, and if no other would fit.
"""

import re

_SMALL = "a-z\xdf-\xf6\xf8-\xffœšž"
_ACCENTED = "\xc0-\xd6\xd8-\xf6\xf8-\xffŒœŠšŽžŸ"
_LETTER = f"[A-Za-z{_ACCENTED}]"
_CONSONANT = "[b-df-hj-np-tv-z]"
_NEVER_BESIDE_LETTERS = "¤¥¦¨¬¯¶\xb8ƒ‡\u02c6‰\u02dc"
_NEVER_BEFORE_LETTERS = "£¢©ª²³¹¼½¾±÷™€§†"
_NEVER_INSIDE_WORDS = "¡¿®µ•\u201a„“”\u2039\u203a"
_IMPROBABLE = (
    "\ufffd",
    f"{_LETTER}[{_NEVER_BESIDE_LETTERS}]",
    f"[{_NEVER_BESIDE_LETTERS}{_NEVER_BEFORE_LETTERS}]{_LETTER}",
    f"{_LETTER}[{_NEVER_INSIDE_WORDS}][{_SMALL}]",
    f"{_LETTER}{{3}}[³¹±£¾¿]|[a-z]§",  # But "cm³" is Western.
    # Another alphabet: long runs, or whole words and lines, of nothing but accents and signs.
    f"(?=[^\0-\xa0]{{0,3}}[{_ACCENTED}])[^\0-\xa0«»\u2018-\u201e…]{{4}}",
    f"(?<!{_LETTER})[{_ACCENTED}]{{3}}(?!{_LETTER})|^[{_ACCENTED}][^\0-\xa0]$",
    "[ƒ\u201a][^\0-\x7f][ƒ\u201a]",
    # The accents of a Mac or of DOS fall on capitals, quotes and dashes.
    f"(?!\\b[htn][ÁÉÍÓÚ])[{_SMALL}][\xc0-\xd6\xd8-\xdeŒŠŽŸ]",  # But Irish has "hÉireann".
    f"(?i:{_CONSONANT})š{_CONSONANT}|[A-Z][ŠŽŸ][a-z]|[a-z][\u201a„]",
    "[a-z][\u2013\u2014][a-z]\\b|[ao]\u2018(?:l|$)|[A-Z][a-z]{2,}\u2019(?:as?|n|o)\\b",
    # Central European and Baltic letters, where their Western twins never stand.
    f"[œŒ](?![uildnsUILDNS])|ì{_LETTER}|ù[a-rt-z]|[èÈ][kaeiouáí]|[a-z]{{3}}iè\\b|ê(?:[bgkz]|d[rz])",
    f"ø[íáì]|[aeiíá]ø[aeiou]|[íá]ø|iæ\\b|ñ(?:{_CONSONANT}|\\b)|õ(?![eE])|ã(?!s){_CONSONANT}|º[a-z]{{2}}",
    "ò[aðk]|î[bdgjkrsvz]|â[jvz]|û[nkdz][a-z]s\\b",
)


_ALPHABETS = {
    "cp1252": ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áàâãçéêíóôõú", "åäöæøé"),
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "iso8859-2": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž"),
    "cp1254": ("âçğ\u0131îöşûü\u0307",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
    "mac-roman": ("àâçéèêëîïôœùû", "äöüßé"),
}
"""Of each encoding, the letters that its languages add to A to Z, a language each."""


def only_encoding(content: bytes) -> str:
    """The one in which it has the letters of a single language; Western if none or several do."""
    readings = {}
    for encoding, alphabets in _ALPHABETS.items():
        text = content.decode(encoding, errors="replace")
        letters = {letter for letter in text.lower() if not letter.isascii()}
        if any(letters <= set(alphabet) for alphabet in alphabets):
            readings[text] = encoding
    return readings.popitem()[1] if len(readings) == 1 else "cp1252"


def gibberish(text: str) -> bool:
    """Past all doubt: bytes that it lacks, an old Mac's accents, or words in another alphabet."""
    words = re.findall("(?<![A-Za-z\x80-\uffff])[\x80-\uffff]{3,}+(?![A-Za-z])", text)
    return len(words) > 1 or bool(re.search("\ufffd|[a-z][ŠŽŸ]", text))


def improbable(text: str) -> re.Match[str] | None:
    """The first sign that this text was not saved as Windows-1252."""
    if sign := re.search("|".join(_IMPROBABLE), text, re.MULTILINE):
        return sign
    # Turkish falls on Icelandic letters, but has none of the accents that Icelandic is full of.
    icelandic = re.search("[áéíóúæÁÉÍÓÚÆ]|ður\\b", text)
    return None if icelandic else re.search("[ðþýÐÞÝ]", text)
