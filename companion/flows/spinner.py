"""The wheel alone."""

from functools import partial

from msgspec.structs import replace

from companion.core.dialogue import UNTIL_TOLD, Beat, Dialogue, option
from companion.core.phrases import Words, say
from companion.core.records import Odds
from companion.core.scene import Poster, Scene
from companion.core.wheel import Sector, Wheel
from companion.flows.context import Context
from companion.flows.way_to_play import MenuItem, WayToPlay, told

HINTS = (3, 20)
"""After these spins of a game's first run, the box mentions that it can referee."""


class Spinner(WayToPlay):
    name = "spinner"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        spins = [record for record in self.records if record.odds]
        self._spins = [(record.odds, record.fields["sector"]) for record in spins if record.odds]
        self._owner = spins[-1].fields.get("player", "") if spins else ""
        # Pulling the plug buys no new spin: the last one comes back.
        self._comes_back = self.cut_off and bool(spins) and self.records[-1] in spins
        self._showing = False
        self._first_run, self._spins_this_run = not self.records, 0

    @property
    def player(self) -> str:
        return ""

    def pass_the_turn(self, result: Sector | None) -> None:
        pass

    def run(self) -> Dialogue[None]:
        yield self.seat()
        if self._comes_back and (last := self._sector(-1)):
            self._comes_back, self._showing = False, True
            yield Beat(say("spin.last"))
            yield from self.reveal(last, self._scene())
        invitation = say("spin.press")
        while True:
            wheel, player = self._wheel(), self.player
            words = say("turns.turn", player) if player else invitation
            push = yield from self.await_spin(wheel, self._scene(words), words)
            index = yield from self.spin(wheel, player, push)
            self._spins = [*self._spins[-1:], (wheel.odds, index)]
            self._owner, self._showing, invitation = player, True, ()
            self.pass_the_turn(wheel.sectors[index])
            yield from self.reveal(wheel.sectors[index], self._scene())
            if player in self.boxes:
                yield Beat(say("box.move_for_me"), scene=self._scene())
                yield UNTIL_TOLD
            self._spins_this_run += 1
            if self._has_just_hinted:
                words = say("referee.hint")
                yield Beat(words, "chime", Scene(Poster(("referee",)), caption=words))

    @property
    def _referee_is_unknown(self) -> bool:
        context = self.context
        return bool(context.game) and not (context.has_refereed or context.settings.lock)

    @property
    def _has_just_hinted(self) -> bool:
        return self._first_run and self._spins_this_run in HINTS and self._referee_is_unknown

    def menu_items(self) -> list[MenuItem]:
        referee = partial(self.context.change, ("play",), "referee")
        return [option("menu.follow", "referee", referee)] if self._referee_is_unknown else []

    def menu_focus(self) -> str:
        return "follow" if self._has_just_hinted else "back"

    def say_again(self) -> Dialogue[None]:
        if last := self._sector(-1):
            self._showing = True
            yield told(last, self._scene())

    def _wheel(self) -> Wheel:
        wheel = self.context.wheel()
        no_repeats = wheel.no_repeats or self.context.settings.spin.no_repeats
        return wheel.after(*self._spins[-1]) if no_repeats and self._spins else wheel

    def _sector(self, nth: int) -> Sector | None:
        """Of the last spins; none if it is no longer on the wheel."""
        if len(self._spins) < -nth:
            return None
        odds: Odds = self._spins[nth][0]
        index, wheel = self._spins[nth][1], self.context.wheel()
        unchanged = odds.labels == wheel.odds.labels
        return wheel.sectors[index] if unchanged else wheel.labelled(odds.labels[index])

    def _scene(self, invitation: Words = ()) -> Scene:
        if self._showing and (last := self._sector(-1)):
            return replace(self.result(last, self._owner, self._sector(-2)), player=self.player)
        return Scene(self.dial(self._wheel()), caption=invitation, player=self.player)
