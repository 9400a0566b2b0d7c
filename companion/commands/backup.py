"""`companion backup`: saves all that a family has made as one file."""

import argparse
from contextlib import suppress
from pathlib import Path

from companion.core.errors import BadInput, printable
from companion.files.archives import LargeArchive
from companion.files.writing import whole_file
from companion.storage.backup.layout import MARK
from companion.storage.backup.saving import Backup
from companion.storage.folders import find_folders


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")


def main(options: argparse.Namespace) -> int:
    folders, path = find_folders(options.data, options.config), options.file.absolute()
    if not folders.data.is_dir():
        raise BadInput(f"{folders.data}: there is no such folder. Check the name after --data.")
    try:
        if _is_something_else(path):
            raise BadInput(f"{path}: this file is there already, and is no backup. Name another.")
        backup = Backup(folders)
        backup.leave_out(path)
        _save(backup, path)
    except OSError as error:
        fix = "Check the name, the room there and who may write it."
        raise BadInput(f"{path}: the backup cannot be saved ({error.strerror}). {fix}") from None
    if path.is_file():
        print(printable(f"The backup is saved as {path}."))
    return 0


def _is_something_else(path: Path) -> bool:
    if not (path.is_file() and path.stat().st_size):
        return False
    with suppress(BadInput), path.open("rb") as file:
        return MARK not in LargeArchive(file).sizes
    return True


def _save(backup: Backup, path: Path) -> None:
    """An earlier backup of that name stays until this one is whole. A pipe is simply written."""
    path.parent.stat()  # A folder that is not there is more likely a typo than wanted.
    is_a_pipe = path.exists() and not path.is_file()
    with path.open("wb") if is_a_pipe else whole_file(path) as file:
        backup.write(file)
