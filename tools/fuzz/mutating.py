"""Changes JSON or TOML so that it still parses, which a changed byte seldom does."""

import re
from random import Random

_PARTS = (
    re.compile(rb'"[^"\n]*"(?!\s*:)|-?\b\d[\d.e]*\b|\b(?:true|false|null)\b'),
    re.compile(rb"\[[^][{}\n]*\]|\{[^][{}\n]*\}"),
    re.compile(rb"\[(?:[^][\n]|\[[^][\n]*\])*\]|\{(?:[^{}\n]|\{[^{}\n]*\})*\}"),
)
"""A single value, a list or table of those, and one that is a level deeper."""
_PAIR = re.compile(rb'"\w+": ?(?:"[^"\n]*"|[\w.-]+), ?|^\w+ = .*\n', re.MULTILINE)
AWKWARD = (
    b"null", b"true", b"false", b"0", b"-1", b"1", b"2", b"99", b"0.5", b"1e-300", b"1e308",
    b"-1e308", b"9" * 19, b"9" * 400, b"nan", b"NaN", b"inf", b"[]", b"{}", b"[[]]", b"[0]",
    b'[""]', b'{"a":1}', b'""', b'" "', b'"."', b'".."', b'"a/b"', b'"{0}"', b'"\\u0000"',
    b'"\\ud800"', b'"\\n"', b'"%s"' % (b"x" * 300), b"[" * 1100 + b"]" * 1100,
)  # fmt: skip


def with_another_value(data: bytes, chance: Random) -> bytes:
    """Swaps one value for an awkward one or another of the same text's, or drops a key."""
    pattern = chance.choice((_PAIR, *_PARTS, _PARTS[0], _PARTS[0]))
    if not (found := list(pattern.finditer(data))):
        return data
    old, own = chance.choice(found), chance.choice(found)[0]
    new = b"" if pattern is _PAIR else chance.choice((own, chance.choice(AWKWARD)))
    return data[: old.start()] + new + data[old.end() :]
