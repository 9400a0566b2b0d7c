"""A race in words. Boards have no numbers, so it is told by landmarks."""

from collections.abc import Iterator

from companion.core.maps import Piece
from companion.core.moves import Mark, Option, Step
from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.games.lotti.position import START, Board, Race
from companion.games.lotti.routes import Route

ORDINALS = 8
"""Holes beyond this one are told by the number of their space."""
NEAR = 6
"""The distance to the next landmark is told only up to this many spaces."""


def at_hole(board: Board, hole: int, key: str) -> Words:
    """Says the phrase `key` about a hole, which it names by its place among the holes."""
    nth = board.holes.index(hole) + 1
    return say(key, nth) if nth <= ORDINALS else say(f"{key}_numbered") + say("number", hole)


def whose(race: Race, owner: int, origin: int) -> Words:
    """Names the rabbit on a space as its owner's front one or back one."""
    front = origin == race.rabbits[owner][-1]
    return say("lotti.front_of" if front else "lotti.back_of", race.colours[owner])


def offer(race: Race, owner: int, origin: int, route: Route) -> Option:
    """Makes the option for a rabbit's move: which rabbit it is, and what is special about its
    way."""
    colour, target = race.colours[owner], route[-1].to
    if owner != race.turn:
        words = whose(race, owner, origin)
    elif origin == START:
        words = say("lotti.from_start")
    else:
        words = say("lotti.your_front" if origin == race.rabbits[owner][-1] else "lotti.your_back")
    picture = f"pawn:{colour}"
    if any(hop.over_bridge for hop in route):
        words, picture = words + say("lotti.over_bridge"), "bridge"
    if target == race.board.finish:
        words, picture = words + say("lotti.to_carrot"), "carrot"
    elif target in race.open_holes:
        words, picture = words + at_hole(race.board, target, "lotti.into_hole"), "hole"
    elif target in race.planks:
        words += say("lotti.onto_plank")
    elif target == START:
        words += say("lotti.to_start")
    places = (origin, *(space for hop in route for space in (*hop.passed, hop.to)))
    counted = tuple(hop.to for hop in route)
    mark = Mark(places, colour, counted=counted, piece=Piece(colour, origin))
    return Option(f"{colour}-{origin}-{target}", words, picture, mark)


def steps(
    race: Race, owner: int, origin: int, route: Route, choice: Option
) -> Iterator[Step[Race]]:
    """Tells a rabbit's move hop by hop, counting aloud."""
    which = say("lotti.from_start") if origin == START else whose(race, owner, origin)
    yield Step(race, which, restates=choice)
    moved = race
    for count, hop in enumerate(route, start=1):
        words = say("number", count) if owner == race.turn else say("lotti.one_back")
        tune: Tune = "hop"
        if hop.over_bridge:
            words, tune = say("lotti.over_bridge") + words, "shortcut"
        elif hop.passed:
            tune = "skip"
        if hop.passed:
            words = say("lotti.jump_over") + words
        moved = race.with_rabbit(owner, origin, hop.to)
        yield Step(moved, words, tune, None if owner == race.turn else choice)
    if route[-1].to in race.open_holes:
        yield Step(moved.after_falls(), say("lotti.falls"), "fall")


def describe(race: Race) -> list[Words]:
    """Tells where each rabbit, each plank and the bridge are."""
    told: list[Words] = []
    for owner, (back, front) in enumerate(race.rabbits):
        if front == START:
            told.append(say("lotti.both_at_start", race.colours[owner]))
        else:
            told += [whose(race, owner, space) + landmark(race, space) for space in (front, back)]
    return [*told, *_planks_and_bridge(race)]


def put_back(race: Race) -> Words:
    """Asks for the planks and the bridge to be laid where they were at the start."""
    return sum(_planks_and_bridge(race), say("lotti.lay_out"))


def _planks_and_bridge(race: Race) -> list[Words]:
    planks = [at_hole(race.board, plank, "lotti.plank_on") for plank in race.planks]
    return [*planks, bridge_site(race.board, race.bridge)]


def bridge_site(board: Board, site: int) -> Words:
    first = board.bridges[site] == min(board.bridges)
    return say("lotti.bridge_first" if first else "lotti.bridge_second")


def landmark(race: Race, space: int) -> Words:
    """Tells where a space is, by what is on it or by the next hole ahead."""
    board = race.board
    if space == START:
        return say("lotti.at_start")
    if space == board.finish:
        return say("lotti.at_carrot")
    if space in board.holes:
        return say("lotti.on_plank") + at_hole(board, space, "lotti.hole")
    ahead = next((hole for hole in board.holes if hole > space), board.finish)
    if ahead == board.finish:
        words = say("lotti.before_carrot")
    else:
        words = at_hole(board, ahead, "lotti.before_hole")
    if ahead - space <= NEAR:
        words += say("lotti.ahead", ahead - space)
    return words
