"""The one error that a user is meant to see, and the parts of a helpful message."""

from collections.abc import Iterable


class BadInput(Exception):
    """Something a user wrote cannot be used. The message gives the place and the fix."""

    def within(self, place: object) -> "BadInput":
        return BadInput(f"{place}: {self}")


def printable(text: object) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    plain = str(text)
    if plain.isprintable():
        return plain
    return "".join(ascii(letter)[1:-1] if _steers(letter) else letter for letter in plain)


def _steers(letter: str) -> bool:
    code = ord(letter)
    control = code < 0x20 or 0x7F <= code < 0xA0 or code in (0x2028, 0x2029)
    reorders = 0x202A <= code <= 0x202E or 0x2066 <= code <= 0x2069
    return control or reorders or 0xD800 <= code <= 0xDFFF


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = printable(text if len(text) <= 40 else text[:40] + "…")
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(word: str, known: Iterable[str]) -> str:
    """The fix for a word that is none of the known ones."""
    from difflib import get_close_matches  # Only a mistake needs it.

    options = list(known)
    close = get_close_matches(word[:60].lower(), options, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(options)}."
