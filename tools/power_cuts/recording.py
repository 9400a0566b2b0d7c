"""Boots Linux under QEMU, plays the scenarios there, and logs each write to the card."""

import subprocess
import sysconfig
from pathlib import Path

from tools.power_cuts.block_log import SECTOR_BYTES
from tools.power_cuts.marks import CARD, FILE_SYSTEM_BYTES, MARK_BYTES

PROJECT = Path(__file__).resolve().parents[2]
CARD_FOLDER = "/srv"
PATIENCE_SECONDS = 3600
_SCRIPT = """
export PATH=/usr/sbin:/usr/bin HOME=/tmp SDL_AUDIODRIVER=dummy PYTHONDONTWRITEBYTECODE=1
export PYTHONPATH=/mnt/packages WITHOUT_FSYNC={without}
mount -t proc proc /proc
mkdir /dev/pts && mount -t devpts devpts /dev/pts
mount -t tmpfs tmpfs /mnt && mount -t tmpfs tmpfs /tmp
for name in project packages released; do
    mkdir /mnt/$name && mount -t 9p -o ro,trans=virtio,cache=loose $name /mnt/$name
done
mount -t ext4 -o noatime {card} {folder}
cd /mnt/project && python3 -m tools.power_cuts.scenarios {folder} {scenarios}
echo "The kernel now panics, which is how this machine stops."
"""


def record(
    out: Path, kernel: Path, system: Path, released: Path, scenarios: list[str], without: str
) -> None:
    """Plays the scenarios, and leaves `blank.img`, `writes.log` and `console.txt` in `out`."""
    (out / "script").mkdir(parents=True, exist_ok=True)
    values = {"without": without, "card": CARD, "folder": CARD_FOLDER}
    (out / "script/play.sh").write_text(_SCRIPT.format(scenarios=" ".join(scenarios), **values))
    blank, card, log = out / "blank.img", out / "card.img", out / "writes.log"
    _make_blank_card(blank)
    card.write_bytes(blank.read_bytes())
    log.write_bytes(b"")
    shared = {
        "system": system,
        "script": out / "script",
        "project": PROJECT,
        "packages": Path(sysconfig.get_path("purelib")),
        "released": released,
    }
    subprocess.run(_qemu_command(out, kernel, shared), check=True, timeout=PATIENCE_SECONDS)
    card.unlink()


def _make_blank_card(path: Path) -> None:
    path.write_bytes(bytes(FILE_SYSTEM_BYTES + MARK_BYTES))
    # As on a Pi's card, although for so small a one mkfs would choose smaller blocks.
    layout = ["-T", "default", "-b", "4096", "-E", "lazy_itable_init=0,lazy_journal_init=0"]
    subprocess.run(["mkfs.ext4", "-q", *layout, path, f"{FILE_SYSTEM_BYTES // 1024}k"], check=True)


def _qemu_command(out: Path, kernel: Path, shared: dict[str, Path]) -> list[str]:
    card, log = out / "card.img", out / "writes.log"
    start = "mount -t 9p -o trans=virtio script /media; . /media/play.sh"
    boot = (
        "root=system rootfstype=9p rootflags=trans=virtio,cache=loose ro console=ttyS0 quiet"
        f' panic=-1 init=/bin/sh -- -c "{start}"'
    )
    drive = (
        f"if=virtio,driver=blklogwrites,log-sector-size={SECTOR_BYTES},log-super-update-interval=1,"
        f"file.driver=file,file.filename={card},file.cache.no-flush=on,"
        f"log.driver=file,log.filename={log},log.cache.no-flush=on"
    )
    command = ["qemu-system-x86_64", "-accel", "tcg", "-cpu", "max", "-m", "512", "-nodefaults"]
    command += ["-display", "none", "-nic", "none", "-no-reboot", "-drive", drive]
    command += ["-serial", f"file:{out}/console.txt", "-kernel", str(kernel), "-append", boot]
    for tag, path in shared.items():
        command += ["-virtfs", f"local,path={path},mount_tag={tag},security_model=none,readonly=on"]
    return command
