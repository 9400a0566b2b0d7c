"""What the box looks at when it plays a picnic, and how it asks for a hand."""

from functools import lru_cache
from math import dist, sqrt

from companion.core.moves import Move
from companion.core.phrases import Words, say
from companion.games.picnic import telling
from companion.games.picnic.landings import FORBIDDEN
from companion.games.picnic.position import PINEAPPLES, Outing
from companion.games.picnic.strings import cross
from companion.games.picnic.table import DESTINATIONS, KINDS, Table
from companion.games.picnic.weights import WEIGHTS
from companion.protocol.game import Opponent


def features(outing: Outing, player: int, rival: int) -> list[float]:
    """A counter's lead counts for more the less there is left to find."""
    own, other = (sum(map(outing.length, outing.food[each])) for each in (player, rival))
    counters, pineapples = sum(map(len, outing.counters)), PINEAPPLES - outing.pineapples
    nearness = 1 / sqrt(1 + counters + pineapples)
    lead, sign = own - other, (own > other) - (own < other)
    unturned = (len(DESTINATIONS) - len(outing.turned)) / len(DESTINATIONS)
    plain = [1.0, lead, sign, sign * unturned, sign * pineapples]
    plain += [*_prospects(outing, player), *_prospects(outing, rival)]
    return [f * n for n in (1, nearness) for f in plain]


@lru_cache(maxsize=2)
def _within_reach(table: Table) -> list[list[int]]:
    longest = table.string + table.tolerance
    return [[t for t in DESTINATIONS if dist(at, table.spots[t]) <= longest] for at in table.spots]


def _prospects(outing: Outing, player: int) -> tuple[float, ...]:
    """The odds of food, and of a tile to turn, at the next spin; and what lies near."""
    forbidden = FORBIDDEN if outing.rules.advanced else ("", "")
    food = tuple(
        tuple(len(on) - on.count(banned) for on in outing.counters) for banned in forbidden
    )
    unturned = tuple(
        not on and tile not in outing.turned for tile, on in enumerate(outing.counters)
    )
    guarded = sum(len(outing.counters[tile]) for tile in outing.pairs[player])
    return *_within_the_strings(outing.table, outing.pairs, player, food, unturned), guarded


@lru_cache(maxsize=8)
def _within_the_strings(
    table: Table,
    pairs: tuple[tuple[int, ...], ...],
    player: int,
    food: tuple[tuple[int, ...], ...],
    unturned: tuple[bool, ...],
) -> tuple[float, ...]:
    """A way round another string is taken as blocked, which spares the search for one."""
    spots, occupied = table.spots, {tile for pair in pairs for tile in pair}
    strings = [(spots[a], spots[b]) for n, (a, b) in enumerate(pairs) if n != player and a != b]
    no_food, no_tile, in_reach, around = 1.0, 1.0, 0, 0
    for partner, edible in zip(reversed(pairs[player]), food, strict=True):
        feeding, turning = set[str](), set[str]()
        for tile in _within_reach(table)[partner]:
            around += edible[tile]
            worth_it = tile not in occupied and (edible[tile] or unturned[tile])
            if worth_it and not any(cross(spots[partner], spots[tile], *ends) for ends in strings):
                (feeding if edible[tile] else turning).add(table.kinds[tile])
                in_reach += edible[tile]
        no_food *= 1 - len(feeding) / len(KINDS)
        no_tile *= 1 - len(turning) / len(KINDS)
    return 1 - no_food, no_food**2, 1 - no_tile, in_reach / 8, around / 8


def _is_foolish(outing: Outing, move: Move[Outing]) -> bool:
    """Passing, or sending the table to try a string, when there is no need."""
    return move.verdict == "try" or not move.mark.places


def _request(outing: Outing, move: Move[Outing]) -> Words:
    if not move.mark.places:
        return say("box.cannot_move")
    tile = telling.tile_name(outing.table, move.mark.places[-1])
    return say(f"picnic.please.{move.mark.thing}") + tile


OPPONENT = Opponent(features, WEIGHTS, 0.3, _is_foolish, _request)
