"""Follows a game: whose turn it is, what is allowed, what happens and who won."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.core.moves import Document, Position
from companion.core.phrases import say
from companion.core.records import LOSS_TOLD, NEW_GAME, Record
from companion.core.wheel import Wheel
from companion.flows.context import Context
from companion.flows.referee import fixing
from companion.flows.referee.box_turn import box_turn
from companion.flows.referee.ending import finish, name_the_winner
from companion.flows.referee.guided_pace import STEP_SECONDS, guided_turn
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.new_match import WhoPlays, new_match
from companion.flows.referee.quick_pace import WINNER, Pressed, QuickTurn
from companion.flows.rounds import end_of_round, round_counts, wheel_as_left
from companion.flows.way_to_play import MenuItem, WayToPlay, ask_whose_turn, celebrate, told
from companion.games.match import resume
from companion.protocol.dialogue import (
    STOP_FOLLOWING,
    UNTIL_TOLD,
    AwaitSaved,
    Beat,
    Carried,
    Choice,
    Dialogue,
    NoMap,
    Push,
    about_the_pieces,
    for_grown_ups,
    option,
)
from companion.protocol.game import Game
from companion.protocol.public_events import SpinShown, TurnBegan
from companion.protocol.scene import Poster, Scene
from companion.protocol.tally import Tally, has_only_the_turn

if TYPE_CHECKING:
    from companion.flows.referee.watching.watch import MatchWatch


class NewGame(Enum):
    ASKED_FOR = auto()
    FORCED = auto()
    """The players or the layout have changed, and the match cannot go on with them."""


class Referee(WayToPlay):
    name = "referee"
    under_more = (
        "stop-following", "turn-map", "just-spin", "how-to-play", "play", "players", "volume",
        "connect", "fair", "shut-down",
    )  # fmt: skip

    def __init__(self, context: Context, game: Game[Any]) -> None:
        super().__init__(context)
        context.has_refereed = True
        self._game = game
        match = resume(game, self.records)
        self.records.clear()
        self._play = MatchInPlay(context, match) if match else None
        self._has_to_announce = not (match and match.winners) or self.cut_off
        self._wanted: NewGame | None = None
        self._spin_is_told = False
        self._watch: MatchWatch | None = None
        self._who = WhoPlays()
        self._is_lost = (game.id, self.name) in context.given.journal_end.lost

    @property
    def players(self) -> tuple[str, ...]:
        return self._play.match.position.colours if self._play else self.context.players

    def run(self) -> Dialogue[None]:
        if self._is_lost:
            yield from self._tell_of_loss()
        if self._game.id in self.context.spun_without_referee:
            self.context.spun_without_referee.remove(self._game.id)
            if self._play and not self._play.match.finished:
                yield from self._play.doubt()
        pressed: Pressed | None = None
        while True:
            play, wanted = self._play, self._wanted
            self._wanted = None
            yield self.seat()
            if play and self._has_to_announce and not wanted:
                self._has_to_announce = False
                yield from self._announce(play)
            if wanted is NewGame.FORCED:
                yield Beat(say("menu.new_game"))
            if play is None or play.match.winners or wanted:
                yield from self._begin(None if wanted is NewGame.FORCED else play)
            else:
                pressed = yield from self._go_on(play, pressed)

    def _go_on(self, play: MatchInPlay, pressed: Pressed | None) -> Dialogue[Pressed | None]:
        try:
            try:
                if self.context.eyesight.photo:
                    yield from self._take_the_photo(play)
                elif play.is_unchecked:
                    yield from for_grown_ups(fixing.check_the_map(play))
                elif play.match.finished:
                    yield from finish(play)
                elif play.match.spin:
                    return (yield from self._watched(play, self._take_turn(play)))
                else:
                    yield from self._watched(play, self._spin(play, pressed))
            except Carried as carried:
                yield from for_grown_ups(about_the_pieces(fixing.carry(play, carried)))
        except NoMap:
            yield from play.stop_following()
        return None

    def _watched(
        self, play: MatchInPlay, dialogue: Dialogue[Pressed | None]
    ) -> Dialogue[Pressed | None]:
        """Has the camera follow the dialogue, if there is one."""
        if not self.context.watched:
            self._watch = None
            return dialogue
        from companion.flows.referee.watching.watch import MatchWatch

        self._watch = self._watch or MatchWatch(self.context)
        return self._watch.over(play, dialogue)

    def _take_the_photo(self, play: MatchInPlay) -> Dialogue[None]:
        from companion.flows.referee.watching.photo import take_photo

        photo, self.context.eyesight.photo = self.context.eyesight.photo, None
        assert photo
        if (yield from for_grown_ups(take_photo(play, photo))):
            self.context.eyesight.photo, self._wanted = photo, NewGame.ASKED_FOR

    def scores(self) -> Sequence[int] | None:
        play = self._play
        return self._game.scores(play.match.position) if play and not play.is_unchecked else None

    def _tell_of_loss(self) -> Dialogue[None]:
        self._is_lost = False
        words = say("referee.lost")
        yield Beat(words, "no", Scene(Poster(("warning",)), caption=words))
        yield UNTIL_TOLD
        yield Record(LOSS_TOLD, self._game.id, self.name)

    def _begin(self, last: MatchInPlay | None) -> Dialogue[None]:
        match = yield from new_match(
            self.context, self._game, last.match if last else None, self._who
        )
        self.context.eyesight.photo = None  # It was of the game before.
        self._play, self._has_to_announce = MatchInPlay(self.context, match), False
        yield from self._play.commit(match.began())

    def _announce(self, play: MatchInPlay) -> Dialogue[None]:
        yield play.report()
        if play.match.winners:
            yield from celebrate(play.match.winners, self.boxes)
        else:
            yield Beat(say("referee.carry_on"))
            yield from self._bring_back_spin(play)

    def _bring_back_spin(self, play: MatchInPlay) -> Dialogue[None]:
        if play.match.spin and not play.match.finished:
            player = play.match.position.player
            yield Beat(say("box.my_turn") if player in self.boxes else say("turns.turn", player))
            yield from self._report_spin(play)

    def _report_spin(self, play: MatchInPlay) -> Dialogue[None]:
        self._spin_is_told = False
        yield SpinShown(self._game.id, self._game.wheel.result(play.sector))

    def _result(self, play: MatchInPlay) -> Scene:
        return self.result(play.sector, play.match.position.player)

    def _spin(self, play: MatchInPlay, pressed: Pressed | None) -> Dialogue[None]:
        match, wheel, player = play.match, self.context.wheel(), play.match.position.player
        now = match.round.on(wheel.odds, self.context.given.today())
        owed = wheel.sectors_of(match.owed[-1]) if match.owed else ()
        shown = _with_slices_for(owed, wheel_as_left(wheel, now))
        if now.has_ended and not owed:
            yield end_of_round(now)
        yield from self.hint_at_the_odds()
        if pressed:
            yield TurnBegan(player)
            push, remark = Push(), pressed.remark
        else:
            words = play.varied(say("turns.again" if play.goes_again else "turns.turn", player))
            push, remark = (yield from self.await_spin(shown, play.scene(words), words)), ()
        scene = replace(self.spinning(shown, player), caption=remark)
        if owed:
            yield from self.spin(scene, push, match.spun_again(), wheel.outcome(owed))
        else:
            spin = now.spin(self.context.given.chance)
            record = self.record(wheel, spin, player)
            yield from self.spin(scene, push, record, wheel.outcome(spin.sectors))
            match.spun(spin)
        yield from self._report_spin(play)

    def spinning(self, wheel: Wheel, player: str) -> Scene:
        counts = round_counts(self._play.match.round) if self._play else ()
        return replace(super().spinning(wheel, player), counts=counts)

    def _take_turn(self, play: MatchInPlay) -> Dialogue[Pressed | None]:
        player, has_map = play.match.position.player, play.match.has_map
        untold = None if self._spin_is_told else self._result(play)
        self._spin_is_told = True
        if has_map and (strength := self.boxes.get(player)):
            yield from box_turn(play, strength, untold)
        elif play.is_guided(player) and not has_only_the_turn(play.match.position):
            yield from guided_turn(play, untold)
        else:
            turn = QuickTurn(play)
            return (yield from turn.run(self.spinning(self.context.wheel(), turn.next_player)))
        return None

    def say_again(self) -> Dialogue[None]:
        if self._play and self._play.match.spin:
            yield told(self._play.sector, self._result(self._play))
        elif self._play:
            yield from self._play.story

    def come_back(self) -> None:
        self._has_to_announce = self._play is not None and not self._play.match.winners

    def players_changed(self) -> None:
        if self._play and self._play.match.position.colours != self.context.players:
            self._wanted = NewGame.FORCED

    def seats_changed(self) -> Dialogue[None]:
        if self._play and not self._play.match.winners and self.players != self.context.players:
            yield from self._give_up_the_match()

    def _give_up_the_match(self) -> Dialogue[None]:
        """Ends it for good, so that neither Back nor a restart in the set-up brings it back."""
        self._play, self._wanted = None, NewGame.FORCED
        yield Record(NEW_GAME, self._game.id, self.name)
        yield AwaitSaved()

    def amend(self, rules: Mapping[str, bool], layout: Document | None = None) -> Dialogue[None]:
        """Applies the change to the match in progress, or starts anew if it does not fit."""
        if (play := self._play) and not play.match.finished:
            rules = {**play.match.rules, **rules}
            position = play.game.amended(play.match.position, rules, layout)
            yield from self._go_on_from(play, position, rules)

    def layout_was_chosen(self, layout: Document) -> Dialogue[None]:
        if (play := self._play) and not play.match.finished:
            position = play.game.moved_onto(play.match.position, layout)
            yield from self._go_on_from(play, position, play.match.rules)

    def _go_on_from(
        self, play: MatchInPlay, position: Position | None, rules: Mapping[str, bool]
    ) -> Dialogue[None]:
        match = play.match
        if position is None:
            yield from self._give_up_the_match()
        elif (position, rules) != (match.position, match.rules):
            yield from play.commit(match.amended(position, rules))

    def layout_in_play(self) -> Document | None:
        play, layout = self._play, self._game.layout
        if not (play and layout and play.match.has_map) or play.match.finished:
            return None
        written: Document = self._game.write(play.match.position)[layout.key]
        return written

    def map_was_chosen(self, wanted: bool) -> Dialogue[None]:
        play = self._play
        if play is None or play.match.finished or play.match.has_map == wanted:
            return
        if wanted:
            yield Beat(say("map.next_game"))
        else:
            yield from play.stop_following()

    def menu_items(self) -> list[MenuItem]:
        items = self._match_items(self._play) if self._play else []
        if not self.context.settings.lock:
            items.append(option("menu.just_spin", "wheel", self._just_spin))
        return items

    def _match_items(self, play: MatchInPlay) -> list[MenuItem]:
        game, match, position = play.game, play.match, play.match.position
        is_on, knows_more = not match.finished, not has_only_the_turn(position)
        title = game.corrections.title if game.corrections else ()
        offers: list[tuple[MenuItem, object]] = [
            (option("menu.undo", "undo", partial(self._undo, play)), match.can_undo),
            (Choice("fix", title, "fix", partial(fixing.fix, play)), game.corrections),
            (
                option("menu.where", "where", partial(self._describe, play)),
                knows_more and not play.is_unchecked,
            ),
            (
                option("menu.whose_turn", "turns", partial(self._whose_turn, play)),
                not (knows_more or self.context.settings.lock),
            ),
            (option("menu.end", "trophy", partial(self._end, play)), is_on and game.score),
            (replace(WINNER, value=partial(name_the_winner, play)), is_on and not game.score),
            (option("menu.new_game", "new", self._new_game), True),
            (replace(STOP_FOLLOWING, value=play.stop_following), is_on and match.has_map),
            (
                option("menu.turn_map", "turn-map", self._turn_map),
                match.has_map and game.map(position).pivot,
            ),
        ]
        return [item for item, is_offered in offers if is_offered]

    def _undo(self, play: MatchInPlay) -> Dialogue[None]:
        match = play.match
        yield from play.commit(match.undone())
        # The box would only make its own move again, so undo goes back to a person's.
        while match.spin and match.position.player in self.boxes and match.last_was_a_move:
            yield from play.commit(match.undone())
        yield Beat(say("referee.undone"), "undo", play.scene(), STEP_SECONDS)
        yield from self._bring_back_spin(play)

    def _describe(self, play: MatchInPlay) -> Dialogue[None]:
        position = play.match.position
        for words in (
            position.describe() if isinstance(position, Tally) else self._game.describe(position)
        ):
            yield Beat(words, scene=play.scene())

    def _whose_turn(self, play: MatchInPlay) -> Dialogue[None]:
        tally = play.tally
        turn = tally.colours.index((yield from ask_whose_turn(tally.colours, tally.player)))
        yield from play.commit(play.match.fixed(replace(tally, turn=turn)))

    def _turn_map(self) -> Dialogue[None]:
        degrees = (self.context.settings.display.map_rotation + 90) % 360
        yield from self.context.change(("display", "map_rotation"), degrees)

    def _end(self, play: MatchInPlay) -> Dialogue[None]:
        yield play.match.ended()

    def _new_game(self) -> Dialogue[None]:
        self._wanted = NewGame.ASKED_FOR
        yield from ()

    def _just_spin(self) -> Dialogue[None]:
        yield from self.context.change(("play",), "spinner")


def _with_slices_for(sectors: tuple[int, ...], wheel: Wheel) -> Wheel:
    """The wheel with room for a spin that is owed, whose sectors may since have left the dial."""
    if not sectors:
        return wheel
    weights = [sector.weight for sector in wheel.sectors]
    for sector in sectors:
        weights[sector] = max(1, weights[sector])
    return wheel.weighted(weights)
