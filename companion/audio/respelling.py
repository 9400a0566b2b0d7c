"""Respells words that a synthesiser gets wrong. Captions keep the true spelling."""

import re

_RESPELLINGS = {
    ("espeak-ng", "de"): {r"(?i)\b(o)range": r"\1-rangsche"},  # Else as "Stange" ends.
    ("espeak-ng", "fr"): {r"(?i)\b(huit)(?=ième)": r"\1t"},  # Else "huissième".
    ("svox", "de"): {
        r"(?<=\d)\.$": "",  # Else the number in "Feld 4." is an ordinal.
        r"\bFuchs\b": "Fucks",  # Else Whisper mostly hears "Furz".
        r"^Orange(?=[.!]$)": "Orangsch",  # The colour called out alone; in a sentence it is clear.
    },
}


def respelled(text: str, synthesiser: str, language: str) -> str:
    for wrong, right in _RESPELLINGS.get((synthesiser, language), {}).items():
        text = re.sub(wrong, right, text)
    return text
