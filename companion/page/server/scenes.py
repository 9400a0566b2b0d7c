"""A view of the box as a browser draws it: its words spelled out, and its paths made into ids."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.core.maps import Map
from companion.core.palette import slice_colour
from companion.core.people import names, sitters
from companion.core.phrases import Phrase, as_caption, say, spell
from companion.core.settings import COLOURS, Settings
from companion.core.wheel import Face
from companion.page.server.media import Media
from companion.protocol.pairing import PageRole
from companion.protocol.scene import Code, Dial, Poster, Scene
from companion.protocol.view import Offer, View
from companion.shipped.words import catalogue

_PICTURE_FIELDS = ("picture", "pictures", "before", "after", "chosen", "beside", "actions")


def for_the_browser(view: View, role: PageRole, settings: Settings, media: Media) -> dict[str, Any]:
    scene, offer = view.scene, view.offer
    if isinstance(scene.body, Code) or (offer.for_parents and role != "parent"):
        scene, offer = Scene(Poster(("settings",)), caption=say("phone.grown_up_busy")), Offer()
    if isinstance(scene.body, Map) and scene.body.photo and not settings.display.high_contrast:
        scene = replace(scene, body=replace(scene.body, scenery=(), outline=()))
    writer = Writer(settings, media)
    targets = [
        {"label": writer.label(target.words), **writer.plain(target)}
        for target in offer.targets
        if role == "parent" or not target.for_parents
    ]
    return {
        **writer.plain(replace(offer, targets=())),
        "targets": targets,
        "scene": writer.plain(scene),
        "seats": writer.seats(),
        "language": settings.language or "en",
        "display": settings.display,
    }


class Writer:
    def __init__(self, settings: Settings, media: Media, language: str = "") -> None:
        self._language, self._media = language or settings.language, media
        self._sitters = sitters(settings)
        self._names = names(self._sitters)

    def _texts(self, words: tuple[Phrase, ...]) -> list[str]:
        return [line.text for line in spell(words, self._language, catalogue, self._names)]

    def label(self, words: tuple[Phrase, ...]) -> str:
        """As the events have it."""
        return " ".join(self._texts(words))

    def seats(self) -> dict[str, dict[str, str]]:
        faces = {sitter.colour: self._media.picture(sitter.picture) for sitter in self._sitters}
        return {
            c: {"name": self.plain(say("player", c)), "face": faces.get(c, "")} for c in COLOURS
        }

    def plain(self, value: Any, field: str = "") -> Any:
        if isinstance(value, Phrase):
            value = (value,)
        if isinstance(value, Dial):
            return {
                "type": "Dials",
                "dials": [self._fields(_coloured(part)) for part in value.parts()],
            }
        if isinstance(value, Struct):
            return self._fields(value)
        if field in ("title", "caption", "words", "name") or (
            isinstance(value, tuple) and value[:1] and isinstance(value[0], Phrase)
        ):
            return as_caption(value, self._texts(value))
        if isinstance(value, tuple):
            return [self.plain(each, field) for each in value]
        if isinstance(value, float):
            return round(value, 4)
        return self._media.picture(value) if field in _PICTURE_FIELDS else value

    def _fields(self, value: Struct) -> dict[str, Any]:
        fields = {name: self.plain(each, name) for name, each in asdict(value).items()}
        if isinstance(value, Face):
            fields["own"] = not value.name.key
        return {"type": type(value).__name__, **fields}


def _coloured(dial: Dial) -> Dial:
    count = len(dial.faces)
    faces = (
        replace(f, colour=f.colour or slice_colour(n, count)) for n, f in enumerate(dial.faces)
    )
    return replace(dial, faces=tuple(faces))
