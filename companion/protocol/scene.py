"""Screens as data. Pictures are named as in `Face`, and colours as in the palette or `#rrggbb`."""

from msgspec import Struct

from companion.core.maps import Map
from companion.core.phrases import Words
from companion.core.records import Span
from companion.core.wheel import Face
from companion.protocol.pairing import QrCode


class Dial(Struct, frozen=True, tag=True):
    faces: tuple[Face, ...]
    slices: tuple[tuple[float, float], ...]
    hands: tuple[str, ...]
    angles: tuple[float, ...] = ()
    """Of the hands, in turns clockwise from the top. With none, the hands are not drawn."""
    spans: tuple[Span, ...] = ()
    """The faces of each hand, as in `Wheel`."""

    def parts(self) -> list["Dial"]:
        """Unlike hands have a dial each."""
        parts = []
        for span in dict.fromkeys(self.spans):
            own, part = [n for n, each in enumerate(self.spans) if each == span], slice(*span)
            angles = tuple(self.angles[hand] for hand in own if self.angles)
            parts.append(Dial(self.faces[part], self.slices[part], ("",) * len(own), angles))
        return parts or [self]


class Result(Struct, frozen=True, tag=True):
    faces: tuple[Face, ...]
    hands: tuple[str, ...]
    previous: tuple[Face, ...] = ()
    serial: int = 0
    """Changes the backdrop, so that the same result twice is plainly a new spin."""
    owner: str = ""
    """Who spun it."""


class Carousel(Struct, frozen=True, tag=True):
    """The focused choice between its neighbours."""

    before: str
    picture: str
    after: str


class Cards(Struct, frozen=True, tag=True):
    """Many faces at once, and under them a row of things to do."""

    faces: tuple[Face, ...]
    marks: tuple[str, ...]
    """For each face, a small picture on its corner, or none."""
    actions: tuple[str, ...]
    focus: int
    """Among the faces, and then the actions."""
    ids: tuple[str, ...] = ()
    """Of the choice that each of those stands for."""


class Poster(Struct, frozen=True, tag=True):
    pictures: tuple[str, ...]
    festive: bool = False


class Bar(Struct, frozen=True):
    faces: tuple[Face, ...]
    count: int
    expected: float


class Chart(Struct, frozen=True, tag=True):
    bars: tuple[Bar, ...]
    focus: int | None = None


class Code(Struct, frozen=True, tag=True):
    """To scan, with what to type beside it. It is a secret of whoever stands at the box."""

    qr: QrCode
    lines: tuple[str, ...]


Body = Code | Map | Dial | Result | Carousel | Cards | Poster | Chart


class Count(Struct, frozen=True):
    picture: str
    number: int


class Scene(Struct, frozen=True):
    body: Body
    title: Words = ()
    caption: Words = ()
    player: str = ""
    """Whose turn it is."""
    beside: tuple[str, ...] = ()
    """Small pictures at the edge: the spin that is being played."""
    chosen: str = ""
    """The focused choice's picture, where the body does not show it."""
    place: tuple[int, int] | None = None
    """The focus, and the length of the list."""
    timer: float | None = None
    """How much is left of a scan step or a hold, from 1 down to 0."""
    badges: tuple[str, ...] = ()
    dim: bool = False
    counts: tuple[Count, ...] = ()
    """In a corner: how much is left of a deck or a round, and how many are left out."""
