"""Where a family's files are kept."""

import os
from pathlib import Path

from msgspec import Struct

from companion.core.errors import BadInput

PROGRAM_NAME = "tabletop-companion"
APPLIANCE_DATA = Path("/var/lib/companion")
BOOT_FOLDER = Path("/boot/firmware/companion")
"""It is on the one partition of a Pi's card that any laptop can write."""

NAMES_FOLDER = "names"
"""Recorded names lie in this folder, beside those of the languages."""
NAME_OF = "name."
"""How the id of a recorded name begins. The rest is a person's id, or a colour."""
UPLOADED = f"{NAME_OF}uploaded/"
"""How that of a name begins which a form has yet to save. The rest is its file's name."""


class Folders(Struct, frozen=True):
    """The box's folders, all as absolute paths."""

    data: Path
    settings: Path
    boot: Path = BOOT_FOLDER

    @property
    def flags(self) -> list[str]:
        """The flags that give another of the program's processes the same folders."""
        flags = ["--data", str(self.data)]
        if self.settings != self.data / "settings.toml":
            flags += ["--config", str(self.settings)]
        return flags

    @property
    def journal(self) -> Path:
        return self.data / "journal.sqlite"

    @property
    def wheels(self) -> tuple[Path, ...]:
        return self.data / "wheels", self.boot / "wheels"

    @property
    def recordings(self) -> Path:
        return self.data / "recordings"

    @property
    def progress(self) -> Path:
        return self.data / "progress"

    def notes_of(self, who: str) -> Path:
        """The file of a person's progress notes."""
        return self.progress / f"{who}.jsonl"

    @property
    def deleted(self) -> Path:
        return self.data / "deleted"

    @property
    def voices(self) -> Path:
        return self.data / "voices"

    @property
    def cache(self) -> Path:
        """The folder of what can be made again: synthesised speech and converted files."""
        return self.data / "cache"

    @property
    def unsaved(self) -> Path:
        """The folder of pictures and sounds that a form on the page has yet to save."""
        return self.cache / "unsaved"


def find_folders(data: str | None, config: str | None) -> Folders:
    """The folders that `--data` and `--config` name; else the appliance's; else the user's own."""
    if data:
        folder = Path(data).absolute()
    elif os.path.isdir(APPLIANCE_DATA):  # noqa: PTH112 (Path.is_dir raises if it may not look)
        folder = APPLIANCE_DATA
    else:
        from platformdirs import user_data_path

        folder = user_data_path(PROGRAM_NAME, appauthor=False)
    if config and not os.path.exists(config):  # noqa: PTH110
        raise BadInput(f"{config}: there is no such file. Check the name after --config.")
    return Folders(folder, Path(config).absolute() if config else folder / "settings.toml")
