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
Mode = Literal["direct", "auto-scan", "step-scan", "two-switch", "dwell"]
Role = Literal["button", "jack1", "jack2", "knob", "back"]
Key = tuple[str, ...]
"""Of the settings file, as `("sound", "quiet")`."""
COLOURS: tuple[str, ...] = get_args(Colour)
Pin = Annotated[int, Meta(ge=0, le=27)]
Level = Annotated[int, Meta(ge=0, le=10)]
Minutes = Annotated[float, Meta(ge=0, le=1440)]


MOST_SECTORS_OF_A_RESULT = 200


class SpinSettings(Struct, frozen=True):
    seconds: Annotated[float, Meta(ge=0, le=30)] = 2.0
    no_repeats: bool = False
    """Take each result off any wheel but a refereed game's until all have come up."""


class Refereeing(Struct, frozen=True):
    pace: Pace | None = None
    """Guided until the set-up has asked."""


class Timings(Struct, frozen=True):
    """How a player's switch is read."""

    mode: Mode = "direct"
    scan_seconds: Annotated[float, Meta(ge=0.5, le=20)] = 2.0
    hold_seconds: Annotated[float, Meta(ge=0, le=5)] = 0.0
    ignore_seconds: Annotated[float, Meta(ge=0, le=5)] = 0.5
    dwell_seconds: Annotated[float, Meta(ge=0.3, le=5)] = 1.0
    loops: Annotated[int, Meta(ge=0, le=1000)] = 3
    """0 is endless."""
    act_on: Literal["press", "release"] = "press"
    moves: Literal["all", "best-two"] = "all"
    offer_menu: bool = True
    play_only: bool = False
    """The switch spins and takes a good move, and reaches nothing else."""
    by_ear: bool = False
    jack: Annotated[int, Meta(ge=0, le=2)] = 0
    """The jack that belongs to this player; 0 is none."""

    @property
    def presses_alone(self) -> bool:
        """Even at the quick pace, nobody else's press chooses or spins for this player."""
        return self.mode != "direct" or bool(self.jack) or self.play_only or self.by_ear


class Person(Struct, frozen=True):
    name: str = ""
    colour: SeatColour = "none"
    """Where they sit today."""
    photo: str = ""
    face: Animal | None = None
    strength: Strength | None = None
    """If given, this is the box."""
    input: dict[str, Any] = {}
    """Their own timings. In the file, these keys stand beside the others."""
    picture: str = ""
    """The small copy of the photo; not a key of the file."""


PERSON_KEYS = "name", "colour", "photo", "face", "strength"


class Sound(Struct, frozen=True):
    speech_volume: Level = 7
    effects_volume: Level = 6
    cap_percent: Annotated[int, Meta(ge=0, le=100)] = 80
    """What level 10 comes to. The menu cannot change it."""
    speech_rate: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    quiet: bool = False
    voice: str = ""
    """A Piper voice that `companion voice` has fetched; it speaks its own language only."""
    card: str = ""
    """Part of a sound card's name."""


class DisplaySettings(Struct, frozen=True):
    high_contrast: bool = False
    one_at_a_time: bool = False
    """For cortical visual impairment: one bright object on a black ground."""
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
    """For a game that can also be followed with no map; none until the set-up has asked."""


class WheelSettings(Struct, frozen=True):
    no_repeats: bool | None = None
    """With none, the wheel's file and `[spin]` decide."""
    call_seconds: Annotated[float, Meta(ge=0, le=600)] = 0.0
    """From one result to a spin that nobody pressed for; 0 is never."""
    counts: dict[str, int] = {}
    """As `GameSettings.wheel`, for a shipped wheel that belongs to no game."""


def wheel_key(wheel: str) -> str:
    """A file's name can have capitals, which the keys of the settings lose."""
    return wheel.strip().lower()


