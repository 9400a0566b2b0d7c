"""What the box makes known: the lines of `--events`. Each tag and field is public."""

from typing import Any

from msgspec import Struct, to_builtins


class PublicEvent(Struct, frozen=True, tag_field="event"):
    def line(self) -> dict[str, Any]:
        line: dict[str, Any] = to_builtins(self)
        return line


class Ready(PublicEvent, frozen=True, tag="ready"):
    pass


class ReloadDone(PublicEvent, frozen=True, tag="reloaded"):
    pass


class PageLinks(PublicEvent, frozen=True, tag="page"):
    url: str
    table_url: str


class PicoLink(PublicEvent, frozen=True, tag="serial"):
    connected: bool


class TurnBegan(PublicEvent, frozen=True, tag="turn"):
    player: str


class SpinBegan(PublicEvent, frozen=True, tag="spinning"):
    pass


class SpinShown(PublicEvent, frozen=True, tag="spin"):
    game: str
    result: str | dict[str, str]


class Said(PublicEvent, frozen=True, tag="say"):
    text: str


class ChoicesOffered(PublicEvent, frozen=True, tag="choices"):
    items: list[dict[str, str]]
    focus: int


class FocusMoved(PublicEvent, frozen=True, tag="focus"):
    index: int


class PositionReached(PublicEvent, frozen=True):
    """The event `position`, with its layout and its source, or the event `tally`."""

    name: str
    parts: dict[str, Any]

    def line(self) -> dict[str, Any]:
        return {"event": self.name, **self.parts}


class SightChanged(PublicEvent, frozen=True, tag="sight"):
    state: str


class Objected(PublicEvent, frozen=True, tag="objection"):
    text: str


class GameOver(PublicEvent, frozen=True, tag="over"):
    winners: list[str]
