"""Offers the moves of a turn, one choice after another."""

from collections.abc import Sequence
from typing import Generic

from companion.core.dialogue import BACK, Ask, Choice, Dialogue, option
from companion.core.game import Mark, Move, Option, P
from companion.core.phrases import Words
from companion.core.scene import Map
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.something_else import OTHER, something_else

MORE: Choice[Option | str] = option("move.more", "more", "more")


class MoveChooser(Generic[P]):
    def __init__(self, play: MatchInPlay[P]) -> None:
        self._play, self._match, self._position = play, play.match, play.match.position
        self._best_two = play.context.settings.timings(self._position.player).moves == "best-two"
        self.moves = play.game.moves(self._position, play.match.spin)
        self.heard: set[Option] = set()
        """The options of the chosen move that were spoken on the way to it."""

    def choose(self) -> Dialogue[Move[P]]:
        while (move := (yield from self._narrow())) is None:
            pass
        return move

    def _narrow(self) -> Dialogue[Move[P] | None]:
        """Asks about one choice after another, skipping any that has only one answer."""
        moves, depth, asked, heard = self.moves, 0, False, 0
        unasked: Words = ()
        while len(moves) > 1 or not asked:
            options = list(dict.fromkeys(move.choices[depth] for move in moves))
            answer: Option | str = options[0]
            if len(options) > 1 or (self._match.corrected and not asked):
                answer = yield from self._offer(
                    options, unasked + self._play.varied(options[0].prompt), asked
                )
                asked, unasked, heard = True, (), depth + 1
            else:
                unasked += options[0].words
            if isinstance(answer, str):
                self.heard = set()
                return (yield from something_else(self._play))
            moves = [move for move in moves if move.choices[depth] == answer]
            depth += 1
        self.heard = set(moves[0].choices[:heard])
        return moves[0]

    def _offer(
        self, options: Sequence[Option], prompt: Words, can_go_back: bool
    ) -> Dialogue[Option | str]:
        marks = [each.mark for each in options]

        def view(value: Option | str) -> Map:
            focus = value.mark if isinstance(value, Option) else Mark()
            return self._play.game.map(self._position, focus, marks)

        # A question about what happened is asked in big pictures, and has no best answers.
        about_places = len(options) == 1 or len(set(marks)) > 1

        def offer(choices: Sequence[Choice[Option | str]], focus: int) -> Ask:
            listed = [*choices, *[BACK] * can_go_back, OTHER]
            return Ask(
                prompt,
                listed,
                focus,
                view if about_places or (not can_go_back and not options[0].observed) else None,
                self._position.player,
                self._play.spin_pictures,
            )

        choices: list[Choice[Option | str]] = [
            Choice(o.id, o.words, o.picture, o, "focus" if o.prompt else o.mark.verdict)
            for o in options
        ]
        short = self._best_two and len(choices) > 2 and about_places
        answer: Option | str = yield offer([*choices[:2], MORE] if short else choices, 0)
        if answer == MORE.value:
            answer = yield offer(choices, 2)
        return answer
