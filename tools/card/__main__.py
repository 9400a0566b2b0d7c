"""Makes a box's card image, and its manifest for Raspberry Pi Imager, from Raspberry Pi OS Lite.

sudo python3 -m tools.card IMAGE --panel ili9341 --amplifier max98357a

It needs only the standard library, because sudo knows nothing of a virtual environment.
"""

import argparse
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tools.card import image, manifest
from tools.card.programs import PROJECT, Refusal, check_programs, explained

# Not imported: Debian's python3-systemd would take the folder's name.
LINES = runpy.run_path(str(PROJECT / "systemd" / "boot_config.py"))["LINES"]
ICON = PROJECT / "companion" / "assets" / "art" / "wheel.svg"
# With its own mounts and processes, nothing is left behind however the installation ends.
APART = ("unshare", "--mount", "--pid", "--uts", "--fork", "--kill-child", "--mount-proc")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="sudo python3 -m tools.card", description=__doc__.partition("\n")[0]
    )
    add = parser.add_argument
    add("image", type=Path, help="Raspberry Pi OS Lite (64-bit), as .img or .img.xz")
    for part, models in LINES.items():
        add(f"--{part}", choices=[*models, "none"], type=str.lower, required=True)
    add("--camera", action="store_true", help="add the libraries for a camera")
    add("-o", "--output", type=Path, default=Path("build/card"), metavar="FOLDER")
    add("--url", type=web_address, help="the web folder in which you will publish the output")
    return parser.parse_args()


def web_address(text: str) -> str:
    if urlsplit(text).scheme not in ("http", "https"):
        raise argparse.ArgumentTypeError("it must begin with https:// or http://")
    return text


def build(options: argparse.Namespace) -> None:
    image.check(options.image)
    if sys.platform != "linux" or os.geteuid() != 0:
        raise Refusal("this mounts the image, which needs root on Linux: run it with sudo")
    check_programs()
    folder = options.output.resolve()
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    give_back(made)
    models = {part: getattr(options, part) for part in LINES}
    extras = ["camera"] if options.camera else []
    name = "-".join(("companion", *models.values(), *extras))
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder) as temporary:
        work = Path(temporary)
        card, packed = work / "card.img", work / f"{name}.img.xz"
        print(f"Copying {options.image}", flush=True)
        image.unpack(options.image, card)
        init_format = install(card, work, models, extras)
        print("Compressing", flush=True)
        image.pack(card, packed)
        icon = Path(shutil.copyfile(ICON, work / "companion.svg"))
        parts = models | dict.fromkeys(extras, "yes")
        listing = manifest.describe(
            card, packed, icon, options.url or folder.as_uri(), init_format, parts
        )
        written = work / f"{name}.rpi-imager-manifest"
        written.write_text(json.dumps(listing, indent=2))
        give_back([path.replace(folder / path.name) for path in (packed, icon, written)])
    print(f"Built {folder / packed.name}\nOpen {folder / written.name} in Raspberry Pi Imager 2.")


def install(card: Path, work: Path, models: dict[str, str], extras: list[str]) -> str:
    """Installs the box in the image. Returns how Imager has to hand this system its settings."""
    flags = [f"--{part}={model}" for part, model in models.items()]
    flags += [f"--{extra}" for extra in extras]
    image.make_room(card)
    with image.boot_files(card, work / "boot") as boot, image.root_device(card) as device:
        inner = [*APART, sys.executable, "-B", "-m", "tools.card.chroot", device]
        if status := subprocess.run([*inner, work, boot, *flags], cwd=PROJECT).returncode:
            sys.exit(status)  # It has said why.
        image.check_file_system(device)
    return (work / "init_format").read_text()


def give_back(paths: list[Path]) -> None:
    """Makes these files the property of whoever ran sudo."""
    owner = [int(os.environ.get(name, -1)) for name in ("SUDO_UID", "SUDO_GID")]
    for path in paths:
        os.chown(path, *owner)


if __name__ == "__main__":
    with explained():
        build(read_options())
