"""`companion restore`: restores a backup, and says what that has changed."""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.audio.forgetting import forget_typed_speech
from companion.core.errors import BadInput, printable
from companion.files.faults import naming, plain_file
from companion.files.writing import UNFINISHED_CHANGE
from companion.log import log
from companion.storage.backup.merging import RestorePreview
from companion.storage.backup.restoring import check_restore, order_restore, preview_restore
from companion.storage.backup.unpacking import unpack
from companion.storage.finishing import finish_work
from companion.storage.folders import Folders, find_folders
from companion.storage.things.thing import Thing
from companion.storage.unfinished import RESTORING, has_work
from companion.system.lock import sole_use

PATIENCE_SECONDS = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a backup of this or another box")


def main(options: argparse.Namespace) -> int:
    folders = _folders(options)
    with naming(options.file):
        plain_file(options.file)
    try:
        preview = _restore(options.file, folders)
    except OSError as error:
        place = options.file if error.filename == str(options.file) else folders.data
        fix = "Check the room on the card, and who may read and write there."
        raise BadInput(f"{place}: nothing was restored ({error.strerror}). {fix}") from None
    except BadInput as error:
        raise error.within(options.file) from None
    for line in _report(preview):
        print(printable(line))
    for line in _warnings(preview):
        log.warning("%s: %s", options.file, line)
    return 0


def _folders(options: argparse.Namespace) -> Folders:
    """On a new card, the file after --config is yet to be made."""
    folders = find_folders(options.data, None)
    return Folders(folders.data, Path(options.config).absolute()) if options.config else folders


def _restore(file: Path, folders: Folders) -> RestorePreview:
    _see_work_done(folders)
    unpacked = unpack(file, folders)
    try:
        preview = preview_restore(folders, unpacked)
        if not preview.changes_nothing:
            order_restore(folders, unpacked)
            _see_work_done(folders)
            check_restore(folders)
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    return preview


def _see_work_done(folders: Folders) -> None:
    """Does it, unless a box runs on the folder: that one notices, and starts again to do it."""
    end = time.monotonic() + PATIENCE_SECONDS
    while has_work(folders, (RESTORING, UNFINISHED_CHANGE)):
        with suppress(BadInput), sole_use(folders.data):
            finish_work(folders, forget_typed_speech)
            end = 0
        if time.monotonic() < end:
            time.sleep(0.1)
        elif has_work(folders, (RESTORING, UNFINISHED_CHANGE)):
            raise BadInput("it is not all in place yet. The box's next start goes on with it.")


def _report(preview: RestorePreview) -> Iterator[str]:
    if preview.changes_nothing:
        yield "The box has all of this backup already. Nothing has changed."
        return
    replaced = [_called(thing) for thing in preview.replaced]
    if preview.replaces_settings:
        replaced.append("the settings")
    if preview.replaces_games:
        replaced.append("the past games")
    lists = {"Added": map(_called, preview.added), "Replaced": replaced}
    for title, names in (lists | {"Kept": map(_called, preview.staying)}).items():
        if listed := ", ".join(names):
            yield f"{title}: {listed}"
    if preview.ownerless:
        yield f"Pictures and recordings with no owner, now on the deleted list: {preview.ownerless}"
    yield 'To undo this, open "Deleted or replaced" on the page.'


def _called(thing: Thing) -> str:
    return f'{thing.kind} "{thing.label or thing.key}"'


def _warnings(preview: RestorePreview) -> Iterator[str]:
    if preview.settings_have_mistakes:
        yield "its settings have a mistake. The lines that could not be read are left out."
    if preview.journal_is_damaged:
        yield "its journal is too damaged to read, so the box keeps its own."
    if preview.missing:
        yield f"it names {preview.missing} files that it does not hold. Add those again."
