"""The list of systems without which Raspberry Pi Imager 2 offers no Wi-Fi or user settings."""

import datetime
import hashlib
from pathlib import Path

BOARDS = {
    "Raspberry Pi Zero 2 W": "pi3-64bit",
    "Raspberry Pi 3": "pi3-64bit",
    "Raspberry Pi 4": "pi4-64bit",
    "Raspberry Pi 5": "pi5-64bit",
}


def describe(
    card: Path, packed: Path, icon: Path, address: str, init_format: str, models: dict[str, str]
) -> dict[str, object]:
    """Builds the manifest. `address` is the URL of the folder that holds `packed` and `icon`."""
    address = address.rstrip("/")
    parts = ", ".join(f"{part}: {model}" for part, model in models.items())
    system = {
        "name": "Tabletop Companion",
        "description": f"A spinner and referee for board games ({parts})",
        "icon": f"{address}/{icon.name}",
        "url": f"{address}/{packed.name}",
        "extract_size": card.stat().st_size,
        "extract_sha256": _sha256(card),
        "image_download_size": packed.stat().st_size,
        "image_download_sha256": _sha256(packed),
        "release_date": datetime.date.today().isoformat(),
        "devices": sorted(set(BOARDS.values())),
        "init_format": init_format,
    }
    # This list takes the place of Imager's own, so its first page needs boards to offer.
    boards = [{"name": name, "description": "", "tags": [tag]} for name, tag in BOARDS.items()]
    return {"imager": {"devices": boards}, "os_list": [system]}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
