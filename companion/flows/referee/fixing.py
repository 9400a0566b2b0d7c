"""Putting the box right when it and the table have drifted apart, and bringing its map back."""

from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from companion.core.moves import NO_MARK, Document, Position
from companion.core.phrases import Words, say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import tell_in_short
from companion.flows.referee.showing import ask_what_moved, is_believed, put
from companion.flows.referee.something_else import shown_turn
from companion.flows.way_to_play import ask_whose_turn
from companion.protocol.dialogue import (
    Ask,
    Beat,
    Carried,
    Choice,
    Dialogue,
    HideScores,
    NoMap,
    about_the_pieces,
    ask,
    option,
    reversible,
    yes_or_no,
)
from companion.protocol.game import Start
from companion.protocol.tally import Tally, has_only_the_turn

_Did = Literal["something", "afresh", "nothing", "done"]
"""One correction; every piece entered; an old map only pressed through; or "It's all right now"."""


def fix(play: MatchInPlay) -> Dialogue[None]:
    """Takes one correction after another, until the players say that it is right."""
    yield HideScores()
    try:
        yield from about_the_pieces(_fix(play)) if play.match.has_map else _fix(play)
    except NoMap:
        yield from play.stop_following()
    if play.is_unchecked:
        yield play.match.checked()


def _fix(play: MatchInPlay) -> Dialogue[None]:
    has_no_map = has_only_the_turn(play.match.position)
    position = first = (yield from _old_map(play)) if has_no_map else play.match.position
    # An old map is only a draft: it counts once the table has said that all of it is right.
    is_draft = is_old = has_no_map or play.is_unchecked
    usual = "afresh" if is_draft else "something"
    while True:
        try:
            fixed, did = yield from reversible(partial(_correction, play, position, usual, is_old))
        except Carried as carried:
            fixed = yield from put(play, position, carried.piece, carried.to, as_turn=False)
            did = "something"
        if not (yield from _is_possible(play, fixed)):
            continue
        is_last = did != "something"
        is_untouched = did == "nothing" or (is_old and is_last and _same_pieces(fixed, first))
        if is_untouched and not (yield from _is_right(play, fixed, say("map.old"))):
            raise NoMap
        if is_last and (is_draft or did != "done"):
            is_draft, is_old = True, False
            is_last = yield from _is_sound(play, fixed)
            usual = "something"
        position = fixed
        if is_last or not is_draft:
            usual = "done"
            yield from _commit(play, position)
        if is_last:
            return


def _correction(
    play: MatchInPlay, position: Any, usual: str, is_old: bool
) -> Dialogue[tuple[Position, _Did]]:
    """Asks for one correction, and returns the position after it."""
    corrections, has_map = play.game.corrections, not isinstance(position, Tally)
    assert corrections
    choices = [option("fix.something", "fix", "something"), option("fix.afresh", "new", "afresh")]
    if not play.context.settings.lock:  # It would buy a new spin.
        choices.append(option("menu.whose_turn", "turns", "turn"))
    choices.append(option("fix.done", "yes", "done"))
    picture = play.game.view(position, NO_MARK, ()) if has_map else play.picture(position)
    focus, prompt = [choice.value for choice in choices].index(usual), say("ask.what_is_wrong")
    warned = say("map.old") + prompt if is_old else prompt
    answer = yield Ask(
        warned, choices, focus, lambda _: picture, can_go_back=True, is_a_move=has_map
    )
    if answer == "afresh":
        draft = position if has_map else (yield from _old_map(play))
        entered = yield from about_the_pieces(corrections.afresh(draft))
        is_unvouched = (is_old or not has_map) and entered == _if_only_pressed(
            corrections.afresh(draft)
        )
        return entered, "nothing" if is_unvouched else "afresh"
    if answer == "done":
        return position, "done"
    if answer == "turn":
        player = yield from ask_whose_turn(position.colours, position.player)
        return replace(position, turn=position.colours.index(player)), "something"
    if not has_map:
        return (yield from position.edit()), "something"
    edit = (yield from ask(prompt, corrections.kinds)) if corrections.kinds else None
    fixed = yield from edit(position) if edit else ask_what_moved(play, position, False)
    return fixed, "something"


def _if_only_pressed(entering: Dialogue[Position]) -> Position:
    """What a dialogue comes to if each question is answered with the choice that it opens on."""
    answer = None
    try:
        while True:
            request = entering.send(answer)
            answer = request.choices[request.focus].value if isinstance(request, Ask) else None
    except StopIteration as end:
        position: Position = end.value
        return position


def _same_pieces(one: Position, other: Position) -> bool:
    return replace(one, turn=other.turn) == other


def _is_sound(play: MatchInPlay, position: Position) -> Dialogue[bool]:
    """Asks about a whole position that does not add up, or that would win."""
    assert play.game.corrections
    doubts = play.game.corrections.doubts(position)
    if doubts and not (yield from _is_right(play, position, doubts)):
        return False
    return (yield from is_believed(play, position))


def _is_right(
    play: MatchInPlay, position: Position, why: Words, *more: Choice[Any]
) -> Dialogue[Any]:
    """Asks whether a map is right. A bare press does not vouch for it."""
    picture = play.game.view(position, NO_MARK, ())
    prompt, choices = why + say("map.is_it_right"), [*yes_or_no(), *more]
    return about_the_pieces(ask(prompt, choices, False, lambda _: picture, can_go_back=False))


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
        if (yield from _is_possible(play, moved)):
            yield from _commit(play, moved)
    elif moved is not position and (move := (yield from shown_turn(play, moved))):
        yield from tell_in_short(play, move, "told")


def check_the_map(play: MatchInPlay) -> Dialogue[None]:
    """Asks whether a map is right that may rest on guesses, or that play has gone on without."""
    corrections = play.game.corrections
    mend = [Choice("fix", corrections.title, "fix", "fix")] if corrections else []
    why = say("map.old") if play.match.was_left else ()
    answer = yield from _is_right(play, play.match.position, why, *mend)
    if answer == "fix":
        yield from fix(play)
    elif answer:
        yield play.match.checked()
    else:
        yield from play.stop_following()


def _commit(play: MatchInPlay, fixed: Position) -> Dialogue[None]:
    if fixed != play.match.position:
        yield from play.commit(play.match.fixed(fixed))


def _is_possible(play: MatchInPlay, wanted: Position) -> Dialogue[bool]:
    """Whether a real table could look like this. If not, it says why."""
    if not isinstance(wanted, Tally) and (fault := play.game.impossible(wanted)):
        yield Beat(fault[0], "no")
        return False
    return True
