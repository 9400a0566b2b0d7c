"""The settings as the box uses them. Ranges and defaults stand here alone."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

Colour = Literal["red", "yellow", "green", "blue", "orange", "purple", "pink", "white"]
SeatColour = Literal["red", "yellow", "green", "blue", "orange", "purple", "pink", "white", "none"]
Animal = Literal[
    "cat", "dog", "bear", "owl", "frog", "pig", "mouse", "lion", "panda", "rabbit", "fox", "mole",
]  # fmt: skip
WayName = Literal["spinner", "turns", "referee"]
Pace = Literal["guided", "quick"]
LayoutKind = Literal["mapped", "free"]
Strength = Literal["gentle", "steady", "sharp"]
Mode = Literal["direct", "auto-scan", "step-scan", "two-switch", "partner", "dwell"]
Role = Literal["button", "jack1", "jack2", "knob", "back"]
Key = tuple[str, ...]
"""The path to a value in the settings file, as `("sound", "quiet")`."""
COLOURS: tuple[str, ...] = get_args(Colour)
Pin = Annotated[int, Meta(ge=0, le=27)]
Level = Annotated[int, Meta(ge=0, le=10)]
Minutes = Annotated[float, Meta(ge=0, le=1440)]


MOST_SECTORS_OF_A_RESULT = 200


class SpinSettings(Struct, frozen=True):
    seconds: Annotated[float, Meta(ge=0, le=30)] = 2.0
    no_repeats: bool = False
    """Whether each result is taken off the wheel until all have come up. It does not hold in a
    refereed game."""


class Refereeing(Struct, frozen=True):
    pace: Pace | None = None
    """None until the set-up has asked; the pace is guided until then."""


class CameraSettings(Struct, frozen=True):
    source: str = "off"
    """`auto`, `phone`, `pi`, a webcam's device or number, or a picture file."""


class Timings(Struct, frozen=True):
    """How a player's switch is read."""

    mode: Mode = "direct"
    scan_seconds: Annotated[float, Meta(ge=0.5, le=20)] = 2.0
    hold_seconds: Annotated[float, Meta(ge=0, le=5)] = 0.0
    ignore_seconds: Annotated[float, Meta(ge=0, le=5)] = 0.5
    dwell_seconds: Annotated[float, Meta(ge=0.3, le=5)] = 1.0
    loops: Annotated[int, Meta(ge=0, le=1000)] = 3
    """How often a scan goes round before it rests; 0 is endless."""
    act_on: Literal["press", "release"] = "press"
    moves: Literal["all", "best-two"] = "all"
    offer_menu: bool = True
    menu_seconds: Annotated[float, Meta(ge=5, le=600)] = 45.0
    """How long a player who scans has for their spin before the menu is offered."""
    play_only: bool = False
    """The switch spins and takes a good move, and reaches nothing else."""
    by_ear: bool = False
    jack: Annotated[int, Meta(ge=0, le=2)] = 0
    """The jack that belongs to this player; 0 is none."""

    @property
    def presses_alone(self) -> bool:
        """Whether nobody else's press chooses or spins for this player, even at the quick pace."""
        return self.mode != "direct" or bool(self.jack) or self.play_only or self.by_ear


class Person(Struct, frozen=True):
    name: str = ""
    colour: SeatColour = "none"
    """The colour that they play today."""
    photo: str = ""
    face: Animal | None = None
    strength: Strength | None = None
    """How well the box plays this seat; None for a real person."""
    notes: bool = False
    """Whether the box keeps progress notes for them."""
    input: dict[str, Any] = {}
    """Their own timings. In the file, these keys stand beside the others."""
    picture: str = ""
    """The small copy of the photo. It is not a key of the file."""


PERSON_KEYS = "name", "colour", "photo", "face", "strength", "notes"


class Sound(Struct, frozen=True):
    speech_volume: Level = 7
    effects_volume: Level = 6
    cap_percent: Annotated[int, Meta(ge=0, le=100)] = 80
    """The volume that level 10 comes to. The menu cannot change it."""
    speech_rate: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    quiet: bool = False
    voice: str = ""
    """A Piper voice that `companion voice` has fetched; it speaks its own language only."""
    card: str = ""
    """Part of a sound card's name."""


