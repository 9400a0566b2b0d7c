"""The files of the system on a card: whether it is fit to pass on, and its first start."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.card.image import GET_IT
from tools.card.programs import Refusal

ELF_MACHINE = struct.Struct("<18xH")
AARCH64 = 183
PRIVATE = (
    "etc/ssh/ssh_host_*_key",
    "etc/NetworkManager/system-connections/*",
    "home/*/.ssh/*",
    "root/.ssh/*",
    "var/lib/companion",
)
UNITS = "etc/systemd/system"
NO_WIZARD = """\
# Tabletop Companion has no keyboard to answer a wizard with. A userconf file still makes a user.
[Unit]
ConditionPathExists=|/boot/firmware/userconf
ConditionPathExists=|/boot/firmware/userconf.txt
"""


def check(root: Path) -> None:
    """Refuses a system that is not 64-bit, or that has been in use and so holds secrets."""
    dpkg = root / "usr/bin/dpkg"
    header = dpkg.read_bytes()[: ELF_MACHINE.size] if dpkg.is_file() else b""
    if len(header) < ELF_MACHINE.size or ELF_MACHINE.unpack(header) != (AARCH64,):
        raise Refusal(f"the image holds no 64-bit Raspberry Pi OS. {GET_IT}")
    found = [f"/{path.relative_to(root)}" for pattern in PRIVATE for path in root.glob(pattern)]
    users = re.findall(r"(?m)^([^:\n]+):!*\$", (root / "etc/shadow").read_text(errors="replace"))
    found += [f"a password for {user}" for user in users]
    if found:
        raise Refusal(f"the image has been in use: it holds {', '.join(found)}. {GET_IT}")


def init_format(root: Path) -> str:
    """How Imager has to hand this system its settings.

    That does not go by release: the first Trixie image had no cloud-init.
    """
    return "cloudinit-rpi" if (root / "usr/bin/cloud-init").exists() else "systemd"


def turn_off_wizards(root: Path) -> None:
    """Keeps the first start's wizards from running.

    Merely disabled, they could be enabled again by systemd's presets at the first start.
    """
    units = root / UNITS
    (units / "userconfig.service.d").mkdir(parents=True, exist_ok=True)
    (units / "userconfig.service.d/companion.conf").write_text(NO_WIZARD)
    _link(units / "systemd-firstboot.service", "/dev/null")
    # The wizard would have enabled this when it was done.
    _link(units / "getty.target.wants/getty@tty1.service", "/lib/systemd/system/getty@.service")


def _link(path: Path, target: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


@contextmanager
def without_machine_id(root: Path) -> Iterator[None]:
    """Clears the machine id afterwards. A package may make one, and each box must have its own."""
    path, of_dbus = root / "etc/machine-id", root / "var/lib/dbus/machine-id"
    # This word asks systemd for a first start, which the image may rely on.
    is_first_start = path.is_file() and path.read_bytes().strip() == b"uninitialized"
    yield
    path.write_text("uninitialized\n" if is_first_start else "")
    if not of_dbus.is_symlink():
        of_dbus.unlink(missing_ok=True)


@contextmanager
def set_aside(path: Path) -> Iterator[None]:
    """Swaps a file for an empty one to mount on, since the original may be a link to outside."""
    original = path.with_name(f"{path.name}.companion-original")
    existed = path.is_symlink() or path.exists()
    if existed:
        path.rename(original)
    path.touch()
    try:
        yield
    finally:
        path.unlink()
        if existed:
            original.rename(path)
