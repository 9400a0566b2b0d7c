"""Saving all that a family has made as one file, and restoring it on this card or another."""

import asyncio
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web
from msgspec.structs import replace

from companion.core.errors import BadInput
from companion.page.link import messages
from companion.page.routes.deleted import item_number, shown_thing
from companion.page.server import downloads
from companion.page.server.refusals import Refused, gone
from companion.page.server.site import Site
from companion.page.server.wording import language_for
from companion.shipped.words import catalogue
from companion.storage.backup import restoring
from companion.storage.backup.merging import RestorePreview
from companion.storage.backup.saving import Backup
from companion.storage.backup.unpacking import NotABackup, discard_unpacked, unpack
from companion.storage.things.deleted import items_in
from companion.storage.things.requests import Tidy
from companion.storage.unfinished import UNPACKED

_LISTS = ("added", "replaced", "removed", "staying")


async def download(site: Site, request: web.Request) -> web.StreamResponse:
    async with site.saving:
        with suppress(Refused):  # A backup is most wanted when the card cannot be written.
            await site.keep(Tidy())
        backup = await site.working(Backup, site.folders)
        name = time.strftime("tabletop-companion-%Y-%m-%d.zip")
        return await downloads.stream(request, name, backup.write)


async def look_at_upload(site: Site, request: web.Request) -> dict[str, Any]:
    """Says what restoring this backup would change, and keeps it ready."""
    folder = await _unpacked(site, request)
    return _shown(site, request, folder, await _preview(site, folder))


async def restore_upload(site: Site, request: web.Request) -> dict[str, int]:
    """Restores a backup unseen, and says how many of the files that it names it lacks."""
    folder = await _unpacked(site, request)
    preview = await _preview(site, folder)
    await _restore(site, folder)
    return {"missing": preview.missing}


async def _unpacked(site: Site, request: web.Request) -> Path:
    def unpacked(path: Path) -> Path:
        try:
            return unpack(path, site.folders, may_use_up=True)
        except NotABackup as fault:
            raise Refused(422, "is_a_wheel" if fault.is_a_wheel else "not_a_backup") from None

    async with site.uploads.received(request, "backup", request.query.get("name", "")) as path:
        return await site.working(unpacked, path)


async def look_at_undoing(site: Site, request: web.Request) -> dict[str, Any]:
    number = item_number(request)
    if number not in items_in(site.folders.deleted):
        raise gone()
    folder = await asyncio.to_thread(restoring.ready_to_undo, site.folders, number)
    return _shown(site, request, folder, await _preview(site, folder))


async def _preview(site: Site, folder: Path) -> RestorePreview:
    try:
        await site.keep(Tidy())
        return await site.working(restoring.preview_restore, site.folders, folder)
    except Exception:
        await asyncio.to_thread(discard_unpacked, site.folders)
        raise


def _shown(
    site: Site, request: web.Request, folder: Path, preview: RestorePreview
) -> dict[str, Any]:
    words = catalogue(language_for(site, request))
    shown: dict[str, Any] = msgspec.to_builtins(replace(preview, **dict.fromkeys(_LISTS, ())))
    for name in _LISTS:
        shown[name] = [shown_thing(thing, words) for thing in getattr(preview, name)]
    ready = folder.name.removeprefix(UNPACKED)
    return shown | {"changes_nothing": preview.changes_nothing, "ready": ready}


def _ready(site: Site, request: web.Request) -> Path:
    if not request.match_info["id"].isalnum():
        raise gone()
    return site.folders.data / f"{UNPACKED}{request.match_info['id']}"


async def restore(site: Site, request: web.Request) -> int | None:
    """Restores what has been looked at, and returns the number that undoes that."""
    before = set(items_in(site.folders.deleted))
    await _restore(site, _ready(site, request))
    items = items_in(site.folders.deleted).items()
    return next((n for n, item in items if item.why == "restore" and n not in before), None)


async def _restore(site: Site, folder: Path) -> None:
    async with site.saving:
        if not folder.is_dir():
            raise Refused(404, "choose_again")
        await asyncio.to_thread(restoring.order_restore, site.folders, folder)
        await site.box.ask(messages.StartAgain)
        site.live.changed()
        try:
            restoring.check_restore(site.folders)
        except BadInput as fault:
            raise Refused(507, "refused", str(fault)) from None


async def discard(site: Site, request: web.Request) -> None:
    folder = _ready(site, request)
    await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
