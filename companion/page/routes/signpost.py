"""All that plain HTTP gets: pictures of the browser's warning, and a link to the page."""

import re

from aiohttp import web

from companion.page.routes.entrance import lone_screen
from companion.page.server.guard import HEADERS, is_own_host
from companion.page.server.site import Site
from companion.page.server.wording import language_for, page_words


async def answer(site: Site, request: web.Request) -> web.Response:
    if not is_own_host(site, request):
        return web.Response(status=403, headers=HEADERS)
    host, browser = request.url.host or "", _browser(request.headers.get("User-Agent", ""))
    language = language_for(site, request)
    words = page_words(language)
    texts = {key: words[f"signpost.{key}"] for key in ("title", "why", "first", "then", "go")}
    for key in ("warning", "more", "proceed"):
        texts[key] = words[f"{browser}.{key}"].format(host=host)
    # The link leaves out the path, where a code would be.
    response = lone_screen("signpost.html", language, texts | {"link": site.address.link(host)})
    if (request.method, request.path) != ("GET", "/"):
        response.set_status(403)
    response.force_close()
    return response


def _browser(agent: str) -> str:
    """Names the browser whose warning the device will show. Most others copy Chrome's."""
    if "Firefox/" in agent:
        return "firefox"
    return "safari" if re.search(r"Version/[\d.]+ (Mobile/\w+ )?Safari/", agent) else "chrome"
