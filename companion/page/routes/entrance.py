"""The one screen that a device sees before it is paired."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from urllib.parse import parse_qsl

from aiohttp import web

from companion import shipped
from companion.page.routes.files import STATIC
from companion.page.server.guard import COOKIE, NOT_ELSEWHERE, role_of
from companion.page.server.inviting import Inviter
from companion.page.server.site import Site
from companion.page.server.wording import language_for, page_words
from companion.protocol.pairing import Invitation

A_YEAR = 365 * 24 * 3600


class Entrance:
    def __init__(self, inviter: Inviter) -> None:
        self._inviter = inviter

    async def home(self, site: Site, request: web.Request) -> web.Response:
        if not role_of(site, request):
            return _pairing_screen(site, request, 200)
        text = (STATIC / "index.html").read_text(encoding="utf-8")
        return web.Response(text=text, content_type="text/html")

    async def by_link(self, site: Site, request: web.Request) -> web.Response:
        return self._pair(site, request, request.match_info["code"])

    async def by_form(self, site: Site, request: web.Request) -> web.Response:
        typed = dict(parse_qsl((await request.content.read(200)).decode(errors="replace")))
        return self._pair(site, request, typed.get("code", ""))

    def _pair(self, site: Site, request: web.Request, typed: str) -> web.Response:
        cookie = self._inviter.pair(typed)
        # A bookmark of the link that paired it is only the way home.
        if not (cookie or (request.method == "GET" and role_of(site, request))):
            return _pairing_screen(site, request, 403)
        response = web.Response(status=303, headers={"Location": "/"})
        if cookie:
            # Not "Strict": a link from the camera counts as coming from another site.
            response.set_cookie(COOKIE, cookie, max_age=A_YEAR, httponly=True, samesite="Lax")
        return response

    async def invite_a_table(self, site: Site, request: web.Request) -> Invitation:
        return self._inviter.invitation("table")

    async def forget_all(self, site: Site, request: web.Request) -> None:
        self._inviter.forget_all()


def _pairing_screen(site: Site, request: web.Request, status: int) -> web.Response:
    """It stands alone, since nothing else is served to this device."""
    language = language_for(site, request)
    words, source = page_words(language), (STATIC / "pairing.html").read_text(encoding="utf-8")
    fault = (
        "" if status == 200 else words["pair.wrong" if site.pairing.has_a_code else "pair.spent"]
    )
    text = Template(source.replace('lang="en"', f'lang="{language}"')).substitute(
        {key: escape(words[f"pair.{key}"]) for key in ("title", "how", "code", "go")},
        picture=shipped.art("wheel").read_text(encoding="utf-8"),
        fault=escape(fault),
    )
    style = source.partition("<style>")[2].partition("</style>")[0]
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; {NOT_ELSEWHERE}"
    headers = {"Content-Security-Policy": policy}
    return web.Response(text=text, content_type="text/html", status=status, headers=headers)
