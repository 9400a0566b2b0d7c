"""Runs the installer in a card's system. `tools.card` starts this with mounts of its own.

What the installer needs of this computer is mounted, or is in its environment. None of it is
written to the card, not even to a file that is deleted afterwards.
"""

import os
import platform
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tools.card import system
from tools.card.programs import PROJECT, Refusal, explained, run

SOURCES = ("pyproject.toml", "README.md", "LICENSE", "companion", "systemd")
IN_MEMORY = (
    "dev", "run", "tmp", "root", "var/tmp", "var/log", "var/cache/apt", "var/lib/apt/lists",
)  # fmt: skip
DEVICES = ("null", "zero", "full", "random", "urandom")
NETWORK_VARIABLES = (
    "http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY",
    "PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT",
)  # fmt: skip
CERTIFICATES = "/run/certificates.pem"
FORMATS = Path("/proc/sys/fs/binfmt_misc")
EMULATOR = Path("/usr/lib/binfmt.d/qemu-aarch64.conf")


def install(device: str, work: Path, boot: Path, flags: list[str]) -> None:
    socket.sethostname("raspberrypi")
    with nameless_folder() as root, mounted(root, device):
        system.check(root)
        emulate_arm()
        with system.without_machine_id(root), ExitStack() as stack:
            furnish(root, boot, stack)
            command = ["chroot", str(root), "/run/source/systemd/install.sh", *flags]
            variables = environment(root, os.environ)
            if subprocess.run(command, env=variables, stdin=subprocess.DEVNULL).returncode:
                raise Refusal("the installer failed in the image. It says why above.")
        system.turn_off_wizards(root)
        (work / "init_format").write_text(system.init_format(root))
        with suppress(Refusal):  # It only makes the packed image smaller.
            run("fstrim", root)


def emulate_arm() -> None:
    if platform.machine() == "aarch64":
        return
    run("mount", "-t", "binfmt_misc", "none", FORMATS)
    if not (FORMATS / EMULATOR.stem).exists():
        if not EMULATOR.exists():
            raise Refusal("ARM programs cannot run here. Run: sudo apt install qemu-user-static")
        (FORMATS / "register").write_bytes(EMULATOR.read_bytes())


def furnish(root: Path, boot: Path, stack: ExitStack) -> None:
    """Mounts all that the installer needs beside the card's own files, until `stack` ends."""
    stack.enter_context(mounted(root / "boot/firmware", "--bind", boot))
    stack.enter_context(mounted(root / "proc", "-t", "proc", "-o", "ro", "none"))
    for folder in IN_MEMORY:
        stack.enter_context(mounted(root / folder, "-t", "tmpfs", "none"))
    (root / "var/log/apt").mkdir()
    (root / "dev/fd").symlink_to("/proc/self/fd")
    no_services = root / "run/policy-rc.d"
    no_services.write_text("#!/bin/sh\nexit 101\n")
    no_services.chmod(0o755)
    lent = {f"dev/{name}": Path("/dev", name) for name in DEVICES}
    lent |= {name: Path("/", name) for name in ("etc/resolv.conf", "etc/hosts")}
    for name, file in (lent | {"usr/sbin/policy-rc.d": no_services}).items():
        if file.exists():
            stack.enter_context(system.set_aside(root / name))
            stack.enter_context(mounted(root / name, "--bind", "-o", "ro", file))
    (root / "run/source").mkdir()
    run("cp", "-r", *(PROJECT / name for name in SOURCES), root / "run/source")


def environment(root: Path, own: Mapping[str, str]) -> dict[str, str]:
    """The installer's variables: the way to the package servers, and no more of the builder's."""
    variables = {name: own[name] for name in NETWORK_VARIABLES if name in own}
    if trusted := ssl.get_default_verify_paths().cafile:
        shutil.copyfile(trusted, f"{root}{CERTIFICATES}")
        (root / "run/apt.conf").write_text(f'Acquire::https::CaInfo "{CERTIFICATES}";\n')
        variables |= {"PIP_CERT": CERTIFICATES, "APT_CONFIG": "/run/apt.conf"}
    return variables | {"HOME": "/root", "LANG": "C.UTF-8", "PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}


@contextmanager
def nameless_folder() -> Iterator[Path]:
    """Makes a folder to mount on, whose path tells nothing of the builder.

    ext4 writes down where it is mounted, and the builder's own folders may have their name.
    """
    folder = Path(tempfile.mkdtemp(prefix="card-", dir="/tmp"))
    try:
        yield folder
    finally:
        folder.rmdir()


@contextmanager
def mounted(place: Path, *source: str | Path) -> Iterator[None]:
    run("mount", *source, place)
    try:
        yield
    finally:
        run("umount", place)


if __name__ == "__main__":
    with explained():
        os.umask(0o022)
        device, work, boot, *flags = sys.argv[1:]
        install(device, Path(work), Path(boot), flags)
