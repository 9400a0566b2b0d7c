"""Putting the box right when it and the table have drifted apart."""

from functools import partial

from msgspec.structs import replace

from companion.core.moves import Move, P
from companion.core.phrases import say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.something_else import taken_on_trust
from companion.protocol.dialogue import (
    Beat,
    Dialogue,
    ask,
    for_grown_ups,
    option,
    players,
    reversible,
)
from companion.protocol.game import Game


def fix(play: MatchInPlay[P]) -> Dialogue[None]:
    """Takes one correction after another, until the players say that it is right."""
    first = True
    while fixed := (yield from _correction(play, play.match.position, first)):
        first = False
        yield from _commit(play, fixed)


def move_a_piece(play: MatchInPlay[P]) -> Dialogue[None]:
    assert play.game.corrections and play.game.corrections.move_a_piece
    position, dialogue = play.match.position, play.game.corrections.move_a_piece
    moved = yield from reversible(partial(dialogue, position, play.mark))
    yield from settle(play, moved)


def settle(play: MatchInPlay[P], moved: P) -> Dialogue[None]:
    """Stores a correction, or says why no table could look like that."""
    yield from _commit(play, (yield from _if_possible(play.game, moved, play.match.position)))


def as_it_stands(play: MatchInPlay[P]) -> Dialogue[Move[P]]:
    """Has the players make the box's board look like theirs, and returns that as the move."""
    return for_grown_ups(_match_the_table(play))


def _match_the_table(play: MatchInPlay[P]) -> Dialogue[Move[P]]:
    assert play.game.corrections
    position = play.match.position.next_turn()
    yield Beat(say("quick.make_it_match"))
    edited = yield from reversible(partial(play.game.corrections.edit, position))
    position = yield from _if_possible(play.game, edited, position)
    while fixed := (yield from _correction(play, position, first=False)):
        position = fixed
    return replace(taken_on_trust(position), steps=())


def _commit(play: MatchInPlay[P], fixed: P) -> Dialogue[None]:
    if fixed != play.match.position:
        yield from play.commit(play.match.fixed(fixed))


def _if_possible(game: Game[P], wanted: P, otherwise: P) -> Dialogue[P]:
    if fault := game.impossible(wanted):
        yield Beat(fault[0], "no")
        return otherwise
    return wanted


def _correction(play: MatchInPlay[P], position: P, first: bool) -> Dialogue[P | None]:
    """The position after one more correction; None once the players say that it is right."""
    fixed = yield from reversible(lambda: _ask(play, position, first))
    if fixed is None:
        return None
    return (yield from _if_possible(play.game, fixed, position))


def _ask(play: MatchInPlay[P], position: P, first: bool) -> Dialogue[P | None]:
    assert play.game.corrections
    choices = [option("fix.something", "fix", "something"), option("fix.done", "yes", "done")]
    if not play.context.settings.lock:  # It would buy a new spin.
        choices.insert(1, option("menu.whose_turn", "turns", "turn"))
    picture = play.game.map(position)
    usual = "something" if first else "done"
    match (yield from ask(say("ask.what_is_wrong"), choices, usual, lambda _: picture)):
        case "something":
            return (yield from play.game.corrections.edit(position))
        case "turn":
            player = yield from ask(
                say("menu.whose_turn"), players(position.colours), position.player
            )
            return replace(position, turn=position.colours.index(player))
    return None
