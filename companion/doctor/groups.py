"""Checks whether this user, and the service, may open the devices that are there."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from companion.doctor.findings import Checkup, Findings, fault, fine, has_desktop
from companion.doctor.service import is_appliance

DEV = Path("/dev")
GROUPS = {
    "audio": "snd/pcm*p",
    "dialout": "ttyACM*",
    "gpio": "gpiochip*",
    "input": "input/event*",
    "video": "fb[0-9]*",
}
"""The service's groups, and the devices that each opens."""
READ_AND_WRITE = stat.S_IRGRP | stat.S_IWGRP


def check_groups(checkup: Checkup) -> Findings:
    """Checks each group's devices, except on a desktop.

    A desktop needs no group but the Pico's, and that has a check of its own.
    """
    appliance = is_appliance(checkup)
    if has_desktop() and not appliance:
        return
    faults = []
    for group, pattern in GROUPS.items():
        devices = sorted(DEV.glob(pattern))
        barred_to_service = [path for path in devices if appliance and not _is_open_to(group, path)]
        barred_to_user = [path for path in devices if not os.access(path, os.R_OK | os.W_OK)]
        if barred_to_service:
            fix = f"It should belong to the group {group}. Run the installer again, and restart."
            faults.append(fault(f"the service may not open {barred_to_service[0]}", fix))
        elif barred_to_user:
            fix = f"Run: sudo usermod -aG {group} $USER, and log in again."
            faults.append(fault(f"you may not open {barred_to_user[0]}", fix))
    yield from faults
    if not faults:
        yield fine("every device that is there may be opened")


def _is_open_to(group: str, path: Path) -> bool:
    with suppress(KeyError):
        return path.group() == group and path.stat().st_mode & READ_AND_WRITE == READ_AND_WRITE
    return False
