"""What an outing looks like to a camera.

Only the animals are watched for the rules. The picnic is a heap, so an animal is there when it is
nowhere else. What a turn has found is then read from the one tile.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.core.moves import Document, Move, Option, Position
from companion.core.phrases import Words, say
from companion.core.sighting import Sighting
from companion.games.picnic import quick, set_up
from companion.games.picnic.documents import PLACES, read_layout
from companion.games.picnic.position import ANIMALS, UNKNOWN, Outing, Rules
from companion.games.picnic.table import KINDS, PICNIC, TILES_OF_A_KIND
from companion.protocol.dialogue import Dialogue
from companion.protocol.looks import Pile, Piles, SeenStart, TileLooks

if TYPE_CHECKING:
    from companion.games.picnic.seeing.onlooker import TileOnlooker

_ANY_LENGTH = 1e3
_WARNINGS = "picnic.try", "picnic.try_round"


def piles(outing: Outing) -> Piles:
    found: dict[int, Pile] = {}
    for colour, pair in zip(outing.colours, outing.pairs, strict=True):
        for tile in pair:
            if tile != PICNIC:
                found[tile] = (*found.get(tile, ()), colour)
    return found


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    """Lists what the table may be seen to do, which is more than the box would offer.

    The real string judges what it reaches, and the real tile whether it has any food left.
    """
    listing = quick.moves_by_food if outing.rules.advanced else quick.moves
    offered = listing(outing, spin)
    loose = replace(outing, table=replace(outing.table, string=_ANY_LENGTH))
    others = [
        () if here or tile in outing.turned else (UNKNOWN,)
        for tile, here in enumerate(outing.counters)
    ]
    found = {move.after: move for move in offered}
    for supposed in (loose, replace(loose, counters=((), *others[1:]))):
        for move in listing(supposed, spin):
            if move.mark.places:
                tile = move.mark.places[-1]
                move = _on_the_real(outing, move, tile)
                found.setdefault(move.after, move)
    return list(map(_having_reached, found.values()))


def _having_reached(move: Move[Outing]) -> Move[Outing]:
    """Leaves out the warning that the string may be too short."""

    def unwarned(option: Option) -> Option:
        words = tuple(each for each in option.words if each.key not in _WARNINGS)
        return replace(option, words=words, parts=tuple(map(unwarned, option.parts)))

    return replace(move, choices=tuple(map(unwarned, move.choices)))


def _on_the_real(outing: Outing, move: Move[Outing], tile: int) -> Move[Outing]:
    """Returns a move of a supposed outing, with all as it really is but the tile landed on."""

    def real(supposed: Outing) -> Outing:
        whole = replace(supposed, table=outing.table, counters=outing.counters)
        return whole.with_counters(tile, list(supposed.counters[tile]))

    steps = tuple(replace(step, position=real(step.position)) for step in move.steps)
    return replace(move, after=real(move.after), steps=steps)


def objection(before: Outing, spin: str, shown: Outing) -> Words:
    """Names the rule that the animals break. It never doubts a string."""
    owner, kinds = before.turn, spin.split()
    moved = [
        (player, animal, tile)
        for player, pair in enumerate(shown.pairs)
        for animal, tile in enumerate(pair)
        if tile != before.pairs[player][animal]
    ]
    if any(player != owner for player, _, _ in moved):
        return say("picnic.why.not_yours")
    if len(moved) != 1:
        return say("picnic.why.one_animal")
    [(_, animal, tile)] = moved
    if tile == PICNIC:
        return say("picnic.why.picnic")
    if tile in before.occupied:
        return say("picnic.why.occupied")
    if before.pairs[owner] == (PICNIC, PICNIC):  # It may be either of them.
        spun = say("picnic.spun.rabbit", kinds[0]) + say("picnic.spun.or_fox", kinds[1])
        return say("picnic.why.kind") + spun
    return say("picnic.why.kind") + say(f"picnic.spun.{ANIMALS[animal]}", kinds[animal])


def any_opening(players: Position, house: Mapping[str, bool], layout: Document) -> Outing:
    table = read_layout(layout)
    if not all(table.kinds):
        table = replace(table, kinds=("picnic", *KINDS * TILES_OF_A_KIND))
    return set_up.opening(players.colours, players.turn, Rules(**house), table)


def _onlooker(outing: Outing, layout: Document) -> "TileOnlooker":
    from companion.games.picnic.seeing.onlooker import TileOnlooker

    return TileOnlooker(outing, layout)


def _set_up(start: SeenStart, sighting: Sighting) -> Dialogue[Outing | None]:
    from companion.games.picnic.seeing.set_up import set_up

    return set_up(start, sighting.tiles)


LOOKS: TileLooks[Outing] = TileLooks(
    PLACES, piles, objection, any_opening, moves, _onlooker, _set_up
)
