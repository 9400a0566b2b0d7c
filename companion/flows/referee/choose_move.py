"""Offers the moves of a turn, and hears the table out when it did something else."""

from collections.abc import Sequence
from typing import Generic

from companion.core.dialogue import BACK, Ask, Beat, Choice, Dialogue, OpenMenu, ask, option
from companion.core.game import Mark, Move, Objection, Option, P, Step, passing
from companion.core.match import Match
from companion.core.phrases import Words, say
from companion.core.scene import Map

OTHER: Choice[Option | str] = option("move.other", "other", "other")
MORE: Choice[Option | str] = option("move.more", "more", "more")


class MoveChooser(Generic[P]):
    def __init__(self, match: Match[P], beside: tuple[str, ...], best_two: bool) -> None:
        self._match, self._beside, self._best_two = match, beside, best_two
        self._game, self._position = match.game, match.position
        self.moves = match.game.moves(match.position, match.spin)

    def choose(self) -> Dialogue[Move[P]]:
        while (move := (yield from self._narrow())) is None:
            yield Beat(say("move.taken_back"), "undo")
        return move

    def _narrow(self) -> Dialogue[Move[P] | None]:
        """Asks about one choice after another, skipping any that has only one answer."""
        moves, depth, asked = self.moves, 0, False
        unasked: Words = ()
        while len(moves) > 1 or not asked:
            options = list(dict.fromkeys(move.choices[depth] for move in moves))
            answer: Option | str = options[0]
            if len(options) > 1 or (self._match.corrected and not asked):
                answer = yield from self._offer(options, unasked + options[0].prompt, asked)
                asked, unasked = True, ()
            else:
                unasked += options[0].words
            if isinstance(answer, str):
                return (yield from self._something_else())
            moves = [move for move in moves if move.choices[depth] == answer]
            depth += 1
        return moves[0]

    def _offer(
        self, options: Sequence[Option], prompt: Words, can_go_back: bool
    ) -> Dialogue[Option | str]:
        marks = [each.mark for each in options]

        def view(value: Option | str) -> Map:
            focus = value.mark if isinstance(value, Option) else Mark()
            return self._game.view(self._position, focus, marks)

        # A question about what happened is asked in big pictures, and has no best answers.
        about_places = len(options) == 1 or len(set(marks)) > 1

        def offer(choices: Sequence[Choice[Option | str]], focus: int) -> Ask:
            listed = [*choices, *[BACK] * can_go_back, OTHER]
            return Ask(
                prompt,
                listed,
                focus,
                view if about_places else None,
                self._position.player,
                self._beside,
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

    def _something_else(self) -> Dialogue[Move[P] | None]:
        game, position = self._game, self._position
        ways = [
            *[option("move.show", "hop", "show")] * bool(game.corrections),
            option("move.cannot", "pass", "pass"),
            option("menu.title", "menu", "menu"),
        ]
        way = yield from ask(say("ask.what_happened"), ways, player=position.player)
        if way == "menu":
            raise OpenMenu
        move = passing(position)
        if way == "show" and game.corrections:
            shown = (yield from game.corrections.edit(position, True)).next_turn()
            move = Move((Option("kept", (), ""),), shown, (Step(shown, say("move.kept"), "hop"),))
        # The table has said where the pieces are; who is next is for the rules to say.
        spin = self._match.spin
        verdict = game.move_to(position, spin, move.after) or game.judge(position, spin, move.after)
        if not isinstance(verdict, Objection):
            return verdict
        return move if verdict.on_trust or (yield from self._overrules(verdict, move)) else None

    def _overrules(self, objection: Objection, move: Move[P]) -> Dialogue[bool]:
        choices = [option("move.take_back", "undo", False)]
        if not self._game.impossible(move.after):
            choices.append(option("move.keep", "yes", True))

        def view(keep: bool) -> Map:
            return self._game.view(move.after if keep else self._position, Mark(), ())

        yield Beat((), "no")
        return (yield from ask(objection.words, choices, view=view, player=self._position.player))
