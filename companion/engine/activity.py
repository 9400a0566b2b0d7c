"""What the box and its current activity share."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from companion.core.maps import Piece
from companion.core.people import names, sitters
from companion.core.phrases import Catalogue, Line, Words, say, spell
from companion.core.settings import Settings, Timings
from companion.core.snapshot import Snapshot
from companion.core.tunes import Tune
from companion.engine.eyesight import Eyesight
from companion.engine.flick import Flick
from companion.engine.gestures import Gesture, GestureReader
from companion.engine.narrator import Narrator
from companion.protocol.device_events import Event
from companion.protocol.dialogue import Back, Beat, Choice
from companion.protocol.effects import Configure, Effect, PlayTune
from companion.protocol.public_events import ChoicesOffered
from companion.protocol.scene import Scene
from companion.protocol.view import Standing

PENDING: Any = object()
"""The answer of an activity that is not over yet. None cannot stand for that: it is an answer."""
MENU: Choice[Any] = Choice("menu", say("menu.title"), "menu", None)
SPIN: Choice[Any] = Choice("spin", say("point.spin"), "wheel", None)


class BoxState:
    """What lasts from one activity to the next."""

    def __init__(
        self, snapshot: Snapshot, catalogue: Callable[[str], Catalogue], can_browse: bool
    ) -> None:
        self.snapshot = snapshot
        """The only place that holds the snapshot. Flows read it here, and change it by `Adopt`."""
        self._catalogue = catalogue
        self.effects: list[Effect] = []
        self.narrator = Narrator(self.emit, self.spell)
        self.gestures = GestureReader()
        self.flick = Flick()
        self.eyesight = Eyesight()
        self.has_browsed = can_browse
        """Whether a knob, an arrow key or a second switch has ever been seen."""
        self.is_pointing = False
        """Whether the last input was a pointer's. Earlier ones do not count, so that one tap cannot
        strand a player who has a lone switch."""
        self.held: Piece | None = None
        """The piece that a pointer has taken up."""
        self.has_been_pressed = False
        """Whether a switch or the knob has been used in this run."""
        self.driver = next(iter(self.settings.scanning), "")
        """Who last worked the box: their timings hold wherever it is nobody's turn."""
        self.seated: tuple[str, ...] = ()
        """The colours that people play, without the box's own."""
        self.standings: tuple[Standing, ...] = ()
        self.left_out: tuple[int, ...] | None = None
        self.pieces_are_moving = False
        """Whether people are probably moving pieces: nobody has been to the menu since the last
        spin."""
        self.may_have_meant_a_spin = False
        """Whether the menu is opening for a press that may only have been slow."""
        self.owes_a_spin = False
        """Whether the menu has just been left by a press that asked for a spin."""
        self.by_table_device = False
        """Whether the last input came from a table device, which may change only what is played."""
        self.last_input = 0.0
        """The moment from which the box counts as idle."""

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    @property
    def can_browse(self) -> bool:
        """Whether there is a way to move the focus by hand, so that lists need not scan."""
        return self.has_browsed or self.is_pointing

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def adopt(self, snapshot: Snapshot) -> None:
        """Puts a snapshot in force, and tells the devices if the settings have changed."""
        before, self.snapshot = self.settings, snapshot
        if snapshot.settings != before:
            self.emit(Configure(snapshot.settings))

    def after_idle(self, minutes: float) -> float:
        """When the box will have been idle for so long; never, for 0 minutes."""
        return self.last_input + minutes * 60 if minutes else inf

    def spell(self, words: Words) -> tuple[Line, ...]:
        return spell(words, self.settings.language, self._catalogue, names(sitters(self.settings)))

    def text(self, words: Words) -> str:
        return " ".join(line.text for line in self.spell(words))

    def timings(self, player: str) -> Timings:
        """A player's timings or, if no player is given, the driver's."""
        return self.settings.timings(player or self.driver)

    def person_at(self, player: str) -> str:
        """The player, or an empty string if the box plays that colour.

        On the box's own turn, switches therefore keep the last player's settings.
        """
        return player if player in self.seated or not self.seated else ""

    def scans_by_itself(self, player: str) -> bool:
        """Whether lists scan though nobody asked for that, because there is no way to browse."""
        return self.timings(player).mode == "direct" and not self.can_browse

    def plays_only(self, player: str) -> bool:
        """Whether a press on this player's turn may come from a child who can only play."""
        if self.timings(player).play_only:
            return True
        if not self.scans_by_itself(player):
            return False
        # On a box with one switch, such a child may press on anyone's turn.
        everyone = map(self.settings.timings, self.seated)
        return any(timings.play_only and not timings.jack for timings in everyone)

    def rested_at(self, player: str) -> float:
        """When this player's press will count again."""
        return self.gestures.rested_at(self.timings(player).ignore_seconds)

    def offer(self, choices: Sequence[Choice[Any]], focus: int) -> None:
        """Reports a list of choices in the events."""
        items = [{"id": choice.id, "label": self.text(choice.words)} for choice in choices]
        self.emit(ChoicesOffered(items, focus))

    @property
    def holds_presses(self) -> bool:
        """Whether a press may have to wait for words: never, on a box set to reveal at once."""
        return bool(self.settings.spin.seconds)

    def acknowledge(self, tune: Tune) -> None:
        """Answers a person's input at once with a tune, and stops talking."""
        self.emit(PlayTune(tune))
        self.narrator.cut()


