"""A note that a device has been showing the table. While it lies there, the box starts its page."""

from contextlib import suppress
from ipaddress import ip_address

import msgspec
from msgspec import Struct

from companion.files.writing import write_whole
from companion.page.link import TABLE_NOTE
from companion.page.server.address import Address
from companion.storage.folders import Folders


class Whereabouts(Struct, frozen=True):
    """Where that device will look for the page."""

    address: Address
    on_own_wifi: bool

    def __post_init__(self) -> None:
        ip_address(self.address.host)
        if not 0 <= self.address.port < 2**16:
            raise ValueError("no socket has this port")


class TableNote:
    def __init__(self, folders: Folders) -> None:
        self._path = folders.data / TABLE_NOTE
        self.says: Whereabouts | None = None
        with suppress(OSError, ValueError, RecursionError):
            self.says = msgspec.json.decode(self._path.read_bytes(), type=Whereabouts)

    def write(self, whereabouts: Whereabouts) -> None:
        if whereabouts != self.says:
            self.says = whereabouts
            with suppress(OSError):  # "Connect a phone" then has to start the page.
                write_whole(self._path, msgspec.json.encode(whereabouts))

    def remove(self) -> None:
        self.says = None
        with suppress(OSError):
            self._path.unlink()
