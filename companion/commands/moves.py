"""The rules as JSON Lines, from the same code that referees."""

import argparse
import codecs
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any, get_args

from companion import games
from companion.core import checks
from companion.core.errors import BadInput, printable
from companion.core.moves import Document, Objection, P, by_decision
from companion.core.phrases import Words
from companion.core.settings import Strength
from companion.core.wheel import Wheel
from companion.files.faults import unreadable
from companion.games.opponent import choose
from companion.protocol.game import Game
from companion.shipped.words import catalogue
from companion.storage.typed.text import MOST_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one question a line; - is standard input")


def main(options: argparse.Namespace) -> int:
    status, piped = 0, options.file == "-"
    if piped and sys.stdin is None:
        raise BadInput("standard input is closed. Name a file, or pipe the questions in.")
    try:
        source = nullcontext(sys.stdin.buffer) if piped else Path(options.file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise unreadable(error).within(options.file) from None
    with source as file:
        for number, line in enumerate(_lines(file), start=1):
            if not line.strip():
                continue
            try:
                answered = reply(line)
            except BadInput as error:
                answered, status = {"error": f"line {number}: {error}"}, 2
                name = "standard input" if piped else options.file
                print(printable(f"companion: {name}: {answered['error']}"), file=sys.stderr)
            print(json.dumps(answered), flush=True)
    return status


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """An overlong line is handed over at once, cut short; its rest is then skipped."""
    while line := file.readline(MOST_BYTES + 2):
        overlong = len(line.rstrip(b"\r\n")) > MOST_BYTES
        yield b"?" * (MOST_BYTES + 1) if overlong else line.rstrip().removeprefix(codecs.BOM_UTF8)
        while line and not line.endswith(b"\n"):
            line = file.readline(MOST_BYTES)


def reply(line: bytes) -> Document:
    try:
        return answer(_parse(line))
    except RecursionError:  # What only just parses can still be too deep to quote in a message.
        raise BadInput("its brackets are nested too deep. Give one question a line.") from None


def _parse(line: bytes) -> Any:
    if len(line) > MOST_BYTES:
        raise BadInput("it is over 1 MB. Give one question a line.")
    not_utf8 = BadInput("it is not UTF-8. Save the file as UTF-8.")
    if b"\0" in line:  # UTF-16, as PowerShell writes it.
        raise not_utf8
    try:
        return json.loads(line.decode(), object_pairs_hook=_object)
    except UnicodeDecodeError:
        raise not_utf8 from None
    except json.JSONDecodeError as error:
        fix = "End each line with LF or CRLF" if b"\r" in line else "Give one JSON object a line"
        raise BadInput(f"it is not JSON at column {error.colno} ({error.msg}). {fix}.") from None
    except ValueError:
        raise BadInput("it has a number with thousands of digits. Give a smaller one.") from None


def _object(pairs: list[tuple[str, Any]]) -> Document:
    """Left to itself, the parser would silently keep the last of two values."""
    checks.distinct([key for key, _ in pairs], "an object", "value a key")
    return dict(pairs)


def answer(question: Any) -> Document:
    if not isinstance(question, dict):
        raise checks.wrong("the question", question, "a JSON object")
    game = games.game(checks.word(question.get("game"), "game", games.GAME_IDS))
    keys = ("game", "spin", "rules", *game.layout_keys, "position", "proposed", "strength")
    return _answer(game, dict(checks.table(question, "the question", keys)))


def _answer(game: Game[P], question: Document) -> Document:
    for name in game.layout_keys:
        if name not in question:
            raise checks.wrong(name, None, f"the {name} that is played on")
    position, spin = _read(game, question), _label(game.wheel, question.get("spin"))
    for name in game.layout_keys:
        for key in game.write(position)[name]:
            if key not in question[name]:  # Only a layout file falls back on the stand-in.
                raise checks.wrong(f"{name}.{key}", None, "it in every question")
    if fault := game.impossible(position):
        raise BadInput(f"the position is impossible. {fault[1]}")
    moves = game.moves(position, spin)
    answered: Document = {
        "moves": [
            {
                "position": game.write(move.after)["position"],
                "verdict": move.verdict,
                "winners": list(game.winners(move.after)),
                "text": _text(move.words),
            }
            for move in moves
        ]
    }
    if "strength" in question:
        strength: Any = checks.word(question["strength"], "strength", get_args(Strength))
        if moves:
            answered["chosen"] = moves.index(
                choose(game, position, by_decision(moves), strength)[0]
            )
    if "proposed" in question:
        try:
            proposed = _read(game, {**question, "position": question["proposed"]})
        except BadInput as error:
            raise error.within("proposed") from None
        if proposed.colours != position.colours:
            raise BadInput("proposed has other players than position. List the same, in order.")
        verdict = game.judge(position, spin, proposed)
        answered["legal"] = not isinstance(verdict, Objection)
        if isinstance(verdict, Objection):
            answered["why"] = _text(verdict.words)
    return answered


def _read(game: Game[P], question: Document) -> P:
    position = game.read(question)
    if '"unknown"' in json.dumps(game.write(position)):
        raise BadInput('position has an "unknown" counter. Name each one.')
    return position


def _label(wheel: Wheel, spin: Any) -> str:
    if len(wheel.hands) == 1:
        return checks.word(str(spin) if type(spin) is int else spin, "spin", wheel.odds.labels)
    faces = dict.fromkeys(label.split()[0] for label in wheel.odds.labels)
    hands = checks.table(spin, "spin", wheel.hands)
    return " ".join(checks.word(hands.get(hand), f"spin.{hand}", faces) for hand in wheel.hands)


def _text(words: Words) -> str:
    return " ".join(catalogue("en").line(clause).text for clause in words)
