"""The command line. Each command is a module with `add_arguments(parser)` and `main(options)`."""

import argparse
import errno
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from companion.core.errors import BadInput, printable
from companion.system import heap
from companion.system.pipes import is_closed_pipe

COMMANDS = {
    "run": "the box itself (the default)",
    "spin": "print results from the draw that the box uses",
    "moves": "answer questions about the rules, as JSON Lines",
    "history": "show the journal",
    "progress": "show a person's progress notes, or save them as a PDF or a CSV",
    "audit": "say whether the wheels have been fair",
    "check": "check a settings, wheel, board or table file",
    "backup": "save the family's things as one file",
    "restore": "restore a backup, and keep what only this box has",
    "doctor": "test each part of the box and say how to mend it",
    "look": "say what the camera would make of pictures of a board",
    "print": "make a PDF of a wheel, its cards or the Picnic mat",
    "voice": "fetch a Piper voice and make all its clips",
    "phrases": "list the phrases that a family's recordings can replace",
}


class _PlainLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"companion: {printable(record.getMessage())}"


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, or else `run`, and returns its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "run")
    if words[0] == "run":
        _take_signals_while_starting()
    _set_up_output()
    try:
        options = _parse(words)
        status: int = options.main(options)
        sys.stdout.flush()
    except BadInput as error:
        _complain(str(error))
        return 2
    except OSError as error:
        if not is_closed_pipe(error) and error.errno != errno.ENOSPC:
            raise
        # Else Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):
            return 0  # The reader has seen enough.
        _complain("the output cannot be written: the disk is full. Make room, and try again.")
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _take_signals_while_starting() -> None:
    """Handles the service's signals until `run` has been imported, and takes them over."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The files are yet to be read.


def _complain(message: str) -> None:
    for line in message.split("\n"):
        # Not `print`: in this package, that name is a command's module.
        sys.stderr.write(f"companion: {printable(line)}\n")


def _parse(words: list[str]) -> argparse.Namespace:
    with heap.loading():
        return _parser(words[0]).parse_args(words)


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="companion",
        description="A fair, talking spinner and referee for a real board game.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:  # Importing the others would slow the start.
            module = import_module(f"companion.commands.{name}")
            module.add_arguments(command)
            command.add_argument("--config", metavar="FILE", help="the settings file")
            command.add_argument("--data", metavar="FOLDER", help="the folder of the journal")
            command.set_defaults(main=module.main)
    return parser


def _set_up_output() -> None:
    """Makes the standard streams safe to write any text to, and sends the log to standard error."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before the start.
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    if hasattr(sys.stdout, "reconfigure"):
        # A label in any script, on any terminal. A locale of plain ASCII is one that was never set.
        unset = sys.stdout.encoding == "ascii"
        sys.stdout.reconfigure(encoding="utf-8" if unset else None, errors="backslashreplace")
    handler = logging.StreamHandler()
    handler.setFormatter(_PlainLines())
    log = logging.getLogger("companion")
    log.handlers = [handler]
    log.setLevel(logging.INFO)
