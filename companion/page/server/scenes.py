"""A view of the box as a browser draws it: its words spelled out, and its paths made into ids."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.core.drawing import dials
from companion.core.drawing.pictures import figures
from companion.core.maps import Map, Shape, Spot
from companion.core.palette import WHITE, ink_on
from companion.core.people import names, sitters
from companion.core.phrases import Phrase, Words, as_caption, say, spell
from companion.core.settings import COLOURS, Settings
from companion.core.wheel import Face
from companion.page.server.media import Media
from companion.protocol.pairing import PageRole
from companion.protocol.scene import Cards, Code, Dial, Poster, Scene
from companion.protocol.view import Offer, Target, View, on_a_large_screen
from companion.shipped.words import catalogue

MOST_CARDS = 9
"""More cards than this are easier to read as a list of buttons."""
DECIMALS = 4
_PICTURE_FIELDS = ("picture", "pictures", "before", "after", "chosen", "beside", "actions")
_WORDS_FIELDS = ("title", "caption", "words", "name")


def for_the_browser(view: View, role: PageRole, settings: Settings, media: Media) -> dict[str, Any]:
    """Returns as much of a view as a device in that role may see, ready for JSON."""
    scene, offer = view.scene, view.offer
    if isinstance(scene.body, Code) or (offer.for_parents and role != "parent"):
        scene, offer = Scene(Poster(("settings",)), caption=say("phone.grown_up_busy")), Offer()
    if isinstance(scene.body, Map) and scene.body.photo and not settings.display.high_contrast:
        scene = replace(scene, body=replace(scene.body, scenery=(), outline=()))
    scene = on_a_large_screen(scene, offer, settings.display.map_rotation)
    writer = Writer(settings, media)
    targets = [
        {"label": writer.label(target.words), **writer.plain(_as_on_its_button(target))}
        for target in offer.targets
        if role == "parent" or not target.for_parents
    ]
    return {
        **writer.plain(replace(offer, targets=())),
        "targets": targets,
        "is_a_list": offer.is_a_list
        or (isinstance(scene.body, Cards) and len(targets) > MOST_CARDS),
        "scene": writer.plain(scene),
        "names": {colour: writer.plain(say("player", colour)) for colour in COLOURS},
        "portraits": writer.portraits(),
        "language": settings.language or "en",
        "display": settings.display,
    }


def _as_on_its_button(target: Target) -> Target:
    return replace(target, words=target.in_short or target.words, in_short=())


class Writer:
    """Turns the parts of a scene into plain values, in the box's language or the one given."""

    def __init__(self, settings: Settings, media: Media, language: str = "") -> None:
        self._language, self._media = language or settings.language, media
        self._high_contrast = settings.display.high_contrast
        self._sitters = sitters(settings)
        self._names = names(self._sitters)

    def label(self, words: Words) -> str:
        """Returns the words as `--events` reports them."""
        return " ".join(self._texts(words))

    def portraits(self) -> dict[str, Any]:
        """Returns the figures of each `seat:` picture that shows somebody's face today."""
        faces = {sitter.colour: sitter.picture for sitter in self._sitters if sitter.picture}
        return {f"seat:{colour}": self.plain(figures(f"seat:{colour}", faces)) for colour in faces}

    def plain(self, value: Any, field: str = "") -> Any:
        """Returns a value as JSON can hold it. `field` is its name in its struct."""
        if isinstance(value, Shape | Spot):
            return _on_a_map(value)
        if isinstance(value, Phrase):
            value = (value,)
        if isinstance(value, Dial):
            return {"type": "Dials", "dials": [self._dial(part) for part in value.parts()]}
        if isinstance(value, Struct):
            return self._fields(value)
        if field in _WORDS_FIELDS or _is_words(value):
            return as_caption(value, self._texts(value))
        if isinstance(value, tuple | list):
            return [self.plain(each, field) for each in value]
        if isinstance(value, float):
            return round(value, DECIMALS)
        return self._media.picture(value) if field in _PICTURE_FIELDS else value

    def _texts(self, words: Words) -> list[str]:
        return [line.text for line in spell(words, self._language, catalogue, self._names)]

    def _fields(self, value: Struct) -> dict[str, Any]:
        fields = {name: self.plain(each, name) for name, each in asdict(value).items()}
        if isinstance(value, Face):
            # Only a family's own face is shown on a card in the colour of its slice.
            fields["own"] = not value.name.key
            fields["colour"] = value.colour if fields["own"] and value.colour else WHITE
            fields["ink"] = ink_on(fields["colour"])
        return {"type": type(value).__name__, **fields}

    def _dial(self, dial: Dial) -> dict[str, Any]:
        return {
            **self.plain(dials.dial(dial.faces, dial.slices, self._high_contrast)),
            "hands": self.plain([dials.hand(art, self._high_contrast) for art in dial.hands]),
            "hub": self.plain(dials.hub(self._high_contrast)),
            "angles": self.plain(dial.angles),
        }


@lru_cache(maxsize=512)
def _on_a_map(thing: Shape | Spot) -> dict[str, Any]:
    """A map is mostly what it was a tap ago, and only ever names the box's own pictures."""
    fields = {name: _rounded(each) for name, each in asdict(thing).items()}
    return {"type": type(thing).__name__, **fields}


def _rounded(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_rounded(each) for each in value]
    return round(value, DECIMALS) if isinstance(value, float) else value


def _is_words(value: object) -> bool:
    return isinstance(value, tuple) and len(value) > 0 and isinstance(value[0], Phrase)
