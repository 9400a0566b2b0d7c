"""The players show the box where the rabbits, the planks and the bridge are."""

from functools import partial

from msgspec.structs import replace

from companion.core.maps import Map, Piece
from companion.core.moves import Mark
from companion.core.phrases import say
from companion.games.lotti import telling
from companion.games.lotti.position import START, Race
from companion.games.lotti.set_up import holes, lay_out
from companion.games.lotti.view import view
from companion.protocol.dialogue import Choice, Dialogue, as_places, ask, yes_or_no


def pieces(race: Race) -> list[Choice[Piece]]:
    found = []
    for step in range(len(race.colours)):
        owner = (race.turn + step) % len(race.colours)
        colour = race.colours[owner]
        for space in sorted(set(race.rabbits[owner]), reverse=True):
            words = telling.whose(race, owner, space)
            found.append(Choice(f"{colour}-{space}", words, f"pawn:{colour}", Piece(colour, space)))
    for plank in race.planks if race.open_holes else ():
        words = telling.at_hole(race.board, plank, "lotti.plank_on")
        found.append(Choice(f"plank-{plank}", words, "plank", Piece("plank", plank)))
    bridge = Piece("bridge", race.bridge_ends[0])
    return [*found, Choice("bridge", say("lotti.the_bridge"), "bridge", bridge)]


def places(race: Race, piece: Piece) -> list[Choice[int]]:
    if piece.thing == "bridge":
        ends = race.board.bridges[1 - race.bridge]
        return [Choice("other-site", say("lotti.move_bridge"), "bridge", ends[0], places=ends)]
    return holes(race, race.open_holes) if piece.thing == "plank" else _spaces(race)


def put(race: Race, piece: Piece, place: int) -> Race:
    if piece.thing == "bridge":
        return replace(race, bridge=1 - race.bridge)
    if piece.thing == "plank":
        return race.with_plank(piece.place, place)
    return race.with_rabbit(race.colours.index(piece.thing), piece.place, place)


def arrive(race: Race, place: int, as_turn: bool) -> Dialogue[Race | None]:
    """Lets a rabbit on an open hole fall. In a correction, the table has to say that it did."""
    fallen, picture = race.after_falls(), view(race, Mark((place,)))
    question = ask(say("lotti.quick.did_it_fall"), yes_or_no(), False, lambda _: picture)
    return fallen if as_turn or fallen == race or (yield from question) else None


def afresh(old: Race) -> Dialogue[Race]:
    """Asks for the planks, the bridge, and then each player's front rabbit and back one."""
    race = yield from lay_out(old)
    for colour, (back, front) in zip(old.colours, old.rabbits, strict=True):
        for key, usual in (("lotti.front_of", front), ("lotti.back_of", back)):
            taken = {*race.occupied, *race.open_holes}
            free = [space for space in _spaces(race) if space.value not in taken]
            nearest = min(free, key=lambda space: abs(space.value - usual)).value
            prompt = say(key, colour) + say("ask.where_is_it")
            space = yield from ask(prompt, free, nearest, partial(_with, race, colour))
            race = put(race, Piece(colour, START), space)
    return race


def _with(race: Race, colour: str, space: int) -> Map:
    return view(put(race, Piece(colour, START), space), Mark((space,), colour))


def _spaces(race: Race) -> list[Choice[int]]:
    spaces = [Choice("start", say("lotti.at_start"), "start", START)]
    for space in range(1, race.board.finish):
        words = say("number", space)
        if space in race.board.holes:
            words += telling.at_hole(race.board, space, "lotti.hole")
        spaces.append(Choice(str(space), words, f"number:{space}", space))
    spaces.append(Choice("carrot", say("lotti.at_carrot"), "carrot", race.board.finish))
    return as_places(spaces)
