"""`companion moves`: answers questions on the rules as JSON Lines, by the code that referees."""

import argparse
import codecs
import json
import sys
from collections.abc import Iterator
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
    if options.file == "-":
        if sys.stdin is None:
            raise BadInput("standard input is closed. Name a file, or pipe the questions in.")
        return _answer_all(sys.stdin.buffer, "standard input")
    try:
        file = Path(options.file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise unreadable(error).within(options.file) from None
    with file:
        return _answer_all(file, options.file)


def _answer_all(file: IO[bytes], name: str) -> int:
    """Prints a line for each question. Returns the exit status, which is 2 if any was bad."""
    status = 0
    for number, line in enumerate(_lines(file), start=1):
        if not line.strip():
            continue
        try:
            answered = reply(line)
        except BadInput as error:
            answered, status = {"error": f"line {number}: {error}"}, 2
            print(printable(f"companion: {name}: {answered['error']}"), file=sys.stderr)
        print(json.dumps(answered), flush=True)
    return status


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """Yields the file's lines. An overlong one gets a stand-in at once, and its rest is skipped."""
    while line := file.readline(MOST_BYTES + 2):
        overlong = len(line.rstrip(b"\r\n")) > MOST_BYTES
        yield b"?" * (MOST_BYTES + 1) if overlong else line.rstrip().removeprefix(codecs.BOM_UTF8)
        while line and not line.endswith(b"\n"):
            line = file.readline(MOST_BYTES)


def reply(line: bytes) -> Document:
    """Answers a question that is still a line of JSON, or raises BadInput."""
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
    """Builds a JSON object, and refuses a repeated key, of which the parser would keep the last."""
    checks.distinct([key for key, _ in pairs], "an object", "value a key")
    return dict(pairs)


def answer(question: Any) -> Document:
    """Answers a question that has been parsed, or raises BadInput."""
    if not isinstance(question, dict):
        raise checks.wrong("the question", question, "a JSON object")
    game = games.game(checks.word(question.get("game"), "game", games.GAME_IDS))
    keys = ("game", "spin", "rules", *game.layout_keys, "position", "proposed", "strength")
    # The fields of a `position` event make a question, and its `source` has no bearing on that.
    asked = {key: value for key, value in question.items() if key != "source"}
    return _answer(game, dict(checks.table(asked, "the question", keys)))


def _answer(game: Game[P], question: Document) -> Document:
    position, spin = _position_and_spin(game, question)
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
            chosen = choose(game, position, by_decision(moves), strength)[0]
            answered["chosen"] = moves.index(chosen)
    if "proposed" in question:
        answered |= _judge_proposal(game, question, position, spin)
    return answered


def _position_and_spin(game: Game[P], question: Document) -> tuple[P, str]:
    """Reads what a question asks about. It must give its whole layout, and a possible position."""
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
    return position, spin


def _judge_proposal(game: Game[P], question: Document, position: P, spin: str) -> Document:
    """Says whether the proposed position is legal after this spin, and if not, why."""
    try:
        proposed = _read(game, {**question, "position": question["proposed"]})
    except BadInput as error:
        raise error.within("proposed") from None
    if proposed.colours != position.colours:
        raise BadInput("proposed has other players than position. List the same, in order.")
    verdict = game.judge(position, spin, proposed)
    if isinstance(verdict, Objection):
        return {"legal": False, "why": _text(verdict.words)}
    return {"legal": True}


def _read(game: Game[P], question: Document) -> P:
    position = game.read(question)
    if '"unknown"' in json.dumps(game.write(position)):
        raise BadInput('position has an "unknown" counter. Name each one.')
    return position


def _label(wheel: Wheel, spin: Any) -> str:
    """The wheel's own label for a question's spin, which names each hand if there are several."""
    if len(wheel.hands) == 1:
        return checks.word(str(spin) if type(spin) is int else spin, "spin", wheel.odds.labels)
    if wheel.spans:
        return _labels_apart_by_tabs(wheel, spin)
    faces = dict.fromkeys(label.split()[0] for label in wheel.odds.labels)
    hands = checks.table(spin, "spin", wheel.hands)
    return " ".join(checks.word(hands.get(hand), f"spin.{hand}", faces) for hand in wheel.hands)


def _labels_apart_by_tabs(wheel: Wheel, spin: Any) -> str:
    """The spin of hands that are drawn one by one, spelled as in events."""
    count, labels = len(wheel.hands), wheel.odds.labels
    given = spin.split("\t") if isinstance(spin, str) else []
    if len(given) != count:
        raise checks.wrong("spin", spin, f"{count} labels, apart by tabs")
    return "\t".join(
        checks.word(label, "spin", labels[start:end])
        for label, (start, end) in zip(given, wheel.spans, strict=True)
    )


def _text(words: Words) -> str:
    return " ".join(catalogue("en").line(clause).text for clause in words)
