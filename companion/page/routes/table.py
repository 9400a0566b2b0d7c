"""The table: the game as it is played, over a WebSocket."""

from aiohttp import web

from companion.page.server.guard import role_of
from companion.page.server.site import Site


async def connect(site: Site, request: web.Request) -> web.WebSocketResponse:
    role = role_of(site, request)
    assert role  # The guard lets only paired devices through.
    return await site.live.serve(request, role)
