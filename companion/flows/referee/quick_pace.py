"""The quick pace: the box expects a move, and the next player's press says that it was made."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from companion.core.moves import Mark, Move, P, by_decision
from companion.core.phrases import Words, say
from companion.flows.referee.fixing import as_it_stands
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.observing import observe
from companion.flows.referee.something_else import OTHER, something_else
from companion.protocol.dialogue import Back, Beat, Choice, Dialogue, ShowMove, reversible
from companion.protocol.scene import Scene

HOP_SHARE, LONGEST_HOP_SECONDS = 0.25, 0.5
"""A step of the move shows in place of the arrow, for this share of the next spin's time."""


class Pressed(Struct, frozen=True):
    """The next player has pressed already, so their spin starts at once."""

    remark: Words
    """The remark on the last move, which is said while the arrow turns."""


class QuickTurn(Generic[P]):
    def __init__(self, play: MatchInPlay[P], upcoming: Scene, boxes: Collection[str]) -> None:
        self._play, self._upcoming, self._boxes = play, upcoming, boxes
        self._position, game = play.match.position, play.game
        list_moves = game.quick.moves if game.quick else game.moves
        moves = list_moves(self._position, play.match.spin)
        self._choices = [_as_choice(outcomes) for outcomes in by_decision(moves)]

    def run(self) -> Dialogue[Pressed | None]:
        choices, expected = [*self._choices, replace(OTHER, value=())], self._choices[0]
        words = self._announcement(expected) + self._play.reminder + self._closing(expected.value)
        presser = expected.value[0].after.player
        show = ShowMove(choices, words, self._scene, self._closing, presser, self._upcoming)
        while True:
            outcomes = yield show
            with suppress(Back):
                return (yield from self._settle(outcomes))

    def _announcement(self, expected: Choice[Sequence[Move[P]]]) -> Words:
        quick, spin = self._play.game.quick, self._play.match.spin
        if quick and quick.announce:
            return quick.announce(self._position, spin, expected.value[0])
        return (quick.result(spin) if quick else self._play.sector.words) + expected.words

    def _closing(self, outcomes: Sequence[Move[P]]) -> Words:
        if not outcomes:
            return ()
        if all(self._play.game.winners(move.after) for move in outcomes):
            return say("quick.press_when_done")
        after = outcomes[0].after
        if after.player in self._boxes:
            return say("box.press_for_me")
        return say(
            "turns.again" if after.turn == self._position.turn else "quick.then", after.player
        )

    def _scene(self, outcomes: Sequence[Move[P]]) -> Scene:
        play, marks = self._play, [choice.value[0].mark for choice in self._choices]
        choice = next((choice for choice in self._choices if choice.value is outcomes), OTHER)
        body = play.game.map(self._position, outcomes[0].mark if outcomes else Mark(), marks)
        # The map shows the move, which leaves the card free to show who presses.
        on_the_map = outcomes and (outcomes[0].mark.places or choice is self._choices[0])
        chosen = f"seat:{outcomes[0].after.player}" if on_the_map else choice.picture
        caption = choice.words + self._closing(outcomes)
        return Scene(body, (), caption, self._position.player, play.spin_pictures, chosen)

    def _settle(self, outcomes: Sequence[Move[P]]) -> Dialogue[Pressed | None]:
        play = self._play
        if not outcomes:
            other = yield from reversible(lambda: something_else(play, quick=True))
            if other is None:
                raise Back
            yield from tell_in_short(play, other)
            return None
        move = yield from observe(play, outcomes)
        remark = yield from tell_in_short(play, move or (yield from as_it_stands(play)))
        if move is None or play.match.finished:
            return None
        # The answer to a question is the table's press, not that of a player who presses alone.
        asked = len(outcomes) > 1 or move.doubt
        alone = play.context.settings.timings(move.after.player).presses_alone
        return None if asked and alone else Pressed(remark)


def _as_choice(outcomes: Sequence[Move[P]]) -> Choice[Sequence[Move[P]]]:
    """One thing that the player can decide on, whose value is all that may come of it."""
    decided = outcomes[0].decision
    name = "/".join(each.id for each in decided)
    words = tuple(clause for each in decided for clause in each.words)
    return Choice(name, words, decided[-1].picture, outcomes).marked(outcomes[0].mark)


def tell_in_short(play: MatchInPlay[P], move: Move[P]) -> Dialogue[Words]:
    """Plays the move, shows it, and returns the remark that is then being made."""
    before = play.match.position
    remark = yield from play.play(move)
    remark = play.varied(tuple(clause for step in move.steps for clause in step.words)) + remark
    seconds = min(LONGEST_HOP_SECONDS, HOP_SHARE * play.context.settings.spin.seconds)
    origin = play.game.map(before, move.mark)
    for step in move.steps:
        picture = play.game.map(step.position, move.mark)
        if picture != origin and move.mark.places:
            scene = Scene(picture, caption=remark, player=before.player)
            yield Beat((), step.tune, scene, seconds, origin)
        origin = picture
    play.story = [Beat(move.words + remark, scene=play.scene(move.words))]
    if remark:
        yield Beat(remark)
    return remark
