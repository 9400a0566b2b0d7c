"""Wheels: listing, previewing, saving, playing, printing, and bringing one in or out."""

import asyncio
import subprocess
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from aiohttp import web
from msgspec.structs import replace

from companion import games
from companion.core.errors import BadInput, printable
from companion.core.wheel import Wheel
from companion.page.routes import wheel_exchange
from companion.page.routes.lists import shown_lists
from companion.page.routes.wheel_drafts import SectorDraft, WheelDraft, as_document, as_draft
from companion.page.routes.wheel_mistakes import check_wheel
from companion.page.server import downloads
from companion.page.server.file_names import file_name
from companion.page.server.refusals import Refused, conflict, gone
from companion.page.server.scenes import Writer
from companion.page.server.site import Site, body, revision
from companion.page.server.wording import caption, language_for, page_words
from companion.protocol.scene import Dial
from companion.shipped.words import catalogue
from companion.storage.things.holdings import Holdings
from companion.storage.things.requests import DeleteThing, SaveWheel
from companion.storage.things.thing import new_id
from companion.storage.typed.text import MOST_BYTES
from companion.storage.wheel_names import name_of_file
from companion.storage.wheels.building import build_wheel
from companion.storage.wheels.documents import read_document
from companion.storage.wheels.listing import find_wheels, wheel_files_in
from companion.storage.wheels.reading import read_wheel
from companion.system.processes import own_program


def _files(site: Site) -> dict[str, Path]:
    """The family's wheel files by id. A request names one of these, and never a path."""
    paths = [path for folder in site.folders.wheels for path in wheel_files_in(folder)]
    return {printable(path.name): path for path in reversed(paths)}


def _file(site: Site, request: web.Request) -> Path:
    if not (path := _files(site).get(request.match_info["id"])):
        raise gone()
    return path


def _revision(site: Site, path: Path) -> str:
    status, own = path.stat(), site.box.settings.of_wheel(printable(path.name))
    return revision((status.st_size, status.st_mtime_ns, own.no_repeats))


def _is_ours(site: Site, path: Path) -> bool:
    """Whether the page may change the file, which it may not on the boot partition."""
    return path.parent == site.folders.wheels[0]


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    settings, words = site.box.settings, catalogue(language_for(site, request))
    own, notices = await site.working(find_wheels, site.folders.wheels, site.folders.cache)

    def entry(wheel: Wheel) -> dict[str, Any]:
        name = caption(words, (wheel.name,))
        return {"id": wheel.id, "name": name, "picture": site.media.picture(wheel.cover)}

    files, usable = _files(site), {wheel.id: entry(wheel) for wheel in own}
    no_font = page_words(language_for(site, request))["wheels.no_font"]
    for notice in sorted(notices, key=lambda notice: not notice.is_fault):
        unusable = {"id": notice.file, "name": notice.file, "picture": "warning", "unusable": True}
        shown = usable.setdefault(notice.file, unusable)
        # The box names a package to install, which is of no use to a parent.
        advice = no_font if notice.reason == "font" else caption(words, notice.advice)
        shown.setdefault("notice", advice)
    for name, shown in usable.items():
        if path := files.get(name):
            shown |= {"revision": _revision(site, path), "deletable": _is_ours(site, path)}
    shipped = filter(None, (games.shipped_wheel(name, settings) for name in games.shipped_ids()))
    return {
        "own": list(usable.values()),
        "shipped": list(map(entry, shipped)),
        "playing": settings.game,
    }


async def _read(site: Site, path: Path) -> Wheel:
    return (await site.working(read_wheel, path, site.folders.cache)).value


def _as_draft(site: Site, request: web.Request, wheel: Wheel) -> WheelDraft:
    return as_draft(wheel, catalogue(language_for(site, request)), site.media.id_of)


async def opened(site: Site, request: web.Request) -> WheelDraft:
    """The wheel as the box spins it, which its menu may have told to have no repeats."""
    path = _file(site, request)
    seen, wheel = _revision(site, path), await _read(site, path)
    draft = _as_draft(site, request, wheel.as_spun(site.box.settings))
    draft.id, draft.revision = printable(path.name), seen
    return draft


async def guesses(site: Site, request: web.Request) -> dict[str, Any]:
    """What the box has guessed in a wheel's file. A list that needed no guess has no rows here."""

    def read(path: Path) -> dict[str, Any]:
        document = read_document(path, site.folders.cache)
        is_clean = all(notice.reason == "encoding" for notice in document.notices)
        return {
            "lists": [] if is_clean else shown_lists(document.lists),
            "encoding": wheel_exchange.guessed_encoding(document, site.folders.cache),
        }

    return await site.working(read, _file(site, request))


def _document(site: Site, draft: WheelDraft) -> dict[str, Any]:
    return as_document(draft, lambda medium, ending: str(site.media.path(medium, ending)))


