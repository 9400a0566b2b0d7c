"""A wheel as one file, to bring from elsewhere or to pass on."""

import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit

from companion.convert.copies import converted
from companion.core.errors import BadInput
from companion.core.wheel import Wheel
from companion.files.archives import Archive
from companion.files.faults import Unusable, naming
from companion.page.routes.wheel_drafts import WheelDraft, as_document
from companion.page.server.media import Media
from companion.storage.typed.text import decode, parse_toml
from companion.storage.wheels.building import read_wheel, wheel_from
from companion.storage.wheels.documents import read_document, sector_tables

MOST_MEDIUM_MEGABYTES = 25


def export(draft: WheelDraft, media: Media, stem: str, folder: Path) -> Path:
    """A wheel file, in a zip archive with its pictures and sounds if it has any."""
    paths: dict[str, Path] = {}

    def named(medium: str, ending: str) -> str:
        paths[name := f"{len(paths) + 1}{ending}"] = media.path(medium, ending)
        return name

    text = tomlkit.dumps(as_document(draft, named))
    if not paths:
        (path := folder / f"{stem}.toml").write_text(text, encoding="utf-8")
        return path
    with zipfile.ZipFile(path := folder / f"{stem}.zip", "w") as archive:
        archive.writestr(f"{stem}.toml", text)
        for name, source in paths.items():
            archive.write(source, name)
    return path


def read_upload(path: Path) -> tuple[Wheel, int]:
    """With how many pictures and sounds did not come with it. It reads nothing else on the box."""
    cache = path.parent.parent
    if path.suffix.lower() == ".zip":
        with naming(path), path.open("rb") as file:
            archive = Archive(file)
            if not (name := next((n for n in archive.sizes if n.lower().endswith(".toml")), "")):
                raise Unusable("not_a_list", "it holds no wheel file.")
            document = parse_toml(decode(archive.read(name, 1)))
            missing = _fetch_media(document, lambda key, name: _unpacked(archive, key, name, cache))
        return wheel_from(document, path.with_suffix(".toml"), cache), missing
    try:
        document = read_document(path, cache)
    except BadInput:
        return read_wheel(path, cache), 0  # It may yet be read as plain lines, which name no files.
    missing = _fetch_media(document, lambda key, name: None)
    return (wheel_from(document, path, cache) if missing else read_wheel(path, cache)), missing


def _fetch_media(document: dict[str, Any], fetch: Callable[[str, str], Path | None]) -> int:
    """Replaces each name of a file with a converted copy, or takes it out. Counts those."""
    missing = 0
    for sector in sector_tables(document):
        for key in ("picture", "sound"):
            if key in sector and not isinstance(sector[key], Path):
                if copy := fetch(key, str(sector.pop(key))):
                    sector[key] = copy
                missing += not copy
    return missing


def _unpacked(archive: Archive, key: str, name: str, folder: Path) -> Path | None:
    if name not in archive.sizes:
        return None
    path = folder / f"part-{list(archive.sizes).index(name)}"
    if not path.exists():
        path.write_bytes(archive.read(name, MOST_MEDIUM_MEGABYTES))
    return converted("picture" if key == "picture" else "sound", path, folder)
