"""`companion moves` as a real process."""

import json
import os
import select
import subprocess
import sys
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from companion.commands.moves import answer
from companion.core.errors import BadInput
from tests.games.game_questions import lotti, picnic

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "companion", "moves"]
PATIENCE = 60
MEGABYTE = 2**20
GONE = object()
RACE = lotti("3", (0, 5), (0, 6))
OUTING = picnic(at={1: (-2, 0)}, counters={1: ["apple"]})


def line(question):
    return json.dumps(question).encode()


def changed(question, path, value):
    """A copy of the question with this value at a path such as `position.players.0.rabbits`."""
    part = question = deepcopy(question)
    *keys, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in keys:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return question


def run(file="-", **options):
    done = subprocess.run([*COMMAND, file], capture_output=True, cwd=ROOT, **options)
    assert b"Traceback" not in done.stderr
    replies = [json.loads(reply) for reply in done.stdout.splitlines()]
    return done.returncode, replies, done.stderr.decode()


@contextmanager
def conversation():
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "-"], cwd=ROOT, env=buffered, **pipes) as process:

        def ask(content):
            process.stdin.write(content)
            process.stdin.flush()
            assert select.select([process.stdout], [], [], PATIENCE)[0], "no answer came"
            return json.loads(process.stdout.readline())

        yield ask


def test_a_file_is_answered_line_by_line_even_as_notepad_saves_it(tmp_path):
    file = tmp_path / "questions.jsonl"
    file.write_bytes(b"\xef\xbb\xbf" + line(RACE) + b"\r\n\r\n" + line(OUTING))
    status, (race, outing), complaints = run(file)
    assert (status, complaints) == (0, "")
    ends = [move["position"]["players"][0]["rabbits"] for move in race["moves"]]
    assert sorted(ends) == [[0, 0], [0, 13], [3, 5]]
    assert outing == {
        "moves": [
            {
                "position": picnic((1, 0), food=[["apple"]])["position"] | {"turn": 1},
                "verdict": "yes",
                "winners": [],
                "text": "Rabbit to the near garden. On the left. Take an apple.",
            }
        ]
    }


def test_standard_input_is_answered_before_the_next_question_comes():
    with conversation() as ask:
        first = ask(line(RACE) + b"\n")
        assert set(first) == {"moves"}
        legal = RACE | {"proposed": first["moves"][0]["position"]}
        assert ask(line(legal) + b"\n") == first | {"legal": True}
        illegal = changed(legal, "proposed.players.0.rabbits", [1, 5])
        why = "Wrong count. This spin is 3 hops."
        assert ask(line(illegal) + b"\n") == first | {"legal": False, "why": why}


def test_a_line_over_a_megabyte_is_refused_before_it_ends_and_the_next_is_answered():
    with conversation() as ask:
        assert ask(line(RACE).ljust(MEGABYTE) + b"\r\n") == answer(RACE)
        assert "line 2: it is over 1 MB" in ask(b"[" * (MEGABYTE + 2))["error"]
        assert ask(b"[" * 3 * MEGABYTE + b"\n" + line(RACE) + b"\n") == answer(RACE)


