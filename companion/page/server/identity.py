"""The key and certificate by which the box shows that it is this box. Each box makes its own."""

import os
import ssl
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from companion.files.writing import write_whole
from companion.log import log
from companion.system.processes import own_program

KEY_FILE = ".page-key.pem"
"""Its name in the data folder. Like every hidden file, it is in no backup."""
_ONLY_THE_OWNER = 0o077


class Identity(Struct, frozen=True):
    tls: ssl.SSLContext
    fingerprint: str
    """The certificate's SHA-256, in hexadecimal, as browsers show it."""


def own_identity(path: Path) -> Identity:
    """Reads the box's identity, after making one if the file is missing or damaged.

    Call it before any thread runs: it changes the process's umask for a moment.
    """
    try:
        with suppress(FileNotFoundError, ssl.SSLError, ValueError):
            return _read(path)
        return _made(path)
    except OSError as error:
        # A full card must not shut the page, from which its backup is saved.
        log.warning("%s: %s. Browsers will warn again after a restart.", path, error.strerror)
        with tempfile.TemporaryDirectory(dir=os.environ.get("RUNTIME_DIRECTORY")) as folder:
            return _made(Path(folder, path.name))


def _made(path: Path) -> Identity:
    both, _ = own_program("companion.page.new_certificate").communicate()
    path.parent.mkdir(parents=True, exist_ok=True)
    usual = os.umask(_ONLY_THE_OWNER)
    try:
        write_whole(path, both)
    finally:
        os.umask(usual)
    return _read(path)


def _read(path: Path) -> Identity:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    text = path.read_text(encoding="ascii")
    certificate = ssl.PEM_cert_to_DER_cert(text[text.index(ssl.PEM_HEADER) :])
    return Identity(tls, sha256(certificate).hexdigest().upper())
