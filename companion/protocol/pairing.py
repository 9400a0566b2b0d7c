"""What the box knows of pairing a phone with its page."""

from typing import Literal

from msgspec import Struct

PageRole = Literal["parent", "table"]
"""A table device can play, but cannot open the settings or change a file."""
QrCode = tuple[str, ...]
"""Rows of 1 for dark and 0 for light, with no border."""


class OwnNetwork(Struct, frozen=True):
    """The box's own Wi-Fi, which a phone has to join first."""

    name: str
    password: str
    qr: QrCode


class Invitation(Struct, frozen=True):
    address: str
    code: str
    qr: QrCode
    network: OwnNetwork | None = None
    lacks: Literal["", "country", "network"] = ""
    """What is missing before a phone can reach the page, if anything is."""
    fingerprint: str = ""
    """The SHA-256 of the page's certificate. A page on a loopback address has none."""
