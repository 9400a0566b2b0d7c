"""What devices tell the box. Times are seconds on the monotonic clock."""

from typing import Any, Literal

from msgspec import Struct

from companion.core.maps import Point
from companion.core.phrases import Line
from companion.core.settings import Key
from companion.core.sighting import Sighting
from companion.core.snapshot import Snapshot
from companion.protocol.aims import Aim
from companion.protocol.effects import Fetch, Reload
from companion.protocol.pairing import PageRole


class Edge(Struct, frozen=True):
    """A switch went down or up, free of bounce.

    A wired switch is named by its role (`button`, `jack1`, `jack2`, `knob`, `back`), any other
    by what it is: `key:space`, `key:enter`, `key:1`, `key:f5`, `mouse:left`, `joy:0`.
    """

    source: str
    switch: str
    down: bool
    at: float


class Turn(Struct, frozen=True):
    """Clicks of a knob, an arrow key or a mouse wheel; negative is anticlockwise."""

    clicks: int
    at: float


class Unplugged(Struct, frozen=True):
    """A source has gone: whatever it held down is let go, and that chooses nothing."""

    source: str


class SerialLink(Struct, frozen=True):
    """A Pico has answered, or has gone."""

    connected: bool


class SpeechEnded(Struct, frozen=True):
    id: int


class Stored(Struct, frozen=True):
    """The journal's answer to every `Store` up to this ticket."""

    ticket: int
    safe: bool


class Fetched(Struct, frozen=True):
    request: Fetch
    value: Any
    """What was asked for, or None if it could not be had."""


class ReloadAsked(Struct, frozen=True):
    """The box has had SIGHUP, or the page has changed a file."""

    edited: frozenset[Key] = frozenset()
    """The settings that the page has changed."""


class Pointed(Struct, frozen=True):
    """What a finger, a mouse or a gaze did about an `Offer`."""

    question: int
    """The number of the offer that this answers."""
    aim: Aim
    role: PageRole = "parent"


class PointerMoved(Struct, frozen=True):
    """A pointer has moved, or gone down or up. This is for the display, which knows what is
    there."""

    at: tuple[float, float]
    """Where the pointer is, in shares of the display's width and height."""
    change: Literal["move", "down", "up"]
    by_finger: bool = False


class TableShown(Struct, frozen=True):
    """A device shows the table, or did when the box was last on."""


class ParentLeft(Struct, frozen=True):
    """The parent's phone that was last pointed on no longer shows the table."""


class AbsenceMarked(Struct, frozen=True):
    """A parent has ticked, or unticked, a sector of the wheel in play as away today."""

    sector: int
    is_away: bool


class PageOpened(Struct, frozen=True):
    url: str
    table_url: str


class PairingEnded(Struct, frozen=True):
    """The code that is shown has been used, or no longer works."""

    paired: bool


class SayAsked(Struct, frozen=True):
    """A parent wants to hear this on the box."""

    lines: tuple[Line, ...]


class Reloaded(Struct, frozen=True):
    request: Reload
    snapshot: Snapshot


class SoundHealth(Struct, frozen=True):
    working: bool


class CameraSwitched(Struct, frozen=True):
    """A camera has been opened, or given another board to watch, or closed."""

    on: bool


class Sighted(Struct, frozen=True):
    places: tuple[Point, ...]
    sighting: Sighting


class PhotoSighted(Struct, frozen=True):
    """A parent has taken a photo of the board as it stands, in which it is clear."""

    places: tuple[Point, ...]
    sighting: Sighting


class Tick(Struct, frozen=True):
    """The box's deadline has come."""


class Quit(Struct, frozen=True):
    """The window was closed, or the process was told to end."""

    restart: bool = False
    """Whether the box is to start again, because a backup is waiting to be put in place."""


Event = (
    Edge | Turn | Unplugged | SerialLink | SpeechEnded | Stored | Fetched | ReloadAsked | Reloaded
    | Pointed | PointerMoved | PageOpened | PairingEnded | SayAsked | SoundHealth | Tick | Quit
    | TableShown | ParentLeft | AbsenceMarked
    | CameraSwitched | Sighted | PhotoSighted
)  # fmt: skip
