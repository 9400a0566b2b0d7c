"""What the box looks at when it plays a picnic, and how it asks for a hand."""

from functools import lru_cache
from math import copysign, dist, sqrt

from companion.core.moves import Move
from companion.core.phrases import Words, say
from companion.games.picnic import telling
from companion.games.picnic.landings import FORBIDDEN
from companion.games.picnic.position import PINEAPPLES, Outing
from companion.games.picnic.strings import cross
from companion.games.picnic.table import DESTINATIONS, KINDS, Table
from companion.games.picnic.weights import WEIGHTS
from companion.protocol.game import Opponent

EASE_OFF_ABOVE = 0.3
COUNTER_SCALE = 8
"""Numbers of counters are divided by this, to be about as large as the other features."""


def features(outing: Outing, player: int, rival: int) -> list[float]:
    """Measures how a player stands against a rival.

    A lead counts for more the less there is left to find. The weights depend on the order here.
    """
    lead = outing.line_length(player) - outing.line_length(rival)
    sign = int(copysign(1, lead)) if lead else 0
    counters, pineapples = sum(map(len, outing.counters)), PINEAPPLES - outing.pineapples
    nearness = 1 / sqrt(1 + counters + pineapples)
    unturned = (len(DESTINATIONS) - len(outing.turned)) / len(DESTINATIONS)
    plain = [1.0, lead, sign, sign * unturned, sign * pineapples]
    plain += [*_prospects(outing, player), *_prospects(outing, rival)]
    return plain + [feature * nearness for feature in plain]


@lru_cache(maxsize=2)
def _within_reach(table: Table) -> list[list[int]]:
    """For each tile, the tiles that a straight string from it might reach."""
    longest = table.string + table.tolerance
    return [[t for t in DESTINATIONS if dist(at, table.spots[t]) <= longest] for at in table.spots]


def _prospects(outing: Outing, player: int) -> tuple[float, ...]:
    """Measures what lies within a player's string, and the counters that their animals stand on."""
    forbidden = FORBIDDEN if outing.rules.advanced else ("", "")
    food = tuple(_edible(outing, banned) for banned in forbidden)
    unturned = tuple(
        not counters and tile not in outing.turned for tile, counters in enumerate(outing.counters)
    )
    guarded = sum(len(outing.counters[tile]) for tile in outing.pairs[player])
    return *_within_the_strings(outing.table, outing.pairs, player, food, unturned), guarded


def _edible(outing: Outing, forbidden: str) -> tuple[int, ...]:
    """How many counters on each tile are not known to be the forbidden food."""
    return tuple(len(counters) - counters.count(forbidden) for counters in outing.counters)


@lru_cache(maxsize=8)
def _within_the_strings(
    table: Table,
    pairs: tuple[tuple[int, ...], ...],
    player: int,
    food: tuple[tuple[int, ...], ...],
    unturned: tuple[bool, ...],
) -> tuple[float, ...]:
    """Measures the chances of food and of a tile to turn at the next spin, and the food nearby.

    `food` has, for each animal, how much it can eat on each tile. A way round another string is
    taken as blocked, which spares the search for one.
    """
    spots, occupied = table.spots, {tile for pair in pairs for tile in pair}
    strings = [(spots[a], spots[b]) for n, (a, b) in enumerate(pairs) if n != player and a != b]
    no_food, no_tile, in_reach, around = 1.0, 1.0, 0, 0
    for partner, edible in zip(reversed(pairs[player]), food, strict=True):
        feeding, turning = set[str](), set[str]()
        for tile in _within_reach(table)[partner]:
            around += edible[tile]
            worth_it = tile not in occupied and (edible[tile] or unturned[tile])
            if not worth_it or any(cross(spots[partner], spots[tile], *ends) for ends in strings):
                continue
            if edible[tile]:
                feeding.add(table.kinds[tile])
                in_reach += edible[tile]
            else:
                turning.add(table.kinds[tile])
        no_food *= 1 - len(feeding) / len(KINDS)
        no_tile *= 1 - len(turning) / len(KINDS)
    return 1 - no_food, no_food**2, 1 - no_tile, in_reach / COUNTER_SCALE, around / COUNTER_SCALE


def _is_foolish(outing: Outing, move: Move[Outing]) -> bool:
    """Whether the move is a pass, or sends the table to try a string."""
    return move.verdict == "try" or not move.mark.places


def _request(outing: Outing, move: Move[Outing]) -> Words:
    """Asks the table to make the box's move."""
    if not move.mark.places:
        return say("box.cannot_move")
    tile = telling.tile_name(outing.table, move.mark.places[-1])
    return say(f"picnic.please.{move.mark.thing}") + tile


OPPONENT = Opponent(features, WEIGHTS, EASE_OFF_ABOVE, _is_foolish, _request)
