"""Says what keeps the chosen camera from being opened, without opening it."""

import os
import shutil
import sys
from pathlib import Path

from companion.camera.finding import MODULE_PROGRAM, has_a_module, is_a_picture_file, webcams
from companion.doctor.findings import Checkup, Finding, fault
from companion.doctor.service import is_appliance

_RIBBON = "switch off, and press both ends of its ribbon cable home"


def what_is_missing(checkup: Checkup) -> Finding | None:
    source = checkup.settings.camera.source
    if is_a_picture_file(source):
        return _of_a_file(checkup.folders.settings.parent / source)
    if source == "pi":
        return _of_the_module()
    if source == "phone" or sys.platform != "linux" or (source == "auto" and has_a_module()):
        return None
    if source != "auto":
        return _of_a_webcam(Path(f"/dev/video{source}" if source.isdecimal() else source), checkup)
    if found := webcams():
        return _of_a_webcam(found[0], checkup)
    return fault("none is plugged in", f"Plug in a webcam. For a Pi's module, {_RIBBON}.")


def _of_a_file(path: Path) -> Finding | None:
    if os.access(path, os.R_OK):
        return None
    fix = "Put a picture there, or choose another camera on the page."
    return fault(f"there is no picture to read at {path}", fix)


def _of_the_module() -> Finding | None:
    if not shutil.which(MODULE_PROGRAM):
        fix = "On Raspberry Pi OS, run: sudo apt install rpicam-apps-lite"
        return fault(f"a Pi's module needs {MODULE_PROGRAM}, which is not installed", fix)
    return None if has_a_module() else fault("no module is found", f"{_RIBBON.capitalize()}.")


def _of_a_webcam(device: Path, checkup: Checkup) -> Finding | None:
    if not os.access(device, os.F_OK):
        fix = 'Plug it in. Its number may have changed: source = "auto" takes the first webcam.'
        return fault(f"there is no {device}", fix)
    # The service is in the group, whether or not the person who asks is.
    if not (is_appliance(checkup) or os.access(device, os.R_OK | os.W_OK)):
        fix = "Run: sudo usermod --append --groups video $USER. Then log in again."
        return fault(f"you may not open {device}", fix)
    return None
