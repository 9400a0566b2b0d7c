"""Good inputs, for the fuzzer to begin from."""

import json
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace

from companion import games
from companion.camera import messages
from companion.core.maps import Photo
from companion.core.moves import Position
from companion.core.sighting import Sighting, WatchedBoard, WatchedTiles, lost
from companion.games.lotti.looks import LOOKS
from companion.games.picnic.position import Rules
from companion.games.picnic.set_up import opening
from companion.games.picnic.table import KINDS, RINGS
from companion.page.routes.layouts import markable
from tools.fuzz.forms import PHOTO
from tools.fuzz.page import FAMILY
from tools.fuzz.parts import PART, zipped
from tools.simulation.camera import MARKED_BOARD, PretendCamera
from tools.simulation.simulator import Table
from tools.simulation.tile_camera import PretendTileCamera, free_spread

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
id = "0a1b"
history = "first.toml"
deck = true
throws = 2
[[sector]]
label = "Owl"
id = "c3"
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
_TRACK_MARKS = {"track": _TRACK, "holes": _TRACK[2:4], "bridges": _TRACK[1:5]}
_SPREAD_MARKS: dict[str, Any] = {kind: _SPREAD[1 + n :: 4] for n, kind in enumerate(KINDS)} | {
    "picnic": _SPREAD[:1],
    "string": [[0, 0], [0.4, 0]],
}
_LOOKS = {
    kind: [[40 * n, 200 - 40 * n, 90, 70], [9, 9, 9, 30]]
    for n, kind in enumerate((*KINDS, "pineapple"))
}
_NOTES = b"""\
{"note":"timings","session":"s","timings":{"mode":"auto-scan","scan_seconds":2.0,"ignore_seconds":0.5}}
{"note":"dated","session":"s","day":"2030-01-31"}
{"note":"invited","session":"s","at":4.5,"pressed":true,"seconds":1.5}
{"note":"stray","session":"s","at":5,"why":"early","gap":0.7}
{"note":"chose","session":"s","at":9,"rounds":2,"seconds":2.5,"late":true}
{"note":"practised","session":"s","at":12,"game":"choice","right":true}
{"note":"remark","session":"s","text":"Tired","edition":1}
"""
_FOX = {"kind": "person", "key": "fox", "label": "Fox", "table": {"name": "Fox", "colour": "red"}}
_THINGS: list[list[dict[str, Any]]] = [
    [
        _FOX,
        {"kind": "notes", "key": "fox", "file": "0.jsonl"},
        {
            "kind": "recording",
            "key": "name.fox",
            "media": {"a": {"path": "1.wav", "place": "names/name.fox.wav"}},
        },
    ],
    [
        {
            "kind": "wheel",
            "key": "old.toml",
            "file": "0.toml",
            "id": "7",
            "history": "old.toml",
            "labels": {"a": "A"},
            "table": {"no_repeats": True},
        }
    ],
    [
        {
            "kind": "photo",
            "key": "owl",
            "table": {"photo": "a.png"},
            "media": {"a.png": {"path": "2.png"}},
        }
    ],
    [{"kind": "board", "key": "board.toml", "label": "Ours", "file": "0.toml"}],
]
_FULL_BACKUP = {
    "companion-backup": b"1\n",
    "settings.toml": b'game = "new.toml"\n[lotti]\nboard = "/b.toml"\n[people.fox]\nname = "Fox"\n',
    "wheels/new.toml": FAMILY["wheels/ours.toml"].replace(b'"C"', b'{ label = "D", id = "c" }'),
    "wheels/class.txt": b"Owl\nFox\n",
    "progress/fox.jsonl": FAMILY["progress/owl.jsonl"],
    ".elsewhere/1.toml": b"finish = 4\nholes = [1, 2]\nbridges = [[1, 2], [1, 3]]\n",
    ".elsewhere/where.json": b'{"board:/b.toml": {"": ".elsewhere/1.toml"}}',
}
_BOARD = WatchedBoard(Photo("board.jpg", (0, 0, 1.35, 1)), ((0.3, 0.3), (0.5, 0.4), (0.7, 0.6)))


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


def _marked_table() -> bytes:
    marking = markable()["picnic"][1]
    assert marking.loose
    flat = [(8.0 * x, 8.0 * y) for taps in marking.loose.taps(_SPREAD_MARKS) for x, y in taps]
    document = marking.loose.layout(marking.loose.moved(_SPREAD_MARKS, flat))
    kept = {"height": 1, "marks": _SPREAD_MARKS, "flat": flat}
    return tomlkit.dumps(document | {"photo": "board.jpg", "photo_marks": kept}).encode()


def _form(name: str, body: Any) -> bytes:
    return name.encode() + b" " + _json(body)


def _from_sight(game: str, camera: Any, *positions: Any) -> bytes:
    """The box's own duty takes the place of DUTY. The empty lines are presses."""

    def line(sighting: Sighting) -> bytes:
        seen = msgspec.json.encode(sighting)
        return b'{"type":"Noticed","duty":DUTY,"sighting":%s}' % seen

    first, second = map(camera.sighting, positions)
    photo = msgspec.json.encode(messages.ErrandDone(1, replace(second, afresh=True)))
    hidden = line(Sighting("covered")), line(lost("dark"))
    return b"\n".join((game.encode(), line(first), *[b""] * 6, line(second), photo, *hidden))


