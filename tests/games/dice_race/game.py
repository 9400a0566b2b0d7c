"""Everyone has one pawn, a six rolls again, and the first to the flag wins."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.games.dice_race.wheel import WHEEL

from companion.core import checks
from companion.core.maps import Disc, Map, Point, Sprite
from companion.core.moves import Document, Mark, Move, Option, Position, Step
from companion.core.phrases import Words, say
from companion.protocol.dialogue import Dialogue
from companion.protocol.game import Game, Start

FINISH = 20


class Race(Position, frozen=True):
    spaces: tuple[int, ...]


def set_up(start: Start) -> Dialogue[Race]:
    yield from ()  # It has nothing to ask.
    return Race(start.colours, start.turn, (0,) * len(start.colours))


def winners(race: Race) -> tuple[str, ...]:
    return tuple(c for c, space in zip(race.colours, race.spaces, strict=True) if space == FINISH)


def moves(race: Race, spin: str) -> list[Move[Race]]:
    if winners(race):
        return []
    spaces = list(race.spaces)
    pips = sum(int(label) for label in spin.split("\t"))  # So that the wheel may have two dice.
    target = min(spaces[race.turn] + pips, FINISH)
    spaces[race.turn] = target
    moved, words = Race(race.colours, race.turn, tuple(spaces)), say("dice_race.go", target)
    choice = Option("go", words, f"pawn:{race.player}", Mark((target,)))
    after = moved if spin == "6" else moved.next_turn()
    return [Move((choice,), after, (Step(moved, words, "hop"),))]


def _spot(space: int) -> Point:
    row, column = divmod(space, 7)
    return 0.135 + 0.18 * (6 - column if row % 2 else column), 0.8 - 0.3 * row


def view(race: Race, focus: Mark, others: Sequence[Mark]) -> Map:
    track = (Disc(_spot(space), 0.08, "card", "ink", 0.007) for space in range(FINISH + 1))
    rings = (Disc(_spot(space), 0.09, edge="path", width=0.02) for space in focus.places)
    pawns = (
        Sprite(f"pawn:{colour}", _spot(space), 0.16, (0.03 * seat - 0.04, -0.03))
        for seat, (colour, space) in enumerate(zip(race.colours, race.spaces, strict=True))
    )
    return Map((*track, Sprite("finish-flag", _spot(FINISH), 0.15)), tuple(rings), tuple(pawns))


def describe(race: Race) -> list[Words]:
    pairs = zip(race.colours, race.spaces, strict=True)
    return [say("colour", colour) + say("number", space) for colour, space in pairs]


def write(race: Race) -> Document:
    players = [{"colour": c, "space": s} for c, s in zip(race.colours, race.spaces, strict=True)]
    return {"position": {"players": players, "turn": race.turn}}


def read(question: Mapping[str, Any]) -> Race:
    given = checks.table(question.get("position"), "position", ("players", "turn"))
    players, colours, turn = checks.players(given, ("space",))
    spaces = (checks.whole(player.get("space"), "a space", 0, FINISH) for player in players)
    return Race(colours, turn, tuple(spaces))


GAME = Game(
    wheel=WHEEL,
    set_up=set_up,
    moves=moves,
    winners=winners,
    view=view,
    describe=describe,
    write=write,
    read=read,
)
