"""The form of all settings, built from the definitions that the box checks its file by."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from companion import games
from companion.core import checks
from companion.core.phrases import Catalogue, say
from companion.core.settings import (
    COLOURS,
    MOST_SECTORS_OF_A_RESULT,
    SECTIONS,
    Key,
    LayoutKind,
    Role,
    Settings,
    Timings,
    WheelSettings,
    wheel_key,
)
from companion.page.server.refusals import conflict, gone
from companion.page.server.site import Site, body
from companion.page.server.wording import caption, language_for, page_words
from companion.shipped.words import catalogue, languages

_BOX_TABLES = ("set", "switch", "rule", "mode", "pace", "play")
"""Where the box's menu has words for a setting or a value, the page uses those."""


class Field(Struct, omit_defaults=True):
    key: Key
    label: str
    type: Literal["flag", "whole", "number", "choice", "text", "order"]
    value: Any
    least: float | None = None
    most: float | None = None
    options: list[tuple[Any, str]] = []
    hint: str = ""


class Group(Struct):
    title: str
    picture: str
    fields: list[Field]


class Change(Struct):
    key: Key
    value: Any
    was: Any


class Fields:
    def __init__(self, language: str) -> None:
        self.box: Catalogue = catalogue(language)
        self.words = page_words(language)

    def named(self, name: object, own_table: str) -> str:
        key = str(name).replace("-", "_")
        if own := self.words.get(f"{own_table}.{key}"):
            return own
        known = (
            f"{table}.{key}" for table in _BOX_TABLES if f"{table}.{key}" in self.box.templates
        )
        return caption(self.box, say(next(known)))

    def field(self, key: Key, kind: Any, value: Any, label: str = "") -> Field:
        label, hint = label or self.named(key[-1], "setting"), self.words.get(f"hint.{key[-1]}", "")
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        if get_origin(kind) is Annotated:
            plain, limits = get_args(kind)
            number: Literal["whole", "number"] = "whole" if plain is int else "number"
            return Field(key, label, number, value, limits.ge, limits.le, hint=hint)
        if get_origin(kind) is Literal:
            options = [
                (v, str(v) if type(v) is int else self.named(v, "option")) for v in get_args(kind)
            ]
            return Field(key, label, "choice", value, options=options, hint=hint)
        return Field(key, label, "flag" if kind is bool else "text", value, hint=hint)

    def of(
        self, kind: type[Struct], section: Key, values: Struct, but: tuple[str, ...] = ()
    ) -> list[Field]:
        return [
            self.field((*section, name), kind.__annotations__[name], getattr(values, name))
            for name in kind.__struct_fields__
            if name not in but
        ]


def groups(settings: Settings, language: str) -> Iterator[Group]:
    """A wheel is chosen under Wheels, and a person's own timings under People."""
    make = Fields(language)
    words = make.words

    def section(name: str, but: tuple[str, ...] = ()) -> list[Field]:
        return make.of(SECTIONS[name], (name,), getattr(settings, name), but)

    def top(*names: str) -> list[Field]:
        return [make.field((n,), Settings.__annotations__[n], getattr(settings, n)) for n in names]

    tongues = [(code, page_words(code)["language"]) for code in languages()]
    spoken = Field(
        ("language",),
        make.named("language", "setting"),
        "choice",
        settings.language or None,
        options=tongues,
    )
    seats = [(colour, words[f"colour.{colour}"]) for colour in COLOURS]
    order = Field(
        ("players",), words["setting.players"], "order", list(settings.players), options=seats
    )
    yield Group(
        words["group.play"],
        "play",
        [spoken, *top("play"), order, *section("referee"), *section("spin")],
    )
    yield from _wheel_in_play(settings, make)
    yield Group(words["group.sound"], "music", section("sound"))
    yield Group(words["group.display"], "contrast", section("display"))
    learned = [make.field(("switches", n), Role, role, n) for n, role in settings.switches.items()]
    yield Group(words["group.input"], "switch", section("input", but=("jack",)) + learned)
    for colour in dict.fromkeys([*settings.players, *settings.own_input]):
        timings = replace(settings.input, **settings.own_input.get(colour, {}))
        title = f"{words['group.input']}: {words[f'colour.{colour}']}"
        yield Group(title, f"player:{colour}", make.of(Timings, ("input", colour), timings))
    yield from (_game(name, settings, make) for name in games.GAME_IDS)
    yield Group(words["group.lock"], "lock", top("lock", "shutdown_minutes"))
    yield Group(words["group.wiring"], "plug", section("wiring") + section("pins"))


def _wheel_in_play(settings: Settings, make: Fields) -> Iterator[Group]:
    if not settings.game:
        return
    section, own = ("wheels", wheel_key(settings.game)), settings.of_wheel(settings.game)
    fields = make.of(WheelSettings, section, own, but=("counts",))
    fields[0].label = make.words["setting.own_no_repeats"]
    if settings.game not in games.GAME_IDS:
        fields += _counts(settings.game, (*section, "counts"), settings, make)
    yield Group(make.words["group.wheel"], "wheel", fields)


def _game(name: str, settings: Settings, make: Fields) -> Group:
    game, own = games.game(name), settings.of_game(name)
    fields = [
        make.field((name, rule), bool, own.rules.get(rule, on)) for rule, on in game.rules.items()
    ]
    if game.unmapped:
        kinds = [(k, caption(make.box, say(f"{name}.layout.{k}"))) for k in get_args(LayoutKind)]
        title = caption(make.box, say(f"{name}.layout.title"))
        fields.append(Field((name, "layout"), title, "choice", own.layout, options=kinds))
    fields += _counts(name, (name, "wheel"), settings, make)
    return Group(caption(make.box, (game.wheel.name,)), game.wheel.picture, fields)


def _counts(name: str, section: Key, settings: Settings, make: Fields) -> Iterator[Field]:
    wheel = games.shipped_wheel(name, settings)
    if not (wheel and wheel.can_be_matched):
        return
    for sector in wheel.sectors:
        shown = " + ".join(caption(make.box, (face.name,)) for face in wheel.shown(sector))
        label = make.words["setting.count"].format(result=shown)
        yield Field(
            (*section, sector.key), label, "whole", sector.weight, 0, MOST_SECTORS_OF_A_RESULT
        )


async def form(site: Site, request: web.Request) -> list[Group]:
    return list(groups(site.box.settings, language_for(site, request)))


async def save(site: Site, request: web.Request) -> None:
    change = await body(request, Change)
    async with site.saving:
        fields = (field for group in groups(site.box.settings, "en") for field in group.fields)
        if not (field := next((field for field in fields if field.key == change.key), None)):
            raise gone()
        if field.value not in (change.was, change.value):
            raise conflict()
        check_value(field, change.value)
        await site.box.edit({change.key: change.value if change.value != [] else None})


def check_value(field: Field, value: Any) -> None:
    """Only what the box's own check would let through."""
    if isinstance(value, dict):  # It would be taken for more keys.
        raise checks.wrong(field.label, value, "one value")
    # The box takes the nearest timing that works, which suits a file but not a form.
    if field.least is not None and field.most is not None:
        checks.number(value, field.label, field.least, field.most)
