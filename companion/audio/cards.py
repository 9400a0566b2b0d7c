"""Which sound cards Linux has, and which to try first."""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

LISTS = Path("/proc/asound")
NODES = Path("/dev/snd")
SCREENS = Path("/sys/class/drm")
BUILT_IN = ("bcm2835 headphones", "bcm2835 hdmi", "vc4-hdmi")
# Boards for the Pi's header call their stream "I2S" or "HiFi".
FITTED = ("usb", "i2s", "hifi")
# On a lead, these are USB sound cards, for the sake of their headphone socket.
GAME_CONTROLLERS = ("wireless controller", "access controller", "stadia controller")

Stamp = tuple[int, list[str]]


class Card(Struct, frozen=True):
    id: str
    description: str
    """The card's driver and names, in lower case."""

    def matches(self, name: str) -> bool:
        return name.strip().lower() in f"{self.id.lower()} {self.description}"

    @property
    def added(self) -> bool:
        """Whether somebody fitted this card, which makes it the one that has the speaker."""
        is_fitted = any(mark in self.description for mark in FITTED)
        return is_fitted and not self.built_in and not self.is_a_game_controller

    @property
    def is_a_game_controller(self) -> bool:
        return any(mark in self.description for mark in GAME_CONTROLLERS)

    @property
    def built_in(self) -> bool:
        """Whether this is a socket of the Pi's own, which is listed even with no speaker in it."""
        return any(mark in self.description for mark in BUILT_IN)

    def is_empty_socket(self) -> bool:
        """Whether nothing is plugged into this card, which only HDMI can tell."""
        return self._of_its_screen("status").strip() == b"disconnected"

    def has_a_television(self) -> bool:
        """Whether this is an HDMI socket whose screen says that it plays sound.

        A screen says so in its EDID, with the "basic audio" bit of a CTA-861 block.
        """
        edid = self._of_its_screen("edid")
        blocks = (edid[at : at + 128] for at in range(128, len(edid) - 127, 128))
        return any(block[0] == 0x02 and block[3] & 0x40 for block in blocks)

    def _of_its_screen(self, name: str) -> bytes:
        """Reads a file about this card's HDMI socket. Those cards are vc4hdmi, vc4hdmi0 and 1."""
        if port := re.fullmatch(r"vc4hdmi(\d?)", self.id):
            for path in SCREENS.glob(f"card*-HDMI-A-{int(port[1] or 0) + 1}/{name}"):
                with suppress(OSError):
                    return path.read_bytes()
        return b""


def playback_cards() -> list[Card]:
    """Lists the cards that can play, with USB and I2S first and HDMI last."""
    try:
        listing = (LISTS / "cards").read_text(errors="replace")
        streams = (LISTS / "pcm").read_text(errors="replace").splitlines()
    except OSError:
        return []
    cards = []
    for number, name, rest in re.findall(r"^ *(\d+) \[(\S+) *\]: (.*\n.*)", listing, re.MULTILINE):
        own = [s for s in streams if s.startswith(f"{int(number):02}-") and ": playback" in s]
        if own:
            cards.append(Card(name, " ".join((rest, *own)).lower()))
    return sorted(cards, key=lambda card: (not card.added, "hdmi" in card.description))


def chosen(cards: list[Card], name: str) -> list[Card]:
    """The cards that somebody has named or fitted, and so has given a speaker."""
    named = [card for card in cards if name and card.matches(name)]
    return named + [card for card in cards if card.added and "AUDIODEV" not in os.environ]


def alsa_devices(cards: list[Card], name: str) -> list[str]:
    """ALSA's names for the cards, best first. The empty name is the system's own choice."""

    def spelled(some: list[Card]) -> list[str]:
        # `sysdefault` shares the card with other programs; `plughw` works where sharing does not.
        return [f"{way}:CARD={card.id}" for card in some for way in ("sysdefault", "plughw")]

    # The system's own choice on a Pi 3 or 4 is its headphone socket, with or without a television.
    televisions = [c for c in cards if c.has_a_television() and "AUDIODEV" not in os.environ]
    others = [card for card in cards if not card.is_a_game_controller]
    best = spelled(chosen(cards, name) + televisions)
    return list(dict.fromkeys([*best, "", *spelled(others)]))


def last_change() -> Stamp | None:
    """A stamp that changes when a card or a screen comes or goes.

    A card changes it even if it is back within the second. It is None with no sound devices at all.
    """
    try:
        screens = [status.read_text() for status in sorted(SCREENS.glob("card*-HDMI-A-*/status"))]
        return NODES.stat().st_mtime_ns, screens
    except OSError:
        return None
