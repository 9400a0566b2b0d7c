"""Starts the converter's process, asks it for one file at a time, and lets it go when idle."""

import atexit
import os
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.convert.plain import MOST_SECONDS, CopyKind
from companion.core.notices import Reason
from companion.files.faults import Unusable, out_of_memory
from companion.system.processes import own_program

IDLE_SECONDS = 2.0
"""It waits this long for another file, so that one process serves all of a wheel's photos."""
_OUT_OF_MEMORY = (-9, -6)
"""The statuses after SIGKILL, from Linux when none is left, and SIGABRT, from Rust at its limit."""


class ConversionRequest(msgspec.Struct, frozen=True):
    kind: CopyKind
    source: bytes
    copy: bytes
    """Both paths are bytes, because a file's name need not be text."""


class ConversionReply(msgspec.Struct, frozen=True):
    refusal: tuple[Reason, str] | None = None
    errno: int = 0
    """The reason why the copy could not be written."""


class ConverterProcess:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._killed_it: dict[str, ConversionReply] = {}

    def convert(self, kind: CopyKind, source: Path, copy: Path) -> None:
        """Makes the copy. Raises Unusable for a bad file, and OSError if it cannot be written."""
        # The list of games reads every file each time, and must not wait twice for the same one.
        reply = self._killed_it.get(copy.name) or self._ask(kind, source, copy)
        if reply.refusal:
            raise Unusable(*reply.refusal)
        if reply.errno:
            raise OSError(reply.errno, os.strerror(reply.errno))

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError), child:  # Closes its pipes, and waits for it.
                pass

    def _ask(self, kind: CopyKind, source: Path, copy: Path) -> ConversionReply:
        request = msgspec.json.encode(
            ConversionRequest(kind, os.fsencode(source), os.fsencode(copy))
        )
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not self._child or self._child.poll() is not None:
                self.stop()
                self._child = own_program("companion.convert")
            child, line, began = self._child, b"", time.monotonic()
            assert child.stdin and child.stdout
            try:
                with suppress(OSError):
                    child.stdin.write(request + b"\n")
                    child.stdin.flush()
                    line = child.stdout.readline()
                if not line:
                    cause = _cause_of_death(child.wait(), time.monotonic() - began)
                    self._killed_it[copy.name] = ConversionReply((cause.reason, str(cause)))
                    return self._killed_it[copy.name]
            finally:
                if not line:
                    self.stop()
            self._idle = threading.Timer(IDLE_SECONDS, self._stop_when_free)
            self._idle.daemon = True
            self._idle.start()
            return msgspec.json.decode(line, type=ConversionReply)

    def _stop_when_free(self) -> None:
        with self._lock:
            self.stop()


def _cause_of_death(status: int, seconds: float) -> Unusable:
    if status in _OUT_OF_MEMORY:
        return out_of_memory()
    if seconds >= MOST_SECONDS:
        return Unusable("slow", "reading it takes too long. Save a smaller or simpler copy.")
    return Unusable("damaged", "the program that reads it has crashed. Save or export it again.")


CONVERTER = ConverterProcess()
atexit.register(CONVERTER.stop)
