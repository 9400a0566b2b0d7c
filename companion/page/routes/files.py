"""What a browser loads: the page's code, the box's art, and the family's pictures and sounds."""

import gzip
import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from aiohttp import web

from companion import shipped
from companion.core.drawing import pictures
from companion.core.notices import Reading
from companion.core.palette import DAY, HIGH_CONTRAST, Palette
from companion.core.player_colours import tinted
from companion.page.server.media import UploadKind
from companion.page.server.refusals import gone
from companion.page.server.site import Site

STATIC = Path(__file__).parent.parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
_MEDIA_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".wav": "audio/wav"}


@lru_cache(maxsize=256)
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _unchanging(request: web.Request, content: bytes, kind: str) -> web.Response:
    """Answers with a shipped file.

    The browser asks each time whether its copy still holds, so an upgrade shows at once.
    """
    headers = {"ETag": f'"{zlib.crc32(content):x}"', "Cache-Control": "private, no-cache"}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = _packed(content), "gzip"
    return web.Response(body=content, content_type=kind, headers=headers)


async def static(site: Site, request: web.Request) -> web.Response:
    name = request.match_info["name"]
    path = STATIC / name
    if not (re.fullmatch(r"[\w-]+\.\w+", name) and path.suffix in _TYPES and path.is_file()):
        raise gone()
    content = path.read_bytes()
    if name == "page.css":
        # In older browsers, a dialog's backdrop inherits no variables.
        palettes = _as_css(":root, ::backdrop", DAY) + _as_css(".contrast", HIGH_CONTRAST)
        content = palettes.encode() + content
    return _unchanging(request, content, _TYPES[path.suffix])


def _as_css(selector: str, palette: Palette) -> str:
    """Returns a rule that makes a variable of each colour, so that the styles keep no copy."""
    variables = " ".join(f"--{name}: {colour};" for name, colour in palette.items())
    return f"{selector} {{ {variables} }}\n"


async def art(site: Site, request: web.Request) -> web.Response:
    name, player = pictures.parse(request.match_info["name"])
    if not (re.fullmatch(r"[\w-]{1,40}", name) and shipped.art(name).is_file()):
        raise gone()
    source = tinted(shipped.art(name).read_text(encoding="utf-8"), player)
    return _unchanging(request, source.encode(), "image/svg+xml")


async def medium(site: Site, request: web.Request) -> web.FileResponse:
    path = site.media.path(request.match_info["id"])
    headers = {
        "Content-Type": _MEDIA_TYPES[path.suffix.lower()],
        "Cache-Control": "private, no-cache",
    }
    return web.FileResponse(path, headers=headers)


async def upload_picture(site: Site, request: web.Request) -> str:
    medium, _ = await _upload(site, request, cast(UploadKind, request.match_info["kind"]))
    return medium


async def upload_sound(site: Site, request: web.Request) -> dict[str, Any]:
    medium, notices = await _upload(site, request, "sound")
    return {"medium": medium, "is_cut": any(notice.reason == "cut" for notice in notices)}


async def _upload(site: Site, request: web.Request, kind: UploadKind) -> Reading[str]:
    async with site.uploads.received(request, kind, request.query.get("name", "")) as path:
        return await site.working(site.media.convert, kind, path)


async def discard_upload(site: Site, request: web.Request) -> None:
    site.media.discard(request.match_info["id"])
