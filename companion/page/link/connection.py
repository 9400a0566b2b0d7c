"""One run of the page's process. Two threads do all the waiting, so the game never does."""

import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from companion.log import log
from companion.page.link.messages import FromBox, FromPage, Shown, Status
from companion.system.processes import own_program

SERVICE_SOCKET = Path("/run/companion-page.socket")
"""systemd starts the page's own unit for whoever connects here."""
CLOSING_SECONDS = 2.0
_decoder = msgspec.json.Decoder(FromPage)


class Connection:
    def __init__(
        self, arguments: Sequence[str] | None, heard: Callable[[FromPage | None], None]
    ) -> None:
        """Starts the page with these arguments, or has systemd start it if they are None.

        `heard` gets each of its messages, and then None when it has ended. Raises OSError.
        """
        self._heard = heard
        self._waiting: dict[object, FromBox] = {}
        self._changed = threading.Condition()
        self._child: subprocess.Popen[bytes] | None = None
        self.is_open = True
        reader, writer = self._connect() if arguments is None else self._spawn(arguments)
        threading.Thread(target=self._read, args=(reader,), daemon=True).start()
        threading.Thread(target=self._write, args=(writer,), daemon=True).start()

    def _connect(self) -> tuple[IO[bytes], IO[bytes]]:
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(str(SERVICE_SOCKET))
            return link.makefile("rb"), link.makefile("wb")

    def _spawn(self, arguments: Sequence[str]) -> tuple[IO[bytes], IO[bytes]]:
        self._child = own_program("companion.page", *arguments, errors=sys.stderr)
        assert self._child.stdout and self._child.stdin
        return self._child.stdout, self._child.stdin

    def send(self, message: FromBox) -> None:
        """Queues a message. A page that has stalled gets only the newest status and view."""
        key = type(message) if isinstance(message, Status | Shown) else object()
        with self._changed:
            self._waiting[key] = message
            self._changed.notify()

    def _write(self, writer: IO[bytes]) -> None:
        with suppress(OSError), writer:
            while self.is_open or self._waiting:
                with self._changed:
                    self._changed.wait_for(lambda: self._waiting or not self.is_open)
                    messages, self._waiting = self._waiting.values(), {}
                writer.write(b"".join(map(_line, messages)))
                writer.flush()

    def _read(self, reader: IO[bytes]) -> None:
        with suppress(OSError), reader:
            for line in reader:
                try:
                    self._heard(_decoder.decode(line))
                except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                    log.warning("the page said something that makes no sense: %s", error)
        self._end()
        self._heard(None)

    def _end(self) -> None:
        with self._changed:
            self.is_open = False
            self._changed.notify()

    def close(self) -> None:
        """Ends the page by closing its input, and kills it if that takes too long."""
        self._heard = lambda message: None
        self._end()
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(CLOSING_SECONDS)
            self._child.kill()


def _line(message: FromBox) -> bytes:
    try:
        return msgspec.json.encode(message) + b"\n"
    except UnicodeError:  # A folder's name need not be text.
        return b""
