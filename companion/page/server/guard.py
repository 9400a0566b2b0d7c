"""What every request has to pass, and what every response carries."""

import errno
import ipaddress
from typing import Literal

import msgspec
from aiohttp import web

from companion.core.errors import BadInput, printable
from companion.log import log
from companion.page.server.refusals import Refused
from companion.page.server.site import Handler, Site
from companion.protocol.pairing import PageRole

COOKIE = "companion"
Access = Literal["anyone", "table", "parent"]
"""Who may use a route. A parent may use whatever a table display may."""
NOT_ELSEWHERE = "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; media-src 'self'; font-src 'self'; connect-src 'self';"
    f" {NOT_ELSEWHERE}",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Tabletop Companion",
}


def role_of(site: Site, request: web.Request) -> PageRole | None:
    """Returns the role of the device that is asking, or None if it is not paired."""
    return site.pairing.role_of(request.cookies.get(COOKIE, ""))


def is_own_host(site: Site, request: web.Request) -> bool:
    """Says whether the request calls the box by an IP address or by one of its own names.

    Any other name is another site's, pointed at the box to get past the browser.
    """
    if "Host" not in request.headers:
        return False
    try:
        host = request.url.host or ""
        if host not in site.own_names:
            ipaddress.ip_address(host)
    except ValueError:
        return False
    return bool(host)


def _is_own_origin(request: web.Request) -> bool:
    """Says whether the request comes from the page itself. One that only reads need not say."""
    if "Origin" in request.headers:
        return request.headers["Origin"] == f"{request.scheme}://{request.host}"
    return request.method in ("GET", "HEAD")


def _check(site: Site, request: web.Request, access: Access) -> None:
    if not (is_own_host(site, request) and _is_own_origin(request)):
        raise Refused(403, "host")
    if access == "anyone":
        return
    if not (role := role_of(site, request)):
        raise Refused(401, "unpaired")
    if access == "parent" and role != "parent":
        raise Refused(403, "table_only")
    site.used()


async def respond(
    site: Site, request: web.Request, access: Access, handler: Handler
) -> web.StreamResponse:
    """Checks a request and runs its handler. Whatever goes wrong is answered as a refusal."""
    try:
        _check(site, request, access)
        result = await handler(site, request)
    except Exception as error:
        return _refusal(site, _as_refused(error, request))
    if isinstance(result, web.StreamResponse):
        return result
    response = web.Response(body=msgspec.json.encode(result), content_type="application/json")
    response.enable_compression()
    return response


def _as_refused(error: Exception, request: web.Request) -> Refused:
    match error:
        case web.HTTPRequestEntityTooLarge():
            return Refused(413, "too_big")
        case Refused():
            return error
        case BadInput():
            return Refused.of(error)
        case msgspec.MsgspecError() | UnicodeError() | RecursionError():
            return Refused(400, "refused", str(error))
        case TimeoutError() | ConnectionError():
            return Refused(408, "offline")
        case OSError():
            reason = "full" if error.errno == errno.ENOSPC else "refused"
            return Refused(507, reason, error.strerror or "")
    log.warning("%s", printable(f"the page failed at {request.path}: {error!r}"))
    return Refused(500, "refused")


def _refusal(site: Site, refused: Refused) -> web.Response:
    """Makes the response to a refused request, without the paths of the box's own folders."""
    detail = refused.detail
    for place in (f"{site.folders.settings}: ", f"{site.folders.data}/"):
        detail = detail.replace(place, "")
    told = {"detail": detail, "field": refused.field, "values": refused.values}
    response = web.json_response({"error": refused.reason, **told}, status=refused.status)
    response.force_close()  # Else the rest of a refused upload would be read.
    return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = HEADERS["Server"]
