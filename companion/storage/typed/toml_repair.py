"""Turns TOML as people type it into TOML as parsers want it. Every line keeps its number."""

import re
from functools import cache

from companion.core.errors import BadInput, quoted

MOST_DEPTH = 16
_BLANK = "[ \t\xa0\u2000-\u200f\u202f\u205f\u2060\u3000\ufeff]"
_DOUBLE = '"\u201c\u201d\u201e\u201f\xab\xbb'
_SINGLE = "'\u2018\u2019\u201a"
_THEN = rf"(?={_BLANK}*+(?:[\n#,=.\]}}]|\Z))"
_TOKEN = rf"""(?x)
    (?P<blank>{_BLANK}+)
  | (?P<kept>\#.* | \"\"\"(?:[^\\]|\\[\s\S])*?\"{{3,5}} | '''[\s\S]*?'{{3,5}})
  | (?P<basic>"(?:[^"\\\n]|\\.)*+"{_THEN})
  | (?P<literal>'[^'\n]*+'{_THEN})
  | (?P<word>[-+\w]+)
  | (?P<mark>[\n,=.:\[\]{{}}])
"""


def tidy_toml(text: str) -> str:
    """The text with its comments and layout, which both tomllib and tomlkit read alike.

    Lowers keys, and mends curly quotes, odd spaces, `True`, `1,5` and lone backslashes.
    """
    return _Repair(text.replace("\r\n", "\n").replace("\r", "\n")).run()


@cache
def _mistyped_string() -> re.Pattern[str]:
    # Never across a straight quote: that may be two values that lack a comma or a new line.
    double = rf'[{_DOUBLE}]([^"\n]*?)[{_DOUBLE}]'
    single = rf"[{_SINGLE}]((?:[^'\n]|\b'\b)*?)[{_SINGLE}]"
    return re.compile(f"(?:{double}|{single}){_THEN}")


class _Repair:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._open: list[str] = []
        self._in_key = True
        self._dots = 0

    def run(self) -> str:
        tokens, parts = re.compile(_TOKEN), []
        while self._at < len(self._text):
            if token := tokens.match(self._text, self._at):
                self._at = token.end()
                parts.append(self._mend(token.lastgroup, token[0]))
            else:
                parts.append(self._stray())
        return "".join(parts)

    def _mend(self, kind: str | None, token: str) -> str:
        match kind:
            case "blank":
                return re.sub("[^ \t]", " ", token)
            case "basic" if _backslashes_are_typed(token[1:-1]):
                return self._string(token[1:-1])
            case "basic" | "literal" if self._in_key:
                return token[0] + token[1:-1].strip().lower() + token[0]
            case "word":
                return token.lower() if self._in_key else self._value(token)
            case "mark":
                self._follow(token)
        return token

    def _stray(self) -> str:
        """Mends a string in the wrong quotes. Else it leaves the line for the parser to refuse."""
        if found := _mistyped_string().match(self._text, self._at):
            self._at = found.end()
            return self._string(found[1] or found[2] or "")
        start, end = self._at, self._text.find("\n", self._at)
        self._at = len(self._text) if end < 0 else end
        return self._text[start : self._at]

    def _string(self, content: str) -> str:
        content = content.strip().lower() if self._in_key else content
        return '"' + content.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def _value(self, word: str) -> str:
        if len(word) > 100:
            raise self._refusal(f"{quoted(word)} is too long for a number. Put text in quotes.")
        if word.lower() in ("true", "false"):
            return word.lower()
        # In a list, [1,5] is two numbers.
        if self._text.startswith(",", self._at) and self._open[-1:] != ["["]:
            decimals = re.compile(rf",(\d{{1,100}}){_THEN}(?!{_BLANK}*[=.])")
            whole = re.fullmatch(r"[-+]?(\d+)", word)
            if whole and (found := decimals.match(self._text, self._at)):
                self._at = found.end()
                return self._decimal(word, found[1], thousands=0 < int(whole[1]) < 1000)
        return word

    def _decimal(self, whole: str, decimals: str, thousands: bool) -> str:
        if thousands and len(decimals) == 3:
            raise self._refusal(
                f"{whole},{decimals} can be read in two ways. "
                f"Write {whole}{decimals} or {whole}.{decimals}."
            )
        return f"{whole}.{decimals}"

    def _follow(self, mark: str) -> None:
        """Keeps track of whether a key or a value comes next."""
        if mark == "." and self._in_key:
            self._dots += 1
        elif mark == "=":
            self._in_key = False
        elif mark in "[{":
            self._open.append(mark)
            self._in_key = self._in_key or mark == "{"
        elif mark in "]}" and self._open:
            self._open.pop()
            self._in_key = False
        elif (mark == "\n" and not self._open) or (mark == "," and self._open[-1:] == ["{"]):
            self._in_key, self._dots = True, 0
        # The parser recurses on brackets, and needs the square of a dotted key's length.
        if max(len(self._open), self._dots) > MOST_DEPTH:
            raise self._refusal("this is nested too deeply. Check its brackets and dots.")

    def _refusal(self, message: str) -> BadInput:
        line = self._text.count("\n", 0, self._at) + 1
        return BadInput(f"line {line}: {message}")


def _backslashes_are_typed(content: str) -> bool:
    r"""Whether backslashes are meant as typed: `photos\tom.jpg` holds no tab."""
    if "\\" not in content:
        return False
    content = re.sub(r'\\(?:[\\"]|u[0-9a-fA-F]{4}|U00[0-9a-fA-F]{6})', "", content)
    # Only \n has a use in a label, as in "Feed\nthe cat", so only it needs the word to tell.
    if re.search(r"\\(?:[^tnfr]|[tfr][a-zà-ÿ]|n(?:o|ein|ever|ight|acht|uit|orth)\b)", content):
        return True
    return "\\" in content and bool(re.search(r"\.[A-Za-z][A-Za-z0-9]{2,3}\s*$", content[-40:]))
