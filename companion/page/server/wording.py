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
"""The page also shows those of the box's words whose keys begin like this."""


def language_for(site: Site, request: web.Request) -> str:
    """Returns the language in which to answer a request.

    That is the one chosen on the page; else the box's, unless it is English, which is only the
    default; else the phone's.
    """
    wishes = [request.cookies.get("language", "")]
    if site.box.settings.language != "en":
        wishes.append(site.box.settings.language)
    accepted = request.headers.get("Accept-Language", "").lower()
    wishes += re.findall(r"(?:^|,)\s*([a-z]{2})", accepted)
    return next((wish for wish in wishes if wish in languages()), "en")


@cache
def page_words(language: str) -> dict[str, str]:
    """Returns all the page's words by key. Its own are English in a language that it lacks."""
    own = language if (FOLDER / f"{language}.toml").exists() else "en"
    box = catalogue(language)
    words = {key: text for key, text in box.templates.items() if key.startswith(SHARED)}
    for colour in COLOURS:
        words[f"colour.{colour}"] = caption(box, (phrase("player", colour),))
    for animal in get_args(Animal):
        words[f"face.{animal}"] = caption(box, (phrase("people.name", animal),))
    return words | Catalogue(own, merged(own, (FOLDER,)), Grammar({}, {})).templates


def caption(words: Catalogue, clauses: Words) -> str:
    return as_caption(clauses, [words.line(clause).text for clause in clauses])
