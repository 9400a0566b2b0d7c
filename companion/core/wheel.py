"""A wheel: its faces, its results and its hands."""

import re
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
WHOLE_TOTALS = range(2, 37)
"""The totals that have a clause of their own: those of up to six ordinary dice."""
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
    """The slice's colour as `#rrggbb`. With none, the dial picks one."""


class Sector(Struct, frozen=True):
    """One result of a spin."""

    label: str
    """The result as `companion spin` prints it."""
    faces: tuple[int, ...]
    """The face on which each hand stops."""
    words: Words
    weight: int = 1
    tune: Tune = "result"
    sound_file: str = ""
    turn_to: str = ""
    """The player who is next, where the result says so."""
    again: bool = False
    """Whether the same player spins again."""
    id: str = ""
    """With none, it is known by its label."""

    @property
    def key(self) -> str:
        """The name that the settings give this result."""
        return self.label.replace(" ", "-")


class Wheel(Struct, frozen=True):
    id: str
    """The name that the settings and the events know the wheel by."""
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
    """How many throws a turn has. Any hands may be kept from one to the next."""
    first_id: str = ""
    """The id that it had first, if its file has since been given another name."""

    @property
    def history(self) -> str:
        """The name that the journal knows the wheel by."""
        return self.first_id or self.id

    @property
    def odds(self) -> Odds:
        labels, weights = zip(*((s.label, s.weight) for s in self.sectors), strict=True)
        ids = tuple(sector.id for sector in self.sectors)
        return Odds(labels, weights, self.spans, self.takes, ids if any(ids) else ())

    def as_spun(self, settings: Settings) -> "Wheel":
        """The wheel as spun outside a refereed game, where the settings may forbid repeats."""
        if not self.may_go_round:
            return self
        no_repeats = settings.of_wheel(self.id).no_repeats
        if no_repeats is None:
            no_repeats = bool(self.takes) or settings.spin.no_repeats
        return replace(self, takes="sector" if no_repeats else "")

    @property
    def may_go_round(self) -> bool:
        """Whether the settings have a say in its repeats: a deck has none, and dice need theirs."""
        return self.takes == "sector" or not (self.takes or self.spans or self.throws > 1)

    @property
    def hides_its_weights(self) -> bool:
        """Whether it has unequal weights that only sway the order within a round."""
        hands = ({sector.weight for sector in part.sectors} for part in self.parts())
        return self.takes == "sector" and any(len(weights - {0}) > 1 for weights in hands)

    @property
    def is_own(self) -> bool:
        """Whether it comes from a family's file, and does not ship with the box."""
        return not self.name.key

    @property
    def cover(self) -> str:
        """Its picture in a list. A child knows a family's own wheel by its first picture."""
        pictures = (face.picture for face in self.faces if face.picture)
        return next(pictures, self.picture) if self.is_own else self.picture

    @property
    def can_be_matched(self) -> bool:
        """Whether "Match my wheel" is for it. A file has its own weights; two wheels need none."""
        return not self.is_own and self.id not in ("dice", "who-starts")

    def with_hands(self, count: int) -> "Wheel":
        """This wheel with so many hands, which all share its dial."""
        spans = ((0, len(self.sectors)),) * count
        return replace(self, hands=("",) * count, spans=spans) if count > 1 else self

    def beside(self, other: "Wheel") -> "Wheel":
        """This wheel with one more hand, which has the other wheel as its dial."""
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
        """Each dial as a wheel of one hand. A wheel whose hands are one draw stays as it is."""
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
        """The result of a spin whose hands have stopped on these sectors."""
        parts = [self.sectors[index] for index in indexes]
        if len(parts) == 1:
            return parts[0]
        words = tuple(clause for part in parts for clause in part.words)
        has_one_dial = len(set(self.spans)) == 1
        if has_one_dial and len({part.label for part in parts}) == 1:
            words += say("dice.doubles" if len(parts) == 2 else "dice.all_alike")
        if not self.takes:  # Numbers from a deck or a round are tickets, which nobody adds up.
            words += _total([part.label for part in parts])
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
        """This wheel with as many sectors of each result as the family's own has."""
        weights = (counts.get(sector.key, sector.weight) for sector in self.sectors)
        return self.weighted(list(weights)) if counts else self

    def labelled(self, label: str) -> Sector | None:
        """The first sector with this label, on any dial."""
        return next((sector for sector in self.sectors if sector.label == label), None)

    def sectors_of(self, result: str) -> tuple[int, ...]:
        """The sector of each hand, for a result whose labels are apart by tabs."""
        odds = self.odds
        return tuple(
            odds.labels.index(label, hand.start, hand.stop)
            for label, hand in zip(result.split("\t"), odds.draws, strict=True)
        )

    def shown(self, sector: Sector) -> tuple[Face, ...]:
        """A result's faces in the colours of their slices, to look like where they came from."""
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


def _total(labels: Sequence[str]) -> Words:
    """What some dice make together. Nothing, unless each of them shows a number."""
    if not all(re.fullmatch("[-+]?[0-9]{1,6}", label) for label in labels):
        return ()
    total = sum(map(int, labels))
    if total in WHOLE_TOTALS:
        return say("dice.total", total)
    return say("dice.in_all") + say("number", total)


def _slices(weights: Sequence[int]) -> list[tuple[float, float]]:
    # A sliver could not hold the arrow clear of its borders, so it is drawn wider.
    total, least = sum(weights), min(0.02, 0.5 / len(weights))
    shares = [max(weight / total, least) if weight else 0.0 for weight in weights]
    whole = sum(shares)
    ends = [end / whole for end in accumulate(shares)]
    return list(zip([0.0, *ends], ends, strict=False))
