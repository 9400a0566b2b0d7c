"""What can be asked of the keeper. A picture or a sound is the path of a converted copy."""

from typing import Any

from msgspec import Struct

from companion.core.seating import Seating
from companion.core.settings import Key, Settings
from companion.storage.things.thing import ThingKind


class _Request(Struct, frozen=True, tag=True):
    pass


class SavePerson(_Request, frozen=True):
    who: str
    table: dict[str, Any]
    """Their keys in the settings, but for the colour and the photo."""
    seating: Seating | None = None
    """The line-up, if that changes with it."""
    for_next_game: bool = False
    photo: str | None = None
    """None keeps the photo that they have, and "" removes it."""
    recording: str | None = None
    """The recording of their name, given in the same way. None keeps it only if the name stays."""
    removed_settings: tuple[Key, ...] = ()


class SaveSeating(_Request, frozen=True):
    seating: Seating
    for_next_game: bool = False


class SaveWheel(_Request, frozen=True):
    id: str
    """The wheel's identity. If no wheel has it, this one is new."""
    file_name: str
    """The name of its file. A new wheel gets another if this one was ever used."""
    keys: dict[str, Any]
    no_repeats: bool | None = None
    """What the settings are to say about it, over its file."""


class SaveRecording(_Request, frozen=True):
    key: str
    label: str
    sound: str
    """With none, the recording is removed."""


class SaveRemark(_Request, frozen=True):
    who: str
    session: str
    text: str


class SaveBoard(_Request, frozen=True):
    file_name: str
    label: str
    keys: dict[str, Any]
    settings: tuple[tuple[Key, Any], ...] = ()


class KeepBoard(_Request, frozen=True):
    """Puts a board on the deleted list as it is now, before the menu teaches it anew."""

    file_name: str


class DeleteThing(_Request, frozen=True):
    kind: ThingKind
    key: str
    for_next_game: bool = False


class BringBack(_Request, frozen=True):
    number: int
    may_swap: bool = False
    """Whether a photo, recording or board that now has its place may go to the list for it."""
    for_next_game: bool = False


class EraseItem(_Request, frozen=True):
    number: int


class EraseStray(_Request, frozen=True):
    """Erases a person or a wheel that only past games still name."""

    kind: ThingKind
    key: str


class Tidy(_Request, frozen=True):
    """Asks only for what comes before and after every other request."""


KeeperRequest = (
    SavePerson | SaveSeating | SaveWheel | SaveRecording | SaveBoard | KeepBoard | DeleteThing
    | BringBack | EraseItem | EraseStray | SaveRemark | Tidy
)  # fmt: skip


class KeeperAnswer(Struct, frozen=True):
    key: str = ""
    """What the thing that was saved or brought back is called now."""
    number: int | None = None
    """The item that this has added to the deleted list."""
    refusal: str = ""
    """Why nothing was done: `gone`, `taken` (its place is), `no_owner`, `is_back` or `full`."""
    edited: tuple[Key, ...] = ()
    """The keys of the settings that have changed."""
    settings: Settings | None = None
    has_changed: bool = False
