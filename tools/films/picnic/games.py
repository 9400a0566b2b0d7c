"""Films games of Picnic, and keeps each picture beside what really happened."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from companion.games.picnic.position import Outing, Rules, winners
from companion.games.picnic.rules import moves
from companion.games.picnic.table import DESTINATIONS
from companion.games.picnic.wheel import WHEEL
from companion.sight.pictures import Pixels
from tools.films.picnic.table import FilmedPicnic

ILLEGAL, WITH_A_HAND = 0.08, 0.15
"""The shares of turns that first break a rule, and that are caught half way."""


class Shot(NamedTuple):
    kind: str
    """"opening", "legal", "hand", "put_back", or the rule that is broken."""
    before: Outing
    spin: str
    after: Outing
    jpeg: bytes
    tiles: Pixels
    """Where the middle of each tile is in the picture."""


def filmed_game(
    table: FilmedPicnic, chance: Random, most_turns: int, colours: tuple[str, ...] = ()
) -> Iterator[Shot]:
    """Yields the pictures of one game. A move that breaks a rule is put back."""
    outing = table.spread(colours, Rules())

    def shot(kind: str, spin: str, after: Outing, hand_over: int | None = None) -> Shot:
        return Shot(kind, outing, spin, after, table.picture(after, hand_over), table.in_picture())

    yield shot("opening", "", outing)
    for _ in range(most_turns):
        if winners(outing):
            return
        table.let_time_pass()
        spin = chance.choice(WHEEL.odds.labels)
        if chance.random() < ILLEGAL and (mistake := a_mistake(outing, spin, chance)):
            yield shot(mistake[0], spin, mistake[1])
            yield shot("put_back", spin, outing)
        if chance.random() < WITH_A_HAND:
            yield shot("hand", spin, outing, chance.choice(DESTINATIONS))
        after = any_move(table, outing, spin, chance)
        yield shot("legal", spin, after)
        outing = after


def any_move(table: FilmedPicnic, outing: Outing, spin: str, chance: Random) -> Outing:
    """Makes the most sensible move half of the time, and otherwise any."""

    def is_true(after: Outing) -> bool:
        turned = set(after.turned) - set(outing.turned)
        return bool(turned & table.set.pineapples) == (after.pineapples > outing.pineapples)

    legal = [move.after for move in moves(outing, spin) if is_true(move.after)]
    after = legal[0] if chance.random() < 0.5 else chance.choice(legal)
    for tile in set(after.turned) - set(outing.turned):
        table.turn_over(tile)
    return after


def a_mistake(outing: Outing, spin: str, chance: Random) -> tuple[str, Outing] | None:
    """Returns what a child might do instead, by its name: any of four things."""
    turn, kinds, wanted = outing.turn, outing.table.kinds, spin.split()
    free = [tile for tile in DESTINATIONS if tile not in outing.occupied]
    taken = outing.occupied - set(outing.pairs[turn])
    wrong = {
        "kind": [
            outing.with_animal(turn, animal, tile)
            for animal in (0, 1)
            for tile in free
            if kinds[tile] not in wanted
        ],
        "occupied": [
            outing.with_animal(turn, animal, tile)
            for animal in (0, 1)
            for tile in sorted(taken)
            if kinds[tile] == wanted[animal]
        ],
        "both": [
            outing.with_animal(turn, 0, one).with_animal(turn, 1, other)
            for one in free
            for other in free
            if one != other and [kinds[one], kinds[other]] == wanted
        ],
        "anothers": [
            outing.with_animal(owner, animal, tile)
            for owner in range(len(outing.pairs))
            for animal in (0, 1)
            for tile in free
            if owner != turn and kinds[tile] == wanted[animal]
        ],
    }
    rule = chance.choice(list(wrong))
    return (rule, chance.choice(wrong[rule])) if wrong[rule] else None


def true_answers(before: Outing, after: Outing, numbers: Sequence[int]) -> set[str]:
    """Returns the ids of the choices that tell of a move. `numbers` are the box's for the tiles."""
    [tile] = after.occupied - before.occupied
    animal = "rabbit" if after.pairs[before.turn][0] == tile else "fox"
    find = "pineapple" if after.pineapples > before.pineapples else "no-pineapple"
    return {f"{animal}-{numbers[tile]}", find}
