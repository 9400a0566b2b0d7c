"""Every route, with who may use it."""

import asyncio
from functools import partial
from typing import NamedTuple

from aiohttp import web

from companion.page.routes import (
    absences,
    backup,
    camera,
    deleted,
    devices,
    entrance,
    files,
    health,
    layouts,
    lists,
    past_games,
    people,
    progress,
    settings_form,
    start,
    table,
    voices,
    wheels,
)
from companion.page.server.guard import Access, add_headers, respond
from companion.page.server.refusals import gone
from companion.page.server.site import Handler, Site


class Endpoint(NamedTuple):
    method: str
    path: str
    access: Access
    handler: Handler


async def _nothing(site: Site, request: web.Request) -> None:
    raise gone()


_WHEEL = "/api/wheel/{id:[^/]+}"
"""Without its pattern, the name could not hold a curly bracket."""
ENDPOINTS = (
    Endpoint("GET", "/", "anyone", entrance.home),
    Endpoint("GET", "/pair/{code}", "anyone", entrance.by_link),
    Endpoint("POST", "/pair", "anyone", entrance.by_form),
    Endpoint("GET", "/static/{name}", "table", files.static),
    Endpoint("GET", "/art/{name}", "table", files.art),
    Endpoint("GET", "/media/{id}", "table", files.medium),
    Endpoint("GET", "/api/start", "table", start.role),
    Endpoint("GET", "/api/live", "table", table.stream),
    Endpoint("POST", "/api/live/{id}", "table", table.hear),
    Endpoint("POST", "/api/invitation", "parent", devices.invite_a_table),
    Endpoint("DELETE", "/api/devices", "parent", devices.forget_all),
    Endpoint("POST", "/api/uploads/{kind:picture|photo}", "parent", files.upload_picture),
    Endpoint("POST", "/api/uploads/sound", "parent", files.upload_sound),
    Endpoint("DELETE", "/api/upload/{id}", "parent", files.discard_upload),
    Endpoint("DELETE", "/api/seat/{colour}", "parent", people.free_seat),
    Endpoint("GET", "/api/people", "parent", people.listed),
    Endpoint("POST", "/api/people", "parent", people.save),
    Endpoint("DELETE", "/api/people/{id}", "parent", people.delete),
    Endpoint("GET", "/api/progress/{id}", "parent", progress.shown),
    Endpoint("PUT", "/api/progress/{id}/remark", "parent", progress.save_remark),
    Endpoint("GET", "/api/progress/{id}/{ending:pdf|csv}", "parent", progress.download),
    Endpoint("POST", "/api/time", "parent", progress.take_the_time),
    Endpoint("GET", "/api/wheels", "parent", wheels.listed),
    Endpoint("POST", "/api/wheels", "parent", wheels.save),
    Endpoint("POST", "/api/wheels/preview", "parent", wheels.preview),
    Endpoint("POST", "/api/wheels/import", "parent", wheels.imported),
    Endpoint("POST", "/api/lists/pasted", "parent", lists.pasted),
    Endpoint("POST", "/api/lists/chosen", "parent", lists.chosen),
    Endpoint("GET", _WHEEL, "parent", wheels.opened),
    Endpoint("GET", f"{_WHEEL}/guesses", "parent", wheels.guesses),
    Endpoint("DELETE", _WHEEL, "parent", wheels.delete),
    Endpoint("POST", f"{_WHEEL}/play", "parent", wheels.play),
    Endpoint("GET", f"{_WHEEL}/print", "parent", wheels.printed),
    Endpoint("GET", f"{_WHEEL}/export", "parent", wheels.exported),
    Endpoint("GET", "/api/absences", "parent", absences.listed),
    Endpoint("POST", "/api/absences", "parent", absences.mark),
    Endpoint("GET", "/api/voices", "parent", voices.listed),
    Endpoint("POST", "/api/voices/say", "parent", voices.say),
    Endpoint("PUT", "/api/voice/{id}", "parent", voices.save),
    Endpoint("DELETE", "/api/voice/{id}", "parent", voices.delete),
    Endpoint("GET", "/api/settings", "parent", settings_form.form),
    Endpoint("POST", "/api/settings", "parent", settings_form.save),
    Endpoint("GET", "/api/layouts", "parent", layouts.listed),
    Endpoint("POST", "/api/layouts/{id}", "parent", layouts.save),
    Endpoint("GET", "/api/camera", "parent", camera.state),
    Endpoint("POST", "/api/camera", "parent", camera.choose),
    Endpoint("GET", "/api/camera/view", "parent", camera.view),
    Endpoint("POST", "/api/camera/picture", "parent", camera.take_picture),
    Endpoint("POST", "/api/camera/photo", "parent", camera.read_photo),
    Endpoint("POST", "/api/camera/spaces", "parent", camera.find_spaces),
    Endpoint("GET", "/api/checkup", "parent", health.checkup),
    Endpoint("GET", "/api/games", "parent", past_games.listed),
    Endpoint("GET", "/api/deleted", "parent", deleted.listed),
    Endpoint("POST", "/api/deleted/{id}", "parent", deleted.bring_back),
    Endpoint("DELETE", "/api/deleted/{id}", "parent", deleted.erase),
    Endpoint("GET", "/api/deleted/{id}/namesakes", "parent", deleted.namesakes),
    Endpoint("POST", "/api/deleted/{id}/look", "parent", backup.look_at_undoing),
    Endpoint("DELETE", "/api/everything", "parent", deleted.erase_everything),
    Endpoint("GET", "/api/backup", "parent", backup.download),
    Endpoint("POST", "/api/backup", "parent", backup.restore_upload),
    Endpoint("POST", "/api/backup/look", "parent", backup.look_at_upload),
    Endpoint("POST", "/api/restore/{id}", "parent", backup.restore),
    Endpoint("DELETE", "/api/restore/{id}", "parent", backup.discard),
    Endpoint("*", "/{anything:.*}", "table", _nothing),
)


def build_app(site: Site) -> web.Application:
    app = web.Application()
    app.on_response_prepare.append(add_headers)
    for method, path, access, handler in ENDPOINTS:
        # A stream ends when its device goes. Any other work is finished, so that it is whole.
        run = respond if handler is table.stream else _respond_in_full
        app.router.add_route(method, path, partial(run, site, access=access, handler=handler))
    return app


async def _respond_in_full(
    site: Site, request: web.Request, access: Access, handler: Handler
) -> web.StreamResponse:
    return await asyncio.shield(respond(site, request, access, handler))
