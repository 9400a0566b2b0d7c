"""Does the work that waits in the data folder. Call it before the folder's files are opened."""

from collections.abc import Callable

from companion.core.errors import BadInput
from companion.files.changes import finish_change
from companion.log import log
from companion.storage.backup.restoring import finish_restoring
from companion.storage.folders import Folders
from companion.storage.things.erasing import OtherHolders
from companion.storage.things.giving_away import finish_erasing_everything
from companion.storage.things.keeper import Keeper


def finish_work(folders: Folders, forget_speech: Callable[[Folders], None]) -> None:
    holders = OtherHolders(forget_speech)
    keeper = Keeper(folders, holders)
    try:
        finish_change(folders.data)
        finish_erasing_everything(folders, holders)
        finish_restoring(folders, keeper)
    except (OSError, BadInput) as error:
        log.warning("a change is not finished (%s); the next start goes on with it", error)
    else:
        keeper.erase_the_oldest()
