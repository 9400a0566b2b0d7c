"""Every tune as notes. The piezo plays these, and `tools/make/effects.py` renders them."""

from companion.core.tunes import Tune

Note = tuple[float, float]
"""A note's pitch in hertz and its length in seconds. 0 hertz is a rest."""

_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")

# Each note is its name and its length in milliseconds; `-` is a rest.
SCORES: dict[Tune, str] = {
    "start": "C5:110 E5:110 G5:110 C6:220",
    "press": "G5:30 D6:50",
    "tick": "A6:12",
    "focus": "E6:35",
    "choose": "E5:60 B5:110",
    "back": "B5:60 E5:110",
    "chime": "A5:380",
    "two": "G5:130 -:70 G5:130",
    "three": "C6:110 -:60 C6:110 -:60 C6:110",
    "plank": "D5:45 -:35 D5:45 -:35 D5:45 -:35 A4:120",
    "bridge": "C5:70 E5:70 G5:70 C6:110 G5:70 E5:70 C5:110",
    "mole": "G3:90 D4:90 G4:260",
    "garden": "E7:40 G7:40 -:60 E7:40 G7:40 -:60 C7:40 E7:40 A7:70",
    "mountain": "G4:170 E5:120 C5:300",
    "forest": "F#5:170 -:50 D5:280",
    "countryside": "A4:80 C#5:80 B4:80 D5:80 C#5:80 E5:170",
    "result": "F5:90 C6:90 A5:90 F6:200",
    "hop": "C5:40 G5:70",
    "skip": "G5:35 B5:35 E6:60",
    "fall": "E6:110 B5:110 F5:110 B4:110 E4:130",
    "shortcut": "C5:50 E5:50 G5:50 C6:50 E6:50 G6:110",
    "yes": "G5:90 C6:90 E6:220",
    "try": "D5:150 -:70 C5:110 F5:190",
    "no": "E4:150 -:40 C4:240",
    "food": "F5:45 -:55 A4:45 -:55 F5:45 -:55 A4:45",
    "pineapple": "E6:70 G#6:70 B6:70 G#6:70 B6:70 E7:220",
    "undo": "C6:55 A5:55 F5:55 D5:110",
    "win": "G4:120 C5:120 E5:120 G5:240 E5:120 G5:200 -:40 C6:480",
    "goodbye": "C6:160 G5:160 E5:160 C5:320",
}
ANSWERS: frozenset[Tune] = frozenset(("press", "tick", "focus", "choose", "back"))
"""The tunes that answer a hand. They stay decoded, and speech does not wait for them."""


def notes(tune: Tune) -> tuple[Note, ...]:
    pairs = (note.split(":") for note in SCORES[tune].split())
    return tuple((_hertz(name), int(length) / 1000) for name, length in pairs)


def seconds(tune: Tune) -> float:
    return sum(length for _, length in notes(tune))


def _hertz(name: str) -> float:
    if name == "-":
        return 0.0
    semitones = _SCALE.index(name[:-1]) - _SCALE.index("A") + 12 * (int(name[-1]) - 4)
    return round(440 * 2 ** (semitones / 12), 1)
