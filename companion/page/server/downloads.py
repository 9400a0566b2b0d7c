"""Sends a file that was made for this request alone."""

from pathlib import Path
from urllib.parse import quote

from aiohttp import web

_TYPES = {".pdf": "application/pdf", ".zip": "application/zip"}
_PIECE_BYTES = 2**16


async def send(request: web.Request, path: Path) -> web.StreamResponse:
    """Sends the whole file before it returns, so that the caller can then delete it."""
    response = web.StreamResponse()
    response.content_type = _TYPES.get(path.suffix, "application/octet-stream")
    response.content_length = path.stat().st_size
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(path.name)}"
    await response.prepare(request)
    with path.open("rb") as file:
        while piece := file.read(_PIECE_BYTES):
            await response.write(piece)
    return response