class DisplaySettings(Struct, frozen=True):
    high_contrast: bool = False
    one_at_a_time: bool = False
    """Shows one bright object on a black ground, for cortical visual impairment."""
    motion: bool = True
    rotation: Literal[0, 90, 180, 270] = 0
    map_rotation: Literal[0, 90, 180, 270] = 0
    dim_minutes: Minutes = 5.0


class Pins(Struct, frozen=True):
    knob_a: Pin = 17
    knob_b: Pin = 27
    knob: Pin = 22
    button: Pin = 5
    jack1: Pin = 16
    jack2: Pin = 6
    back: Pin = 26
    lamp: Pin = 13
    buzzer: Pin = 12


class Wiring(Struct, frozen=True):
    edges_per_click: Literal[1, 2, 4] = 4
    knob_reversed: bool = False
    jack1_normally_closed: bool = False
    jack2_normally_closed: bool = False


class GameSettings(Struct, frozen=True):
    layout_file: str = ""
    """The board or table file."""
    rules: dict[str, bool] = {}
    wheel: dict[str, int] = {}
    """How many sectors of the family's own wheel show each result."""
    layout: LayoutKind | None = None
    """Whether a new match begins with a map; None until the set-up has asked."""


class WheelSettings(Struct, frozen=True):
    no_repeats: bool | None = None
    """If this is None, the wheel's file and `[spin]` decide."""
    call_seconds: Annotated[float, Meta(ge=0, le=600)] = 0.0
    """The time from one result to a spin that nobody pressed for; 0 is never."""
    counts: dict[str, int] = {}
    """How many sectors show each result, on a shipped wheel that belongs to no game."""


def wheel_key(wheel: str) -> str:
    """A wheel's id as a key of the settings, which lose the capitals of a file's name."""
    return wheel.strip().lower()


