"""What is worth saying about a race, as it goes and when it is over."""

from collections import Counter
from collections.abc import Sequence

from companion.core.moves import the_best
from companion.core.phrases import Words, say
from companion.games.lotti import rules
from companion.games.lotti.position import Race, winners
from companion.games.lotti.quick import falls
from companion.games.lotti.routes import FORWARDS, routes
from companion.protocol.game import Slide

SHORTEST_LONG_HOP = 4
"""A hop this long is more than any spin gives, so it took a bridge or a jump."""


def scores(race: Race) -> list[int]:
    """The space of each player's front rabbit."""
    return [front for _, front in race.rabbits]


def standing(race: Race) -> Words:
    """Says how far the front rabbit of the player whose turn it is has to go."""
    return say("lotti.ear.to_go") + say("number", race.board.finish - scores(race)[race.turn])


def remark(before: Race, after: Race) -> Words:
    """Names a player whom this turn has brought within one spin of the carrot, if there is one."""
    if winners(after):
        return ()
    for owner, colour in enumerate(after.colours):
        if can_win(after, owner) and not can_win(before, owner):
            return say("lotti.remark.can_win", colour)
    return ()


def can_win(race: Race, owner: int) -> bool:
    """Whether one spin could take one of this player's rabbits to the carrot."""
    return any(
        route[-1].to == race.board.finish
        for origin in race.rabbits[owner]
        for route in routes(race, origin, max(rules.HOPS.values()), FORWARDS, race.occupied)
    )


def look_back(end: Race, turns: Sequence[tuple[Race, str, Race]]) -> list[Slide]:
    """Shows who made the longest hop, and who fell most often, if every move was a legal one."""
    fallen, longest = Counter[str](), Counter[str]()
    for before, spin, after in turns:
        move = next((move for move in rules.moves(before, spin) if move.after == after), None)
        if move is None:
            return []
        owner, places = move.mark.thing, move.mark.places
        if falls(move):
            fallen[owner] += 1
        elif owner == before.player:
            longest[owner] = max(longest[owner], places[-1] - places[0])
    slides = []
    if (hopper := the_best(longest)) and longest[hopper] >= SHORTEST_LONG_HOP:
        pictures = f"seat:{hopper}", "hop", f"number:{longest[hopper]}"
        slides.append(Slide(pictures, say("lotti.remark.longest_hop", hopper)))
    if unlucky := the_best(fallen):
        pictures = f"seat:{unlucky}", "hole", f"number:{fallen[unlucky]}"
        slides.append(Slide(pictures, say("lotti.remark.most_falls", unlucky)))
    return slides
