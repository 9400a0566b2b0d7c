"""Serves the page for as long as the box holds this process's input open."""

import argparse
import asyncio
import logging
import os
import socket
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import web

from companion.core.errors import printable
from companion.log import log
from companion.page.link import messages
from companion.page.routes import signpost
from companion.page.routes.index import build_app
from companion.page.server.address import HTTP_PORT, HTTPS_PORT, Address
from companion.page.server.box_link import BoxLink
from companion.page.server.doorway import Doorway
from companion.page.server.identity import KEY_FILE, Identity, own_identity
from companion.page.server.site import Site
from companion.page.server.table_note import TableNote
from companion.storage.folders import Folders, find_folders

USUAL_PORT = 8080
NICENESS = 5
"""How far the page stands back, so that the game comes first."""


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="companion.page")
    parser.add_argument("--data")
    parser.add_argument("--config")
    parser.add_argument("--listen", metavar="HOST:PORT")
    parser.add_argument("--stay", action="store_true", help="even when nobody uses it")
    return parser.parse_args()


def _listening(address: str | None, folders: Folders) -> socket.socket:
    """Listens at the address.

    With none, it goes back to where a table display last found it, or takes the usual port, or
    else any free one.
    """
    if address:
        host, _, port = address.rpartition(":")
        return _bound(host.strip("[]"), int(port))
    if last := TableNote(folders).says:
        with suppress(OSError):
            return _bound(last.address.host, last.address.port)
    with suppress(OSError):
        return _bound("", USUAL_PORT)
    return _bound("", 0)


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


async def _serve(
    options: argparse.Namespace,
    folders: Folders,
    listener: socket.socket,
    identity: Identity | None,
) -> None:
    box, address = BoxLink(), Address(*listener.getsockname()[:2])
    site = Site(folders, box, address, identity.fingerprint if identity else "", options.stay)
    if options.listen and (name := options.listen.rpartition(":")[0]):
        site.own_names.add(name.lower())
    await box.start(site.asked_by_box, site.live.shown, site.live.changed)
    runner = web.AppRunner(
        build_app(site), access_log=None, shutdown_timeout=0.5, handler_cancellation=True
    )
    await runner.setup()
    assert runner.server
    tasks = [asyncio.create_task(site.inviter.meet_the_table_again())]
    if identity:
        plain = web.Server(partial(signpost.answer, site), access_log=None)
        doorway = Doorway(identity.tls, runner.server, plain)
        for each in (listener, *_for_a_bare_address(address)):
            tasks.append(asyncio.create_task(doorway.keep_open(each)))
    else:
        await web.SockSite(runner, listener).start()
    site.inviter.announce()
    await box.ended.wait()
    site.live.drop_all()
    await runner.cleanup()


def _for_a_bare_address(address: Address) -> list[socket.socket]:
    """Listens on HTTP's own port too, if the page is on that of HTTPS."""
    if address.port == HTTPS_PORT:
        try:
            return [_bound(address.host, HTTP_PORT)]
        except OSError as error:
            log.warning("port 80: %s. Type https:// before the page's address.", error.strerror)
    return []


def main() -> None:
    logging.basicConfig(format="companion: %(message)s")
    # aiohttp would write a traceback for each malformed request.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    log.setLevel(logging.INFO)
    with suppress(AttributeError, OSError):  # Windows has no `nice`.
        os.nice(NICENESS)
    options = _options()
    folders = find_folders(options.data, options.config)
    try:
        listener = _listening(options.listen, folders)
    except (OSError, UnicodeError, TypeError) as error:
        fix = "Give another address or port after --page."
        log.warning("%s", printable(f"no page at {options.listen}: {error}. {fix}"))
    else:
        is_loopback = Address(*listener.getsockname()[:2]).is_loopback
        identity = None if is_loopback else own_identity(folders.data / KEY_FILE)
        # Windows's usual loop cannot wait for a socket without reading from it.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_serve(options, folders, listener, identity))
    with suppress(OSError):
        os.write(1, msgspec.json.encode(messages.Closing()) + b"\n")
    os._exit(0)  # A thread may still be converting a file, and nobody waits for that any more.


if __name__ == "__main__":
    main()
