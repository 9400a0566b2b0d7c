"""Films races at a table, and keeps what the eye made of each turn beside what really happened."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.core.maps import MAP_WIDTH
from companion.core.sighting import Sighting
from companion.games.lotti.looks import piles, places
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.rules import moves
from companion.games.lotti.wheel import WHEEL
from companion.sight.eye import Eye
from companion.sight.pictures import decode
from tools.films.table import FilmedTable

ILLEGAL, WITH_A_HAND, UNSEEN = 0.1, 0.2, 0.04
"""The shares of turns that break a rule, are caught half way, and begin five unseen turns."""


class FilmedTurn(NamedTuple):
    kind: str
    """"opening", "legal", "illegal", or "unseen" for five turns at once."""
    before: Race
    spin: str
    after: Race
    sighting: Sighting
    with_a_hand: Sighting | None = None
    """What the eye made of a picture that was taken during the move."""


def eye_at(table: FilmedTable, race: Race) -> Eye:
    return Eye(decode(table.photo), [(x / MAP_WIDTH, y) for x, y in places(table.layout)])


def filmed_turns(seed: int, count: int) -> Iterator[FilmedTurn]:
    """Yields so many watched turns at one table, with the openings and the gaps among them."""
    table, chance = FilmedTable(seed), Random(seed)
    race = table.opening()
    eye = eye_at(table, race)

    def seen(race: Race, hand_over: int | None = None) -> Sighting:
        return eye.look(decode(table.picture(race, hand_over)))

    yield FilmedTurn("opening", race, "", race, seen(race))
    for _ in range(count):
        if chance.random() < UNSEEN:
            before = race
            for _ in range(5):
                table.let_time_pass()
                race = any_move(race, chance.choice(WHEEL.odds.labels), chance)
            yield FilmedTurn("unseen", before, "", race, seen(race))
        if winners(race):
            race = table.opening(race.colours)
            yield FilmedTurn("opening", race, "", race, seen(race))
        table.let_time_pass()
        spin = chance.choice(WHEEL.odds.labels)
        mistake = a_mistake(race, spin, chance) if chance.random() < ILLEGAL else None
        after, hand = mistake or any_move(race, spin, chance), None
        if chance.random() < WITH_A_HAND:
            hand = seen(race, chance.choice([*piles(after)]) % race.board.finish + 1)
        yield FilmedTurn("illegal" if mistake else "legal", race, spin, after, seen(after), hand)
        race = after


def any_move(race: Race, spin: str, chance: Random) -> Race:
    """Makes the best move half of the time, and otherwise any."""
    legal = [move.after for move in moves(race, spin)] or [race]
    return legal[0] if chance.random() < 0.5 else chance.choice(legal)


def a_mistake(race: Race, spin: str, chance: Random) -> Race | None:
    """Returns what a child might do instead: miscount, hop another's rabbit, or move a plank."""
    wrong = [
        race.with_rabbit(owner, origin, target)
        for owner in [race.turn] * 3 + [(race.turn + 1) % len(race.colours)]
        for origin in race.rabbits[owner]
        for target in range(origin + 1, min(origin + 5, race.board.finish))
        if target not in race.occupied and target not in race.open_holes
    ]
    lifted = [plank for plank in race.planks if plank not in race.occupied - {START}]
    wrong += [race.with_plank(plank, chance.choice(race.open_holes)) for plank in lifted]
    allowed = [piles(move.after) for move in moves(race, spin)]
    wrong = [each for each in wrong if piles(each) not in allowed]
    return chance.choice(wrong).next_turn() if wrong else None
