"""The quick pace: the table plays, and the box follows for as long as it learns of each move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.moves import NO_MARK, Move, Source, by_decision
from companion.core.phrases import Words, say
from companion.flows.referee.choose_move import MoveChooser
from companion.flows.referee.ending import name_the_winner
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.showing import is_believed
from companion.flows.referee.something_else import OTHER, LastMoveDiffers, something_else
from companion.protocol.dialogue import (
    AwaitMove,
    Back,
    Beat,
    Choice,
    Dialogue,
    NoMap,
    Report,
    option,
    reversible,
)
from companion.protocol.scene import Carousel, Result, Scene

HOP_SHARE, LONGEST_HOP_SECONDS = 0.25, 0.5
"""A step of the move shows in place of the arrow, for this share of the next spin's time."""
WINNER = option("menu.someone_won", "trophy", "won")


class Pressed(Struct, frozen=True):
    """The next player has pressed already, so their spin starts at once."""

    remark: Words
    """The remark on the last move, which is said while the arrow turns."""


class QuickTurn:
    def __init__(self, play: MatchInPlay) -> None:
        self._play, match = play, play.match
        position, moves = match.position, play.moves(in_short=True)
        following = position if play.sector.again else position.next_turn()
        self._turn = (moves[0].after if moves else following).turn
        unreported = replace(play.tally.uncounted(), turn=self._turn)
        self._moves = [move for move in moves if move.after != unreported]
        self.next_player = position.colours[self._turn]
        self._words = play.result_words(not play.is_guided(position.player))
        self._closing = self._who_is_next()

    def _who_is_next(self) -> Words:
        play = self._play
        if self._moves and all(play.game.winners_at(move.after) for move in play.moves(True)):
            return say("quick.press_when_done")
        if self.next_player in play.boxes:
            return say("box.press_for_me")
        goes_again = self._turn == play.match.position.turn
        return say("turns.again" if goes_again else "quick.then", self.next_player)

    def run(self, upcoming: Scene) -> Dialogue[Pressed | None]:
        groups = by_decision(self._moves)
        choices: list[Choice[Any]] = [_as_choice(m, len(each)) for each in groups for m in each]
        if self._play.match.has_map:
            choices.append(OTHER)
        else:  # The winner is one click away, one way round or the other.
            choices += [OTHER, WINNER] if choices else [WINNER, OTHER]
        words, closing, presser = self._words, self._closing, self.next_player
        while True:
            report = yield AwaitMove(choices, words, closing, self._scene, presser, upcoming)
            with suppress(Back):
                return (yield from self._settle(report))

    def _scene(self, shown: Choice[Any] | None) -> Scene:
        play, position = self._play, self._play.match.position
        mark = shown.value.mark if shown and isinstance(shown.value, Move) else NO_MARK
        body = play.picture(position, mark, [move.mark for move in self._moves])
        caption = shown.words if shown else self._words
        if shown not in (WINNER, OTHER):
            caption += self._closing
        chosen = shown.picture if shown else f"seat:{self.next_player}"
        if isinstance(body, Result):
            if shown:
                return Scene(Carousel("", chosen, ""), caption=caption)
            return Scene(replace(body, owner=""), (), caption, position.player, (), chosen)
        return Scene(body, (), caption, position.player, play.spin_pictures, chosen)

    def _settle(self, report: Report) -> Dialogue[Pressed | None]:
        play = self._play
        match report.values:
            case ():
                return Pressed((yield from self._go_on_untold()))
            case (WINNER.value,):
                yield from name_the_winner(play)
                return None
            case (OTHER.value,):
                return (yield from self._hear_out())
            case (move,):
                remark = yield from tell_in_short(play, move, report.source)
            case moves:
                move = yield from ask_which(play, moves, was_tapped=True)
                remark = yield from tell_in_short(play, move, "told")
        return Pressed(remark) if report.pressed else None

    def _go_on_untold(self) -> Dialogue[Words]:
        """Ends a turn of which nothing was reported, and returns what is being said of that."""
        play, match, moves = self._play, self._play.match, self._moves
        with suppress(NoMap):
            if match.has_map and len(moves) == 1 and (yield from is_believed(play, moves[0].after)):
                return (yield from tell_in_short(play, moves[0], "only"))
            # Whoever has just put the map right wants to keep it.
            if match.has_map and (play.needs_the_map or match.corrected == "fix"):
                return (yield from tell_in_short(play, (yield from ask_which(play, moves)), "told"))
        return (yield from lose_track(play, self._turn))

    def _hear_out(self) -> Dialogue[Pressed | None]:
        play = self._play
        try:
            move = yield from reversible(partial(something_else, play, quick=True))
        except LastMoveDiffers:
            return (yield from _retell_the_last_move(play))
        if move is None:
            raise Back
        yield from tell_in_short(play, move, "told")
        return None


def _retell_the_last_move(play: MatchInPlay) -> Dialogue[Pressed | None]:
    """Asks which move the turn before was, and then brings this turn's spin back."""
    yield from play.commit(play.match.undone())
    try:
        move = yield from ask_which(play, play.moves(in_short=True))
    except Back:  # The turn before is open again, like any that has been undone.
        return None
    return Pressed((yield from tell_in_short(play, move, "told")))


def _as_choice(move: Move[Any], outcomes: int) -> Choice[Move[Any]]:
    """Offers a whole turn as one choice. What was found is part of it, if it could differ."""
    told = move.choices if outcomes > 1 else move.decision
    words = tuple(clause for each in told for clause in each.words)
    name = "/".join(each.id for each in told)
    return Choice(name, words, told[-1].picture, move).marked(move.mark, told[0].parts)


def lose_track(play: MatchInPlay, turn: int) -> Dialogue[Words]:
    """Ends a turn whose move is not known, and returns what is being said of that."""
    words = say("map.put_away") if play.match.has_map else ()
    yield from play.commit(play.match.moved(replace(play.tally.uncounted(), turn=turn), None))
    yield Beat(words)
    return words


def ask_which(
    play: MatchInPlay, moves: Sequence[Move[Any]], was_tapped: bool = False
) -> Dialogue[Move[Any]]:
    """Asks which of these moves the table has made.

    Unless the mover is at the box, a next player who has only a switch is the one who is asked.
    """
    player, waiting = play.match.position.player, moves[0].after.player
    has_only_a_switch = play.context.settings.timings(waiting).presses_alone
    asked = waiting if has_only_a_switch and not was_tapped else player
    return MoveChooser(play, moves, say("ask.which_move", player), asked).choose()


def tell_in_short(play: MatchInPlay, move: Move[Any], source: Source) -> Dialogue[Words]:
    """Plays the move, shows it, and returns the remark that is then being made."""
    before = play.match.position
    remark = yield from play.play(move, source)
    remark = play.varied(tuple(clause for step in move.steps for clause in step.words)) + remark
    seconds = min(LONGEST_HOP_SECONDS, HOP_SHARE * play.context.settings.spin.seconds)
    origin = play.picture(before, move.mark)
    for step in move.steps:
        picture = play.picture(step.position, move.mark)
        if isinstance(origin, Map) and picture != origin:
            scene = Scene(picture, caption=remark, player=before.player)
            yield Beat((), step.tune, scene, seconds, origin)
        origin = picture
    play.story = [Beat(move.words + remark, scene=play.scene(move.words))]
    yield Beat(remark)
    return remark
