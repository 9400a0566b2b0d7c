"""Keeps the fuzzer's changes to files inside one folder, since an input may name any path."""

import os
import sys
from pathlib import Path
from typing import Any

_CHANGED_ARGUMENTS = {
    "os.chmod": (0,), "os.link": (0, 1), "os.mkdir": (0,), "os.remove": (0,), "os.rename": (0, 1),
    "os.rmdir": (0,), "shutil.rmtree": (0,),
}  # fmt: skip
"""For each of Python's audit events that changes a file, which of its arguments are paths."""


class Trespass(BaseException):
    """No handler of the box's catches this, so it is reported as a fault."""


def changed_paths(event: str, arguments: tuple[Any, ...]) -> list[Path]:
    if event == "open":
        named = [arguments[0]] if arguments[2] & (os.O_WRONLY | os.O_RDWR) else []
    elif event in ("os.remove", "os.rmdir") and arguments[1] != -1:
        named = []  # It is a step of `rmtree`, whose folder has been checked.
    else:
        named = [arguments[index] for index in _CHANGED_ARGUMENTS.get(event, ())]
    names = (os.fsdecode(name) for name in named if not isinstance(name, int))
    return [Path(os.path.normpath(Path(name).absolute())) for name in names if name != os.devnull]


def fence_in(folder: Path) -> None:
    """From now on, this process raises `Trespass` before it changes any file outside the folder."""

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" or event in _CHANGED_ARGUMENTS:
            for path in changed_paths(event, arguments):
                if not path.is_relative_to(folder):
                    raise Trespass(event, path)

    sys.dont_write_bytecode = True
    sys.addaudithook(check)
