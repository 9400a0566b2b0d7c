"""The list of what was deleted or replaced, and bringing an item back."""

import asyncio
from typing import Any

from aiohttp import web

from companion.page.server import people_edits
from companion.page.server.refusals import gone
from companion.page.server.site import Site


async def listed(site: Site, request: web.Request) -> list[dict[str, Any]]:
    kept = site.trash.listed().items()
    return [{"id": number, "label": what.label, "picture": what.picture} for number, what in kept]


async def bring_back(site: Site, request: web.Request) -> None:
    async with site.saving:
        kept = site.trash.listed()
        number = next((each for each in kept if str(each) == request.match_info["id"]), None)
        if number is None:
            raise gone()
        if person := kept[number].person:
            who, table = person
            await site.box.edit(people_edits.to_bring_back(site.box.settings, who, table))
        else:
            await asyncio.to_thread(site.trash.put_back, number)
            await site.box.edit()
        site.trash.drop(number)
