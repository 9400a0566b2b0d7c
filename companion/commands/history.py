"""`companion history`: prints the journal, for people or for programs."""

import argparse
import json
import time
from collections.abc import Mapping
from typing import Any

from companion.core.errors import printable
from companion.core.records import Record
from companion.storage.folders import find_folders
from companion.storage.journal.reading import read_records

PLAIN_WORDS = {
    "match": "a new game",
    "move": "a move",
    "fix": "a correction",
    "amend": "a change of the house rules or the layout",
    "left": "the game had gone on without the referee",
    "checked": "the table said that the map is right",
    "undo": "undo",
    "kept-spin": "the spin that was undone came back",
    "end": "ended early",
    "round": "the menu changed what is left to draw",
    "new-game": "a new game",
    "kept-all": "no more throws",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="an event a line")


def main(options: argparse.Namespace) -> int:
    folders = find_folders(options.data, options.config)
    empty = True
    for seq, when, record in read_records(folders.journal):
        if not record.game:
            continue  # The box's own bookkeeping.
        empty = False
        if options.json:
            print(json.dumps(_as_event(seq, when, record)))
        else:
            day = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(when))
            print(printable(f"{seq:>6}  {day}  {record.game}  {_in_words(record)}"))
    if empty and not options.json:
        print(printable(f"Nothing has been played yet with the data in {folders.data}."))
    return 0


def _as_event(seq: int, when: float, record: Record) -> dict[str, Any]:
    event = {"event": record.kind, "t": when, "seq": seq, "game": record.game}
    if "tally" in record.fields:  # A match with no map promises no `position`.
        event |= {"event": "tally", "change": record.kind}
    return {**event, "play": record.play, **record.fields}


def _in_words(record: Record) -> str:
    fields = record.fields
    match record.kind:
        case "spin":
            who = f"{fields['player']} " if "player" in fields else ""
            test = " (a seeded test)" if fields.get("seeded") else ""
            return f"{who}spun {_result(fields.get('result'))}{test}"
        case "over":
            return f"won by {' and '.join(fields['winners'])}"
        case "turn":
            return f"the turn was given to {fields['player']}"
    return PLAIN_WORDS.get(record.kind, record.kind)


def _result(result: Any) -> str:
    if isinstance(result, Mapping):
        return ", ".join(f"{hand}: {face}" for hand, face in result.items())
    return str(result).replace("\t", ", ")
