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


class Card(Struct, frozen=True):
    id: str
    description: str
    """The card's driver and names, in lower case."""

    def matches(self, name: str) -> bool:
        return name.strip().lower() in f"{self.id.lower()} {self.description}"

    @property
    def added(self) -> bool:
        """Whether somebody fitted this card, which makes it the one that has the speaker."""
        return any(mark in self.description for mark in ("usb", "i2s"))

    @property
    def built_in(self) -> bool:
        """Whether this is a socket of the Pi's own, which is listed even with no speaker in it."""
        return any(mark in self.description for mark in BUILT_IN)

    def is_empty_socket(self) -> bool:
        """Whether nothing is plugged into this card, which only HDMI can tell.

        Its cards are vc4hdmi, or vc4hdmi0 and vc4hdmi1.
        """
        if port := re.fullmatch(r"vc4hdmi(\d?)", self.id):
            for status in SCREENS.glob(f"card*-HDMI-A-{int(port[1] or 0) + 1}/status"):
                with suppress(OSError):
                    return status.read_text().strip() == "disconnected"
        return False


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
            description = " ".join((rest, *own)).lower()
            if "hdmi" in description:  # The Pi's HDMI is fed by I2S, and says so.
                description = description.replace("i2s", "")
            cards.append(Card(name, description))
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

    return list(dict.fromkeys([*spelled(chosen(cards, name)), "", *spelled(cards)]))


def last_change() -> int:
    """A stamp that changes when a card comes or goes, even if it is back within the second."""
    try:
        return NODES.stat().st_mtime_ns
    except OSError:
        return 0
