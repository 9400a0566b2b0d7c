"""All the checks, in their order."""

from collections.abc import Callable

from companion.doctor.camera import check_camera
from companion.doctor.files import check_disk, check_journal, check_settings
from companion.doctor.findings import Checkup, Findings, fault
from companion.doctor.groups import check_groups
from companion.doctor.panel import check_panel
from companion.doctor.pico import check_pico
from companion.doctor.pins import check_pins
from companion.doctor.service import check_service
from companion.doctor.sound import check_sound, check_speech

Check = Callable[[Checkup], Findings]
BEFORE_STOPPING: dict[str, Check] = {"Settings": check_settings, "Service": check_service}
"""The checks that are made before the service is stopped, by the title of each."""
PARTS: dict[str, Check] = {
    "Disk": check_disk,
    "Journal": check_journal,
    "Groups": check_groups,
    "Screen": check_panel,
    "Sound": check_sound,
    "Speech": check_speech,
    "Pins": check_pins,
    "Pico": check_pico,
    "Camera": check_camera,
}


def whatever_happens(check: Check, checkup: Checkup) -> Findings:
    """Yields a check's findings, and its own failure as one more.

    A broken box is what this command is for, so one check's failure stops no other.
    """
    try:
        yield from check(checkup)
    except Exception as error:
        yield fault(f"cannot be checked: {error}", "")
