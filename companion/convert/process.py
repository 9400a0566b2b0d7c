"""Starts the converter's process, asks it for one file at a time, and lets it go when idle."""

import atexit
import os
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.convert.plain import CopyKind
from companion.core.notices import Reason
from companion.files.faults import TOO_HEAVY, Unusable
from companion.system.processes import own_program

IDLE_SECONDS = 2.0
"""It waits this long for another file, so that one process serves all of a wheel's photos."""


class ConversionRequest(msgspec.Struct, frozen=True):
    kind: CopyKind
    source: bytes
    copy: bytes
    """Both paths are bytes, because a file's name need not be text."""


class ConversionReply(msgspec.Struct, frozen=True):
    remarks: list[str] = []
    refusal: tuple[Reason, str] | None = None
    errno: int = 0
    """The reason why the copy could not be written."""


class ConverterProcess:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._killed_it: set[str] = set()

    def convert(self, kind: CopyKind, source: Path, copy: Path) -> list[str]:
        """Makes the copy, and returns remarks on what was left out of it.

        Raises Unusable for a bad file, and OSError if the copy cannot be written.
        """
        # The list of games reads every file each time, and must not wait twice for the same one.
        line = b"" if copy.name in self._killed_it else self._ask(kind, source, copy)
        if not line:
            self._killed_it.add(copy.name)
            raise Unusable("too_big", TOO_HEAVY)
        reply = msgspec.json.decode(line, type=ConversionReply)
        if reply.refusal:
            raise Unusable(*reply.refusal)
        if reply.errno:
            raise OSError(reply.errno, os.strerror(reply.errno))
        return reply.remarks

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError), child:  # Closes its pipes, and waits for it.
                pass

    def _ask(self, kind: CopyKind, source: Path, copy: Path) -> bytes:
        """The reply to one request, as a line. It is empty if the process dies of the file."""
        request = msgspec.json.encode(
            ConversionRequest(kind, os.fsencode(source), os.fsencode(copy))
        )
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not self._child or self._child.poll() is not None:
                self.stop()
                self._child = own_program("companion.convert")
            assert self._child.stdin and self._child.stdout
            line = b""
            try:
                with suppress(OSError):
                    self._child.stdin.write(request + b"\n")
                    self._child.stdin.flush()
                    line = self._child.stdout.readline()
            finally:
                if not line:
                    self.stop()
            self._idle = threading.Timer(IDLE_SECONDS, self._stop_when_free)
            self._idle.daemon = True
            self._idle.start()
            return line

    def _stop_when_free(self) -> None:
        with self._lock:
            self.stop()


CONVERTER = ConverterProcess()
atexit.register(CONVERTER.stop)
