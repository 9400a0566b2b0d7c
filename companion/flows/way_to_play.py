"""What the three ways to play have in common."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import repeat
from typing import Any

from msgspec.structs import replace

from companion.core.chance import Spin
from companion.core.moves import Document
from companion.core.phrases import Words, say
from companion.core.records import Record, odds_hinted
from companion.core.settings import Strength
from companion.core.wheel import Sector, Wheel
from companion.engine.spinning import landing
from companion.flows.context import Context
from companion.games import GAME_IDS
from companion.protocol.dialogue import (
    UNTIL_TOLD,
    AwaitSaved,
    AwaitSpin,
    Back,
    Beat,
    Choice,
    Dialogue,
    Pause,
    Push,
    Revealed,
    Sweep,
    TakeSeats,
    ask,
    option,
    players,
)
from companion.protocol.effects import PlayTune
from companion.protocol.public_events import GameOver, SpinBegan, SpinShown, TurnBegan
from companion.protocol.scene import Dial, Poster, Result, Scene
from companion.protocol.view import Standing

BOX_WAITS_SPINS = 1.5
"""The box waits this many spins' time before its own, for the last turn's pieces to be moved."""
SPINS_BEFORE_HINT = 8
RESTING_ANGLES = (0.06, 0.36, 0.58, 0.74, 0.9, 0.22)
MenuItem = Choice[Callable[[], Dialogue[None]]]


class WayToPlay:
    """One game, played one way. The menu interrupts `run`, which is then called afresh."""

    name = ""
    under_more: Collection[str] = ()
    """The ids of the items that the menu keeps under "More", so that it stays short."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.records, self.cut_off = context.take_chain((context.wheel().history, self.name))
        self._angles: tuple[float, ...] = RESTING_ANGLES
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
        """The menu has chosen who plays, as it would for a new game."""

    def seats_changed(self) -> Dialogue[None]:
        """The page has changed who is playing, and the game goes on if it can."""
        yield from ()

    def amend(self, rules: Mapping[str, bool], layout: Document | None = None) -> Dialogue[None]:
        """The menu has changed a house rule, or taught the layout."""
        yield from ()

    def layout_was_chosen(self, layout: Document) -> Dialogue[None]:
        """The page has said what to play on, and the game goes on if it fits all of that."""
        yield from ()

    def layout_in_play(self) -> Document | None:
        """The board or table that lies there now, which need not be that of the family's file."""
        return None

    def map_was_chosen(self, wanted: bool) -> Dialogue[None]:
        """The menu or the page has said whether the family wants to play with a map."""
        yield from ()

    def dial(self, wheel: Wheel) -> Dial:
        angles = self._angles[: len(wheel.hands)]
        return Dial(wheel.faces, tuple(wheel.slices()), wheel.hands, angles, wheel.spans)

    @property
    def players(self) -> tuple[str, ...]:
        """The colours in turn order; empty where there are no turns."""
        return ()

    @property
    def boxes(self) -> dict[str, Strength]:
        return self.context.boxes(self.players)

    def seat(self) -> TakeSeats:
        people = tuple(player for player in self.players if player not in self.boxes)
        scores = self.scores() or repeat(None)
        return TakeSeats(people, tuple(map(Standing, self.players, scores)))

    def mark_absent(self, absences: Mapping[int, bool]) -> Dialogue[None]:
        """Leaves these sectors out for today, or brings them back, if the wheel allows that."""
        yield from ()

    def scores(self) -> Sequence[int] | None:
        return None

    def spinning(self, wheel: Wheel, player: str) -> Scene:
        """The dial with its hands at rest, which is the first frame of a spin."""
        return Scene(self.dial(wheel), player=player)

    def await_spin(self, wheel: Wheel, scene: Scene, words: Words) -> Dialogue[Push]:
        """Waits for a press. On its own turn, the box waits for the table and then presses."""
        if scene.player in self.boxes:
            yield UNTIL_TOLD
            quiet = replace(scene, caption=())
            yield Beat(
                (), scene=quiet, seconds=BOX_WAITS_SPINS * self.context.settings.spin.seconds
            )
            yield UNTIL_TOLD
            yield TurnBegan(scene.player)
            yield Beat(say("box.my_turn"), scene=quiet)
            yield UNTIL_TOLD
            yield PlayTune("press")
            return Push()
        push: Push = yield AwaitSpin(scene, words, self.spinning(wheel, scene.player))
        return push

    def spin(self, scene: Scene, push: Push, record: Record, landed: Sector) -> Dialogue[None]:
        """Stores a spin and sweeps the arrow, from the press to the moment of the reveal."""
        assert isinstance(scene.body, Dial)
        yield SpinBegan()
        yield record
        angles = landing(scene.body, landed, push, self.context.given.whim)
        if seconds := self.context.settings.spin.seconds:
            yield Sweep(scene, angles, seconds)
        self._angles = (*(angle % 1 for angle in angles), *self._angles[len(angles) :])
        self._serial += 1
        self.context.spins[record.game] += 1
        if self.name != "referee":
            self.context.spun_without_referee.add(record.game)
        yield AwaitSaved()
        yield Revealed()

    def hint_at_the_odds(self) -> Dialogue[None]:
        """Says, once ever, that a game's wheel is a stand-in unless the family has matched it."""
        context, settings = self.context, self.context.settings
        game = settings.game
        is_due = game in GAME_IDS and context.spins[game] >= SPINS_BEFORE_HINT
        if is_due and not (game in context.hinted or settings.lock or settings.of_game(game).wheel):
            context.hinted.add(game)
            yield odds_hinted(game)
            yield Beat(say("match.hint"))

    def record(self, wheel: Wheel, spin: Spin, player: str) -> Record:
        fields = {"result": wheel.result(wheel.outcome(spin.sectors)), **spin.fields}
        if player:
            fields["player"] = player
        if player and (who := self.context.settings.who_plays(player)):
            fields["person"] = who
        if player in self.boxes:
            fields["by_box"] = True
        if self.context.given.seeded:
            fields["seeded"] = True
        return Record("spin", wheel.history, self.name, fields, spin.before.odds)

    def result(self, sector: Sector, owner: str = "", previous: Sector | None = None) -> Scene:
        wheel = self.context.wheel()
        before = wheel.shown(previous) if previous else ()
        body = Result(wheel.shown(sector), wheel.hands, before, self._serial, owner)
        return Scene(body, caption=sector.words)

    def reveal(self, sector: Sector, scene: Scene) -> Dialogue[None]:
        wheel = self.context.wheel()
        yield SpinShown(wheel.id, wheel.result(sector))
        yield told(sector, scene)


