"""The quick pace: the box expects a move, and the next player's press says that it was made."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from companion.core.dialogue import (
    Ask,
    Back,
    Beat,
    Choice,
    Dialogue,
    ShowMove,
    ask,
    option,
    reversible,
    yes_or_no,
)
from companion.core.game import Mark, Move, Option, P
from companion.core.phrases import Words, say
from companion.core.scene import Scene
from companion.flows.referee.fixing import as_it_stands
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.something_else import OTHER, something_else

HOP_SHARE, LONGEST_HOP_SECONDS = 0.25, 0.5
"""Of the next spin's time, for which a step of the move is seen in place of the arrow."""


class Pressed(Struct, frozen=True):
    """The next player has pressed already, so their spin starts at once."""

    remark: Words
    """Said while the arrow turns."""


class QuickTurn(Generic[P]):
    def __init__(self, play: MatchInPlay[P], upcoming: Scene) -> None:
        self._play, self._upcoming = play, upcoming
        self._position, spin, game = play.match.position, play.match.spin, play.game
        by_decision: dict[tuple[Option, ...], list[Move[P]]] = {}
        for move in (game.quick.moves if game.quick else game.moves)(self._position, spin):
            decided = tuple(choice for choice in move.choices if not choice.observed)
            by_decision.setdefault(decided, []).append(move)
        self._choices: list[Choice[Sequence[Move[P]]]] = [
            Choice(
                "/".join(each.id for each in decided),
                tuple(clause for each in decided for clause in each.words),
                decided[-1].picture,
                outcomes,
            )
            for decided, outcomes in by_decision.items()
        ]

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
        return say(
            "turns.again" if after.turn == self._position.turn else "quick.then", after.player
        )

    def _scene(self, outcomes: Sequence[Move[P]]) -> Scene:
        play, marks = self._play, [choice.value[0].mark for choice in self._choices]
        choice = next((choice for choice in self._choices if choice.value is outcomes), OTHER)
        body = play.game.map(self._position, outcomes[0].mark if outcomes else Mark(), marks)
        # The map shows the move, which leaves the card free to show who presses.
        on_the_map = outcomes and (outcomes[0].mark.places or choice is self._choices[0])
        chosen = f"pawn:{outcomes[0].after.player}" if on_the_map else choice.picture
        caption = choice.words + self._closing(outcomes)
        return Scene(body, (), caption, self._position.player, play.spin_pictures, chosen)

    def _settle(self, outcomes: Sequence[Move[P]]) -> Dialogue[Pressed | None]:
        play = self._play
        if not outcomes:
            move = yield from reversible(lambda: something_else(play, quick=True))
            if move is None:
                raise Back
            return (yield from self._tell(move, pressed=False))
        if move := (yield from self._confirm(outcomes)):
            asked = len(outcomes) > 1 or move.doubt
            alone = play.context.settings.timings(move.after.player).presses_alone
            return (yield from self._tell(move, pressed=not (asked and alone)))
        return (yield from self._tell((yield from as_it_stands(play)), pressed=False))

    def _confirm(self, outcomes: Sequence[Move[P]]) -> Dialogue[Move[P] | None]:
        """Where a wrong guess would matter, the table is asked. None if it says no."""
        move, player = outcomes[0], self._position.player
        if len(outcomes) > 1:
            found = [(each.choices[-1], each) for each in outcomes]
            choices: list[Choice[Move[P] | None]] = [
                Choice(seen.id, seen.words, seen.picture, each) for seen, each in found
            ]
            choices.append(replace(option("quick.not_there", "fix", None), id="no"))
            answer: Move[P] | None = yield Ask(move.choices[-1].prompt, choices, player=player)
            return answer
        if not move.doubt:
            return move
        picture = self._play.game.map(move.steps[0].position, move.mark)
        sure = yield from ask(move.doubt, yes_or_no(), True, lambda _: picture, player)
        return move if sure else None

    def _tell(self, move: Move[P], pressed: bool) -> Dialogue[Pressed | None]:
        play, before = self._play, self._position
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
        return Pressed(remark) if pressed and not play.match.finished else None
