"""A wheel: its faces, its results and its hands."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from companion.core.palette import DAY, slice_colour
from companion.core.phrases import Phrase, Words, say
from companion.core.records import Odds, Span, Takes
from companion.core.settings import Settings
from companion.core.tunes import Tune

MOST_SECTORS = 200
MOST_HANDS = 6
UNEQUAL_ROUND = (
    "With no repeats, each comes up once in a round whatever its weight. "
    "To make the weights numbers of cards, write deck = true."
)


class Face(Struct, frozen=True):
    """A slice of the dial.

    A picture is the name of a piece of art (`mole`), `dots:3`, `number:7`, `player:red`,
    two of that (`pair:red`), art in
    a player's colour (`pawn:red`), whoever plays a colour (`seat:red`), art with one dot beside it
    (`dotted:plank`), or the absolute path of a small PNG. With none, the name shows.
    """

    name: Phrase
    picture: str = ""
    colour: str = ""
    """As `#rrggbb`; with none, the dial picks one."""


class Sector(Struct, frozen=True):
    """One result of a spin."""

    label: str
    """As `companion spin` prints it."""
    faces: tuple[int, ...]
    """Where each hand stops."""
    words: Words
    weight: int = 1
    tune: Tune = "result"
    sound_file: str = ""
    turn_to: str = ""
    """The player who is next, where the result says so."""
    again: bool = False
    """The same player spins again."""

    @property
    def key(self) -> str:
        """As the settings name it."""
        return self.label.replace(" ", "-")


class Wheel(Struct, frozen=True):
    id: str
    """As the settings and the journal name it."""
    name: Phrase
    picture: str
    faces: tuple[Face, ...]
    sectors: tuple[Sector, ...]
    hands: tuple[str, ...] = ("",)
    """The art on each hand. Hands that have it also name the parts of the result."""
    spans: tuple[Span, ...] = ()
    """The sectors of each hand, if the hands are drawn one by one. Each sector is then one face."""
    takes: Takes = ""
    throws: int = 1
    """In a turn, keeping any hands in between."""

    @property
    def odds(self) -> Odds:
        labels, weights = zip(*((s.label, s.weight) for s in self.sectors), strict=True)
        return Odds(labels, weights, self.spans, self.takes)

    def as_spun(self, settings: Settings) -> "Wheel":
        """Outside a refereed game, where the settings may forbid repeats."""
        no_repeats = settings.of_wheel(self.id).no_repeats
        if no_repeats is None:
            no_repeats = bool(self.takes) or settings.spin.no_repeats
        return replace(self, takes="sector" if no_repeats else "") if self.may_go_round else self

    @property
    def may_go_round(self) -> bool:
        """Whether the settings have a say in its repeats: a deck has none, and dice need theirs."""
        return self.takes == "sector" or not (self.takes or self.spans or self.throws > 1)

    @property
    def hides_its_weights(self) -> bool:
        """They then only sway the order within a round."""
        hands = ({sector.weight for sector in part.sectors} for part in self.parts())
        return self.takes == "sector" and any(len(weights - {0}) > 1 for weights in hands)

    @property
    def is_own(self) -> bool:
        """Whether it comes from a family's file, and does not ship with the box."""
        return not self.name.key

    @property
    def cover(self) -> str:
        """A child knows a family's own wheel by its first picture."""
        pictures = (face.picture for face in self.faces if face.picture)
        return self.picture if self.name.key else next(pictures, self.picture)

    @property
    def can_be_matched(self) -> bool:
        """With a family's own edition. Their own file has its weights, and these two need none."""
        return bool(self.name.key) and self.id not in ("dice", "who-starts")

    def with_hands(self, count: int) -> "Wheel":
        """Like hands, all on these sectors."""
        spans = ((0, len(self.sectors)),) * count
        return replace(self, hands=("",) * count, spans=spans) if count > 1 else self

    def beside(self, other: "Wheel") -> "Wheel":
        """With one more hand, on the sectors of that wheel."""
        first = len(self.sectors)
        moved = (replace(s, faces=(first + s.faces[0],)) for s in other.sectors)
        faces = self.faces + other.faces
        if any(face.colour for face in faces):  # One of the box's choosing would then mislead.
            faces = tuple(replace(face, colour=face.colour or DAY["card"]) for face in faces)
        return replace(
            self,
            faces=faces,
            sectors=(*self.sectors, *moved),
            hands=(*self.hands, ""),
            spans=(*(self.spans or [(0, first)]), (first, first + len(other.sectors))),
        )

    def parts(self) -> list["Wheel"]:
        """A wheel of one hand for each set of like hands, if they are drawn one by one."""
        parts = []
        for first, end in dict.fromkeys(self.spans):
            sectors = tuple(replace(s, faces=(n,)) for n, s in enumerate(self.sectors[first:end]))
            parts.append(
                replace(self, faces=self.faces[first:end], sectors=sectors, hands=("",), spans=())
            )
        return parts or [self]

    def without_hands(self, hands: Iterable[int]) -> "Wheel":
        spans = tuple(span for hand, span in enumerate(self.spans) if hand not in hands)
        return replace(self, hands=("",) * len(spans), spans=spans) if spans else self

    def outcome(self, indexes: Sequence[int]) -> Sector:
        """The sectors of all hands, as one result."""
        parts = [self.sectors[index] for index in indexes]
        if len(parts) == 1:
            return parts[0]
        words = tuple(clause for part in parts for clause in part.words)
        if len(set(self.spans)) == len({part.label for part in parts}) == 1:
            words += say("dice.doubles" if len(parts) == 2 else "dice.all_alike")
        return Sector(
            "\t".join(part.label for part in parts),
            tuple(indexes),
            words,
            sound_file=next((part.sound_file for part in parts if part.sound_file), ""),
            again=any(part.again for part in parts),
        )

    def weighted(self, weights: Sequence[int]) -> "Wheel":
        sectors = (replace(s, weight=w) for s, w in zip(self.sectors, weights, strict=True))
        return replace(self, sectors=tuple(sectors))

    def counted(self, counts: Mapping[str, int]) -> "Wheel":
        """With as many sectors of each result as the family's own."""
        weights = (counts.get(sector.key, sector.weight) for sector in self.sectors)
        return self.weighted(list(weights)) if counts else self

    def labelled(self, label: str) -> Sector | None:
        return next((sector for sector in self.sectors if sector.label == label), None)

    def shown(self, sector: Sector) -> tuple[Face, ...]:
        """Each with the colour of its slice, so that a result looks like where it came from."""
        return tuple(map(self.coloured, sector.faces))

    def coloured(self, index: int) -> Face:
        face = self.faces[index]
        return replace(face, colour=face.colour or slice_colour(index, len(self.faces)))

    def result(self, sector: Sector) -> str | dict[str, str]:
        """A result as events and questions spell it."""
        if all(self.hands):
            return dict(zip(self.hands, sector.label.split(), strict=True))
        return sector.label

    def slices(self) -> list[tuple[float, float]]:
        """Where each face begins and ends on its hand's dial, in turns clockwise from the top."""
        if len(self.hands) > 1 and not self.spans:
            return _slices([1] * len(self.faces))
        weights, slices = [s.weight for s in self.sectors], [(0.0, 0.0)] * len(self.faces)
        for first, end in set(self.spans or [(0, len(weights))]):
            slices[first:end] = _slices(weights[first:end])
        return slices


def _slices(weights: Sequence[int]) -> list[tuple[float, float]]:
    # A sliver could not hold the arrow clear of its borders, so it is drawn wider.
    total, least = sum(weights), min(0.02, 0.5 / len(weights))
    shares = [max(weight / total, least) if weight else 0.0 for weight in weights]
    whole = sum(shares)
    ends = [end / whole for end in accumulate(shares)]
    return list(zip([0.0, *ends], ends, strict=False))
