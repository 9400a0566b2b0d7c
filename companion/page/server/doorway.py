"""Takes connections, and hands those that begin with TLS to the page and others to the signpost.

One port serves both, because a browser that is given a bare address and port tries plain HTTP.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable

TLS_HANDSHAKE = b"\x16"
"""The first byte that a client of TLS sends."""
PATIENCE_SECONDS = 20
Server = Callable[[], asyncio.BaseProtocol]


class Doorway:
    def __init__(self, tls: ssl.SSLContext, page: Server, signpost: Server) -> None:
        self._tls, self._page, self._signpost = tls, page, signpost
        self._arriving: set[asyncio.Task[None]] = set()
        """The tasks are held here because asyncio itself keeps only weak references to them."""

    async def keep_open(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # Too many are open, and some will soon time out.
                await asyncio.sleep(1)
                continue
            task = asyncio.create_task(self._let_in(connection))
            self._arriving.add(task)
            task.add_done_callback(self._arriving.discard)

    async def _let_in(self, connection: socket.socket) -> None:
        hand_over = asyncio.get_running_loop().connect_accepted_socket
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if await _first_byte(connection) == TLS_HANDSHAKE:
                    await hand_over(self._page, connection, ssl=self._tls)
                else:
                    await hand_over(self._signpost, connection)
        except OSError:  # A browser breaks its first handshake off, to show its warning.
            connection.close()


async def _first_byte(connection: socket.socket) -> bytes:
    """Waits for the first byte, and leaves it to be read."""
    loop, has_come = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, has_come.set)
    try:
        await has_come.wait()
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)
