"""A race as board files, questions and the journal spell it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from companion.core import checks
from companion.core.errors import BadInput
from companion.core.maps import MAP_WIDTH, Point
from companion.core.moves import Document
from companion.core.phrases import Words, say
from companion.games.lotti.position import START, Board, Race, Rules, winners

STAND_IN: Document = {"finish": 24, "holes": [4, 9, 13, 18, 22], "bridges": [[6, 11], [15, 20]]}
"""The board that is played on until a family has taught the box their own."""
LONGEST_TRACK = 200


def read_board(value: Any) -> Board:
    given = checks.table(value, "board", (*STAND_IN, "spots"))
    finish = checks.whole(given.get("finish"), "finish", 3, LONGEST_TRACK)

    def space(value: Any, place: str) -> int:
        try:
            return checks.whole(value, place, 1, finish - 1)
        except BadInput as error:
            raise BadInput(f"{error} It has to lie between the start and the finish.") from None

    listed = checks.items(given.get("holes"), "holes", 2, finish - 1, "holes")
    holes = [space(hole, f"holes[{index}]") for index, hole in enumerate(listed)]
    checks.distinct(holes, "holes", "hole a space")
    bridges = []
    for index, site in enumerate(checks.items(given.get("bridges"), "bridges", 2, 2, "sites")):
        place = f"bridges[{index}]"
        near, far = (space(end, place) for end in checks.items(site, place, 2, 2, "ends"))
        if near >= far:
            fault = "runs backwards" if near > far else "ends where it begins"
            raise BadInput(f"{place} {fault}. Give the near end first, then the far end.")
        bridges.append((near, far))
    checks.distinct(bridges, "bridges", "bridge a site")
    return Board(finish, tuple(sorted(holes)), tuple(bridges), _spots(given.get("spots"), finish))


def _spots(value: Any, finish: int) -> tuple[Point, ...]:
    if value in (None, []):
        return ()
    spots = []
    listed = checks.items(value, "spots", finish + 1, finish + 1, "places, the start included")
    for index, spot in enumerate(listed):
        place = f"spots[{index}]"
        x, y = checks.items(spot, place, 2, 2, "numbers")
        spots.append((checks.number(x, place, 0, MAP_WIDTH), checks.number(y, place, 0, 1)))
    checks.distinct(spots, "spots", "space a place")
    return tuple(spots)


def write_board(board: Board) -> Document:
    written: Document = {
        "finish": board.finish,
        "holes": list(board.holes),
        "bridges": [list(site) for site in board.bridges],
    }
    if board.spots:
        written["spots"] = [list(spot) for spot in board.spots]
    return written


def read(question: Mapping[str, Any]) -> Race:
    """Reads a race, possible or not, from a question or a record."""
    board = read_board(question.get("board"))
    rules = Rules(**checks.house_rules(question.get("rules"), asdict(Rules())))
    keys = ("players", "turn", "planks", "bridge")
    given = checks.table(question.get("position"), "position", keys)
    players, colours, turn = checks.players(given, ("rabbits",))

    def two_spaces(value: Any, place: str) -> tuple[int, ...]:
        listed = checks.items(value, place, 2, 2, "spaces")
        return tuple(sorted(checks.whole(s, place, START, 2 * LONGEST_TRACK) for s in listed))

    rabbits = tuple(
        two_spaces(player.get("rabbits"), f"position.players[{index}].rabbits")
        for index, player in enumerate(players)
    )
    planks = two_spaces(given.get("planks"), "position.planks")
    bridge = checks.whole(given.get("bridge"), "position.bridge", 0, 1)
    return Race(colours, turn, board, rules, rabbits, planks, bridge)


def write(race: Race) -> Document:
    pairs = zip(race.colours, race.rabbits, strict=True)
    return {
        "rules": asdict(race.rules),
        "board": write_board(race.board),
        "position": {
            "players": [{"colour": colour, "rabbits": list(pair)} for colour, pair in pairs],
            "turn": race.turn,
            "planks": list(race.planks),
            "bridge": race.bridge,
        },
    }


def impossible(race: Race) -> tuple[Words, str] | None:
    """Says why no real board could look like this: for a child, and for someone who typed it."""
    for plank in race.planks:
        if plank not in race.board.holes:
            fix = f"Lay it on one of {list(race.board.holes)}."
            return say("lotti.why.planks"), f"The plank on space {plank} is on no hole. {fix}"
    if race.planks[0] == race.planks[1]:
        return say("lotti.why.planks"), f"Both planks are on hole {race.planks[0]}. Move one."
    spaces = [space for pair in race.rabbits for space in pair if space != START]
    for space in spaces:
        if space > race.board.finish:
            fix = f"The last space is {race.board.finish}."
            return say("lotti.why.past_finish"), f"A rabbit on {space} is past the finish. {fix}"
        if spaces.count(space) > 1:
            return say("lotti.why.two_on_a_space"), f"Two rabbits are on space {space}. Move one."
        if space in race.open_holes:
            fix = "Put it at the start, or lay a plank there."
            return say("lotti.why.falls"), f"A rabbit stands on the open hole at {space}. {fix}"
    return None


def on_layout(race: Race, layout: Document) -> Race | None:
    """Returns the same race on a corrected board, or None if it does not fit.

    Planks keep their place in the order of the holes, which is how the players know them.
    """
    board = read_board(layout)
    indexes = [race.board.holes.index(plank) for plank in race.planks]
    if max(indexes) >= len(board.holes):
        return None
    moved = replace(race, board=board, planks=tuple(board.holes[index] for index in indexes))
    return None if impossible(moved) or winners(moved) != winners(race) else moved
