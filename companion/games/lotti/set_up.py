"""Asks where the planks and the bridge lie at the start."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.moves import Document, Mark, Position
from companion.core.phrases import say
from companion.games.lotti import telling
from companion.games.lotti.documents import read_board
from companion.games.lotti.position import START, Race, Rules
from companion.games.lotti.teach import teach
from companion.games.lotti.view import view
from companion.protocol.dialogue import Choice, Dialogue, as_places, ask
from companion.protocol.game import Start


def set_up(start: Start) -> Dialogue[Race]:
    layout = yield from start.offer_teaching(lambda: teach(start.layout))
    race = usual_opening(Position(start.colours, start.turn), start.rules, layout)
    return race if start.mid_game else (yield from lay_out(race))


def usual_opening(seats: Position, rules: Mapping[str, bool], layout: Document) -> Race:
    board = read_board(layout)
    rabbits = ((START, START),) * len(seats.colours)
    planks = board.holes[0], board.holes[len(board.holes) // 2]
    return Race(seats.colours, seats.turn, board, Rules(**rules), rabbits, planks, 0)


def lay_out(usual: Race) -> Dialogue[Race]:
    """Asks for the planks and the bridge, and returns them with every rabbit at the start."""
    race = replace(usual, rabbits=((START, START),) * len(usual.colours), planks=())
    race = yield from _lay_plank(race, "lotti.ask.first_plank", usual.planks[0])
    race = yield from _lay_plank(race, "lotti.ask.second_plank", usual.planks[1])
    return (yield from _lay_bridge(race))


def holes(race: Race, spaces: list[int]) -> list[Choice[int]]:
    """Offers these holes as places for a plank."""
    return as_places(
        Choice(f"hole-{hole}", telling.at_hole(race.board, hole, "lotti.hole"), "plank", hole)
        for hole in spaces
    )


def _lay_plank(race: Race, prompt: str, usual: int) -> Dialogue[Race]:
    def laid(hole: int) -> Race:
        return replace(race, planks=tuple(sorted((*race.planks, hole))))

    def preview(hole: int) -> Map:
        return view(laid(hole), Mark((hole,)))

    hole = yield from ask(say(prompt), holes(race, race.open_holes), usual, preview)
    return laid(hole)


def _lay_bridge(race: Race) -> Dialogue[Race]:
    def preview(site: int) -> Map:
        return view(replace(race, bridge=site), Mark(race.board.bridges[site], "bridge"))

    sites = [
        Choice(f"site-{site}", telling.bridge_site(race.board, site), "bridge", site, places=ends)
        for site, ends in enumerate(race.board.bridges)
    ]
    site = yield from ask(say("lotti.ask.bridge"), sites, race.bridge, preview)
    return replace(race, bridge=site)
