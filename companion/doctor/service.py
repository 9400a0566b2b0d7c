"""Checks the installed service, and borrows the parts from it."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from companion.core.errors import BadInput
from companion.doctor.findings import Checkup, Findings, fault, fine, note
from companion.doctor.questions import ask
from companion.storage import folders
from companion.system.lock import sole_use

UNIT = "companion.service"


def is_appliance(checkup: Checkup) -> bool:
    return checkup.folders.data == folders.APPLIANCE_DATA


def check_service(checkup: Checkup) -> Findings:
    if not is_appliance(checkup):
        return
    state, at_boot = _state("is-active"), _state("is-enabled")
    if at_boot in ("", "not-found"):
        yield note("is not installed", "To install it: sudo systemd/install.sh")
        return
    if state == "active":
        yield fine("is running")
    else:
        fix = (
            "Run: sudo systemctl start companion. If it fails, see why: journalctl -b -u companion"
        )
        yield fault(f"is not running ({state or 'no answer'})", fix)
    if at_boot != "enabled":
        yield fault("does not start at power-on", "Run: sudo systemctl enable companion")


@contextmanager
def borrowed_parts(checkup: Checkup) -> Iterator[None]:
    """Stops the service if the person agrees, and starts it again however the checkup ends."""
    with ExitStack() as stack:
        if checkup.at_terminal and is_appliance(checkup) and _state("is-active") == "active":
            question = "The box is running. Stop it while its parts are tried? A game is kept."
            if ask(question, "y/n"):
                for number in (signal.SIGHUP, signal.SIGTERM):
                    before = signal.signal(number, lambda number, _: sys.exit(128 + number))
                    stack.callback(signal.signal, number, before)
                stack.callback(_order, "start")
                _order("stop")
        try:
            stack.enter_context(sole_use(checkup.folders.data))
        except BadInput:
            checkup.box_is_running = True
        yield


def _state(query: str) -> str:
    """What systemctl answers to a query about the service, or the empty string if it cannot."""
    try:
        answer = subprocess.run(["systemctl", query, UNIT], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.decode(errors="replace").strip()


def _order(verb: str) -> None:
    command = ["systemctl", verb, UNIT]
    if os.geteuid() != 0:
        command.insert(0, "sudo")
    try:
        subprocess.run(command, check=True)
    except (OSError, subprocess.CalledProcessError):
        print(f"That failed. As root, run: systemctl {verb} companion", file=sys.stderr)
