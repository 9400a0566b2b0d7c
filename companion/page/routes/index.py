"""Every route, with who may use it."""

from functools import partial

from aiohttp import web

from companion.page.routes import (
    backup,
    files,
    layouts,
    people,
    reports,
    settings_form,
    voices,
    wheels,
)
from companion.page.routes.entrance import Entrance
from companion.page.server.guard import Access, add_headers, respond, role_of
from companion.page.server.inviting import Inviter
from companion.page.server.refusals import gone
from companion.page.server.site import Handler, Site

Route = tuple[str, str, Access, Handler]


async def _live(site: Site, request: web.Request) -> web.WebSocketResponse:
    role = role_of(site, request)
    assert role
    return await site.live.serve(request, role)


async def _nothing(site: Site, request: web.Request) -> None:
    raise gone()


def routes(entrance: Entrance) -> list[Route]:
    return [
        ("GET", "/", "anyone", entrance.home),
        ("GET", "/pair/{code}", "anyone", entrance.by_link),
        ("POST", "/pair", "anyone", entrance.by_form),
        ("GET", "/static/{name}", "table", files.static),
        ("GET", "/art/{name}", "table", files.art),
        ("GET", "/media/{id}", "table", files.medium),
        ("GET", "/live", "table", _live),
        ("GET", "/api/start", "table", files.start),
        ("GET", "/api/paired", "table", files.paired),
        ("POST", "/api/invitation", "parent", entrance.invite_a_table),
        ("DELETE", "/api/devices", "parent", entrance.forget_all),
        ("POST", "/api/uploads/{kind:picture|photo|sound}", "parent", files.upload),
        ("GET", "/api/people", "parent", people.listed),
        ("POST", "/api/people", "parent", people.save),
        ("DELETE", "/api/people/{id}", "parent", people.delete),
        ("GET", "/api/wheels", "parent", wheels.listed),
        ("POST", "/api/wheels", "parent", wheels.save),
        ("POST", "/api/wheels/preview", "parent", wheels.preview),
        ("POST", "/api/wheels/import", "parent", wheels.imported),
        ("GET", "/api/wheel/{id}", "parent", wheels.opened),
        ("DELETE", "/api/wheel/{id}", "parent", wheels.delete),
        ("POST", "/api/wheel/{id}/play", "parent", wheels.play),
        ("GET", "/api/wheel/{id}/print", "parent", wheels.printed),
        ("GET", "/api/wheel/{id}/export", "parent", wheels.exported),
        ("GET", "/api/voices", "parent", voices.listed),
        ("POST", "/api/voices/say", "parent", voices.say),
        ("PUT", "/api/voice/{id}", "parent", voices.save),
        ("DELETE", "/api/voice/{id}", "parent", voices.delete),
        ("GET", "/api/settings", "parent", settings_form.form),
        ("POST", "/api/settings", "parent", settings_form.save),
        ("GET", "/api/layouts", "parent", layouts.listed),
        ("POST", "/api/layouts/{id}", "parent", layouts.save),
        ("GET", "/api/checkup", "parent", reports.checkup),
        ("GET", "/api/games", "parent", reports.games),
        ("GET", "/api/deleted", "parent", reports.deleted),
        ("POST", "/api/deleted/{id}", "parent", reports.bring_back),
        ("GET", "/api/backup", "parent", backup.download),
        ("POST", "/api/backup", "parent", backup.restore),
        ("*", "/{anything:.*}", "table", _nothing),
    ]


def build_app(site: Site, inviter: Inviter) -> web.Application:
    app = web.Application()
    app.on_response_prepare.append(add_headers)
    for method, path, access, handler in routes(Entrance(inviter)):
        app.router.add_route(method, path, partial(respond, site, access=access, handler=handler))
    return app
