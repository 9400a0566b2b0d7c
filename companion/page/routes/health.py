"""The box's health: what its doctor finds, and why its warning triangle shows."""

from typing import Any

from aiohttp import web

from companion.core.settings import Key
from companion.page.link import messages
from companion.page.server.site import Site


async def checkup(site: Site, request: web.Request) -> dict[str, Any]:
    findings = await site.box.ask(messages.CheckUp)
    status = site.box.status
    mistakes = [{"about": _about(each.key), "text": each.message} for each in status.mistakes]
    return {"findings": findings, "mistakes": mistakes, "saving": "not-saving" not in status.badges}


def _about(key: Key) -> str:
    """Returns what a mistake is about: the settings, the game, the people or a layout."""
    if not key:
        return "settings"
    return key[0] if key[0] in ("game", "people") else "layout"
