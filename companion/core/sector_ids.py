"""The ids by which a round and a chart know a wheel's sectors, whatever their labels become."""

import zlib
from collections import Counter
from collections.abc import Iterable


def ids_by_label(labels: Iterable[str]) -> tuple[str, ...]:
    """The id that each sector has if its file gives it none. Two of one label are told apart."""
    seen, ids = Counter[str](), []
    for label in labels:
        seen[label] += 1
        named = f"{seen[label]} {label}".encode(errors="backslashreplace")
        ids.append(f"{zlib.crc32(named):08x}")
    return tuple(ids)
