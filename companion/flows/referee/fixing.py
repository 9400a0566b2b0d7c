"""Putting the box right when it and the table have drifted apart, and bringing its map back."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.core.moves import NO_MARK, Document, Position
from companion.core.phrases import say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import tell_in_short
from companion.flows.referee.showing import ask_what_moved, put
from companion.flows.referee.something_else import shown_turn
from companion.flows.way_to_play import ask_whose_turn
from companion.protocol.dialogue import (
    Ask,
    Beat,
    Carried,
    Choice,
    Dialogue,
    NoMap,
    about_the_pieces,
    ask,
    option,
    reversible,
    yes_or_no,
)
from companion.protocol.game import Start
from companion.protocol.tally import Tally, has_only_the_turn


def fix(play: MatchInPlay) -> Dialogue[None]:
    """Takes one correction after another, until the players say that it is right."""
    try:
        yield from about_the_pieces(_fix(play)) if play.match.has_map else _fix(play)
    except NoMap:
        yield from play.stop_following()
    if play.is_unchecked:
        yield play.match.checked()


def _fix(play: MatchInPlay) -> Dialogue[None]:
    # An old map is only a draft: it counts once the table has said that all of it is right.
    is_draft, is_done = has_only_the_turn(play.match.position), False
    position = (yield from _old_map(play)) if is_draft else play.match.position
    usual = "afresh" if is_draft else "something"
    while not is_done:
        try:
            fixed, is_done = yield from reversible(partial(_correction, play, position, usual))
        except Carried as carried:
            fixed = yield from put(play, position, carried.piece, carried.to, as_turn=False)
        position = yield from _if_possible(play, fixed, position)
        if is_done or not is_draft:
            usual = "done"
            yield from _commit(play, position)


def _correction(play: MatchInPlay, position: Any, usual: str) -> Dialogue[tuple[Position, bool]]:
    """Asks for one correction. Returns the position after it, and whether that was the last."""
    corrections, has_map = play.game.corrections, not isinstance(position, Tally)
    assert corrections
    choices = [option("fix.something", "fix", "something"), option("fix.afresh", "new", "afresh")]
    if not play.context.settings.lock:  # It would buy a new spin.
        choices.append(option("menu.whose_turn", "turns", "turn"))
    choices.append(option("fix.done", "yes", "done"))
    picture = play.game.view(position, NO_MARK, ()) if has_map else play.picture(position)
    focus, prompt = [choice.value for choice in choices].index(usual), say("ask.what_is_wrong")
    answer = yield Ask(
        prompt, choices, focus, lambda _: picture, can_go_back=True, is_a_move=has_map
    )
    if answer == "afresh":
        draft = position if has_map else (yield from _old_map(play))
        return (yield from about_the_pieces(corrections.afresh(draft))), True
    if answer == "turn":
        player = yield from ask_whose_turn(position.colours, position.player)
        return replace(position, turn=position.colours.index(player)), False
    if answer == "done":
        return position, True
    if not has_map:
        return (yield from position.edit()), False
    edit = (yield from ask(prompt, corrections.kinds)) if corrections.kinds else None
    return (yield from edit(position) if edit else ask_what_moved(play, position, False)), False


def _old_map(play: MatchInPlay) -> Dialogue[Position]:
    """The map that was put away or, if there is none that fits today's layout, a new one."""
    context, game, match, tally = play.context, play.game, play.match, play.tally

    def as_it_is(lesson: object) -> Dialogue[Document]:
        if not context.own_layout(game):
            yield Beat(say(f"{game.id}.teach.stand_in"))
        return context.layout(game)

    last = next((each for each in match.earlier_positions() if not isinstance(each, Tally)), None)
    position = last and game.amended(last, match.rules, context.own_layout(game))
    if position is None:
        layout = context.layout(game)
        start = Start(tally.colours, tally.turn, match.rules, layout, as_it_is, 0, mid_game=True)
        position = yield from about_the_pieces(game.set_up(start))
    return tally.onto(position)


def carry(play: MatchInPlay, carried: Carried) -> Dialogue[None]:
    """Takes a drag as the turn if this spin moves such a piece, and else as a correction."""
    game, position, spin = play.game, play.match.position, play.match.spin
    if not (game.corrections and play.match.has_map):
        return
    moving = (move.mark.piece for move in (game.moves(position, spin) if spin else ()))
    is_the_turn = any(piece and piece.thing == carried.piece.thing for piece in moving)
    moved = yield from put(play, position, carried.piece, carried.to, is_the_turn)
    if not is_the_turn:
        yield from _commit(play, (yield from _if_possible(play, moved, position)))
    elif moved is not position and (move := (yield from shown_turn(play, moved))):
        yield from tell_in_short(play, move, "told")


def check_the_map(play: MatchInPlay) -> Dialogue[None]:
    """Asks whether a map that may rest on guesses is right. A bare press does not vouch for it."""
    game, choices = play.game, list[Choice[Any]](yes_or_no())
    if game.corrections:
        choices.append(Choice("fix", game.corrections.title, "fix", "fix"))
    picture = game.view(play.match.position, NO_MARK, ())
    question = ask(say("map.is_it_right"), choices, False, lambda _: picture, can_go_back=False)
    answer = yield from about_the_pieces(question)
    if answer == "fix":
        yield from fix(play)
    elif answer:
        yield play.match.checked()
    else:
        yield from play.stop_following()


def _commit(play: MatchInPlay, fixed: Position) -> Dialogue[None]:
    if fixed != play.match.position:
        yield from play.commit(play.match.fixed(fixed))


def _if_possible(play: MatchInPlay, wanted: Position, otherwise: Position) -> Dialogue[Position]:
    if not isinstance(wanted, Tally) and (fault := play.game.impossible(wanted)):
        yield Beat(fault[0], "no")
        return otherwise
    return wanted
