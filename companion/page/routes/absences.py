"""Who is away today, of those on the wheel that is being played."""

from aiohttp import web
from msgspec import Struct

from companion.page.link import messages
from companion.page.server.refusals import Refused, gone
from companion.page.server.site import Site, body
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue
from companion.storage.wheels.opening import open_wheel


class Attendance(Struct):
    sector: int
    label: str
    is_away: bool


async def listed(site: Site, request: web.Request) -> list[Attendance]:
    settings, left_out = site.box.settings, site.box.status.left_out
    if left_out is None:
        return []
    wheel, _ = await site.working(open_wheel, settings.game, site.folders, settings)
    words = catalogue(language_for(site, request))
    return [
        Attendance(nth, caption(words, tuple(f.name for f in wheel.shown(sector))), nth in left_out)
        for nth, sector in enumerate(wheel.sectors)
        if sector.weight
    ]


async def mark(site: Site, request: web.Request) -> None:
    """The label has to be that of the sector, or the wheel has changed since it was listed."""
    ticked, everyone = await body(request, Attendance), await listed(site, request)
    if not any((each.sector, each.label) == (ticked.sector, ticked.label) for each in everyone):
        raise gone()
    others = [each for each in everyone if not each.is_away and each.sector != ticked.sector]
    if ticked.is_away and len(others) < 2:
        raise Refused(422, "too_few_left")
    site.box.send(messages.MarkAbsence(ticked.sector, ticked.is_away))
