"""Saving all that a family has made as one file, and restoring it on another card."""

import time
from pathlib import Path

from aiohttp import web

from companion.files.archives import Archive
from companion.page.link import messages
from companion.page.server import downloads
from companion.page.server.site import Site
from companion.storage.backup import backups


async def download(site: Site, request: web.Request) -> web.StreamResponse:
    with site.scratch.folder() as folder:
        path = Path(folder, time.strftime("tabletop-companion-%Y-%m-%d.zip"))
        # The archive needs room, and so does the copy of the journal that goes into it.
        site.scratch.check_room(2 * backups.size(site.folders))
        async with site.saving:
            await site.working(backups.write, site.folders, path)
        return await downloads.send(request, path)


async def restore(site: Site, request: web.Request) -> dict[str, int]:
    """Restores an uploaded backup, and says how many of the files that it names were dropped."""

    def unpack(path: Path) -> int:
        with path.open("rb") as file:
            archive = Archive(file)
            site.scratch.check_room(sum(archive.sizes.values()))
            return backups.make_ready(archive, site.folders)

    async with site.uploads.received(request, "backup", "") as path, site.saving:
        missing = await site.working(unpack, path)
        await site.box.ask(messages.Restore)
    return {"missing": missing}
