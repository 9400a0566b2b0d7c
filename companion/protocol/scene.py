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
    """Where the hands point, in turns clockwise from the top. With none, they are not drawn."""
    spans: tuple[Span, ...] = ()
    """The faces of each hand, as in `Wheel`."""

    def parts(self) -> list["Dial"]:
        """Splits a wheel that has different dials into those dials, each with its own hands."""
        parts = []
        for span in dict.fromkeys(self.spans):
            hands = [hand for hand, own in enumerate(self.spans) if own == span]
            angles = tuple(self.angles[hand] for hand in hands) if self.angles else ()
            faces = slice(*span)
            parts.append(Dial(self.faces[faces], self.slices[faces], ("",) * len(hands), angles))
        return parts or [self]


class Result(Struct, frozen=True, tag=True):
    faces: tuple[Face, ...]
    hands: tuple[str, ...]
    previous: tuple[Face, ...] = ()
    serial: int = 0
    """The spin's number. It changes the backdrop, so that a repeated result is plainly new."""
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
    """The index of the focus, counted through the faces and then the actions."""
    ids: tuple[str, ...] = ()
    """The id of the choice that each face, and then each action, stands for."""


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
    """A code to scan, with what to type beside it. It is a secret of whoever stands at the box."""

    qr: QrCode
    """With none, the lines have the screen to themselves."""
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
    """Numbers for a corner: how much is left of a deck or a round, and how many are left out."""
