"""The wheel alone."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from companion.core.chance import Round, Spin
from companion.core.phrases import Words, say
from companion.core.records import NEW_GAME, Record
from companion.core.wheel import Sector, Wheel
from companion.flows.context import Context
from companion.flows.keeping_dice import box_keeps, table_keeps
from companion.flows.menus.wheel_menu import RoundActions, can_leave_out, wheel_items
from companion.flows.rounds import RoundInPlay, round_counts
from companion.flows.way_to_play import MenuItem, WayToPlay, told
from companion.protocol.dialogue import (
    UNTIL_TOLD,
    AwaitCall,
    Beat,
    Dialogue,
    Push,
    TakeSeats,
    option,
)
from companion.protocol.public_events import TurnBegan
from companion.protocol.scene import Poster, Result, Scene

HINTS = (3, 20)
"""After these spins of a game's first run, the box mentions that it can referee."""
MOST_CALLS = 200
"""The box spins by itself this often with no press. By then the room may well be empty."""


class Spinner(WayToPlay):
    name = "spinner"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._round = RoundInPlay(context, self.records)
        spins = [record for record in self.records if record.kind == "spin"]
        self._spins = list(map(Spin.of, spins))
        self._owner = spins[-1].fields.get("player", "") if spins else ""
        # Pulling the plug buys no new spin: the last one comes back.
        self._comes_back = self.cut_off and bool(spins) and self.records[-1] in spins
        kinds = [record.kind for record in self.records if record.kind != "round"]
        self._turn_is_open = kinds[-1:] == ["spin"] and self._has_throws_left
        self._showing = self._goes_again = False
        self._first_run, self._spins_this_run = not self.records, 0
        self._calls_left = 0

    @property
    def player(self) -> str:
        """Whose turn it is. A spinner alone has no turns."""
        return ""

    def pass_the_turn(self, result: Sector | None) -> None:
        """Goes on to whoever is next after this result, where there are turns."""

    def hand_the_turn_back(self, result: Sector) -> None:
        """Goes back to whoever drew this result, where there are turns."""

    @property
    def _has_throws_left(self) -> bool:
        return bool(self._sector(-1)) and self._spins[-1].throw < self.context.wheel().throws

    def run(self) -> Dialogue[None]:
        yield self.seat()
        if self._comes_back and (last := self._sector(-1)):
            self._comes_back, self._showing = False, True
            yield Beat(say("spin.last"))
            yield from self.reveal(last, self._scene())
        invitation, self._calls_left = say("spin.press"), 0
        while True:
            if self._turn_is_open and self._has_throws_left:
                yield from self._throw_again()
            else:
                if (yield from self._round.tell_news()):
                    self._calls_left = 0
                yield from self._spin((yield from self._wait(invitation)), {}, 1)
            invitation = ()
            yield self.seat()  # A new day may have brought everybody back.

    def _wait(self, invitation: Words) -> Dialogue[Push]:
        wheel, player = self._round.dial_wheel(), self.player
        if player:
            words = say("turns.again" if self._goes_again else "turns.turn", player)
        else:
            words = say("spin.again") if self._goes_again else invitation
        seconds = self.context.settings.of_wheel(wheel.id).call_seconds
        if seconds and self._calls_left and player not in self.boxes:
            yield Beat(words)
            if (yield AwaitCall(self._scene(), seconds, self.spinning(wheel, player))):
                self._calls_left -= 1
                if player:
                    yield TurnBegan(player)
                return Push()
            words = say("call.paused")
        push = yield from self.await_spin(wheel, self._scene(words), words)
        if player not in self.boxes:
            self._calls_left = MOST_CALLS
        return push

    def _spin(self, push: Push, kept: dict[int, int], throw: int) -> Dialogue[None]:
        wheel, player = self.context.wheel(), self.player
        yield from self._round.tell_of_a_new_day()  # It may have come during the wait for a press.
        spin = self._round.now.spin(self.context.given.chance, kept, throw)
        scene = self.spinning(self._round.dial_wheel().without_hands(kept), player)
        landed = wheel.outcome([s for hand, s in enumerate(spin.sectors) if hand not in kept])
        yield from self.spin(scene, push, self.record(wheel, spin, player), landed)
        self._round.become(spin.after)
        self._spins = [*self._spins[-1:], spin]
        self._owner, self._showing, self._turn_is_open = player, True, True
        result = wheel.outcome(spin.sectors)
        if not self._has_throws_left:
            self._end_turn(result)
        yield from self.reveal(result, self._scene())
        if not self._turn_is_open:
            yield from self._after_turn()

    def _throw_again(self) -> Dialogue[None]:
        wheel, last, player = self.context.wheel(), self._spins[-1], self.player
        sectors = last.on(wheel.odds) or ()
        result = wheel.outcome(sectors)
        if player in self.boxes:
            hands = yield from box_keeps(result)
        else:
            hands = yield from table_keeps(wheel, result, last, player)
        if len(hands) < len(sectors):
            if player:
                yield TurnBegan(player)
            yield from self._spin(Push(), {hand: sectors[hand] for hand in hands}, last.throw + 1)
        else:
            self._showing = True
            self._end_turn(result)
            yield self.note("kept-all")
            yield from self._after_turn()

    def _end_turn(self, result: Sector) -> None:
        self._turn_is_open, self._goes_again = False, result.again
        self.pass_the_turn(result)

    def _after_turn(self) -> Dialogue[None]:
        if self._owner in self.boxes:
            yield Beat(say("box.move_for_me"), scene=self._scene())
            yield UNTIL_TOLD
        yield from self.hint_at_the_odds()
        self._spins_this_run += 1
        if self._has_just_hinted:
            words = say("referee.hint")
            yield Beat(words, "chime", Scene(Poster(("referee",)), caption=words))

    def note(self, kind: str) -> Record:
        """A record of this kind that names who is next, for the next start."""
        fields = {"player": self.player} if self.player else {}
        return Record(kind, self.context.wheel().history, self.name, fields)

    @property
    def _referee_is_unknown(self) -> bool:
        context = self.context
        return context.has_rules and not (context.has_refereed or context.settings.lock)

    @property
    def _has_just_hinted(self) -> bool:
        return self._first_run and self._spins_this_run in HINTS and self._referee_is_unknown

    def menu_items(self) -> list[MenuItem]:
        items: list[MenuItem] = []
        if self._referee_is_unknown:
            follow = partial(self.context.change, ("play",), "referee")
            items.append(option("menu.follow", "referee", follow))
        actions = RoundActions(self._change_round, self._take_back, self._new_game)
        return items + wheel_items(self.context, self._round, actions)

    def menu_focus(self) -> str:
        return "follow" if self._has_just_hinted else "back"

    def _change_round(self, changed: Round) -> Dialogue[None]:
        self._round.become(changed)
        self._showing = False
        note = self.note("round")
        yield replace(note, fields=note.fields | changed.fields, odds=changed.odds)

    def seat(self) -> TakeSeats:
        now = self._round.now
        left_out = now.left_out if can_leave_out(self.context, now) else None
        return replace(super().seat(), left_out=left_out)

    def mark_absent(self, absences: Mapping[int, bool]) -> Dialogue[None]:
        now = self._round.now
        away = dict.fromkeys(now.left_out, True) | dict(absences)
        sectors = range(len(self.context.wheel().sectors))
        changed = replace(now, left_out=tuple(sector for sector in sectors if away.get(sector)))
        if changed != now and changed.has_a_choice and can_leave_out(self.context, now):
            yield from self._change_round(changed)

    def start_afresh(self) -> Dialogue[None]:
        self._showing = self._goes_again = self._turn_is_open = False
        now = self._round.now
        if now.gone:
            yield from self._change_round(replace(now, gone=()))

    def begin_anew(self) -> Dialogue[None]:
        """Goes back to the first player, where there are turns."""
        yield from ()

    def _new_game(self) -> Dialogue[None]:
        yield from self.begin_anew()
        yield self.note(NEW_GAME)
        yield from self.start_afresh()
        yield Beat(say("round.all_back"), "chime")

    def _take_back(self) -> Dialogue[None]:
        wheel, now = self.context.wheel(), self._round.now
        count = len(now.odds.draws)
        self._goes_again = False
        self.hand_the_turn_back(wheel.outcome(now.gone[-count:]))
        yield from self._change_round(replace(now, gone=now.gone[:-count]))
        yield Beat(say("round.taken_back"), "undo")

    def say_again(self) -> Dialogue[None]:
        if last := self._sector(-1):
            self._showing = True
            yield told(last, self._scene())

    def _sector(self, nth: int) -> Sector | None:
        """The last result (-1) or the one before it (-2); None if it is no longer on the wheel."""
        wheel = self.context.wheel()
        sectors = self._spins[nth].on(wheel.odds) if len(self._spins) >= -nth else None
        return wheel.outcome(sectors) if sectors else None

    def spinning(self, wheel: Wheel, player: str) -> Scene:
        return replace(super().spinning(wheel, player), counts=round_counts(self._round.now))

    def _scene(self, invitation: Words = ()) -> Scene:
        if not (self._showing and (last := self._sector(-1))):
            return replace(self.spinning(self._round.dial_wheel(), self.player), caption=invitation)
        scene = self.result(last, self._owner, self._sector(-2))
        assert isinstance(scene.body, Result)
        body = replace(scene.body, previous=self._round.earlier(scene.body.previous))
        return replace(scene, body=body, player=self.player, counts=round_counts(self._round.now))