BAD_LINES = [
    (b"hello", "not JSON at column 1"),
    (line(RACE)[:-1], "not JSON"),
    (line(RACE) + b"\r" + line(RACE), "LF or CRLF"),
    (b"[1, 2]", "a JSON object"),
    (b"null", "a JSON object"),
    (b'{"game": "caf\xe9"}', "not UTF-8"),
    (json.dumps(RACE).encode("utf-16-le"), "not UTF-8"),
    (b"[" * 200_000, "nested too deep"),
    (b'{"spin": ' + b"9" * 5000 + b"}", "thousands of digits"),
    (line(RACE).replace(b'"turn": 0', b'"turn": 0, "turn": 1'), '"turn" twice'),
    (b'{"game": "\\u001b[2J\\ud800"}', r'game is "\x1b[2J\ud800"'),
]
BAD_RACES = [
    ("game", GONE, "game is missing"),
    ("game", "loti", 'Did you mean "lotti"'),
    ("spin", "4", 'spin is "4"'),
    ("spin", True, "spin is true"),
    ("spin", GONE, "spin is missing"),
    ("rule", {}, 'Did you mean "rules"'),
    ("rules", {"advanced": True}, 'unknown key "advanced"'),
    ("rules", {"may_pass": "no"}, "rules.may_pass"),
    ("board", GONE, "board is missing"),
    ("board.finish", 10**30, "finish is 1000"),
    ("board.finish", float("nan"), "finish is nan"),
    ("board.finish", 24.5, "whole number"),
    ("board.holes", [4], "holes lists 1"),
    ("board.holes", [4, 13, 4], "holes has 4 twice"),
    ("board.holes", [4, 13, 24], "between the start and the finish"),
    ("board.holes", [0, 4, 13], "between the start and the finish"),
    ("board.bridges", [[6, 11]], "bridges lists 1"),
    ("board.bridges.0", [11, 6], "bridges[0] runs backwards"),
    ("board.bridges.0", [6, 6], "ends where it begins"),
    ("board.bridges.1", [15, 24], "between the start and the finish"),
    ("position", GONE, "position is missing"),
    ("position.players.1", GONE, "2 to 4 players"),
    ("position.players.1.colour", "red", '"red" twice'),
    ("position.players.1.colour", "mauve", "players[1].colour"),
    ("position.players.1.rabbits", [0, 5], "Two rabbits are on space 5"),
    ("position.players.1.rabbits", [0, 9], "open hole at 9"),
    ("position.players.1.rabbits", [0, 25], "past the finish"),
    ("position.players.1.rabbits", [0, -1], "players[1].rabbits is -1"),
    ("position.players.1.rabbits", [0, 1, 2], "players[1].rabbits lists 3"),
    ("position.planks", [4, 5], "plank on space 5 is on no hole"),
    ("position.planks", [4, 4], "Both planks"),
    ("position.turn", 2, "position.turn is 2"),
    ("position.bridge", False, "position.bridge is false"),
    ("proposed", [], "proposed: "),
    ("proposed", lotti("3", (0, 5), (0, 6), (0, 0))["position"], "other players"),
]
BAD_OUTINGS = [
    ("spin", "garden forest", "rabbit, fox"),
    ("spin.fox", GONE, "spin.fox is missing"),
    ("spin.fox", "picnic", 'spin.fox is "picnic"'),
    ("table.string", GONE, "table.string is missing"),
    ("table.tolerance", GONE, "table.tolerance is missing"),
    ("table.tiles", GONE, "tiles[1].kind is missing"),
    ("table.string", 0, "string is 0"),
    ("table.tolerance", -1, "tolerance is -1"),
    ("table.lengths", {"carrot": float("inf")}, "lengths.carrot is inf"),
    ("table.tiles.16", GONE, "tiles lists 16"),
    ("table.tiles.3.x", float("nan"), "tiles[3].x is nan"),
    ("table.tiles.3.y", 10**400, "tiles[3].y is 1000"),
    ("table.tiles.3.kind", GONE, "tiles[3].kind is missing"),
    ("table.tiles.3.kind", "forest", "3 of the kind garden"),
    ("table.tiles.0.kind", "garden", "tiles[0].kind"),
    ("table.tiles.1.x", 0, "a place of its own"),
    ("position.players.0.fox", 17, "players[0].fox is 17"),
    ("position.players", picnic((1, 0), (0, 1))["position"]["players"], "Two animals are on tile"),
    ("position.players.0.food", ["apple"] * 8, "9 apple counters"),
    ("position.players.0.food", ["pineapple"] * 4, "4 pineapples"),
    ("position.counters.0", ["apple"], "on the picnic"),
    ("position.counters.2", ["apple"] * 3, "counters[2] lists 3"),
    ("position.counters.2", ["pineapple"], 'counters[2] is "pineapple"'),
    ("position.counters.2", ["unknown"], '"unknown" counter'),
    ("position.turned", [2, 2], "has 2 twice"),
    ("position.turned", [0], "position.turned is 0"),
    ("proposed", picnic(counters={2: ["unknown"]})["position"], 'proposed: position has an "unk'),
]
BAD = [
    *BAD_LINES,
    *((line(changed(RACE, path, value)), cause) for path, value, cause in BAD_RACES),
    *((line(changed(OUTING, path, value)), cause) for path, value, cause in BAD_OUTINGS),
]


@pytest.fixture(scope="module")
def bad_run():
    return run(input=b"".join(bad + b"\n" + line(RACE) + b"\n" for bad, _ in BAD))


@pytest.mark.parametrize("index", range(len(BAD)), ids=[cause for _, cause in BAD])
def test_a_bad_question_gets_its_line_and_cause_and_the_next_is_answered(bad_run, index):
    status, replies, complaints = bad_run
    (error,) = replies[2 * index].values()
    assert replies[2 * index : 2 * index + 2] == [{"error": error}, answer(RACE)]
    assert error.startswith(f"line {2 * index + 1}: ")
    assert BAD[index][1] in error
    assert f"standard input: {error}\n" in complaints
    assert status == 2


def test_nesting_that_only_just_parses_is_refused_like_any_other():
    places = [(RACE, "spin"), (RACE, "board.bridges.0.0"), (OUTING, "table.tiles.1.x")]
    lines = [
        line(changed(question, path, "?")).replace(b'"?"', b"[" * depth + b"]" * depth)
        for question, path in places
        for depth in range(960, 1000)
    ]
    status, replies, _ = run(input=b"\n".join(lines))
    assert (status, [list(reply) for reply in replies]) == (2, [["error"]] * len(lines))


def test_a_missing_file_a_folder_and_closed_input_are_named(tmp_path):
    for outcome, cause in (
        (run(tmp_path / "none.jsonl"), "none.jsonl: there is no such file"),
        (run(tmp_path), f"{tmp_path}: it cannot be read"),
        (run(preexec_fn=lambda: os.close(0)), "standard input is closed"),
    ):
        assert outcome[:2] == (2, [])
        assert cause in outcome[2]


def paths(part, prefix=""):
    for key in part if isinstance(part, dict) else range(len(part)):
        yield f"{prefix}{key}"
        if isinstance(part[key], dict | list):
            yield from paths(part[key], f"{prefix}{key}.")


@pytest.mark.parametrize("question", [RACE, OUTING], ids=["lotti", "picnic"])
def test_junk_anywhere_in_a_question_is_refused_and_never_crashes(question):
    question = question | {"proposed": answer(question)["moves"][0]["position"]}
    junk = [True, "junk", 10**400, -1e300, float("nan"), [[["junk"]]], {"junk": {}}]
    chance = Random(0)
    for path in paths(question):
        for value in chance.sample(junk, 4):
            with pytest.raises(BadInput):
                answer(changed(question, path, value))
