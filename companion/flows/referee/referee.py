"""Follows a game: whose turn it is, what is allowed, what happens and who won."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Generic

from companion.core.dialogue import (
    AwaitSaved,
    Beat,
    Choice,
    Dialogue,
    Pause,
    Seat,
    option,
    reversible,
)
from companion.core.game import Document, Game, Mark, Move, P
from companion.core.match import Match, resume
from companion.core.phrases import say
from companion.core.records import Record
from companion.core.reports import (
    PositionReached,
)
from companion.core.scene import Map, Scene
from companion.core.wheel import Sector
from companion.flows.context import Context
from companion.flows.referee.choose_move import MoveChooser
from companion.flows.referee.fixing import correction
from companion.flows.referee.new_match import new_match
from companion.flows.way_to_play import MenuItem, WayToPlay, celebrate, told

STEP_SECONDS = 0.65
"""Time for a child to hop the real piece along."""


class NewGame(Enum):
    ASKED_FOR = auto()
    FORCED = auto()
    """The menu has changed the players or the layout, and the match cannot go on with them."""


class Referee(WayToPlay, Generic[P]):
    name = "referee"

    def __init__(self, context: Context, game: Game[P]) -> None:
        super().__init__(context)
        self._game = game
        self._match = resume(game, self.records)
        self.records.clear()
        finished = self._match is not None and self._match.winners
        self._resumed = not finished or self.cut_off
        self._wanted: NewGame | None = None
        self._story: Sequence[Beat] = ()
        self._mark = Mark()
        self._goes_again = False

    def run(self) -> Dialogue[None]:
        while True:
            match, wanted, self._wanted = self._match, self._wanted, None
            yield Seat(match.position.colours if match else self.context.players)
            if match and self._resumed and not wanted:
                self._resumed = False
                yield from self._announce(match)
            if wanted is NewGame.FORCED:
                yield Beat(say("menu.new_game"))
            if match is None or match.winners or wanted:
                if not (yield from self._begin(None if wanted is NewGame.FORCED else match)):
                    yield from self.context.change(("play",), "turns")
                    return
            elif match.finished:
                yield from self._finish(match)
            elif match.spin:
                yield from self._move(match)
            else:
                yield from self._spin(match)

    def _begin(self, last: Match[P] | None) -> Dialogue[bool]:
        opening = yield from new_match(self.context, self._game, last)
        if opening is None:
            return False
        self._match, self._resumed = Match(self._game, opening), False
        yield from self._commit(self._match, self._match.began())
        return True

    def _commit(self, match: Match[P], record: Record) -> Dialogue[None]:
        """Nothing is shown or told until the journal has it."""
        self._story, self._mark, self._goes_again = (), Mark(), False
        yield record
        yield AwaitSaved()
        yield self._position(match)

    def _position(self, match: Match[P]) -> PositionReached:
        written = self._game.write(match.position)
        return PositionReached({key: written[key] for key in ("position", *self._game.layout_keys)})

    def _announce(self, match: Match[P]) -> Dialogue[None]:
        yield self._position(match)
        if match.winners:
            yield from celebrate(match.winners)
        else:
            yield Beat(say("referee.carry_on"))
            yield from self._bring_back_spin(match)

    def _bring_back_spin(self, match: Match[P]) -> Dialogue[None]:
        if match.spin and not match.finished:
            yield Beat(say("turns.turn", match.position.player))
            yield from self.reveal(self._sector(match), self._result(match))

    def _sector(self, match: Match[P]) -> Sector:
        sector = self._game.wheel.labelled(match.spin)
        assert sector
        return sector

    def _result(self, match: Match[P]) -> Scene:
        return self.result(self._sector(match), match.position.player)

    def _map(self, position: P, mark: Mark) -> Map:
        return self._game.view(position, mark, ())

    def _spin(self, match: Match[P]) -> Dialogue[None]:
        wheel, player = self.context.wheel(), match.position.player
        words = say("turns.again" if self._goes_again else "turns.turn", player)
        scene = Scene(self._map(match.position, self._mark), caption=words, player=player)
        if match.owed:
            # The result may since have been counted off the wheel, but it needs its slice.
            owed = match.owed[-1]
            wheel = wheel.weighted([max(s.weight, s.label == owed) for s in wheel.sectors])
            yield from self.spin(wheel, scene, words, match.spun_again)
        else:
            match.spun(wheel.sectors[(yield from self.spin(wheel, scene, words))].label)
        seconds = self.context.settings.spin.seconds * 0.6
        yield from self.reveal(self._sector(match), self._result(match), seconds)
        # A scan's first choice has to be heard before a press can choose it.
        scans = self.context.settings.timings(player).mode.endswith("scan")
        yield Pause(8 if scans else 1)

    def _move(self, match: Match[P]) -> Dialogue[None]:
        before = match.position
        beside = tuple(face.picture for face in self._game.wheel.shown(self._sector(match)))
        best_two = self.context.settings.timings(before.player).moves == "best-two"
        chooser = MoveChooser(match, beside, best_two)
        forced = len(chooser.moves) == 1 and not match.corrected
        move = chooser.moves[0] if forced else (yield from reversible(chooser.choose))
        yield from self._commit(match, match.moved(move.after))
        self._story, self._mark = self._tell(before, move, beside), move.mark
        self._goes_again = move.after.turn == before.turn
        yield from self._story
        yield Pause(5 if match.finished else 2)

    def _tell(self, before: P, move: Move[P], beside: tuple[str, ...]) -> list[Beat]:
        beats, origin = [], self._map(before, move.mark)
        for step in move.steps:
            picture = self._map(step.position, move.mark)
            scene = Scene(picture, caption=step.words, player=before.player, beside=beside)
            beats.append(Beat(step.words, step.tune, scene, STEP_SECONDS, origin))
            origin = picture
        return beats

    def _finish(self, match: Match[P]) -> Dialogue[None]:
        winners = self._game.winners(match.position)
        if score := self._game.score:
            winners = yield from reversible(lambda: score(match.position))
        yield match.won(winners)
        yield AwaitSaved()
        yield from celebrate(winners)

    def say_again(self) -> Dialogue[None]:
        if self._match and self._match.spin:
            yield told(self._sector(self._match), self._result(self._match))
        else:
            yield from self._story

    def come_back(self) -> None:
        self._resumed = self._match is not None and not self._match.winners

    def players_changed(self) -> None:
        if self._match and self._match.position.colours != self.context.players:
            self._wanted = NewGame.FORCED

    def amend(self, rules: Mapping[str, bool], layout: Document | None = None) -> Dialogue[None]:
        """It holds for the match in progress, if that can go on with it."""
        match = self._match
        if match is None or match.finished:
            return
        position = self._game.amended(match.position, rules, layout)
        if position is None:
            self._wanted = NewGame.FORCED
        elif position != match.position:
            yield from self._commit(match, match.amended(position))

    def menu_items(self) -> list[MenuItem]:
        match, items = self._match, []
        if match and match.can_undo:
            items.append(option("menu.undo", "undo", lambda: self._undo(match)))
        if match:
            items.append(option("menu.where", "where", lambda: self._describe(match)))
            if corrections := self._game.corrections:
                items.append(Choice("fix", corrections.title, "fix", lambda: self._fix(match)))
            if self._map(match.position, Mark()).pivot:
                items.append(option("menu.turn_map", "turn-map", self._turn_map))
            if self._game.score and not match.finished:
                items.append(option("menu.end", "trophy", lambda: self._end(match)))
            items.append(option("menu.new_game", "new", self._new_game))
        if not self.context.settings.lock:
            items.append(option("menu.just_spin", "wheel", self._just_spin))
        return items

    def _undo(self, match: Match[P]) -> Dialogue[None]:
        yield from self._commit(match, match.undone())
        scene = Scene(self._map(match.position, Mark()), player=match.position.player)
        yield Beat(say("referee.undone"), "undo", scene, STEP_SECONDS)
        yield from self._bring_back_spin(match)

    def _describe(self, match: Match[P]) -> Dialogue[None]:
        scene = Scene(self._map(match.position, Mark()), player=match.position.player)
        yield from (Beat(words, scene=scene) for words in self._game.describe(match.position))

    def _fix(self, match: Match[P]) -> Dialogue[None]:
        first = True
        while fixed := (yield from correction(self._game, match.position, first)):
            first = False
            if fixed != match.position:
                yield from self._commit(match, match.fixed(fixed))

    def _turn_map(self) -> Dialogue[None]:
        degrees = (self.context.settings.display.map_rotation + 90) % 360
        yield from self.context.change(("display", "map_rotation"), degrees)

    def _end(self, match: Match[P]) -> Dialogue[None]:
        yield match.ended()

    def _new_game(self) -> Dialogue[None]:
        self._wanted = NewGame.ASKED_FOR
        yield from ()

    def _just_spin(self) -> Dialogue[None]:
        yield from self.context.change(("play",), "spinner")
