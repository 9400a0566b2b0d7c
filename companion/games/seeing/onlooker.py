"""Remembers, from one sighting to the next, how the table looked and what its pieces are like."""

from collections.abc import Sequence
from typing import Generic

from companion.core.moves import P
from companion.core.sighting import SAMPLES, PlaceLook, Sighting
from companion.games.seeing.colours import PieceColours
from companion.games.seeing.evidence import Evidence, Stir
from companion.games.seeing.weighing import likely_readings, read_freely, weigh
from companion.protocol.looks import Judgement, Looks, Piles


class Onlooker(Generic[P]):
    """Watches one set of pieces on one layout. What it believes is the table's, not the match's."""

    def __init__(self, looks: Looks[P], position: P) -> None:
        self._looks = looks
        self._terrain = looks.terrain(position)
        self._colours = PieceColours(looks.paints(position))
        self._places: Sequence[PlaceLook] = ()
        self._believed: Piles | None = None
        self._stirred: list[Stir] = []
        """The most that each place has changed since that was believed."""
        self._evidence: Evidence | None = None

    def notice(self, sighting: Sighting, afresh: bool = False) -> None:
        """Takes in a clear sighting. It must be given every one, since each tells of changes."""
        if afresh or sighting.afresh or len(sighting.places) != len(self._stirred):
            self._believed, self._stirred = None, [Stir()] * len(sighting.places)
        self._places, self._evidence = sighting.places, None
        pairs = zip(self._stirred, sighting.places, strict=True)
        self._stirred = [stirred.after(place) for stirred, place in pairs]

    def judge(self, expected: Sequence[P]) -> Judgement[P]:
        """Weighs the latest sighting, and learns from it if it is beyond doubt."""
        judgement = weigh(self._looks, self._weighed(), expected)
        if judgement.kind in ("this", "other"):
            self.believe(judgement.positions[0])
        return judgement

    def read(self, last_known: P) -> Judgement[P]:
        """Reads the latest sighting afresh, however many turns have gone by unseen."""
        judgement = read_freely(self._looks, self._weighed(), last_known)
        if judgement.kind == "other":
            self.believe(judgement.positions[0])
        return judgement

    def read_one_photo(self, guess: P) -> list[P]:
        """Returns the likeliest position, and then any others that the photo may show."""
        return likely_readings(self._looks, self._weighed(), guess)

    def read_an_opening(self, guess: P) -> P | None:
        """Returns how the board is laid out, if that is beyond doubt. Stray pieces do not count."""
        looks, evidence = self._looks, self._weighed()
        read = read_freely(looks, evidence, guess).positions[0]
        opening = looks.opening(read)
        variations = looks.variations(read, range(len(self._places)))
        rivals = [each for each in variations if looks.opening(each) != opening]
        return opening if weigh(looks, evidence, [read, *rivals]).kind == "this" else None

    def believe(self, position: P) -> None:
        """Takes the latest sighting to show this position, as the players may have said."""
        piles, evidence = self._looks.piles(position), self._weighed()
        if piles == self._believed and not any(map(any, self._stirred)):
            return
        for place, pile in piles.items():
            is_new = self._believed is None or self._believed.get(place) != pile
            hues = evidence.own_hues(place, pile)
            if is_new and len(hues) > SAMPLES / 3:
                self._colours.learn(pile[-1], hues)
        self._believed, self._stirred, self._evidence = piles, [Stir()] * len(self._places), None

    def _weighed(self) -> Evidence:
        if self._evidence is None:
            self._evidence = Evidence(
                self._places, self._terrain, self._colours, self._believed, self._stirred
            )
        return self._evidence
