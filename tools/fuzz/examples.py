"""Good inputs, for the fuzzer to begin from."""

import json
from typing import Any

import tomlkit

from companion import games
from companion.games.picnic.table import KINDS, RINGS
from tools.fuzz.targets import PART, zipped
from tools.simulation.simulator import Table

_SETTINGS = """game = "lotti"
Play = “turns”  # Ours
language = 'de'
players = ["red", "yellow"]
spin = { seconds = 1,5, no_repeats = True }
referee.pace = "quick"
[input]
mode = "auto-scan"
loops = "endless"
[input.red]
jack = 1
[switches]
"key:f5" = "jack2"
[people.owl]
name = "Owl"
colour = "red"
face = "owl"
by_ear = true
[people.box]
colour = "yellow"
strength = "sharp"
[lotti]
may_pass = true
wheel = { mole = 2, plank = 0 }
[picnic]
layout = "free"
[wheels.bingo]
call_seconds = 3
counts = { 1 = 0 }
[display]
rotation = 90
""".encode()
_WHEEL = b"""name = "Ours"
deck = true
throws = 2
[[sector]]
label = "Owl"
weight = 3
colour = "#d62828"
say = 'left\\right'
again = true
[[sector]]
label = 2
"""
_HANDS = b'''no_repeats = true
[[hand]]
sector = ["A", "B"]
[[hand]]
sector = [{ label = """C""", weight = "0,5" }, "D"]
'''
_CLASS = 'Class 2b\n\nNo.;Vorname;Name\n1;Zoë;"Owl; Brown"\n2;Fox;Red\nTotal;2\n'
_BACKUP = PART.join(
    (b"companion-backup", b"1\n", b"settings.toml", _SETTINGS, b"wheels/ours.toml", _WHEEL)
)
_NAMING = b'sector = [{ label = "A", picture = "../a.png" }, { label = "B", sound = "b.wav" }]'
_TILES = [
    {"kind": kind, "x": x, "y": y}
    for kind, (x, y) in zip(("picnic", *KINDS * 4), RINGS, strict=True)
]
_TRACK = [[0.1 * n, 0.1 * (n % 3)] for n in range(9)]
_SPREAD = [[0.5 + x / 8, 0.5 + y / 8] for x, y in RINGS]


def _json(*values: Any) -> bytes:
    return "\n".join(map(json.dumps, values)).encode()


def _question(name: str) -> bytes:
    with_a_map: dict[str, Any] = {name: {"layout": "mapped"}}
    table = Table(game=name, play="referee", players=["red", "blue"], **with_a_map)
    while not table.events("spin"):
        table.press()
    opening = next(record.fields for record in table.journal if record.kind == "match")
    asked = {"game": name, "spin": table.last["spin"]["result"], "strength": "gentle", **opening}
    foods = iter(["apple", "carrot", "watermelon"] * 8)
    position = opening["position"]
    if "counters" in position:
        position["counters"] = [[next(foods) for _ in on] for on in position["counters"]]
    return _json(asked | {"proposed": position})


EXAMPLES = {
    "lists": [
        b"# Saturday\nName\nOwl\nFox\nHare\n",
        _CLASS.encode("cp1252"),
        b"sep=,\r\nFirst name,Age\r\n'Owl',7\r\n'Fox',8\r\n",
        "1\tOwl\n2\tFox\n3\tHare\n".encode("utf-16"),
        "Łukasz\nZośka\n".encode("cp1250"),
        _WHEEL,
        _HANDS,
    ],
    "settings": [_SETTINGS, b'game = "picnic"\nplay = "referee"\n[picnic]\ntable = "t.toml"\n'],
    "boards": [
        b"finish = 24\nholes = [4, 9, 13]\nbridges = [[6, 11], [15, 20]]\n",
        b"finish = 4\nholes = [1, 2]\nbridges = [[1, 2], [1, 3]]\n",
        tomlkit.dumps(
            {"finish": 8, "holes": [2, 5], "bridges": [[1, 3], [4, 7]], "spots": _TRACK}
        ).encode(),
        b"string = 2.85\ntolerance = 0.2\nlengths = { apple = 1.5 }\n",
        tomlkit.dumps({"string": 3, "tiles": _TILES}).encode(),
        _json(
            {"height": 1, "marks": {"track": _TRACK, "holes": _TRACK[2:4], "bridges": _TRACK[1:5]}}
        ),
        _json(
            {
                "height": 1,
                "marks": {kind: _SPREAD[1 + n :: 4] for n, kind in enumerate(KINDS)}
                | {"picnic": _SPREAD[:1], "string": [[0, 0], [0.4, 0]]},
            }
        ),
    ],
    "questions": [_question(name) for name in games.GAME_IDS],
    "open_boards": [
        _json(
            {
                "name": "Ours",
                "buttons": [
                    {"id": 1, "label": "Yes", "background_color": "rgba(1, 2, 3, 0.5)"},
                    {"id": "2", "vocalization": "No", "image_id": 1, "sound_id": 1.0},
                    {"id": 3, "label": 3, "load_board": {}, "hidden": False, "action": "+a"},
                ],
                "grid": {"order": [[1, "2"], [3, None]]},
                "images": [{"id": 1, "data": "data:image/png;base64,"}],
                "sounds": [{"id": 1, "path": ""}],
            }
        )
    ],
    "archives": [_BACKUP, _BACKUP + PART.join((b"", b"wheels/a.txt", _NAMING)), zipped(_BACKUP)],
    "serial": [b"DOWN knob\r\nUP knob\nTURN -3\nHELLO companion 1\nDOWN back\nTURN +12\n"],
    "socket": [
        _json(
            {},
            {"point": [1, {"type": "Tap", "target": 0}]},
            {"point": [1, {"type": "Rest", "target": None}]},
            {"point": [1, {"type": "TapOnMap", "place": 4, "thing": "plank"}]},
            {"point": [1, {"type": "Drag", "piece": {"thing": "red", "place": 0}, "to": 3}]},
            {"point": [1, {"type": "Drag", "piece": {"thing": "red-fox", "place": 0}, "to": 3}]},
        ),
        _json(
            {"type": "Edit", "ticket": 1, "changes": [[["people", "owl", "name"], "Owl"]]},
            {"type": "Edit", "ticket": 2, "changes": [[["players"], ["red", "blue"]]]},
            {"type": "Edit", "ticket": 3, "changes": [[["people", "owl"], None]]},
            {"type": "Speak", "lines": [{"id": "", "text": "Hello", "language": "en"}]},
        ),
        _json({"parts": [[{"label": "A", "weight": "2"}, {"label": "B"}]], "takes": "card"}),
    ],
}
