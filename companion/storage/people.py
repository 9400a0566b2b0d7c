"""Finds people's photos for the snapshot."""

from pathlib import Path

from msgspec.structs import replace

from companion.convert.copies import notices_of_copy
from companion.convert.media import prepare_picture
from companion.core.errors import BadInput
from companion.core.notices import Notice
from companion.core.settings import Person
from companion.files.locating import locate
from companion.storage.folders import Folders
from companion.storage.layouts import layout_path


def with_picture(who: str, person: Person, folders: Folders) -> Person:
    """The person with a small copy of their photo, which is found as a board file is."""
    if not person.photo:
        return person
    on_boot = layout_path(folders, person.photo).is_relative_to(folders.boot)
    folder = folders.boot if on_boot else folders.settings.parent
    try:
        photo = locate(person.photo, folder, "picture")
        return replace(person, picture=str(prepare_picture(photo, folders.cache)))
    except BadInput as error:
        raise error.within(f"people.{who}.photo").within(folders.settings) from None


def photo_notices(who: str, pictured: Person, folders: Folders) -> tuple[Notice, ...]:
    """What was left out of the copy that `with_picture` has given this person."""
    if not pictured.picture:
        return ()
    return notices_of_copy(Path(pictured.picture), folders.settings, f"people.{who}.photo")
