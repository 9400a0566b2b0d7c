"""Offers the moves of a turn, one choice after another."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.core.moves import NO_MARK, Move, Option, by_decision
from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.something_else import OTHER, something_else
from companion.protocol.dialogue import (
    BACK,
    STOP_FOLLOWING,
    Ask,
    Beat,
    Choice,
    Dialogue,
    option,
    reversible,
)
from companion.protocol.scene import Body

MORE: Choice[Option | str] = option("move.more", "more", "more")
STANDING: Choice[Option | str] = option("ear.how_am_i_doing", "crown", "standing")
LONGEST_SCAN = 4
"""A player who scans is offered more moves than this in steps, where a game has those."""


class MoveChooser:
    def __init__(
        self, play: MatchInPlay, moves: Sequence[Move[Any]], asks: Words = (), asked: str = ""
    ) -> None:
        """With `asks`, the move has been made already, and a bare press cannot say which it was.

        `asked` is who works the list, if that is not the player whose move it is.
        """
        self._play, self._position, self._asks = play, play.match.position, asks
        timings = self._timings = play.context.settings.timings(self._position.player)
        self._asked = asked or self._position.player
        mode = play.context.settings.timings(self._asked).mode
        scans = mode.endswith("scan") or not play.context.can_browse
        hears_all = timings.moves == "all" and not timings.play_only
        is_long = scans and hears_all and len(by_decision(moves)) > LONGEST_SCAN
        self._moves = list(map(_in_parts, moves)) if is_long else moves
        self.heard: set[Option] = set()
        """The options of the chosen move that were spoken on the way to it."""

    def choose(self) -> Dialogue[Move[Any]]:
        move = None
        while move is None:
            move = yield from reversible(self._narrow)
        return move

    def _narrow(self) -> Dialogue[Move[Any] | None]:
        """Asks about one choice after another, skipping any that has only one answer.

        Returns None if the players are to begin again.
        """
        moves, asked = self._moves, False
        depth = heard = 0
        unasked: Words = ()
        while len(moves) > 1 or not asked:
            options = list(dict.fromkeys(move.choices[depth] for move in moves))
            answer: Option | str = options[0]
            if len(options) > 1 or len(moves) == 1:
                prompt = unasked + self._play.varied(options[0].prompt)
                if prompt and not asked:
                    prompt = self._whose_move() + prompt
                answer = yield from self._offer(options, prompt or self._asks, asked)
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

    def _whose_move(self) -> Words:
        """Names the person who has moved, since by now it may be the next one who is listening."""
        player = self._position.player
        return say("player", player) if self._asks and player not in self._play.boxes else ()

    def _offer(
        self, options: Sequence[Option], prompt: Words, can_go_back: bool
    ) -> Dialogue[Option | str]:
        marks = [each.mark for each in options]

        def view(value: Option | str | None) -> Body:
            focus = value.mark if isinstance(value, Option) else NO_MARK
            return self._play.picture(self._position, focus, marks)

        # A question about what happened is asked in big pictures, and has no best answers.
        about_places = len(options) == 1 or len(set(marks)) > 1

        shown = view if about_places or not (can_go_back or options[0].observed) else None
        best_two = self._timings.moves == "best-two" and about_places
        needs_eyes = options[0].observed or (options[0].prompt and not marks[0].places)
        if self._timings.by_ear and needs_eyes:
            prompt = say("ear.someone_look") + prompt

        def offer(choices: Sequence[Choice[Option | str]], focus: int) -> Dialogue[Option | str]:
            listed = list(choices)
            if self._timings.by_ear:
                listed.append(STANDING)
            if can_go_back:
                listed.append(BACK)
            listed.append(OTHER)
            reach = min(len(options), 2) if best_two and not focus else 1
            ask = Ask(
                prompt,
                listed,
                focus,
                shown,
                self._asked,
                self._play.spin_pictures,
                within_reach=reach,
                is_a_move=bool(shown),
                insists=bool(self._asks),
                way_out=STOP_FOLLOWING if self._asks and self._play.match.has_map else None,
            )
            answer: Option | str = yield ask
            while answer == STANDING.value:
                yield Beat(self._play.standing(), scene=self._play.scene())
                answer = yield ask
            return answer

        choices = [_as_choice(each) for each in options]
        short = best_two and len(choices) > 2
        answer = yield from offer([*choices[:2], MORE] if short else choices, 0)
        if answer == MORE.value:
            answer = yield from offer(choices, 2)
        return answer


def _in_parts(move: Move[Any]) -> Move[Any]:
    parts = (part for choice in move.choices for part in choice.parts or (choice,))
    return replace(move, choices=tuple(parts))


def _as_choice(offered: Option) -> Choice[Option | str]:
    tune: Tune = "focus" if offered.prompt else offered.mark.verdict
    choice = Choice[Option | str](offered.id, offered.words, offered.picture, offered, tune)
    return choice.marked(offered.mark, offered.parts)
