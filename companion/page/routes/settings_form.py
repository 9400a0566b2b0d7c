"""The form of all settings, and saving one of them."""

from collections.abc import Iterator
from typing import Any, get_args
from urllib.parse import quote

import msgspec
from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from companion import games
from companion.core.people import name_of
from companion.core.phrases import say
from companion.core.seating import coming_seating, in_order, seating_of
from companion.core.settings import (
    COLOURS,
    MOST_SECTORS_OF_A_RESULT,
    SECTIONS,
    Colour,
    Key,
    LayoutKind,
    Role,
    Settings,
    Timings,
    WheelSettings,
    wheel_key,
)
from companion.page.server.fields import Field, FieldMaker, check_value
from companion.page.server.mid_game import is_for_next_game
from companion.page.server.refusals import Refused, conflict, gone
from companion.page.server.site import Site, body
from companion.page.server.wording import caption, language_for, page_words
from companion.shipped.words import languages
from companion.storage.things.requests import SaveSeating


class FieldGroup(Struct):
    title: str
    picture: str
    fields: list[Field]
    address: str = ""
    """Where on the page these settings are, if they are not here."""


class FieldEdit(Struct):
    key: Key
    value: Any
    was: Any
    """The value that the form showed, so that a newer change is not overwritten."""


async def form(site: Site, request: web.Request) -> list[FieldGroup]:
    return list(groups(site.box.settings, language_for(site, request)))


async def save(site: Site, request: web.Request) -> None:
    edit = await body(request, FieldEdit)
    async with site.saving:
        field = _field_at(edit.key, site.box.settings)
        if field.value not in (edit.was, edit.value):
            raise conflict()
        check_value(field, edit.value)
        _check_beside_the_others(site, edit, language_for(site, request))
        if edit.key == ("players",):
            await _save_order(site, request, msgspec.convert(edit.value or [], list[Colour]))
        else:
            await site.box.edit({edit.key: edit.value})


async def _save_order(site: Site, request: web.Request, colours: list[Colour]) -> None:
    """An empty order of play is saved by removing its key, which can change the players too."""
    settings = site.box.settings
    if colours:
        seating = in_order(coming_seating(settings), colours)
    else:
        seating = seating_of(replace(settings, players=()))
    later = await is_for_next_game(site, request, seating)
    if colours or later:
        await site.keep(SaveSeating(seating, later))
    else:
        await site.box.edit({("players",): None, ("next_game",): None})


def _check_beside_the_others(site: Site, edit: FieldEdit, language: str) -> None:
    """Refuses, in a parent's words, a value that is wrong only on this box."""
    key, value = edit.key, edit.value
    fields = (field for group in groups(site.box.settings, language) for field in group.fields)
    others = [field for field in fields if field.key[:-1] == key[:-1] and field.key != key]
    if key == ("sound", "voice") and value:
        if value not in [folder.name for folder in site.folders.voices.glob("*/")]:
            raise Refused(422, "no_voice")
    elif key[0] == "pins":
        if taken := next((field for field in others if field.value == value), None):
            raise Refused(422, "pin_taken", other=taken.label)
    elif key[-2:-1] in (("wheel",), ("counts",)):
        counts = value, *(field.value for field in others)
        if len([count for count in counts if count]) < 2:
            raise Refused(422, "few_results")


def _field_at(key: Key, settings: Settings) -> Field:
    """Returns the form's field for a key. A key that the form lacks cannot be saved through it."""
    for group in groups(settings, "en"):
        for field in group.fields:
            if field.key == key:
                return field
    raise gone()


