"""The legal moves of a race."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.moves import Mark, Move, Option, Step, passing
from companion.core.phrases import say
from companion.games.lotti import telling
from companion.games.lotti.outlook import merit
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.routes import BACKWARDS, FORWARDS, Route, routes

HOPS = {"2": 2, "3": 3, "plank": 1, "bridge": 1}
"""How many spaces each result lets a rabbit hop."""


def moves(race: Race, spin: str) -> list[Move[Race]]:
    """Lists each distinct legal move for a spin, the one with the most merit first."""
    if winners(race):
        return []
    found = list(_pushes(race) if spin == "mole" else _hops(race, HOPS[spin]))
    if spin == "plank":
        found += _plank_moves(race)
    if spin == "bridge":
        found.append(_bridge_move(race))
    distinct: dict[Race, Move[Race]] = {}
    for move in found:
        distinct.setdefault(move.after, move)
    must_hop = spin == "plank" and race.occupied.issuperset(race.planks)
    if not found or (race.rules.may_pass and not must_hop):
        # The pass replaces a hop from the start into a hole, which ends in the same position.
        distinct[race.next_turn()] = passing(race)
    return sorted(distinct.values(), key=lambda m: merit(m.after, race.turn), reverse=True)


def _hops(race: Race, count: int) -> Iterator[Move[Race]]:
    for origin in reversed(race.rabbits[race.turn]):
        for route in routes(race, origin, count, FORWARDS, race.occupied):
            if len(route) == count or not race.rules.exact_finish:
                yield _rabbit_move(race, race.turn, origin, route)


def _pushes(race: Race) -> Iterator[Move[Race]]:
    """Yields the mole's moves: another player's rabbit goes back one space."""
    for owner, pair in enumerate(race.rabbits):
        for origin in pair:
            if owner == race.turn or origin == START:
                continue
            for route in routes(race, origin, 1, BACKWARDS, race.occupied):
                if race.rules.mole_into_hole or route[-1].to not in race.open_holes:
                    yield _rabbit_move(race, owner, origin, route)


def _rabbit_move(race: Race, owner: int, origin: int, route: Route) -> Move[Race]:
    after = race.with_rabbit(owner, origin, route[-1].to).after_falls().next_turn()
    choice = telling.offer(race, owner, origin, route)
    return Move((choice,), after, tuple(telling.steps(race, owner, origin, route, choice)))


def _plank_moves(race: Race) -> Iterator[Move[Race]]:
    for plank in race.planks:
        if plank in race.occupied:
            continue
        which = telling.at_hole(race.board, plank, "lotti.move_plank")
        lifted = Mark((plank,), "plank", piece=Piece("plank", plank))
        lift = Option(f"plank-{plank}", which, "plank", lifted)
        for hole in race.open_holes:
            where = telling.at_hole(race.board, hole, "lotti.plank_to")
            mark = replace(lifted, places=(plank, hole))
            lay = Option(f"hole-{hole}", where, "hole", mark, say("ask.where_to"))
            moved = race.with_plank(plank, hole)
            steps = Step(race, which, restates=lift), Step(moved, where, "plank", lay)
            yield Move((lift, lay), moved.next_turn(), steps)


def _bridge_move(race: Race) -> Move[Race]:
    moved, words = replace(race, bridge=1 - race.bridge), say("lotti.move_bridge")
    mark = Mark(moved.bridge_ends, "bridge", piece=Piece("bridge", race.bridge_ends[0]))
    choice = Option("bridge", words, "bridge", mark)
    return Move((choice,), moved.next_turn(), (Step(moved, words, "bridge", choice),))