class Settings(Struct, frozen=True):
    """All the settings. An empty game, language or list of players has not been chosen yet."""

    game: str = ""
    play: WayName = "spinner"
    language: str = ""
    players: tuple[Colour, ...] = ()
    next_game: tuple[tuple[Colour, str], ...] | None = None
    """A line-up that waits until the game under way has ended: each colour, with its person."""
    lock: bool = False
    shutdown_minutes: Minutes = 0.0
    spin: SpinSettings = field(default_factory=SpinSettings)
    referee: Refereeing = field(default_factory=Refereeing)
    camera: CameraSettings = field(default_factory=CameraSettings)
    input: Timings = field(default_factory=Timings)
    sound: Sound = field(default_factory=Sound)
    display: DisplaySettings = field(default_factory=DisplaySettings)
    pins: Pins = field(default_factory=Pins)
    wiring: Wiring = field(default_factory=Wiring)
    switches: dict[str, Role] = {}
    """Learned keys and buttons, as `key:f5`, and what each stands in for."""
    own_input: dict[str, dict[str, Any]] = {}
    """The timings in which each colour differs from `input`."""
    games: dict[str, GameSettings] = {}
    wheels: dict[str, WheelSettings] = {}
    people: dict[str, Person] = {}

    def who_plays(self, player: str) -> str:
        """The id of the person who has this colour today, if anyone has."""
        return next((who for who, person in self.people.items() if person.colour == player), "")

    def strength(self, player: str) -> Strength | None:
        """How well the box plays this colour, or None if it does not play it."""
        who = self.who_plays(player)
        return self.people[who].strength if who else None

    def _own_timings(self, player: str) -> dict[str, Any]:
        of_colour, who = self.own_input.get(player, {}), self.who_plays(player)
        return (of_colour | self.people[who].input) if who else of_colour

    def timings(self, player: str) -> Timings:
        """A player's timings: the person's own, then their colour's, then everyone's."""
        own = self._own_timings(player)
        return replace(self.input, **own) if own else self.input

    def timings_of(self, who: str) -> Timings:
        """A person's timings, whether or not they play today."""
        person = self.people[who]
        return replace(self.input, **(self.own_input.get(person.colour, {}) | person.input))

    @property
    def _with_own_timings(self) -> list[str]:
        seated = (person.colour for person in self.people.values() if person.input)
        return [player for player in dict.fromkeys([*self.own_input, *seated]) if player in COLOURS]

    @property
    def scanning(self) -> list[str]:
        """The players who could not use the box on anyone else's timings: they have a mode of
        their own, or can only play. After them come those whose presses are being noted."""
        scanning, noted = [], []
        for player in self._with_own_timings:
            timings = self.timings(player)
            is_playing = player in self.players or not self.players
            if is_playing and (timings.mode != "direct" or timings.play_only):
                scanning.append(player)
            elif is_playing and (who := self.who_plays(player)) and self.people[who].notes:
                noted.append(player)
        return scanning + noted

    def jack_owner(self, role: str) -> str:
        """The colour that a switch of this role belongs to; empty if it is shared."""
        for player in self._with_own_timings:
            if role == f"jack{self.timings(player).jack}":
                return player
        return ""

    @property
    def jacks(self) -> dict[Key, int]:
        """The jacks that are claimed, by the key that claims each.

        People who are not playing today keep theirs.
        """
        claims = {("input", player): own for player, own in self.own_input.items()}
        claims |= {("people", who): person.input for who, person in self.people.items()}
        return {(*key, "jack"): own["jack"] for key, own in claims.items() if own.get("jack")}

    def of_game(self, game: str) -> GameSettings:
        return self.games.get(game) or GameSettings()

    def of_wheel(self, wheel: str) -> WheelSettings:
        return self.wheels.get(wheel_key(wheel)) or WheelSettings()

    def value(self, path: Key) -> Any:
        """The value at a key of the file, but for a game's rules, wheel and layout file."""
        match path:
            case ("people", who, key) if key in PERSON_KEYS:
                return getattr(self.people[who], key)
            case ("people", who, key):
                return self.people[who].input.get(key, getattr(self.input, key))
            case ("wheels", wheel, key):
                return getattr(self.of_wheel(wheel), key)
            case ("input", player, key):
                return getattr(self.timings(player), key)
            case (game, "layout"):
                return self.of_game(game).layout
            case (section, key):
                return getattr(getattr(self, section), key)
        return getattr(self, path[0])

    def changed(self, path: Key, value: Any) -> "Settings":
        """Returns these settings with a new value at a key of the file."""
        match path:
            case (key,):
                return replace(self, **{key: value})
            case ("input", player, key):
                own = {**self.own_input.get(player, {}), key: value}
                return replace(self, own_input={**self.own_input, player: own})
            case ("people", who, key):
                person = self.people.get(who, Person())
                if key in PERSON_KEYS:
                    person = replace(person, **{key: value})
                else:
                    person = replace(person, input=person.input | {key: value})
                return replace(self, people={**self.people, who: person})
            case ("wheels", wheel, key):
                changed = replace(self.of_wheel(wheel), **{key: value})
                return replace(self, wheels={**self.wheels, wheel: changed})
            case ("switches", name):
                return replace(self, switches={**self.switches, name: value})
            case (section, key) if section in SECTIONS:
                return replace(self, **{section: replace(getattr(self, section), **{key: value})})
        game, key = path
        return self._with_game_changed(game, key, value)

    def _with_game_changed(self, game: str, key: str, value: Any) -> "Settings":
        """Changes a key of a game's table. Each game has its own names for its house rules and
        its layout file, so the type of the value tells those apart."""
        old = self.of_game(game)
        if key in ("wheel", "layout"):
            new = replace(old, **{key: value})
        elif isinstance(value, bool):
            new = replace(old, rules={**old.rules, key: value})
        else:
            new = replace(old, layout_file=value)
        return replace(self, games={**self.games, game: new})


SECTIONS: dict[str, type[Struct]] = {
    "spin": SpinSettings,
    "referee": Refereeing,
    "camera": CameraSettings,
    "input": Timings,
    "sound": Sound,
    "display": DisplaySettings,
    "pins": Pins,
    "wiring": Wiring,
}
