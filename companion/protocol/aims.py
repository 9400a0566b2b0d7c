"""What a pointer can mean. The box's own screen and a browser both send these."""

from msgspec import Struct

from companion.core.maps import Piece


class Tap(Struct, frozen=True, tag=True):
    target: int


class TapOnMap(Struct, frozen=True, tag=True):
    place: int
    thing: str = ""


class Drag(Struct, frozen=True, tag=True):
    piece: Piece
    to: int


class Rest(Struct, frozen=True, tag=True):
    """A gaze has come onto a target, or has left them all."""

    target: int | None


Aim = Tap | TapOnMap | Drag | Rest
