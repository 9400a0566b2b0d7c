"""Runs a dialogue under a lookout, and settles what the table has done when someone presses on."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.core.moves import Move, Position
from companion.core.phrases import Words, say
from companion.flows.referee.quick_pace import Pressed
from companion.flows.referee.showing import is_believed
from companion.flows.referee.something_else import kept_turn
from companion.flows.referee.watching.lookout import MatchLookout, Sequel
from companion.flows.referee.watching.reading import TableShows
from companion.flows.referee.watching.sightings import Until
from companion.protocol.dialogue import (
    Ask,
    AwaitMove,
    AwaitSight,
    AwaitSpin,
    Dialogue,
    Push,
    Report,
    resume,
)

HAND_SECONDS = 4.0
"""A press waits this long for a hand to leave the board, or for the camera's first look."""
LAG_SECONDS = 1.0
"""It waits this long for a move that may have been made a moment ago."""
UNREPORTED = Report((), pressed=True)


def watched(lookout: MatchLookout, dialogue: Dialogue[Pressed | None]) -> Dialogue[Pressed | None]:
    lookout.reader.keep_up()  # The box's own turn has no wait in which to do that.
    answer: Any = None
    while True:
        try:
            request = resume(dialogue, answer)
        except StopIteration as end:
            pressed: Pressed | None = end.value
            return pressed
        try:
            if isinstance(request, AwaitMove):
                answer = yield from _await_move(lookout, replace(request, lookout=lookout))
            elif isinstance(request, Ask | AwaitSpin):
                answer = yield replace(request, lookout=lookout)
            else:
                answer = yield request
            if isinstance(answer, Push):
                yield from _before_a_spin(lookout)
        except Exception as error:
            answer = error
        if isinstance(answer, Sequel):
            dialogue, answer = answer.dialogue(), None


def _before_a_spin(lookout: MatchLookout) -> Dialogue[None]:
    """Keeps what the table has been told about, and has left as it is. The spin never waits."""
    play, reader = lookout.play, lookout.reader
    if not (lookout.keep_up() and play.match.has_map):
        return
    shows = reader.read()
    is_meant = reader.turn is not None or lookout.has_objected_to(shows.position)
    if shows.kind == "other" and is_meant and _may_be_kept_unasked(lookout, shows.position):
        yield from play.commit(play.match.fixed(shows.position))


def _may_be_kept_unasked(lookout: MatchLookout, shown: Position) -> bool:
    game = lookout.play.game
    return not game.impossible(shown) and not game.winners(shown)


def _await_move(lookout: MatchLookout, request: AwaitMove) -> Dialogue[object]:
    """Waits as `AwaitMove` does. A bare press is answered from the table, or with a reminder."""
    while True:
        answer: object = yield request
        if answer != UNREPORTED or not lookout.play.match.has_map:
            return answer
        shows = yield from _a_fair_look(lookout)
        if shows is None:
            lookout.goes_unseen()
            return UNREPORTED
        reminder = yield from _reminder(lookout, shows)
        if reminder is None:
            return (yield from _report(lookout, shows))
        request = replace(request, words=reminder)


def _a_fair_look(lookout: MatchLookout) -> Dialogue[TableShows | None]:
    """Returns what the table shows once hands are off it; None if there is no seeing it."""
    sight = lookout.play.context.eyesight
    if lookout.keep_up() and _has_yet_to_move(lookout, lookout.reader.read()):
        since = sight.since
        yield AwaitSight(LAG_SECONDS, Until(lambda: sight.since != since))
    if sight.state in (None, "covered") and not lookout.is_blind:
        yield AwaitSight(HAND_SECONDS, Until(lambda: sight.state in ("clear", "lost")))
    return lookout.reader.read() if lookout.keep_up() else None


def _unseen_moves(lookout: MatchLookout) -> Sequence[Move[Any]]:
    """Lists the moves that leave the board looking as it does."""
    turn, piles = lookout.reader.turn, lookout.reader.piles
    assert turn
    return [move for move in turn.moves if piles(move.after) == piles(turn.before)]


def _has_yet_to_move(lookout: MatchLookout, shows: TableShows) -> bool:
    turn = lookout.reader.turn
    return bool(turn and shows.kind == "the_map" and len(_unseen_moves(lookout)) < len(turn.moves))


def _reminder(lookout: MatchLookout, shows: TableShows) -> Dialogue[Words | None]:
    """Speaks up, once, if pressing on would keep something wrong. Returns what to say next."""
    player = lookout.play.match.position.player
    if shows.kind == "the_map" and not _unseen_moves(lookout) and lookout.is_first_time("waiting"):
        return say("camera.not_moved", player)
    if shows.kind == "behind" and lookout.is_first_time("behind"):
        return say("camera.as_i_show")
    if shows.kind == "other" and (objection := lookout.objection(shows.position)):
        yield from objection.told
        return ()
    return None


def _report(lookout: MatchLookout, shows: TableShows) -> Dialogue[Report]:
    play, turn = lookout.play, lookout.reader.turn
    assert turn
    if shows.kind == "move" or (shows.kind == "the_map" and _unseen_moves(lookout)):
        return Report(((shows.moves or _unseen_moves(lookout))[0],), True, "seen")
    after = replace(shows.position, turn=turn.moves[0].after.turn)
    is_sure = shows.kind not in ("one_of", "unclear") and not play.game.impossible(after)
    if is_sure and (legal := play.game.move_to(turn.before, turn.spin, after)):
        return Report((legal,), True, "seen")
    if is_sure and (yield from is_believed(play, after)):
        return Report((kept_turn(turn.before, after),), True, "seen")
    doubtful = shows.moves if shows.kind == "one_of" else tuple(turn.moves)
    return Report(doubtful, True) if len(doubtful) > 1 else UNREPORTED
