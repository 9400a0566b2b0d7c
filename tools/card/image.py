"""A card's image file: its two partitions, their size, and packing it."""

import filecmp
import lzma
import math
import re
import shutil
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tools.card.programs import Refusal, run

SECTOR = 512
TABLE_START, TABLE_END = 446, 510
TABLE_MARK = b"\x55\xaa"
ENTRY = struct.Struct("<4xB3xII")
"""A partition's type, first sector and number of sectors."""
FAT_TYPES, LINUX_TYPE = (0x0B, 0x0C, 0x0E), 0x83
XZ_MAGIC = b"\xfd7zXZ\0"
MEBIBYTE = 1 << 20
ROOM = 1024 * MEBIBYTE
"""The free space that the installation needs. The system takes the rest at its first start."""
GET_IT = "Download Raspberry Pi OS Lite (64-bit), and name its .img.xz file."


class Partition(NamedTuple):
    start: int
    size: int


def check(source: Path) -> None:
    if not source.is_file():
        raise Refusal(f"{source} is no file. {GET_IT}")
    partitions(source)


def _is_packed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(XZ_MAGIC)) == XZ_MAGIC


def partitions(path: Path) -> tuple[Partition, Partition]:
    """Reads where the boot and the root partition lie, in bytes, or refuses the image."""
    try:
        with lzma.open(path) if _is_packed(path) else path.open("rb") as file:
            sector = file.read(SECTOR)
    except (EOFError, lzma.LZMAError):
        sector = b""
    if sector[TABLE_END:] == TABLE_MARK:
        (fat, *boot), (linux, *root), *others = ENTRY.iter_unpack(sector[TABLE_START:TABLE_END])
        if fat in FAT_TYPES and linux == LINUX_TYPE and not any(kind for kind, *_ in others):
            return Partition(*(n * SECTOR for n in boot)), Partition(*(n * SECTOR for n in root))
    raise Refusal(f"{path} is no image with a boot and a root partition. {GET_IT}")


def unpack(source: Path, card: Path) -> None:
    if _is_packed(source):
        _xz("--decompress", source, card)
    else:
        run("cp", "--sparse=always", "--no-preserve=mode", "--", source, card)
    if card.stat().st_size < sum(partitions(card)[1]):
        raise Refusal(f"{source} is cut short. Download it again.")


def pack(card: Path, packed: Path) -> None:
    _xz("-3", card, packed)


def _xz(option: str, source: Path, target: Path) -> None:
    with source.open("rb") as read, target.open("wb") as written:
        if subprocess.run(["xz", "--threads=0", option], stdin=read, stdout=written).returncode:
            raise Refusal(f"xz failed on {source}. See that it is whole, and the disk not full.")


def make_room(card: Path) -> None:
    """Grows the root file system until it has `ROOM` free."""
    with root_device(card) as device:
        check_file_system(device)
        facts = dict(re.findall(r"(?m)^(.+?): +(\d+)$", run("dumpe2fs", "-h", device)))
    short = ROOM - int(facts["Free blocks"]) * int(facts["Block size"])
    if short > 0:
        lengthen_root(card, math.ceil(short / MEBIBYTE) * MEBIBYTE)
        with root_device(card) as device:
            run("resize2fs", device)


def lengthen_root(card: Path, more: int) -> None:
    """Lengthens the image and its root partition by so many bytes.

    Nothing else in the table changes: the system finds its partitions by the table's id.
    """
    start, size = partitions(card)[1]
    with card.open("r+b") as file:
        file.truncate(start + size + more)
        file.seek(TABLE_START + 2 * ENTRY.size - 4)
        file.write(struct.pack("<I", (size + more) // SECTOR))


def check_file_system(device: str) -> None:
    run("e2fsck", "-f", "-p", device, worst_status=1)  # 1 means that it has mended something.


@contextmanager
def root_device(card: Path) -> Iterator[str]:
    start, size = partitions(card)[1]
    device = run("losetup", "--find", "--show", f"--offset={start}", f"--sizelimit={size}", card)
    try:
        yield device
    finally:
        run("losetup", "--detach", device)


@contextmanager
def boot_files(card: Path, folder: Path) -> Iterator[Path]:
    """Gives the boot partition as a folder, and copies the changes back afterwards.

    It is not mounted, since not every kernel can mount FAT.
    """
    drive = f"{card}@@{partitions(card)[0].start}"
    before, after = folder / "before", folder / "after"
    before.mkdir(parents=True)
    run("mcopy", "-s", "-i", drive, "::*", before)
    shutil.copytree(before, after)
    yield after
    for path in sorted(after.rglob("*")):
        name = path.relative_to(after)
        if path.is_dir():
            if not (before / name).is_dir():
                run("mmd", "-i", drive, f"::{name}")
        elif not ((before / name).is_file() and filecmp.cmp(path, before / name, shallow=False)):
            run("mcopy", "-o", "-i", drive, path, f"::{name}")
