"""Chooses espeak-ng's voice by a word's script. A voice spells out letters that are not its own."""

import re
import unicodedata
from itertools import groupby

_VOICES = {
    "ARABIC": "ar", "ARMENIAN": "hy", "BENGALI": "bn", "CJK": "cmn-latn-pinyin", "CYRILLIC": "ru",
    "DEVANAGARI": "hi", "ETHIOPIC": "am", "GEORGIAN": "ka", "GREEK": "el", "GUJARATI": "gu",
    "GURMUKHI": "pa", "HANGUL": "ko", "HEBREW": "he", "HIRAGANA": "ja", "KANNADA": "kn",
    "KATAKANA": "ja", "KATAKANA-HIRAGANA": "ja", "MALAYALAM": "ml", "MYANMAR": "my", "ORIYA": "or",
    "SINHALA": "si", "TAMIL": "ta", "TELUGU": "te", "THAI": "th",
}  # fmt: skip
"""The voice for each script. Plain `cmn` would read Chinese as if its pinyin were English."""
_TELLING_LETTERS = {
    "ru": {"kk": "әғқңөұүһ", "be": "ў", "uk": "\u0456їєґ", "mk": "ѓќ\u0455", "sr": "ђ\u0458љњћџ"},
    "ar": {"ur": "ٹڈڑںے\u06c1\u06be", "fa": "پچژگکی"},
}
"""The letters that tell apart the languages which share a script, by that script's voice."""
_VIETNAMESE = "[ơưƠƯ\u1ea0-\u1ef9]"


def by_voice(text: str, language: str) -> list[tuple[str, str]]:
    """Splits a text into (voice, words) stretches. Digits and signs go with the word before."""
    latin = "vi" if re.search(_VIETNAMESE, text) else language
    voices = [_voice(letter, latin) for letter in text]
    voice = next(filter(None, voices), language)
    for index, own in enumerate(voices):
        voice = voices[index] = own or voice
    stretches = []
    for voice, group in groupby(zip(voices, text, strict=True), key=lambda pair: pair[0]):
        words = "".join(letter for _, letter in group)
        stretches.append((_closer_voice(voice, words), words))
    return stretches


def _closer_voice(voice: str, words: str) -> str:
    """The voice of another language of the same script, if the words have its own letters."""
    for other, letters in _TELLING_LETTERS.get(voice, {}).items():
        if set(letters) & set(words.lower()):
            return other
    return voice


def _voice(letter: str, latin: str) -> str:
    """The voice for a letter's script, or the empty string for a digit or a sign."""
    if not letter.isalpha():
        return ""
    return _VOICES.get(unicodedata.name(letter, "").partition(" ")[0], latin)