class Activity:
    """Carries out a request that takes time.

    It is over once `answer` is set. An answer that is an exception is thrown into the dialogue.
    """

    player = ""
    takes_presses = False
    answer: Any = PENDING
    upcoming: Scene | None = None
    """The scene that a press would show."""
    focus: int | None = None
    """The index of the focused target, if there is one."""
    takes_moves = False
    """Whether `Carried` is an answer."""
    asks_what_is_found = False
    """Whether several moves to one place may be pointed at together, and told apart afterwards."""
    is_a_list = False
    """Whether it has nothing to show but its choices."""
    is_pressed_for = False
    """Whether somebody has given the press that it invited."""

    def __init__(self, state: BoxState) -> None:
        self.state = state

    @property
    def invites(self) -> bool:
        """Whether it has asked for a press, as against a choice."""
        return False

    def gesture(self, gesture: Gesture, now: float) -> None:
        """Reacts to a switch or the knob. Clicks that come now do not count towards a spin."""
        if gesture.kind == "turn":
            self.state.flick.spend(now)

    def targets(self) -> Sequence[Choice[Any]]:
        """What can be pointed at. They stay the same for as long as the activity lasts."""
        return ()

    def is_pointed_at(self, target: int) -> bool:
        """Whether a pointer has any use for the target."""
        return True

    def take_up(self, target: int) -> None:
        """Reacts to a pointer choosing the piece that this target moves, and no place yet."""

    def show_afresh(self) -> None:
        """Makes its scene again, since another piece is held."""

    def is_ready(self, target: int) -> bool:
        return True

    def point(self, target: int, now: float) -> None:
        """Reacts to a pointer choosing one of the targets, which is ready."""

    def point_on_map(self, fitting: Sequence[int], names_a_place: bool, now: float) -> None:
        """Reacts to a tap on a piece or a place, or to a drag, that these targets fit."""
        if len(fitting) == 1:
            self.point(fitting[0], now)
        elif self.focus is not None and self.focus in fitting and names_a_place:
            self.point(self.focus, now)
        else:  # Each tap shows the next of the choices that fit.
            later = [target for target in fitting if target > (self.focus or 0)]
            self.look_at((later or fitting)[0])

    def look_at(self, target: int) -> None:
        """Says and shows a target, but does not choose it."""
        self.state.narrator.cut()
        self.state.narrator.add(Beat(self.targets()[target].words, "focus"))

    def notice(self, event: Event) -> bool:
        """Sees each event before the box does, and returns True to keep it from the box."""
        return False

    def tick(self, now: float) -> None:
        """Does whatever has fallen due. It is called after every event."""

    def deadline(self, now: float) -> float | None:
        """When the activity next needs a tick, if it does."""
        return None

    def scene(self, now: float) -> Scene | None:
        """The scene to show, or None to leave the last one up."""
        return None

    def go_back(self) -> None:
        self.state.acknowledge("back")
        self.state.pieces_are_moving = False
        self.answer = Back()
