"""Sends systemd a message about this process, if systemd has started it."""

import os
import socket

from companion.log import log


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET", "")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
            connection.sendto(message.encode(), socket.MSG_DONTWAIT, address)
    except OSError as error:
        log.debug("systemd did not hear %s: %s", message, error)


def has_own_watchdog() -> bool:
    """Whether systemd watches this very process, and not a parent whose variables it has."""
    return os.environ.get("WATCHDOG_PID") == str(os.getpid())
