"""What a browser is told once: its words, the drawings and colours, and the limits."""

from html import escape
from string import Template
from typing import Any, get_args

import msgspec
from aiohttp import web

from companion.convert.media import SOUND_ENDINGS
from companion.convert.plain import OLD_ENCODINGS, PHOTO_SIDE, SOUND_SECONDS
from companion.core.drawing import map_style, pictures
from companion.core.maps import MAP_WIDTH
from companion.core.palette import DAY, HIGH_CONTRAST, RESULT_BACKDROPS
from companion.core.player_colours import PAINT
from companion.core.settings import Animal
from companion.core.wheel import MOST_HANDS
from companion.page.routes.files import STATIC
from companion.page.server.guard import role_of
from companion.page.server.scenes import Writer
from companion.page.server.site import Site
from companion.page.server.uploads import MOST_MEGABYTES
from companion.page.server.wording import language_for, page_words
from companion.shipped.words import languages
from companion.storage.wheels.keys import MOST_THROWS

_IN_A_BROWSER = {"mac-roman": "macintosh", "cp932": "shift_jis"}
"""The encodings that a browser knows by another name than Python does."""


def first_page(site: Site, request: web.Request) -> web.Response:
    """Returns the page with these facts inside, so that no script has to wait for them."""
    facts = _facts(site, request)
    text = Template((STATIC / "index.html").read_text(encoding="utf-8")).substitute(
        facts=escape(msgspec.json.encode(facts).decode()),
        too_old=escape(facts["words"]["too_old"]),
    )
    response = web.Response(text=text, content_type="text/html")
    response.enable_compression()
    return response


async def role(site: Site, request: web.Request) -> dict[str, Any]:
    """Lets a browser ask whether it is still paired, which a refused stream cannot tell it."""
    return {"role": role_of(site, request)}


def _facts(site: Site, request: web.Request) -> dict[str, Any]:
    language, writer = language_for(site, request), Writer(site.box.settings, site.media)
    host = request.url.host or ""
    return {
        "role": role_of(site, request),
        "language": language,
        "signpost": "" if site.address.is_loopback else f"http://{site.address.typed(host)}/",
        "languages": {code: page_words(code)["language"] for code in languages()},
        "words": page_words(language),
        "paints": PAINT,
        "palettes": {"day": DAY, "high_contrast": HIGH_CONTRAST},
        "backdrops": RESULT_BACKDROPS,
        "pictures": [
            (pattern, writer.plain(pictures.figures(pattern, faces={})))
            for pattern in pictures.PATTERNS
        ],
        "map": {
            "width": MAP_WIDTH,
            "dashes": (map_style.DASH, map_style.GAP),
            "piece_pull": map_style.PIECE_PULL,
        },
        "most": {"hands": MOST_HANDS, "throws": MOST_THROWS, "sound_seconds": SOUND_SECONDS},
        "photo_side": PHOTO_SIDE,
        "encodings": {code: _IN_A_BROWSER.get(code, code) for code in OLD_ENCODINGS},
        "animals": get_args(Animal),
        "megabytes": MOST_MEGABYTES,
        "endings": {
            "picture": ("image/*", ".heic", ".avif", ".svg"),
            "sound": SOUND_ENDINGS,
            "backup": (".zip",),
        },
    }
