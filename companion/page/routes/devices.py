"""Paired devices: adding a table display, and forgetting them all."""

from aiohttp import web

from companion.page.server.site import Site
from companion.protocol.pairing import Invitation


async def invite_a_table(site: Site, request: web.Request) -> Invitation:
    return site.inviter.invitation("table")


async def forget_all(site: Site, request: web.Request) -> None:
    site.inviter.forget_all()