def _to_sight(*said: messages.ToSight) -> bytes:
    return b"\n".join(map(msgspec.json.encode, said)).replace(b'"jpeg":""', b'"jpeg":JPEG')


_RACE = LOOKS.any_opening(Position(("red", "blue"), 0), {}, MARKED_BOARD)
_OUTING = opening(("red", "blue"), 0, Rules(), free_spread(1))
_ROWS = [{"number": n, "cells": {"0": f"{n}. Owl", "1": "2"}, "width": 2} for n in (1, 2, 3)]
_DRAFT = {
    "name": "New",
    "token": "t",
    "hands": 1,
    "throws": 1,
    "parts": [
        [{"label": "A", "id": "a", "weight": "2", "colour": "red"}, {"label": "B", "say": "Bee"}]
    ],
}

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
        tomlkit.dumps({"string": 3, "tiles": _TILES, "spots": _SPREAD}).encode(),
        tomlkit.dumps({"string": 3, "looks": _LOOKS}).encode(),
        _json({"height": 1, "marks": _TRACK_MARKS}),
        _json({"height": 1, "marks": _SPREAD_MARKS}),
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
            {"type": "MarkAbsence", "sector": 1, "is_away": True},
            {"type": "PhonesTime", "local_seconds": 1900000000.5},
            {"type": "PhoneLeft"},
        ),
        _json({"parts": [[{"label": "A", "weight": "2"}, {"label": "B"}]], "takes": "card"}),
    ],
    "forms": [
        _form("pasted", "1. Owl\t2\n2. Fox\t3\n"),
        _form(
            "chosen",
            {
                "rows": _ROWS,
                "choice": {"name": [0], "count": 1, "left_out": [2], "takes_markers_off": True},
            },
        ),
        _form("preview", _DRAFT),
        _form("wheel", _DRAFT),
        _form(
            "person",
            {
                "name": "Fox",
                "token": "t",
                "colour": "red",
                "face": "fox",
                "notes": True,
                "input": {"mode": "auto-scan", "scan_seconds": 3},
            },
        ),
        _form("remark", {"session": "s", "text": "Tired"}),
        _form("time", {"local_seconds": 1900000000.5}),
        _form("absence", {"sector": 1, "label": "B", "is_away": True}),
        _form("camera", {"kind": "phone", "phone": "a1"}),
        _form("setting", {"key": ["players"], "value": ["red", "blue"], "was": ["red", "yellow"]}),
        _form("lotti", {"height": 1, "marks": _TRACK_MARKS, "photo": PHOTO.decode()}),
        _form("picnic", {"height": 1, "marks": _SPREAD_MARKS, "photo": PHOTO.decode()}),
    ],
    "notes": [
        _NOTES,
        _NOTES * 21,
        b"".join(
            _NOTES.replace(b'"s"', b'"%d"' % n).replace(b"-31", b"-%d" % n) for n in range(10, 24)
        ),
    ],
    "deleted": [
        *(
            _json({"why": "deleted", "things": things, "when": 1.5, "place": 0})
            for things in _THINGS
        ),
        _json(
            {
                "why": "restore",
                "things": _THINGS[1],
                "added": [["person", "owl"]],
                "shared": [["wheel", "ours.toml"]],
            }
        ),
        _json({"label": "Fox", "person": ["fox", _FOX["table"]], "files": []}),
        _json({"label": "Old", "files": ["wheels/old.toml"]}),
    ],
    "changes": [
        _json(
            [["wheels/new.toml", True], ["progress/fox.jsonl", True], ["wheels/ours.toml", False]]
        )
    ],
    "backups": [
        PART.join(
            part for name, content in _FULL_BACKUP.items() for part in (name.encode(), content)
        ),
        _BACKUP,
        zipped(_BACKUP),
    ],
    "marks": [_marked_table()],
    "devices": [
        _json({"never_in_clear": {"0a1b": "table", "2c3d": "parent"}}),
        _json({"address": {"host": "127.0.0.1", "port": 8080}, "on_own_wifi": False}),
    ],
    "from_sight": [
        _from_sight("lotti", PretendCamera(LOOKS, MARKED_BOARD), _RACE, _RACE.with_rabbit(0, 0, 2)),
        _from_sight("picnic", PretendTileCamera(), _OUTING, _OUTING.with_animal(0, 0, 1)),
    ],
    "to_sight": [
        _to_sight(
            messages.Duty("phone", _BOARD), messages.PhonePicture(b""), messages.ShowView(1, True)
        ),
        _to_sight(messages.ReadPhoto(1, _BOARD, b"")),
        _to_sight(messages.ReadPhoto(1, WatchedTiles(17, _BOARD), b"")),
        _to_sight(messages.FindSpaces(1, b"")),
        _to_sight(
            messages.FlattenTaps(
                1, b"", tuple((x, y * 0.7) for x, y in _SPREAD), ((0.1, 0.1), (0.4, 0.1))
            )
        ),
    ],
    "look": [
        tomlkit.dumps(
            {"photo": "board.jpg", "photo_frame": [0, 0, 1.35, 1], "spots": _BOARD.places}
        ).encode()
    ],
}