class Settings(Struct, frozen=True):
    """An empty game, language or list of players has not been chosen yet."""

    game: str = ""
    play: WayName = "spinner"
    language: str = ""
    players: tuple[Colour, ...] = ()
    lock: bool = False
    shutdown_minutes: Minutes = 0.0
    spin: SpinSettings = field(default_factory=SpinSettings)
    referee: Refereeing = field(default_factory=Refereeing)
    input: Timings = field(default_factory=Timings)
    sound: Sound = field(default_factory=Sound)
    display: DisplaySettings = field(default_factory=DisplaySettings)
    pins: Pins = field(default_factory=Pins)
    wiring: Wiring = field(default_factory=Wiring)
    switches: dict[str, Role] = {}
    """Learned keys and buttons, as `key:f5`, and what each stands in for."""
    own_input: dict[str, dict[str, Any]] = {}
    games: dict[str, GameSettings] = {}
    wheels: dict[str, WheelSettings] = {}
    people: dict[str, Person] = {}

    def who_plays(self, player: str) -> str:
        """The id of the person who has this colour today, if anyone has."""
        return next((who for who, person in self.people.items() if person.colour == player), "")

    def strength(self, player: str) -> Strength | None:
        who = self.who_plays(player)
        return self.people[who].strength if who else None

    def _own(self, player: str) -> dict[str, Any]:
        own, who = self.own_input.get(player, {}), self.who_plays(player)
        return own | self.people[who].input if who else own

    def timings(self, player: str) -> Timings:
        """A person's own, then their colour's, then everyone's."""
        own = self._own(player)
        return replace(self.input, **own) if own else self.input

    @property
    def _with_own_timings(self) -> list[str]:
        seated = (person.colour for person in self.people.values() if person.input)
        return [player for player in dict.fromkeys([*self.own_input, *seated]) if player in COLOURS]

    @property
    def scanning(self) -> list[str]:
        """Players with a way of their own, who could not use the box on anyone else's timings."""
        playing = (p for p in self._with_own_timings if p in self.players or not self.players)
        return [p for p in playing if (own := self.timings(p)).mode != "direct" or own.play_only]

    def jack_owner(self, role: str) -> str:
        return next(
            (p for p in self._with_own_timings if f"jack{self.timings(p).jack}" == role), ""
        )

    @property
    def jacks(self) -> dict[tuple[str, ...], int]:
        """By the key that claims each. People who are not playing today keep theirs."""
        claims = {("input", player): own for player, own in self.own_input.items()}
        claims |= {("people", who): person.input for who, person in self.people.items()}
        return {(*key, "jack"): own["jack"] for key, own in claims.items() if own.get("jack")}

    def of_game(self, game: str) -> GameSettings:
        return self.games.get(game) or GameSettings()

    def of_wheel(self, wheel: str) -> WheelSettings:
        return self.wheels.get(wheel_key(wheel)) or WheelSettings()

    def value(self, path: tuple[str, ...]) -> Any:
        """The value at a key of the file, outside the games' tables."""
        match path:
            case ("people", who, key):
                return self.people[who].input.get(key, getattr(self.input, key))
            case ("wheels", wheel, key):
                return getattr(self.of_wheel(wheel), key)
            case ("input", player, key):
                return getattr(self.timings(player), key)
            case (section, key):
                return getattr(getattr(self, section), key)
        return getattr(self, path[0])

    def changed(self, path: tuple[str, ...], value: Any) -> "Settings":
        """These settings with a new value at a key of the file."""
        match path:
            case (key,):
                return replace(self, **{key: value})
            case ("input", player, key):
                own = {**self.own_input.get(player, {}), key: value}
                return replace(self, own_input={**self.own_input, player: own})
            case ("people", who, key):
                person = self.people.get(who, Person())
                change = (
                    {key: value} if key in PERSON_KEYS else {"input": person.input | {key: value}}
                )
                return replace(self, people={**self.people, who: replace(person, **change)})
            case ("wheels", wheel, key):
                changed = replace(self.of_wheel(wheel), **{key: value})
                return replace(self, wheels={**self.wheels, wheel: changed})
            case ("switches", name):
                return replace(self, switches={**self.switches, name: value})
            case (section, key) if section in SECTIONS:
                return replace(self, **{section: replace(getattr(self, section), **{key: value})})
        game, key = path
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
    "input": Timings,
    "sound": Sound,
    "display": DisplaySettings,
    "pins": Pins,
    "wiring": Wiring,
}
