"""What every request has to pass, and what every response carries."""

import errno
import ipaddress
import re
from contextlib import suppress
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
NOT_ELSEWHERE = "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; media-src 'self'; font-src 'self'; connect-src 'self' ws://{host};"
    f" {NOT_ELSEWHERE}",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def role_of(site: Site, request: web.Request) -> PageRole | None:
    return site.pairing.role_of(request.cookies.get(COOKIE, ""))


def _is_own_host(site: Site, request: web.Request) -> bool:
    """Any other name is another site's, pointed at the box to get past the browser."""
    with suppress(ValueError):
        host = request.url.host or ""
        return "Host" in request.headers and (
            host in site.own_names - {""} or bool(ipaddress.ip_address(host))
        )
    return False


def check(site: Site, request: web.Request, access: Access) -> None:
    if not _is_own_host(site, request):
        raise Refused(403, "host")
    acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
    if (
        request.headers.get("Origin", None if acts else f"http://{request.host}")
        != f"http://{request.host}"
    ):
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
    try:
        check(site, request, access)
        result = await handler(site, request)
    except web.HTTPRequestEntityTooLarge:
        return _refusal(site, Refused(413, "too_big"))
    except Refused as refused:
        return _refusal(site, refused)
    except BadInput as fault:
        return _refusal(site, Refused.of(fault))
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        return _refusal(site, Refused(400, "refused", str(error)))
    except (TimeoutError, ConnectionError):
        return _refusal(site, Refused(408, "offline"))
    except OSError as error:
        reason = "full" if error.errno == errno.ENOSPC else "refused"
        return _refusal(site, Refused(507, reason, error.strerror or ""))
    except Exception as error:
        log.warning("%s", printable(f"the page failed at {request.path}: {error!r}"))
        return _refusal(site, Refused(500, "refused"))
    if isinstance(result, web.StreamResponse):
        return result
    response = web.Response(body=msgspec.json.encode(result), content_type="application/json")
    response.enable_compression()
    return response


def _refusal(site: Site, refused: Refused) -> web.Response:
    detail = refused.detail
    for place in (f"{site.folders.settings}: ", f"{site.folders.data}/"):
        detail = detail.replace(place, "")
    response = web.json_response({"error": refused.reason, "detail": detail}, status=refused.status)
    response.force_close()  # Else the rest of a refused upload would be read.
    return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Safari does not count a WebSocket as 'self'.
    host = request.host if re.fullmatch(r"[\w.:\[\]-]+", request.host) else "localhost"
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value.format(host=host))
    response.headers["Server"] = "Tabletop Companion"