def _checked(site: Site, draft: WheelDraft) -> Wheel:
    """The form's wheel, built and checked as the box itself would."""
    check_wheel(draft)
    path = Path("wheel.toml")
    try:
        return build_wheel(_document(site, draft), path)
    except BadInput as fault:
        refused = Refused.of(fault)
        refused.detail = refused.detail.removeprefix(f"{path}: ")
        if refused.reason == "file.few_sectors":
            refused.detail = ""
        raise refused from None


async def preview(site: Site, request: web.Request) -> dict[str, Any]:
    wheel = _checked(site, await body(request, WheelDraft))
    dial = Dial(wheel.faces, tuple(wheel.slices()), wheel.hands, (), wheel.spans)
    weights = [[sector.weight for sector in part.sectors] for part in wheel.parts()]
    return {"body": Writer(site.box.settings, site.media).plain(dial), "weights": weights}


async def save(site: Site, request: web.Request) -> dict[str, str]:
    draft = await body(request, WheelDraft)
    if not draft.name.strip():
        raise Refused(422, "no_name", field="name")
    async with site.saving:
        answer = site.answer_to_repeated(draft) or await site.keep(
            await _change(site, draft), draft
        )
        return {"id": answer.key, "revision": _revision(site, _files(site)[answer.key])}


async def _change(site: Site, draft: WheelDraft) -> SaveWheel:
    wheel, settings = _checked(site, draft), site.box.settings
    name = file_name(f"{draft.name}.toml", "wheel")
    wheel_id, override = revision(draft.token) if draft.token else new_id(), None
    keys = _document(site, draft)
    if draft.id:
        path = _files(site).get(draft.id)
        old = await asyncio.to_thread(lambda: Holdings(site.folders).wheel(draft.id))
        if not (path and old and _revision(site, path) == draft.revision):
            raise conflict()
        wheel_id, name, override = old.id, old.key, settings.of_wheel(old.key).no_repeats
        before = await _read(site, path)
        if before.as_spun(settings).takes == draft.takes:
            keys = _document(site, replace(draft, takes=before.takes))
        else:
            # The menu's choice would overrule the file's, and so would that for every wheel.
            repeats = wheel.may_go_round and not draft.takes
            override = False if repeats and settings.spin.no_repeats else None
    if len(tomlkit.dumps(keys).encode()) > MOST_BYTES:
        raise Refused(413, "too_big")
    return SaveWheel(wheel_id, name, keys, override)


async def delete(site: Site, request: web.Request) -> int | None:
    async with site.saving:
        return (await site.keep(DeleteThing("wheel", request.match_info["id"]))).number


async def play(site: Site, request: web.Request) -> None:
    name = request.match_info["id"]
    if name not in games.shipped_ids():
        path = _file(site, request)
        await _read(site, path)  # It refuses a wheel that cannot be used.
        name = path.name
    async with site.saving:
        await site.box.edit({("game",): name})


async def imported(site: Site, request: web.Request) -> dict[str, Any]:
    """Reads an upload into the form, where its labels can be seen before anything is saved."""
    words = catalogue(language_for(site, request))

    def read(path: Path) -> dict[str, Any]:
        brought = wheel_exchange.read_upload(path)
        if brought.wheel:
            draft = as_draft(brought.wheel, words, site.media.adopt)
        else:
            sectors = msgspec.convert(brought.lists[0].sectors, list[SectorDraft])
            draft = WheelDraft([sectors], name_of_file(path))
        return {
            "draft": draft,
            "lists": shown_lists(brought.lists),
            "encoding": brought.encoding,
            "doubts": list(dict.fromkeys(caption(words, each.advice) for each in brought.notices)),
            "missing": brought.missing,
        }

    async with site.uploads.received(request, "wheel", request.query.get("name", "")) as path:
        return await site.working(read, path)


async def exported(site: Site, request: web.Request) -> web.StreamResponse:
    draft = _as_draft(site, request, await _read(site, _file(site, request)))
    stem = file_name(f"{draft.name}.toml", "wheel").removesuffix(".toml")
    return await downloads.stream(request, *wheel_exchange.export(draft, site.media, stem))


async def printed(site: Site, request: web.Request) -> web.StreamResponse:
    """Makes the wheel's PDF in a process of its own, which takes its libraries away with it."""
    name = request.match_info["id"]
    what = name if name in games.shipped_ids() else str(_file(site, request))
    flags = ["--lang", language_for(site, request)]
    title = name
    if name not in games.shipped_ids():
        title = _as_draft(site, request, await _read(site, Path(what))).name
    if "cards" in request.query:
        title = page_words(language_for(site, request))["wheel.cards_file"].format(name=title)
        flags.append("--cards")
    flags += ["--paper", "letter" if request.query.get("paper") == "letter" else "a4"]
    with site.scratch.folder() as folder:
        path = Path(folder, file_name(f"{title}.pdf", "wheel"))

        def make() -> None:
            arguments = "print", what, "-o", str(path), *flags, *site.folders.flags
            with own_program("companion", *arguments, errors=subprocess.STDOUT) as printer:
                said = printer.communicate()[0].decode(errors="replace")
            if printer.returncode:
                raise Refused(422, "refused", said)

        await site.working(make)
        return await downloads.send(request, path)
