"""Hears the table out when it did something that the box did not offer."""

from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.moves import Move, Objection, Option, Position, Step, passing
from companion.core.phrases import say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.showing import ask_what_moved
from companion.protocol.dialogue import (
    Beat,
    Choice,
    Dialogue,
    OpenMenu,
    about_the_pieces,
    ask,
    for_grown_ups,
    option,
)
from companion.protocol.tally import has_only_the_turn

OTHER: Choice[Any] = option("move.other", "other", "other")


class LastMoveDiffers(Exception):
    """It was the move before this one that the box had wrong, or was not told."""


def something_else(play: MatchInPlay, quick: bool = False) -> Dialogue[Move[Any] | None]:
    """Asks what happened, and returns it as a move; None if the players are to choose again."""
    asking = for_grown_ups(_ask(play, quick))
    return about_the_pieces(asking) if play.match.has_map else asking


def _ask(play: MatchInPlay, quick: bool) -> Dialogue[Move[Any] | None]:
    match, position = play.match, play.match.position
    could_be_told = match.last_was_a_move and not has_only_the_turn(next(match.earlier_positions()))
    ways = [
        (option("move.show", "hop", "show"), match.has_map and play.game.corrections),
        (option("move.last_was_different", "undo", "last"), quick and could_be_told),
        (option("move.cannot", "pass", "pass"), match.has_map),
        (option("move.ruling", "book", "ruling"), quick or not match.has_map),
        (option("menu.title", "menu", "menu"), True),
    ]
    choices = [way for way, is_offered in ways if is_offered]
    match (yield from ask(say("ask.what_happened"), choices, player=position.player)):
        case "menu":
            raise OpenMenu
        case "last":
            raise LastMoveDiffers
        case "ruling":
            yield Beat(play.sector.words + play.tally.reminder(match.rules, match.spin, 0))
            return None
        case "pass":
            return (yield from _judged(play, passing(position)))
    return (yield from shown_turn(play, (yield from ask_what_moved(play, position, as_turn=True))))


def shown_turn(play: MatchInPlay, moved: Position) -> Dialogue[Move[Any] | None]:
    """The turn that leaves the pieces like this, if it is legal or the table keeps it anyway."""
    return _judged(play, kept_turn(play.match.position, moved.next_turn()))


def kept_turn(before: Position, after: Position) -> Move[Any]:
    """A turn that stands on the table's word. It is called a move only if something has moved."""
    has_moved = replace(after, turn=before.turn) != before
    step = Step(after, say("move.kept"), "hop") if has_moved else Step(after, say("move.passed"))
    return Move((Option("kept", (), ""),), after, (step,))


def _judged(play: MatchInPlay, move: Move[Any]) -> Dialogue[Move[Any] | None]:
    game, position, spin = play.game, play.match.position, play.match.spin
    # The table has said where the pieces are; who is next is for the rules to say.
    verdict = game.move_to(position, spin, move.after) or game.judge(position, spin, move.after)
    if not isinstance(verdict, Objection):
        return verdict
    if verdict.on_trust or (yield from _overrules(play, verdict, move)):
        return move
    yield Beat(say("move.taken_back"), "undo")
    return None


def _overrules(play: MatchInPlay, objection: Objection, move: Move[Any]) -> Dialogue[bool]:
    position, choices = play.match.position, [option("move.take_back", "undo", False)]
    if not play.game.impossible(move.after):
        choices.append(option("move.keep", "yes", True))

    def view(keep: bool) -> Map:
        return play.game.map(move.after if keep else position)

    yield Beat((), "no")
    return (yield from ask(objection.words, choices, view=view, player=position.player))
