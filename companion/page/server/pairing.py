"""Which devices may use the page, and the codes that let one more in."""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import Struct

from companion.files.writing import sync_folder, write_whole
from companion.log import log
from companion.protocol.pairing import PageRole

CODE_DIGITS = 6
CODE_SECONDS = 5 * 60
MOST_WRONG_TRIES = 5
MOST_DEVICES = 50


class _PairingCode(Struct):
    digits: str
    role: PageRole
    expires: float
    tries_left: int = MOST_WRONG_TRIES


class _Stored(Struct):
    """The file of paired devices. Release 1.1's lacks this key, so its cookies are void."""

    never_in_clear: dict[str, PageRole]


class Pairing:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._code: _PairingCode | None = None
        self._devices: dict[str, PageRole] = {}
        """Each device's role by the hash of its cookie, so that the file lets nobody in."""
        with suppress(OSError, ValueError, RecursionError):
            self._devices = msgspec.json.decode(path.read_bytes(), type=_Stored).never_in_clear
        self._new_links()

    def _new_links(self) -> None:
        self.links: dict[PageRole, str] = {
            role: secrets.token_urlsafe(16) for role in get_args(PageRole)
        }
        """Each role's pairing secret, for whoever started the box. It is too long to guess."""

    def new_code(self, role: PageRole) -> str:
        """Makes a code that pairs a device in this role. The code before it stops working."""
        digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._code = _PairingCode(digits, role, time.monotonic() + CODE_SECONDS)
        return digits

    @property
    def has_a_code(self) -> bool:
        code = self._code
        return bool(code and code.tries_left and time.monotonic() < code.expires)

    def role_for(self, typed: str) -> PageRole | None:
        """Returns the role that a code or a link gives. A wrong one uses up a try."""
        for role, link in self.links.items():
            if secrets.compare_digest(typed.encode(errors="replace"), link.encode()):
                return role
        if not (self._code and self.has_a_code):
            return None
        digits = "".join(typed.replace("-", " ").split()).encode(errors="replace")
        if secrets.compare_digest(digits, self._code.digits.encode()):
            return self._code.role
        self._code.tries_left -= 1
        return None

    def admit(self, role: PageRole, old_cookie: str = "") -> str:
        """Pairs a device and returns its cookie. The code, and the cookie that it had, are spent.

        If there are too many devices, the oldest goes.
        """
        self._code = None
        self._devices.pop(_hashed(old_cookie), None)
        cookie = secrets.token_urlsafe(24)
        self._devices[_hashed(cookie)] = role
        self._devices = dict(list(self._devices.items())[-MOST_DEVICES:])
        self._save()
        return cookie

    @property
    def has_a_table_display(self) -> bool:
        return "table" in self._devices.values()

    def role_of(self, cookie: str) -> PageRole | None:
        return self._devices.get(_hashed(cookie))

    def forget_all(self) -> None:
        self._devices, self._code = {}, None
        self._new_links()
        try:
            self._path.unlink(missing_ok=True)  # That takes no room, so it works on a full card.
        except OSError as error:
            log.warning(
                "%s: %s. Delete it, or phones are let in again.", self._path, error.strerror
            )
        sync_folder(self._path.parent)

    def _save(self) -> None:
        with suppress(OSError):  # The device then has to pair again the next time.
            write_whole(self._path, msgspec.json.encode(_Stored(self._devices)))


def _hashed(cookie: str) -> str:
    return sha256(cookie.encode(errors="replace")).hexdigest()