def groups(settings: Settings, language: str) -> Iterator[FieldGroup]:
    """Yields the form's groups of fields, in their order.

    Which wheel is played is left to the Wheels tab, and a person's own timings to People.
    """
    make = FieldMaker(language)
    words = make.page_words

    def section(name: str, but: tuple[str, ...] = ()) -> list[Field]:
        return make.section(SECTIONS[name], (name,), getattr(settings, name), but)

    def top(name: str) -> Field:
        return make.field((name,), Settings.__annotations__[name], getattr(settings, name))

    play = [_language(settings, make), top("play"), _order_of_play(settings, make)]
    yield FieldGroup(words["group.play"], "play", play + section("referee") + section("spin"))
    if settings.game:
        yield _wheel_in_play(settings, make)
    yield FieldGroup(words["group.sound"], "music", section("sound"))
    yield FieldGroup(words["group.display"], "contrast", section("display"))
    switches = section("input", but=("jack",)) + _learned_switches(settings, make)
    yield FieldGroup(words["group.input"], "switch", switches)
    seating = coming_seating(settings)
    for colour in dict.fromkeys([*seating, *settings.own_input]):
        if not (who := seating.get(colour)):
            yield _timings_of(colour, settings, make)
        elif not settings.people[who].strength:
            title = f"{words['group.input']}: {_called(who, settings, make)}"
            yield FieldGroup(title, f"player:{colour}", [], f"#person/{quote(who)}")
    for name in games.GAME_IDS:
        yield _game(name, settings, make)
    yield FieldGroup(words["group.lock"], "lock", [top("lock"), top("shutdown_minutes")])
    yield FieldGroup(words["group.wiring"], "plug", section("wiring") + section("pins"))


def _language(settings: Settings, make: FieldMaker) -> Field:
    label = make.label("language", "setting")
    options = [(code, page_words(code)["language"]) for code in languages()]
    return Field(("language",), label, "choice", settings.language or None, options=options)


def _called(who: str, settings: Settings, make: FieldMaker) -> str:
    return caption(make.box_words, (name_of(who, settings.people[who]),))


def _order_of_play(settings: Settings, make: FieldMaker) -> Field:
    seating, options = coming_seating(settings), []
    for colour in COLOURS:
        text = make.page_words[f"colour.{colour}"]
        if who := seating.get(colour):
            text += f": {_called(who, settings, make)}"
        options.append((colour, text))
    label = make.page_words["setting.players"]
    return Field(("players",), label, "order", list(seating), options=options)


def _learned_switches(settings: Settings, make: FieldMaker) -> list[Field]:
    return [
        make.field(("switches", name), Role, role, label=name)
        for name, role in settings.switches.items()
    ]


def _timings_of(colour: str, settings: Settings, make: FieldMaker) -> FieldGroup:
    timings = replace(settings.input, **settings.own_input.get(colour, {}))
    title = f"{make.page_words['group.input']}: {make.page_words[f'colour.{colour}']}"
    return FieldGroup(title, f"player:{colour}", make.section(Timings, ("input", colour), timings))


def _wheel_in_play(settings: Settings, make: FieldMaker) -> FieldGroup:
    key, own = ("wheels", wheel_key(settings.game)), settings.of_wheel(settings.game)
    fields = make.section(WheelSettings, key, own, but=("counts",))
    no_repeats = fields[0]
    no_repeats.label = make.page_words["setting.own_no_repeats"]
    if settings.game not in games.GAME_IDS:
        fields += _counts(settings.game, (*key, "counts"), settings, make)
    return FieldGroup(make.page_words["group.wheel"], "wheel", fields)


def _game(name: str, settings: Settings, make: FieldMaker) -> FieldGroup:
    game, own, words = games.game(name), settings.of_game(name), make.box_words
    fields = [
        make.field((name, rule), bool, own.rules.get(rule, default))
        for rule, default in game.rules.items()
    ]
    title = caption(words, say("map.title"))
    options = [(kind, caption(words, say(f"map.{kind}"))) for kind in get_args(LayoutKind)]
    fields.append(Field((name, "layout"), title, "choice", own.layout, options=options))
    fields += _counts(name, (name, "wheel"), settings, make)
    return FieldGroup(caption(words, (game.wheel.name,)), game.wheel.picture, fields)


def _counts(name: str, key: Key, settings: Settings, make: FieldMaker) -> Iterator[Field]:
    """Yields a field for each result of a shipped wheel: how many sectors the real wheel has."""
    wheel = games.shipped_wheel(name, settings)
    if not (wheel and wheel.can_be_matched):
        return
    for sector in wheel.sectors:
        shown = " + ".join(caption(make.box_words, (face.name,)) for face in wheel.shown(sector))
        label = make.page_words["setting.count"].format(result=shown)
        yield Field((*key, sector.key), label, "whole", sector.weight, 0, MOST_SECTORS_OF_A_RESULT)
