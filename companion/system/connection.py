"""One run of a helper's process. Two threads do all the waiting, so the game never does."""

import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Generic, NamedTuple, TypeVar

import msgspec

from companion.log import log
from companion.system.processes import own_program

CLOSING_SECONDS = 2.0
HANDING_OVER_SECONDS = 0.003
Sent = TypeVar("Sent")
Heard = TypeVar("Heard")


class Helper(NamedTuple):
    """A process with which the box exchanges lines of JSON."""

    name: str
    module: str
    service_socket: Path
    says: Any
    """The type of its messages."""
    superseded: tuple[type, ...]
    """Of each of these kinds of message, a helper that has stalled gets only the newest."""


class HelperConnection(Generic[Sent, Heard]):
    def __init__(
        self, helper: Helper, arguments: Sequence[str] | None, heard: Callable[[Heard | None], None]
    ) -> None:
        """Starts the helper with these arguments, or has systemd start it if they are None.

        `heard` gets each of its messages, and then None when it has ended. Raises OSError.
        """
        self._helper, self._heard = helper, heard
        self._waiting: dict[object, Sent] = {}
        self._changed = threading.Condition()
        self._child: subprocess.Popen[bytes] | None = None
        self._socket: socket.socket | None = None
        self.is_open = True
        reader, writer = self._connect() if arguments is None else self._spawn(arguments)
        threading.Thread(target=self._read, args=(reader,), daemon=True).start()
        threading.Thread(target=self._write, args=(writer,), daemon=True).start()

    def _connect(self) -> tuple[IO[bytes], IO[bytes]]:
        with socket.socket(socket.AF_UNIX) as self._socket:  # Its two files keep it open.
            self._socket.connect(str(self._helper.service_socket))
            return self._socket.makefile("rb"), self._socket.makefile("wb")

    def _spawn(self, arguments: Sequence[str]) -> tuple[IO[bytes], IO[bytes]]:
        self._child = own_program(self._helper.module, *arguments, errors=sys.stderr)
        assert self._child.stdout and self._child.stdin
        return self._child.stdout, self._child.stdin

    def send(self, message: Sent) -> None:
        key = type(message) if isinstance(message, self._helper.superseded) else object()
        with self._changed:
            self._waiting[key] = message
            self._changed.notify_all()

    def hand_over(self) -> None:
        """Pauses until what is waiting has gone, which a busy caller would hold up for the GIL."""
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting, HANDING_OVER_SECONDS)

    def _write(self, writer: IO[bytes]) -> None:
        with suppress(OSError), writer:
            while self.is_open or self._waiting:
                with self._changed:
                    self._changed.wait_for(lambda: self._waiting or not self.is_open)
                    messages, self._waiting = self._waiting.values(), {}
                writer.write(b"".join(map(_line, messages)))
                writer.flush()
                with self._changed:
                    self._changed.notify_all()

    def _read(self, reader: IO[bytes]) -> None:
        decoder = msgspec.json.Decoder(self._helper.says)
        with suppress(OSError), reader:
            for line in reader:
                try:
                    self._heard(decoder.decode(line))
                except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                    log.warning("%s said something senseless: %s", self._helper.name, error)
        self._end()
        self._heard(None)

    def _end(self) -> None:
        with self._changed:
            self.is_open = False
            self._changed.notify_all()

    def close(self, seconds: float = CLOSING_SECONDS) -> None:
        """Ends the helper by closing its input, and kills it if that takes too long."""
        self._heard = lambda message: None
        self._end()
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(seconds)
            self._child.kill()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


def _line(message: object) -> bytes:
    try:
        return msgspec.json.encode(message) + b"\n"
    except UnicodeError:  # A folder's name need not be text.
        return b""
