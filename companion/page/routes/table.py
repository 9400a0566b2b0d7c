"""The game as it is played, and news of changes: a stream to each device, and its taps."""

from aiohttp import web

from companion.page.server.guard import role_of
from companion.page.server.live import Heard
from companion.page.server.site import Site, body
from companion.protocol.pairing import PageRole


def _role(site: Site, request: web.Request) -> PageRole:
    role = role_of(site, request)
    assert role  # The guard lets only paired devices through.
    return role


async def stream(site: Site, request: web.Request) -> web.StreamResponse:
    watches = "watch" in request.query
    if watches:
        site.inviter.note_a_table()
    return await site.live.serve(request, _role(site, request), watches)


async def hear(site: Site, request: web.Request) -> None:
    site.live.heard(request.match_info["id"], _role(site, request), await body(request, Heard))
