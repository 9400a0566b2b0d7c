"""Questions for the person at the terminal."""

import select
import sys
from collections.abc import Callable

from companion.doctor.findings import Finding, fault, fine, note

if sys.platform != "win32":
    import termios

ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "": None}
LOOK_SECONDS = 0.02


def ask(question: str, keys: str, done: Callable[[], bool] | None = None) -> bool | None:
    """Asks a question, and returns True for yes, False for no, or None for a bare Enter.

    If `done` comes true meanwhile, that is a yes which needs no typing.
    """
    if sys.platform != "win32":
        # An Enter too many must not answer a question that has not been read.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
    while True:
        print(f"   ?  {question} [{keys}] ", end="", flush=True)
        while done and not select.select([sys.stdin], [], [], LOOK_SECONDS)[0]:
            if done():
                print()
                return True
        answer = sys.stdin.readline().strip().lower()
        if answer in ANSWERS:
            return ANSWERS[answer]


def confirm(question: str, subject: str, fix: str) -> Finding:
    """Asks whether a part worked, and returns the answer as a finding."""
    answer = ask(question, "y/n, Enter skips")
    if answer is None:
        return note(f"{subject} was not tried")
    return fine(f"{subject} works") if answer else fault(f"{subject} does not work", fix)
