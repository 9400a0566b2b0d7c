"""The way in: the one screen that a device sees before it is paired, and pairing it."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from urllib.parse import parse_qsl

from aiohttp import web

from companion import shipped
from companion.page.routes.files import STATIC
from companion.page.routes.start import first_page
from companion.page.server.guard import COOKIE, HEADERS, NOT_ELSEWHERE, role_of
from companion.page.server.site import Site
from companion.page.server.wording import language_for, page_words

COOKIE_SECONDS = 365 * 24 * 3600
MOST_FORM_BYTES = 200


async def home(site: Site, request: web.Request) -> web.Response:
    if not role_of(site, request):
        return _pairing_screen(site, request, refused=False)
    site.used()
    # Each visit renews the cookie, so a device that is in use stays paired.
    return _with_cookie(first_page(site, request), request, request.cookies[COOKIE])


async def by_link(site: Site, request: web.Request) -> web.Response:
    return _pair(site, request, request.match_info["code"])


async def by_form(site: Site, request: web.Request) -> web.Response:
    form = (await request.content.read(MOST_FORM_BYTES)).decode(errors="replace")
    return _pair(site, request, dict(parse_qsl(form)).get("code", ""))


def _pair(site: Site, request: web.Request, typed: str) -> web.Response:
    had, given = role_of(site, request), site.inviter.role_for(typed)
    if (had, given) == ("parent", "table"):
        # The phone stays a parent's, and the code is left for the tablet.
        return _see("/#table")
    if given:
        cookie = site.inviter.pair(given, request.cookies.get(COOKIE, ""))
        return _with_cookie(_see("/"), request, cookie)
    if had and request.method == "GET":
        return _see("/")  # A paired phone may have bookmarked the link that paired it.
    return _pairing_screen(site, request, refused=True)


def _see(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


def _with_cookie(response: web.Response, request: web.Request, cookie: str) -> web.Response:
    # Not "Strict": a link from the camera, or from the signpost, counts as another site's.
    response.set_cookie(
        COOKIE, cookie, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=request.secure
    )
    return response


def _pairing_screen(site: Site, request: web.Request, refused: bool) -> web.Response:
    language = language_for(site, request)
    words = page_words(language)
    texts = {key: words[f"pair.{key}"] for key in ("title", "how", "code", "go")}
    fault = words["pair.wrong" if site.pairing.has_a_code else "pair.spent"] if refused else ""
    response = lone_screen("pairing.html", language, texts | {"fault": fault})
    response.set_status(403 if refused else 200)
    return response


def lone_screen(name: str, language: str, texts: dict[str, str]) -> web.Response:
    """Makes a screen with its style and picture inside, since the device gets no other file."""
    source = (STATIC / name).read_text(encoding="utf-8")
    text = Template(source.replace('lang="en"', f'lang="{language}"')).substitute(
        {key: escape(each) for key, each in texts.items()},
        picture=shipped.art("wheel").read_text(encoding="utf-8"),
    )
    headers = HEADERS | {"Content-Security-Policy": _policy_for(source)}
    return web.Response(text=text, content_type="text/html", headers=headers)


def _policy_for(source: str) -> str:
    """Returns a content security policy that allows the screen's own style, and no script."""
    style = source.partition("<style>")[2].partition("</style>")[0]
    digest = b64encode(sha256(style.encode()).digest()).decode()
    return f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; {NOT_ELSEWHERE}"
