"""Respells words that a synthesiser gets wrong. Captions keep the true spelling."""

import re
import unicodedata

_RESPELLINGS = {
    ("espeak-ng", "de"): {r"(?i)\b(o)range": r"\1-rangsche"},  # Else as "Stange" ends.
    ("espeak-ng", "fr"): {r"(?i)\b(huit)(?=ième)": r"\1t"},  # Else "huissième".
    ("svox", "de"): {
        r"(?<=\d)\.$": "",  # Else the number in "Feld 4." is an ordinal.
        r"\bFuchs\b": "Fucks",  # Else Whisper mostly hears "Furz".
        r"^Orange(?=[.!]$)": "Orangsch",  # The colour called out alone; in a sentence it is clear.
        r"(?<!\S)Y(?![\w'-])": "Ypsilon",  # Else it is a vowel's sound.
    },
    ("svox", "en"): {
        r"(?i)(?<!\S)a(?=[.,!?:]|$| \w(?!\S))": "Eigh",  # With no word after it, it is no article.
    },
    ("svox", "fr"): {r"^y(?=\W*$)": "Y"},  # Else it is the word, as in "il y a".
}
_WORD = r"[^\W\d_]+(?:['\u2019][^\W\d_]+)*"
_NO_WORD = r"(?i)[b-df-hj-np-tv-xz]+|x{0,2}(?:ix|iv|v?i{0,3})|wlan"
"""These stay in capitals: letters with no vowel, as in "TV", a Roman numeral, and "WLAN"."""
_MINUS = {"en": "minus", "de": "minus", "fr": "moins"}
_SIGN = r"\u2212|(?<![^(=+*/:\s])[-\u2013](?=\d)|^[-\u2013] (?=\d)"
_DASH_IN_A_SUM = r"(?<=[\d)?_]) [-\u2013] (?=[\d(?_])"


def as_spoken(text: str, language: str) -> str:
    """The text as any synthesiser is to be given it."""
    return _with_minus_in_words(without_capitals(text), language)


def _with_minus_in_words(text: str, language: str) -> str:
    """A synthesiser reads "10 - 5" as a range, which is right only beside words: "3 - 5 years"."""
    if language not in _MINUS:
        return text
    is_a_sum = "=" in text or "?" in text or not re.search(r"[^\W\d_]{2}", text)
    signs = f"{_DASH_IN_A_SUM}|{_SIGN}" if is_a_sum else _SIGN
    return re.sub(rf" ?(?:{signs}) ?", f" {_MINUS[language]} ", text).strip()


def respelled(text: str, synthesiser: str, language: str) -> str:
    text = as_spoken(text, language)
    for wrong, right in _RESPELLINGS.get((synthesiser, language), {}).items():
        text = re.sub(wrong, right, text)
    return text


def without_capitals(text: str) -> str:
    """Writes each word in capitals as a name is written, since a synthesiser would spell it out."""

    def spoken(found: re.Match[str]) -> str:
        word, rest = found[0], found.string[found.end() :]
        if len(word) == 1:  # Before a longer word it is one too, as in "TAKE A CARD".
            is_a_word = found.string.isupper() and re.match(r"(?: \w)? \w\w", rest)
            return word.lower() if is_a_word else word
        is_a_code = re.fullmatch(_NO_WORD, word) or re.match(r"-?\d", rest)  # As "UTF-8" is.
        ends_in_capitals = word[-2:].isupper()  # So does "McDONALD".
        return word.capitalize() if ends_in_capitals and not is_a_code else word

    return re.sub(_WORD, spoken, unicodedata.normalize("NFC", text))
