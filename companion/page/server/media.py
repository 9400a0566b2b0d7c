"""A family's pictures and sounds, by ids that give no path away.

Only what the converter has made is ever served or kept, so an SVG never runs and a photo has lost
its place and time.
"""

import secrets
import shutil
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from companion.convert.copies import converted, notices_of_copy
from companion.convert.media import prepare_sound
from companion.core.notices import Reading
from companion.files.faults import naming
from companion.files.writing import write_whole
from companion.page.server.refusals import Refused, gone
from companion.storage.folders import Folders
from companion.storage.things.thing import content_name

UploadKind = Literal["picture", "photo", "sound"]


class Media:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._unsaved = folders.unsaved
        self._key = secrets.token_bytes(16)
        self._paths: dict[str, Path] = {}
        shutil.rmtree(self._unsaved, ignore_errors=True)

    def id_of(self, path: str | Path) -> str:
        """The id under which a converted copy is served from now on."""
        name = blake2b(bytes(Path(path)), key=self._key, digest_size=12).hexdigest()
        medium = name + Path(path).suffix.lower()
        self._paths[medium] = Path(path)
        return medium

    def picture(self, name: str) -> str:
        """A picture's name as a browser gets it, with an id in place of a path."""
        return f"media:{self.id_of(name)}" if Path(name).is_absolute() else name

    def path(self, medium: str, ending: str = "") -> Path:
        path = self._paths.get(medium)
        if not (path and medium.endswith(ending) and path.is_file()):
            raise Refused(404, "medium_gone") if ending else gone()
        return path

    def convert(self, kind: UploadKind, upload: Path) -> Reading[str]:
        with naming(Path(upload.name)):
            copy = converted(kind, upload, upload.parent)
        return Reading(self.adopt(copy), notices_of_copy(copy, upload))

    def adopt(self, copy: Path) -> str:
        """Holds a copy until the page stops, in case a form is saved with it. Returns its id."""
        held = self._unsaved / content_name(copy)
        write_whole(held, copy.read_bytes())
        return self.id_of(held)

    def discard(self, medium: str) -> None:
        """Drops an upload that no form needs any more."""
        path = self._paths.get(medium)
        if path and path.parent == self._unsaved:
            path.unlink(missing_ok=True)

    def sound(self, path: Path) -> str:
        return self.id_of(prepare_sound(path, self._folders.cache))
