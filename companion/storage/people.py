"""People's photos."""

from msgspec.structs import replace

from companion.core.errors import BadInput
from companion.core.settings import Person
from companion.storage.folders import Folders


def with_picture(who: str, person: Person, folders: Folders) -> Person:
    """The photo lies beside the settings; else on the boot partition, where those may be from."""
    if not person.photo:
        return person
    from companion.convert.media import prepare_picture
    from companion.files.locating import locate
    from companion.storage.layouts import layout_path

    on_boot = layout_path(folders, person.photo).is_relative_to(folders.boot)
    try:
        photo = locate(
            person.photo, folders.boot if on_boot else folders.settings.parent, "picture"
        )
        return replace(person, picture=str(prepare_picture(photo, folders.cache)))
    except BadInput as error:
        raise error.within(f"people.{who}.photo").within(folders.settings) from None
