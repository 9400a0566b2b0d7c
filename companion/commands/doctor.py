"""Tests each part of the box and says how to mend it."""

import argparse
import logging
import sys
from collections.abc import Callable

from companion.core.errors import printable
from companion.device import log
from companion.doctor.files import check_disk, check_journal, check_settings
from companion.doctor.findings import Checkup, Findings, fault
from companion.doctor.groups import check_groups
from companion.doctor.panel import check_panel
from companion.doctor.pico import check_pico
from companion.doctor.pins import check_pins
from companion.doctor.service import borrowed_parts, check_service
from companion.doctor.sound import check_sound, check_speech
from companion.storage.folders import find_folders

Check = Callable[[Checkup], Findings]
BEFORE_STOPPING: dict[str, Check] = {"Settings": check_settings, "Service": check_service}
PARTS: dict[str, Check] = {
    "Disk": check_disk,
    "Journal": check_journal,
    "Groups": check_groups,
    "Screen": check_panel,
    "Sound": check_sound,
    "Speech": check_speech,
    "Pins": check_pins,
    "Pico": check_pico,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--serial", metavar="PORT", help="a Pico's port, if it is not found")


def main(options: argparse.Namespace) -> int:
    log.setLevel(logging.ERROR)  # The findings say what the parts would warn of.
    at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    checkup = Checkup(find_folders(options.data, options.config), options.serial, at_terminal)
    faults = _report(BEFORE_STOPPING, checkup)
    with borrowed_parts(checkup):
        faults += _report(PARTS, checkup)
    print(f"\nTo mend: {faults}." if faults else "\nNothing needs mending.")
    return int(bool(faults))


def _report(checks: dict[str, Check], checkup: Checkup) -> int:
    faults = 0
    for part, check in checks.items():
        for finding in _whatever_happens(check, checkup):
            print(printable(f"{finding.verdict:<5} {part}: {finding.text}"), flush=True)
            if finding.fix:
                print(printable(f"      {finding.fix}"), flush=True)
            faults += finding.verdict == "MEND"
    return faults


def _whatever_happens(check: Check, checkup: Checkup) -> Findings:
    """A broken box is what this command is for, so one check's failure stops no other."""
    try:
        yield from check(checkup)
    except Exception as error:
        yield fault(f"cannot be checked: {error}", "")
