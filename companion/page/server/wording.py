"""The page's own words, with those that it shares with the box."""

import re
from functools import cache
from pathlib import Path
from typing import get_args

from aiohttp import web

from companion.core.phrases import Catalogue, Grammar, Words, as_caption, phrase
from companion.core.settings import COLOURS, Animal
from companion.page.server.site import Site
from companion.shipped.words import catalogue, languages, merged

FOLDER = Path(__file__).parent.parent / "words"
SHARED = ("file.", "fair.", "box.gentle", "box.steady", "box.sharp", "phone.forget", "trouble.")


def language_for(site: Site, request: web.Request) -> str:
    """The one chosen on the page; else the box's, unless that is the default; else the phone's."""
    box = site.box.settings.language
    asked = re.findall(r"(?:^|,)\s*([a-z]{2})", request.headers.get("Accept-Language", "").lower())
    wishes = request.cookies.get("language", ""), box * (box != "en"), *asked
    return next((wish for wish in wishes if wish in languages()), "en")


@cache
def page_words(language: str) -> dict[str, str]:
    """A language that only the box has gets English here."""
    own = language if (FOLDER / f"{language}.toml").exists() else "en"
    box = catalogue(language)
    words = {key: text for key, text in box.templates.items() if key.startswith(SHARED)}
    words |= {f"colour.{c}": caption(box, (phrase("player", c),)) for c in COLOURS}
    words |= {f"face.{a}": caption(box, (phrase("people.name", a),)) for a in get_args(Animal)}
    return words | Catalogue(own, merged(own, (FOLDER,)), Grammar({}, {})).templates


def caption(words: Catalogue, clauses: Words) -> str:
    return as_caption(clauses, [words.line(clause).text for clause in clauses])
