"""The way in: the one screen that a device sees before it is paired, and pairing it."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from urllib.parse import parse_qsl

from aiohttp import web

from companion import shipped
from companion.page.routes.files import STATIC
from companion.page.server.guard import COOKIE, NOT_ELSEWHERE, role_of
from companion.page.server.site import Site
from companion.page.server.wording import language_for, page_words

COOKIE_SECONDS = 365 * 24 * 3600
MOST_FORM_BYTES = 200


async def home(site: Site, request: web.Request) -> web.Response:
    if not role_of(site, request):
        return _pairing_screen(site, request, refused=False)
    text = (STATIC / "index.html").read_text(encoding="utf-8")
    return web.Response(text=text, content_type="text/html")


async def by_link(site: Site, request: web.Request) -> web.Response:
    return _pair(site, request, request.match_info["code"])


async def by_form(site: Site, request: web.Request) -> web.Response:
    form = (await request.content.read(MOST_FORM_BYTES)).decode(errors="replace")
    return _pair(site, request, dict(parse_qsl(form)).get("code", ""))


def _pair(site: Site, request: web.Request, typed: str) -> web.Response:
    response = web.Response(status=303, headers={"Location": "/"})
    if cookie := site.inviter.pair(typed):
        # Not "Strict": a link from the camera counts as coming from another site.
        response.set_cookie(COOKIE, cookie, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response
    if request.method == "GET" and role_of(site, request):
        return response  # A paired phone may have bookmarked the link that paired it.
    return _pairing_screen(site, request, refused=True)


def _pairing_screen(site: Site, request: web.Request, refused: bool) -> web.Response:
    """Makes the screen with its style and picture inside, since the device gets no other file."""
    language = language_for(site, request)
    words, source = page_words(language), (STATIC / "pairing.html").read_text(encoding="utf-8")
    fault = ""
    if refused:
        fault = words["pair.wrong" if site.pairing.has_a_code else "pair.spent"]
    text = Template(source.replace('lang="en"', f'lang="{language}"')).substitute(
        {key: escape(words[f"pair.{key}"]) for key in ("title", "how", "code", "go")},
        picture=shipped.art("wheel").read_text(encoding="utf-8"),
        fault=escape(fault),
    )
    return web.Response(
        text=text,
        content_type="text/html",
        status=403 if refused else 200,
        headers={"Content-Security-Policy": _policy_for(source)},
    )


def _policy_for(source: str) -> str:
    """Returns a content security policy that allows the screen's own style, and no script."""
    style = source.partition("<style>")[2].partition("</style>")[0]
    digest = b64encode(sha256(style.encode()).digest()).decode()
    return f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; {NOT_ELSEWHERE}"
