"""What the three ways to play have in common."""

from collections.abc import Callable, Mapping

from companion.core.dialogue import (
    AwaitSaved,
    AwaitSpin,
    Beat,
    Choice,
    Dialogue,
    Pause,
    Push,
    Revealed,
    Sweep,
)
from companion.core.game import Document
from companion.core.phrases import Words, say
from companion.core.records import Record
from companion.core.reports import (
    GameOver,
    SpinBegan,
    SpinShown,
)
from companion.core.scene import Dial, Poster, Result, Scene
from companion.core.wheel import Sector, Wheel
from companion.engine.spinning import landing
from companion.flows.context import Context

MenuItem = Choice[Callable[[], Dialogue[None]]]


class WayToPlay:
    """One game, played one way. The menu interrupts `run`, which is then called afresh."""

    name = ""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.records, self.cut_off = context.take_thread((context.settings.game, self.name))
        self._angles: tuple[float, ...] = (0.06, 0.36)
        self._serial = 0

    def run(self) -> Dialogue[None]:
        raise NotImplementedError

    def say_again(self) -> Dialogue[None]:
        raise NotImplementedError

    def menu_items(self) -> list[MenuItem]:
        return []

    def menu_focus(self) -> str:
        """The id of the item that the menu opens on."""
        return "back"

    def come_back(self) -> None:
        """Another game, or another way to play, has had the box since this one last ran."""

    def players_changed(self) -> None:
        pass

    def amend(self, rules: Mapping[str, bool], layout: Document | None = None) -> Dialogue[None]:
        """The menu has changed a house rule, or taught the layout."""
        yield from ()

    def dial(self, wheel: Wheel) -> Dial:
        angles = self._angles[: len(wheel.hands)]
        return Dial(wheel.faces, tuple(wheel.slices()), wheel.hands, angles)

    def await_spin(self, wheel: Wheel, scene: Scene, words: Words) -> Dialogue[Push]:
        push: Push = yield AwaitSpin(scene, words, Scene(self.dial(wheel), player=scene.player))
        return push

    def spin(
        self,
        wheel: Wheel,
        player: str,
        push: Push,
        kept: Callable[[], Record] | None = None,
        caption: Words = (),
    ) -> Dialogue[int]:
        """From the press to the moment of the reveal. Returns the index of the sector.

        `kept` is for a wheel whose result is already in the journal, and names it in `sector`.
        """
        context, dial = self.context, self.dial(wheel)
        spinning = Scene(dial, caption=caption, player=player)
        yield SpinBegan()
        record = kept() if kept else self._drawn(wheel, player)
        yield record
        index: int = record.fields["sector"]
        angles = landing(dial, wheel.sectors[index], push, context.given.whim)
        if context.settings.spin.seconds:
            yield Sweep(spinning, angles, context.settings.spin.seconds)
        self._angles = tuple(angle % 1 for angle in angles)
        self._serial += 1
        yield AwaitSaved()
        yield Revealed()
        return index

    def _drawn(self, wheel: Wheel, player: str) -> Record:
        index = wheel.draw(self.context.given.chance)
        fields = {"result": wheel.result(wheel.sectors[index]), "sector": index}
        if player:
            fields["player"] = player
        if self.context.given.seeded:
            fields["seeded"] = True
        return Record("spin", wheel.id, self.name, fields, wheel.odds)

    def result(self, sector: Sector, owner: str = "", previous: Sector | None = None) -> Scene:
        wheel = self.context.wheel()
        before = wheel.shown(previous) if previous else ()
        body = Result(wheel.shown(sector), wheel.hands, before, self._serial, owner)
        return Scene(body, caption=sector.words)

    def reveal(self, sector: Sector, scene: Scene) -> Dialogue[None]:
        wheel = self.context.wheel()
        yield SpinShown(wheel.id, wheel.result(sector))
        yield told(sector, scene)


def told(sector: Sector, scene: Scene) -> Beat:
    return Beat(sector.words, sector.tune, scene, sound_file=sector.sound_file)


def podium(winners: tuple[str, ...]) -> Poster:
    return Poster(("trophy", *(f"pawn:{colour}" for colour in winners)), festive=True)


def celebrate(winners: tuple[str, ...]) -> Dialogue[None]:
    words = tuple(say("turns.wins", colour)[0] for colour in winners)
    yield GameOver(list(winners))
    yield Beat((), "win", Scene(podium(winners), caption=words), seconds=1.2)
    yield Beat(words, scene=Scene(podium(winners), caption=words), seconds=2.5)
    yield Pause(4)
