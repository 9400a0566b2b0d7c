"""`companion doctor`: tests each part of the box and says how to mend it."""

import argparse
import logging
import sys

from companion.core.errors import printable
from companion.doctor.checks import BEFORE_STOPPING, PARTS, Check, whatever_happens
from companion.doctor.findings import Checkup
from companion.doctor.service import borrowed_parts
from companion.log import log
from companion.storage.folders import find_folders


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
    return 1 if faults else 0


def _report(checks: dict[str, Check], checkup: Checkup) -> int:
    """Makes the checks and prints their findings. Returns how many need mending."""
    faults = 0
    for part, check in checks.items():
        for finding in whatever_happens(check, checkup):
            print(printable(f"{finding.verdict:<5} {part}: {finding.text}"), flush=True)
            if finding.fix:
                print(printable(f"      {finding.fix}"), flush=True)
            if finding.verdict == "MEND":
                faults += 1
    return faults
