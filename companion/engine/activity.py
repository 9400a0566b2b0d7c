"""What the box and its current activity share."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.core.people import names, sitters
from companion.core.phrases import Catalogue, Line, Words, say, spell
from companion.core.settings import Settings, Timings
from companion.core.snapshot import Snapshot
from companion.core.tunes import Tune
from companion.engine.flick import Flick
from companion.engine.gestures import Gesture, GestureReader
from companion.engine.narrator import Narrator
from companion.protocol.device_events import Event
from companion.protocol.dialogue import Back, Beat, Choice
from companion.protocol.effects import Effect, PlayTune
from companion.protocol.public_events import ChoicesOffered
from companion.protocol.scene import Scene
from companion.protocol.view import Standing

PENDING: Any = object()
MENU: Choice[Any] = Choice("menu", say("menu.title"), "menu", None)
SPIN: Choice[Any] = Choice("spin", say("point.spin"), "wheel", None)


class BoxState:
    def __init__(
        self, snapshot: Snapshot, catalogue: Callable[[str], Catalogue], can_browse: bool
    ) -> None:
        self.snapshot = snapshot
        """The one place where it is held. Flows read it here, and change it by `Adopt`."""
        self._catalogue = catalogue
        self.effects: list[Effect] = []
        self.narrator = Narrator(self.emit, self.spell)
        self.gestures = GestureReader()
        self.flick = Flick()
        self.has_browsed = can_browse
        """A knob, an arrow key or a second switch has been seen."""
        self.is_pointing = False
        """The last input was a pointer's. Only that, so that one tap strands no lone switch."""
        self.driver = next(iter(self.settings.scanning), "")
        """Who last worked the box: their timings hold wherever it is nobody's turn."""
        self.seated: tuple[str, ...] = ()
        self.standings: tuple[Standing, ...] = ()
        self.pieces_are_moving = False
        """Since the last spin, nobody has been to the menu."""
        self.by_table_device = False
        """The last input came from one, so what it changes is not to be saved."""

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    @property
    def can_browse(self) -> bool:
        """Lists then need not scan."""
        return self.has_browsed or self.is_pointing

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def spell(self, words: Words) -> tuple[Line, ...]:
        return spell(words, self.settings.language, self._catalogue, names(sitters(self.settings)))

    def text(self, words: Words) -> str:
        return " ".join(line.text for line in self.spell(words))

    def timings(self, player: str) -> Timings:
        return self.settings.timings(player or self.driver)

    def person_at(self, player: str) -> str:
        """Nobody, on the box's own turn: switches then keep the last player's settings."""
        return player if player in self.seated or not self.seated else ""

    def scans_by_itself(self, player: str) -> bool:
        """The box has yet to see any way to browse."""
        return self.timings(player).mode == "direct" and not self.can_browse

    def plays_only(self, player: str) -> bool:
        """On a box with one switch, a child who can only play may press on anyone's turn."""
        others = map(self.settings.timings, self.seated if self.scans_by_itself(player) else ())
        return self.timings(player).play_only or any(t.play_only and not t.jack for t in others)

    def rested_at(self, player: str) -> float:
        return self.gestures.rested_at(self.timings(player).ignore_seconds)

    def offer(self, choices: Sequence[Choice[Any]], focus: int) -> None:
        items = [{"id": choice.id, "label": self.text(choice.words)} for choice in choices]
        self.emit(ChoicesOffered(items, focus))

    @property
    def holds_presses(self) -> bool:
        """A box that is set to reveal at once never makes a press wait for its words."""
        return bool(self.settings.spin.seconds)

    def acknowledge(self, tune: Tune) -> None:
        """A person has acted: answer at once, and stop talking."""
        self.emit(PlayTune(tune))
        self.narrator.cut()


class Activity:
    """A request that takes time. It is over once `answer` is set; an exception is thrown in."""

    player = ""
    takes_presses = False
    answer: Any = PENDING
    upcoming: Scene | None = None
    """What a press would show."""
    focus: int | None = None
    """Among its targets."""
    takes_moves = False
    """Whether `Carried` is an answer."""
    shows_before_choosing = False
    """Pointing at a move only shows it."""

    def __init__(self, state: BoxState) -> None:
        self.state = state

    def gesture(self, gesture: Gesture, now: float) -> None:
        if gesture.kind == "turn":
            self.state.flick.spend(now)

    def targets(self) -> Sequence[Choice[Any]]:
        """What can be pointed at. They stay the same for as long as the activity lasts."""
        return ()

    def is_ready(self, target: int) -> bool:
        return True

    def point(self, target: int, now: float) -> None:
        """At one of `targets`, which is ready."""

    def look_at(self, target: int) -> None:
        """Says and shows it, but does not choose it."""
        self.state.narrator.cut()
        self.state.narrator.add(Beat(self.targets()[target].words, "focus"))

    def notice(self, event: Event) -> bool:
        """True if the event was for this activity alone."""
        return False

    def tick(self, now: float) -> None:
        """Called after every event."""

    def deadline(self, now: float) -> float | None:
        return None

    def scene(self, now: float) -> Scene | None:
        """With none, the last scene stays."""
        return None

    def go_back(self) -> None:
        self.state.acknowledge("back")
        self.state.pieces_are_moving = False
        self.answer = Back()
