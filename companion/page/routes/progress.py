"""A person's progress notes: the report, its remarks and its files."""

import subprocess
from pathlib import Path
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.core.people import name_of
from companion.core.progress.report import ProgressReport, Reporter
from companion.page.link import messages
from companion.page.server import downloads
from companion.page.server.file_names import file_name
from companion.page.server.refusals import Refused, gone
from companion.page.server.site import Site, body
from companion.page.server.wording import caption, language_for, page_words
from companion.shipped.words import catalogue
from companion.storage.progress.file import read_sessions
from companion.storage.things.requests import SaveRemark
from companion.system.processes import own_program

LISTED_SESSIONS = 30
MOST_LETTERS = 400


class RemarkDraft(Struct, forbid_unknown_fields=True):
    session: str
    text: Annotated[str, Meta(max_length=MOST_LETTERS)]


class PhonesClock(Struct, forbid_unknown_fields=True):
    local_seconds: messages.LocalSeconds


def _person(site: Site, request: web.Request) -> tuple[str, str]:
    """The id and the name of the person that the address means."""
    who = request.match_info["id"]
    if not (person := site.box.settings.people.get(who)):
        raise gone()
    return who, caption(catalogue(language_for(site, request)), (name_of(who, person),))


async def shown(site: Site, request: web.Request) -> dict[str, Any]:
    (who, name), settings = _person(site, request), site.box.settings
    reporter = Reporter(page_words(language_for(site, request)))

    def read() -> ProgressReport:
        return reporter.report(read_sessions(site.folders.notes_of(who)), settings.timings_of(who))

    report = await site.working(read)
    return {
        "name": name,
        "is_on": settings.people[who].notes,
        "most_letters": MOST_LETTERS,
        "report": replace(report, sessions=report.sessions[-LISTED_SESSIONS:]),
    }


async def save_remark(site: Site, request: web.Request) -> None:
    draft = await body(request, RemarkDraft)
    who, _ = _person(site, request)
    async with site.saving:
        await site.keep(SaveRemark(who, draft.session, " ".join(draft.text.split())))


async def download(site: Site, request: web.Request) -> web.StreamResponse:
    """Makes the file in a process of its own, which takes its libraries away with it."""
    (who, name), language = _person(site, request), language_for(site, request)
    title = Reporter(page_words(language)).say("file", name=name)
    paper = "letter" if request.query.get("paper") == "letter" else "a4"
    with site.scratch.folder() as folder:
        path = Path(folder, file_name(f"{title}.{request.match_info['ending']}", "progress"))
        flags = "-o", str(path), "--lang", language, "--paper", paper, *site.folders.flags

        def make() -> None:
            arguments = "progress", *flags, "--", who
            with own_program("companion", *arguments, errors=subprocess.STDOUT) as maker:
                said = maker.communicate()[0].decode(errors="replace")
            if maker.returncode:
                raise Refused(422, "refused", said)

        await site.working(make)
        return await downloads.send(request, path)


async def take_the_time(site: Site, request: web.Request) -> None:
    """A box with no network has the date from a parent's phone alone."""
    site.box.send(messages.PhonesTime((await body(request, PhonesClock)).local_seconds))
