"""Hears the table out when it did something that the box did not offer."""

from typing import Any

from companion.core.maps import Map
from companion.core.moves import Move, Objection, Option, P, Step, passing
from companion.core.phrases import say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.protocol.dialogue import Beat, Choice, Dialogue, OpenMenu, ask, for_grown_ups, option

OTHER: Choice[Any] = option("move.other", "other", "other")


class UndoWanted(Exception):
    """It was the move before this one that the box had wrong."""


def something_else(play: MatchInPlay[P], quick: bool = False) -> Dialogue[Move[P] | None]:
    """Asks what happened, and returns it as a move; None if the players are to choose again."""
    return for_grown_ups(_ask(play, quick))


def _ask(play: MatchInPlay[P], quick: bool) -> Dialogue[Move[P] | None]:
    game, position = play.game, play.match.position
    show_turn = game.corrections.show_turn if game.corrections else None
    ways = []
    if show_turn:
        ways.append(option("move.show", "hop", "show"))
    if quick and play.match.can_undo:
        ways.append(option("move.last_was_different", "undo", "undo"))
    ways.append(option("move.cannot", "pass", "pass"))
    if quick:
        ways.append(option("move.ruling", "book", "ruling"))
    ways.append(option("menu.title", "menu", "menu"))
    way = yield from ask(say("ask.what_happened"), ways, player=position.player)
    if way == "menu":
        raise OpenMenu
    if way == "undo":
        raise UndoWanted
    if way == "ruling":
        yield Beat(play.sector.words)
        return None
    move = passing(position)
    if way == "show" and show_turn:
        move = taken_on_trust((yield from show_turn(position)).next_turn())
    return (yield from judged(play, move))


def judged(play: MatchInPlay[P], move: Move[P]) -> Dialogue[Move[P] | None]:
    """The move that the table showed, if it is legal or they keep it anyway."""
    game, position, spin = play.game, play.match.position, play.match.spin
    # The table has said where the pieces are; who is next is for the rules to say.
    verdict = game.move_to(position, spin, move.after) or game.judge(position, spin, move.after)
    if not isinstance(verdict, Objection):
        return verdict
    if verdict.on_trust or (yield from _overrules(play, verdict, move)):
        return move
    yield Beat(say("move.taken_back"), "undo")
    return None


def taken_on_trust(after: P) -> Move[P]:
    return Move((Option("kept", (), ""),), after, (Step(after, say("move.kept"), "hop"),))


def _overrules(play: MatchInPlay[P], objection: Objection, move: Move[P]) -> Dialogue[bool]:
    position, choices = play.match.position, [option("move.take_back", "undo", False)]
    if not play.game.impossible(move.after):
        choices.append(option("move.keep", "yes", True))

    def view(keep: bool) -> Map:
        return play.game.map(move.after if keep else position)

    yield Beat((), "no")
    return (yield from ask(objection.words, choices, view=view, player=position.player))
