"""What the box makes known: the lines of `--events`. Each tag and field is public."""

from typing import Any

from msgspec import Struct, to_builtins


class Report(Struct, frozen=True, tag_field="event"):
    def line(self) -> dict[str, Any]:
        line: dict[str, Any] = to_builtins(self)
        return line


class Ready(Report, frozen=True, tag="ready"):
    pass


class ReloadDone(Report, frozen=True, tag="reloaded"):
    pass


class PageLinks(Report, frozen=True, tag="page"):
    url: str
    table_url: str


class PicoLink(Report, frozen=True, tag="serial"):
    connected: bool


class TurnBegan(Report, frozen=True, tag="turn"):
    player: str


class SpinBegan(Report, frozen=True, tag="spinning"):
    pass


class SpinShown(Report, frozen=True, tag="spin"):
    game: str
    result: str | dict[str, str]


class Said(Report, frozen=True, tag="say"):
    text: str


class ChoicesOffered(Report, frozen=True, tag="choices"):
    items: list[dict[str, str]]
    focus: int


class FocusMoved(Report, frozen=True, tag="focus"):
    index: int


class PositionReached(Report, frozen=True):
    """`position`, with the layout under the name that its game gives it; or `tally`."""

    name: str
    parts: dict[str, Any]

    def line(self) -> dict[str, Any]:
        return {"event": self.name, **self.parts}


class GameOver(Report, frozen=True, tag="over"):
    winners: list[str]
