"""Rewrites the newer CSS that browsers know and resvg does not."""

import re
from collections.abc import Iterable

_ARGUMENT = r"((?:[^(),]|\([^()]*\))*+)"
_SPACED_COLOUR = r"(?i)\b(rgb|hsl)a?\( *([-\d.%]+) +([\d.%]+) +([\d.%]+) *(?:/ *([\d.]+)(%?) *)?\)"


def variables_in(styles: Iterable[str]) -> dict[str, str]:
    """Each custom property with its first value. A later one is probably for a dark theme."""
    return dict(reversed(re.findall(r"(--[\w-]{1,99})\s*:\s*([^;}]{1,200})", ";".join(styles))))


def older(css: str, variables: dict[str, str]) -> str:
    """The same styles, with variables filled in and colours written the older way."""
    for _ in range(3 if "var(" in css else 0):  # One variable may name another.
        css = re.sub(
            rf"var\({_ARGUMENT}(?:,{_ARGUMENT})?\)",
            lambda used: (variables.get(used[1].strip()) or used[2] or "").strip(),
            css,
        )
    css = re.sub(rf"light-dark\({_ARGUMENT},{_ARGUMENT}\)", r"\1", css)
    css = re.sub(r"(?i)(hsla?\(\s*[-\d.]+)deg", r"\1", css)
    css = re.sub(_SPACED_COLOUR, _with_commas, css)
    return re.sub(r"(?i)(?<![#.\w-])rebeccapurple\b", "#663399", css)


def _with_commas(colour: re.Match[str]) -> str:
    kind, *parts, cover, percent = colour.groups()
    return f"{kind}a({','.join(parts)},{cover or 1}{'e-2' if percent else ''})"
