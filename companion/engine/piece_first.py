"""Turns a question's choices into buttons. Moves go piece first and then place, so they are few."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.phrases import Words, say
from companion.protocol.dialogue import BACK, Choice
from companion.protocol.view import Target

STICKERS = ("moon", "bolt", "drop", "cloud", "sun", "leaf")
"""Their shapes are none of the players' own."""
PUT_DOWN = Target(-4, BACK.id, BACK.words, BACK.picture, is_aside=True)
"""It leads from a piece's places back to the pieces."""
_WAYS_OUT = ("menu", "back", "done")
_FIRST_OF_SEVERAL = -10
"""Buttons that stand for several choices are numbered downwards from here."""


class Button(Struct, frozen=True):
    target: Target
    choices: tuple[int, ...] = ()
    """The indexes of the choices that it stands for."""
    takes_up: Piece | None = None
    """The piece whose places it shows, if it chooses nothing yet."""
    spot: Piece | None = None
    """What it means on the map. With no `thing`, that is a bare place."""


class Buttons:
    def __init__(self, choices: Sequence[Choice[Any]], are_moves: bool, joins: bool) -> None:
        """With `joins`, moves that differ only in what is found at their place share a button."""
        self._choices, self._are_moves, self._joins = choices, are_moves, joins
        self._by_piece: dict[Piece, list[int]] = {}
        for index, choice in enumerate(choices):
            if are_moves and choice.piece:
                self._by_piece.setdefault(choice.piece, []).append(index)

    def ways(self, piece: Piece) -> list[tuple[int, ...]]:
        """Returns the choices for each place to which a piece can go."""
        found: dict[object, tuple[int, ...]] = {}
        for index in self._by_piece.get(piece, ()):
            key = self._choices[index].places if self._joins else index
            found[key] = (*found.get(key, ()), index)
        return list(found.values())

    def at_first(self) -> list[Button]:
        buttons = []
        for index, choice in enumerate(self._choices):
            own = self._by_piece.get(choice.piece) if choice.piece else None
            if not (choice.piece and own):
                buttons.append(self._plain(index))
            elif own[0] == index:
                buttons += self._for_piece(choice.piece)
        return buttons

    def _for_piece(self, piece: Piece) -> list[Button]:
        ways, own = self.ways(piece), tuple(self._by_piece[piece])
        if len(self._by_piece) == 1:
            return [self._way(way) for way in ways]
        if len(ways) == 1:
            return [replace(self._way(own), spot=piece)]
        name, picture = f"piece-{piece.thing}-{piece.place}", self._choices[own[0]].piece_picture
        target = Target(_FIRST_OF_SEVERAL - own[0], name, self.name_of(piece), picture)
        return [Button(target, own, piece, piece)]

    def name_of(self, piece: Piece) -> Words:
        own = [self._choices[index] for index in self._by_piece[piece]]
        return own[0].piece_words or _common_start(choice.words for choice in own)

    def for_places_of(self, piece: Piece) -> list[Button]:
        buttons, name = [], self.name_of(piece)
        for way in self.ways(piece):
            button = self._way(way)
            rest = tuple(clause for clause in button.target.words if clause not in name)
            target = replace(button.target, in_short=rest or say("point.here"))
            buttons.append(replace(button, target=target))
        return self._among_what_stays(buttons)

    def for_pieces_that_reach(self, place: int) -> list[Button]:
        buttons = []
        for piece in self._by_piece:
            for way in self.ways(piece):
                first, button = self._choices[way[0]], self._way(way)
                if place in first.places:
                    target = replace(button.target, picture=first.piece_picture)
                    buttons.append(replace(button, target=target, spot=piece))
        return self._among_what_stays(buttons)

    def _among_what_stays(self, buttons: list[Button]) -> list[Button]:
        ids = [choice.id for choice in self._choices]
        staying = [self._plain(ids.index(name)) for name in ("spin", "menu") if name in ids]
        return [*buttons, Button(PUT_DOWN), *staying]

    def _plain(self, index: int) -> Button:
        choice = self._choices[index]
        is_aside = choice.id in _WAYS_OUT or (self._are_moves and choice.id == "other")
        target = Target(
            index, choice.id, choice.words, choice.picture, True, choice.for_parents, is_aside
        )
        return Button(target, (index,), spot=self._spot_of(choice))

    def _spot_of(self, choice: Choice[Any]) -> Piece | None:
        """A move is known by where it ends, and any other choice by a place that is its alone."""
        places = choice.places
        if not self._are_moves:
            shared = {at for other in self._choices if other is not choice for at in other.places}
            places = tuple(at for at in places if at not in shared)
        return Piece("", places[-1]) if places else None

    def _way(self, way: tuple[int, ...]) -> Button:
        button, first = self._plain(way[0]), self._choices[way[0]]
        if len(way) == 1:
            return button
        words = _common_start(self._choices[index].words for index in way)
        name = first.id.partition("/")[0]
        target = Target(_FIRST_OF_SEVERAL - way[0], name, words, first.piece_picture)
        return replace(button, target=target, choices=way)


def _common_start(several: Iterable[Words]) -> Words:
    """The clauses with which they all begin. If there are none, the first stands for them all."""
    texts = list(several)
    alike = takewhile(lambda clauses: len(set(clauses)) == 1, zip(*texts, strict=False))
    return tuple(clauses[0] for clauses in alike) or texts[0]


def with_stickers(buttons: list[Button], always: bool) -> list[Button]:
    """Gives buttons that look alike a sticker each, which a child can also find on the map."""
    pictures = [button.target.picture for button in buttons if button.spot]
    if len(pictures) > len(STICKERS):  # A long list of places is told apart by its words.
        return buttons
    stickers, marked = iter(STICKERS), []
    for button in buttons:
        target = button.target
        if button.spot and (always or pictures.count(target.picture) > 1):
            target = replace(target, sticker=f"sticker-{next(stickers)}", sticks_to=button.spot)
            if not button.spot.thing:  # Every place's button would show the same piece.
                target = replace(target, picture=target.sticker)
        marked.append(replace(button, target=target))
    return marked
