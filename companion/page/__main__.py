"""Serves the page for as long as the box holds this process's input open."""

import argparse
import asyncio
import logging
import os
import socket
from contextlib import suppress

from aiohttp import web

from companion.core.errors import printable
from companion.log import log
from companion.page.routes.index import build_app
from companion.page.server.box_link import BoxLink
from companion.page.server.site import Site
from companion.storage.folders import find_folders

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


def _listening(address: str | None) -> socket.socket:
    """Listens at the address. With none, it takes the usual port, or else any free one."""
    if address:
        host, _, port = address.rpartition(":")
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), int(port)), family=family)
    with suppress(OSError):
        return socket.create_server(("", USUAL_PORT))
    return socket.create_server(("", 0))


async def _serve(options: argparse.Namespace, listener: socket.socket) -> None:
    box = BoxLink()
    host, port = listener.getsockname()[:2]
    site = Site(find_folders(options.data, options.config), box, host, port, stays=options.stay)
    if options.listen and (name := options.listen.rpartition(":")[0]):
        site.own_names.add(name.lower())
    await box.start(site.asked_by_box, site.live.shown, site.live.changed)
    runner = web.AppRunner(build_app(site), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    site.inviter.announce()
    await box.ended.wait()
    await runner.cleanup()


def main() -> None:
    logging.basicConfig(format="companion: %(message)s")
    # aiohttp would write a traceback for each malformed request.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    log.setLevel(logging.INFO)
    with suppress(AttributeError, OSError):  # Windows has no `nice`.
        os.nice(NICENESS)
    options = _options()
    try:
        listener = _listening(options.listen)
    except (OSError, UnicodeError, TypeError) as error:
        fix = "Give another address or port after --page."
        log.warning("%s", printable(f"no page at {options.listen}: {error}. {fix}"))
        return
    asyncio.run(_serve(options, listener))
    os._exit(0)  # A thread may still be converting a file, and nobody waits for that any more.


if __name__ == "__main__":
    main()
