"""The players show the box one thing that has moved."""

from functools import partial

from msgspec.structs import replace

from companion.core.maps import Map, Piece
from companion.core.moves import Mark
from companion.core.phrases import say
from companion.games.lotti import telling
from companion.games.lotti.position import START, Race
from companion.games.lotti.set_up import holes
from companion.games.lotti.view import view
from companion.protocol.dialogue import Choice, Dialogue, as_places, ask


def edit(race: Race) -> Dialogue[Race]:
    return _ask_what_moved(race)


def show_turn(race: Race) -> Dialogue[Race]:
    return _ask_what_moved(race, asked=race.player)


def move_a_piece(race: Race, last: Mark) -> Dialogue[Race]:
    """Asks what has moved, starting at the piece that made the last move."""
    return _ask_what_moved(race, likely=_last_moved(race, last))


def _last_moved(race: Race, last: Mark) -> Mark:
    """Marks the piece that made a move, where it stands now."""
    if not last.places:  # After a restart there is no mark, and the player before is the guess.
        owner = race.turn - 1
        return Mark((race.rabbits[owner][-1],), race.colours[owner])
    if last.thing == "bridge":
        return last
    fell = last.thing in race.colours and last.places[-1] in race.open_holes
    return Mark((START if fell else last.places[-1],), last.thing)


def _ask_what_moved(race: Race, asked: str = "", likely: Mark | None = None) -> Dialogue[Race]:
    """Asks which piece has moved and where to, and returns the race after that."""
    thing = yield from ask(
        say("ask.what_moved"), _things(race), likely, lambda mark: view(race, mark), asked
    )
    origin = thing.places[0]
    moved = partial(_with_piece_moved, race, Piece(thing.thing, origin))
    if thing.thing == "bridge":
        return moved(origin)

    def preview(target: int) -> Map:
        return view(moved(target), Mark((origin, target) if target != origin else (origin,)))

    targets = holes(race, race.open_holes) if thing.thing == "plank" else as_places(_spaces(race))
    target = yield from ask(say("ask.where_to"), targets, origin, preview, asked)
    return moved(target).after_falls()


def _with_piece_moved(race: Race, piece: Piece, target: int) -> Race:
    if piece.thing == "bridge":
        return replace(race, bridge=1 - race.bridge)
    if piece.thing == "plank":
        return race.with_plank(piece.place, target)
    return race.with_rabbit(race.colours.index(piece.thing), piece.place, target)


def carry(race: Race, piece: Piece, to: int, as_turn: bool) -> Dialogue[Race]:
    """Puts a piece where it was dragged to. If that is nonsense, the race stays as it is."""
    yield from ()  # There is nothing to ask, but the referee expects a dialogue.
    pieces = [Piece(spot.thing, spot.place) for spot in view(race, Mark()).spots if spot.thing]
    if piece.thing == "bridge":
        can_go_there = to in race.board.bridges[1 - race.bridge]
    else:
        can_go_there = START <= to <= race.board.finish
    if piece not in pieces or not can_go_there:
        return race
    return _with_piece_moved(race, piece, to).after_falls()


def _things(race: Race) -> list[Choice[Mark]]:
    """Lists all that can have moved, beginning with the rabbits of the player whose turn it is."""
    things = []
    for step in range(len(race.colours)):
        owner = (race.turn + step) % len(race.colours)
        colour = race.colours[owner]
        for space in sorted(set(race.rabbits[owner]), reverse=True):
            words = telling.whose(race, owner, space)
            things.append(
                Choice(f"{colour}-{space}", words, f"pawn:{colour}", Mark((space,), colour))
            )
    if race.open_holes:
        for plank in race.planks:
            words = telling.at_hole(race.board, plank, "lotti.plank_on")
            things.append(Choice(f"plank-{plank}", words, "plank", Mark((plank,), "plank")))
    bridge = Mark(race.bridge_ends, "bridge")
    things.append(Choice("bridge", say("lotti.the_bridge"), "bridge", bridge))
    return [replace(each, piece=Piece(each.value.thing, each.value.places[0])) for each in things]


def _spaces(race: Race) -> list[Choice[int]]:
    spaces = [Choice("start", say("lotti.at_start"), "start", START)]
    for space in range(1, race.board.finish):
        words = say("number", space)
        if space in race.board.holes:
            words += telling.at_hole(race.board, space, "lotti.hole")
        spaces.append(Choice(str(space), words, f"number:{space}", space))
    return [*spaces, Choice("carrot", say("lotti.at_carrot"), "carrot", race.board.finish)]
