"""Finds the ids that a new person may not be given."""

import re
from contextlib import suppress

from companion.storage.folders import Folders


def retired_ids(folders: Folders) -> frozenset[str]:
    """The ids of the people on the deleted list, in its form and in that of release 1.1.

    Every start asks, so this only searches the items' text.
    """
    ids: set[str] = set()
    for path in folders.deleted.glob("*/*.json"):
        with suppress(OSError):
            found = re.findall(rb'"person"(?:, "key": |:\[)"([\w-]+)"', path.read_bytes())
            ids.update(map(bytes.decode, found))
    return frozenset(ids)