def naming_the_winners(over: Record, context: Context) -> Record:
    """The record of a game's end, with whoever has each winning colour at this moment."""
    if not context.settings.people:
        return over
    people = {colour: context.settings.who_plays(colour) for colour in over.fields["winners"]}
    named = {colour: who for colour, who in people.items() if who}
    return replace(over, fields=over.fields | {"people": named})


def told(sector: Sector, scene: Scene) -> Beat:
    return Beat(sector.words, sector.tune, scene, sound_file=sector.sound_file)


def ask_whose_turn(seats: Sequence[str], likely: str) -> Dialogue[str]:
    return ask(say("menu.whose_turn"), players(seats), likely)


def ask_who_won(seats: Sequence[str], likely: str | None = None) -> Dialogue[str]:
    """Asks the table to name its winner. With no likely one, a bare press goes back."""
    choices: list[Choice[Any]] = [option("answer.nobody_yet", "play", Back), *players(seats)]
    return ask(say("ask.who_won"), choices, likely, can_go_back=False)


def podium(winners: tuple[str, ...]) -> Poster:
    return Poster(("trophy", *(f"seat:{colour}" for colour in winners)), festive=True)


def celebrate(winners: tuple[str, ...], boxes: Collection[str]) -> Dialogue[None]:
    words = tuple(say("turns.wins", colour)[0] for colour in winners if colour not in boxes)
    if any(colour in boxes for colour in winners):
        words += say("box.wins")
    elif boxes:
        words += say("box.loses")
    yield GameOver(list(winners))
    yield Beat((), "win", Scene(podium(winners), caption=words), seconds=1.2)
    yield Beat(words, scene=Scene(podium(winners), caption=words), seconds=2.5)
    yield Pause(4)
