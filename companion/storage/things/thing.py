"""A thing of the family's, with its identity and the files that it owns."""

import re
import secrets
from collections.abc import Callable, Iterator
from hashlib import blake2b, file_digest
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.storage.folders import NAME_OF

ThingKind = Literal["person", "photo", "recording", "notes", "wheel", "board", "file"]
"""A photo is a thing of its own only once it has been taken from its person. A file is anything
else in the data folder."""
Ref = tuple[ThingKind, str]
"""What tells a thing from all others on one box, through every renaming."""


class Owned(Struct, frozen=True):
    """A picture or a sound that belongs to a thing."""

    path: str
    """Where it is now."""
    place: str = ""
    """Its name from the thing's own folder. Empty if it has to be given one."""


class Thing(Struct, frozen=True, omit_defaults=True):
    kind: ThingKind
    key: str
    """A person's id, a recording's phrase, or the name of a file."""
    label: str = ""
    table: dict[str, Any] = {}
    """A person's or a wheel's keys in the settings."""
    file: str = ""
    """Where the file of a wheel, a board or a person's progress notes is now."""
    media: dict[str, Owned] = {}
    """By the names that its file or its table gives them."""
    id: str = ""
    """What a wheel is known by on any box: the `id` in its file, or else the file's digest."""
    has_own_id: bool = False
    history: str = ""
    """What the journal calls a wheel: the name that its file had first."""
    labels: dict[str, str] = {}
    """A wheel's labels by their sectors' ids. They are noted when it is deleted or replaced."""

    @property
    def ref(self) -> Ref:
        return self.kind, self.history or self.key

    @property
    def owner(self) -> Ref:
        """The thing that this one is deleted and erased with. Most own themselves."""
        if self.kind in ("photo", "notes"):
            return "person", self.key
        if self.kind == "recording" and self.key.startswith(NAME_OF):
            return "person", self.key.removeprefix(NAME_OF)
        return self.ref

    @property
    def paths(self) -> Iterator[Path]:
        if self.file:
            yield Path(self.file)
        yield from (Path(owned.path) for owned in self.media.values())

    @property
    def is_whole(self) -> bool:
        """Whether it has what a thing of its kind is put back from."""
        if self.kind == "recording":
            return bool(self.media)
        if self.kind == "photo":
            return "photo" in self.table
        return self.kind == "person" or bool(self.file)

    def moved(self, move: Callable[[Path], str]) -> "Thing":
        """This thing with its files elsewhere. A picture or sound that gets no path is left out."""
        media = {name: replace(own, path=move(Path(own.path))) for name, own in self.media.items()}
        return replace(
            self,
            file=move(Path(self.file)) if self.file else "",
            media={name: owned for name, owned in media.items() if owned.path},
        )


def new_id() -> str:
    return secrets.token_hex(6)


def person_id(made_from: str = "") -> str:
    """An id that tells nothing of a person. The same text always makes the same one."""
    token = blake2b(made_from.encode(), digest_size=6).hexdigest() if made_from else new_id()
    return f"p-{token}"


def is_made_id(who: str) -> bool:
    return bool(re.fullmatch("p-[0-9a-f]{12}", who))


def are_one_person(one: Thing, other: Thing) -> bool:
    """Whether two with the same id are the same: one that was typed is on many boxes."""
    if is_made_id(one.key):
        return True
    names = [str(thing.table.get("name", "")).casefold() for thing in (one, other)]
    photos = [[digest(path) for path in thing.paths] for thing in (one, other)]
    return names[0] == names[1] or bool(photos[0] and photos[0] == photos[1])


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, lambda: blake2b(digest_size=10)).hexdigest()


def content_name(path: Path) -> str:
    """A name made from the file's content, so that it never replaces another."""
    return digest(path) + path.suffix.lower()


def has_content_name(path: Path) -> bool:
    return bool(re.fullmatch("[0-9a-f]{20}", path.stem))
