"""How the box reaches the page's process."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.page.link.messages import FromBox, FromPage, Shown, Status
from companion.system.connection import Helper, HelperConnection

SERVICE_SOCKET = Path("/run/companion-page.socket")
"""systemd starts the page's own unit for whoever connects here."""


class Connection(HelperConnection[FromBox, FromPage]):
    def __init__(
        self, arguments: Sequence[str] | None, heard: Callable[[FromPage | None], None]
    ) -> None:
        page = Helper("the page", "companion.page", SERVICE_SOCKET, FromPage, (Status, Shown))
        super().__init__(page, arguments, heard)
