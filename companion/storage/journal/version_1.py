"""What version 1 could have written. Until a row is sealed, nothing else vouches for it."""

from typing import Any

import msgspec

from companion.core.records import Record
from companion.storage.journal.format import Entry

_FIELDS: dict[str, dict[str, Any]] = {
    "spin": {"result": str | dict[str, str], "sector": int},
    "match": {"rules": dict[str, bool], "position": dict},
    "move": {"position": dict},
    "fix": {"position": dict},
    "kept-spin": {"sector": int},
    "turn": {"player": str},
    "over": {"winners": list[str]},
    **{kind: {} for kind in ("undo", "end", "browsed", "stopped")},
}
_OPTIONAL = {"player", "seeded", "rules", "board", "table"}
_LATEST_TIME = 2**33


def is_plausible(entry: Entry) -> bool:
    """May also raise, as decoding does."""
    record, wanted = entry.record(), _FIELDS.get(entry.kind)
    if wanted is None or not record.fields.keys() <= wanted.keys() | _OPTIONAL:
        return False
    for name, kind in wanted.items():
        msgspec.convert(record.fields.get(name), kind)
    return (
        0 <= entry.time < _LATEST_TIME
        and entry.play in (("spinner", "turns", "referee") if entry.game else ("",))
        and (_is_on_its_wheel(record) if entry.kind == "spin" else not record.odds)
    )


def _is_on_its_wheel(spin: Record) -> bool:
    odds, sector, result = spin.odds, spin.fields["sector"], spin.fields["result"]
    if not (odds and 0 <= sector < len(odds.labels) == len(odds.weights)):
        return False
    label = result if isinstance(result, str) else " ".join(result.values())
    return label == odds.labels[sector] and odds.weights[sector] > 0 and min(odds.weights) >= 0
