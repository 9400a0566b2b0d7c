"""Takes the bullets or numbers off a list. On only some lines, they are part of the labels."""

import re
from itertools import pairwise

_BULLETS = (
    r"[•‣◦▪■●○·☐☑✓✔\uf0a7\uf0b7]\ufe0f?\s*",  # The last two are Word's.
    r"(?:[-*]\s+)?\[[ xX]?\]\s*",
    r"[-\u2013\u2014]\s+",
    r"\*\s+",
    r"\+\s+",
    r">\s+",
)
"""The lines of one list all have the same kind."""
_NUMBER = r"\(?([0-9]{1,3})(?:\.(?!\d)\s*|\)\s*|(?::|\s[-\u2013])\s+(?=[^\W\d]))"
_LETTER = r"\(?([a-zA-Z])\)\s+"


def without_markers(labels: list[str]) -> list[str]:
    """The labels without their markers, if every one has one. Otherwise they stay as they are."""
    for marker in (*_BULLETS, _NUMBER, _LETTER):
        if not (labels and re.match(marker, labels[0])):
            continue
        found = [match for label in labels if (match := re.match(marker, label))]
        if len(found) == len(labels) > 1 and _are_in_order(found):
            bare = [match.string[match.end() :] for match in found]
            # "1. Mai" and "2. Mai" differ in nothing else.
            if all(bare) and (len(set(bare)) > 1 or marker in _BULLETS):
                return bare
    return labels


def may_be_signs(labels: list[str]) -> bool:
    """Whether what looks like a bullet stands before a number on every line, as in "- 3 points"."""
    return all(re.match(r"[-+\u2013]\s+\d", label) for label in labels)


def _are_in_order(markers: list[re.Match[str]]) -> bool:
    """Whether numbers or letters count up, as they still do once a line has been left out."""
    counted = [marker[1] for marker in markers if marker.groups()]
    places = [int(each) if each.isdigit() else ord(each) for each in counted]
    return all(before <= after for before, after in pairwise(places))
