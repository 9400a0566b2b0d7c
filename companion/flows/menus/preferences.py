"""The settings that a parent changes from the menu."""

from functools import partial
from typing import Any

from companion.core.phrases import Phrase, say
from companion.core.settings import wheel_key
from companion.flows.context import Context
from companion.flows.menus.match_wheel import match_wheel
from companion.flows.menus.setting_lists import ON_OR_OFF, PACES, group, seconds, setting, submenu
from companion.flows.menus.switches import switch_items
from companion.flows.way_to_play import MenuItem, WayToPlay
from companion.protocol.dialogue import (
    Beat,
    Choice,
    Dialogue,
    ask,
    numbers,
    option,
    reversible,
    yes_or_no,
)
from companion.protocol.game import Game, Layout

LEVELS = numbers(range(11))
SPIN_SECONDS = seconds((0, 10, 20, 30, 50))
MAPS = [option("map.mapped", "where", "mapped"), option("map.free", "no-map", "free")]
RATES = [
    option("rate.slowest", "snail", 0.7),
    option("rate.slow", "snail", 0.85),
    option("rate.usual", "speech", 1.0),
    option("rate.fast", "hare-fast", 1.25),
]


def preferences(context: Context, way: WayToPlay) -> Dialogue[None]:
    yield from submenu(say("menu.settings"), _items(context, way), lambda: context.settings.lock)


def _items(context: Context, way: WayToPlay) -> list[MenuItem]:
    wheel = context.wheel()
    items: list[MenuItem] = []
    if wheel.can_be_matched:
        items.append(option("set.match_wheel", "wheel", partial(match_wheel, context)))
    if context.game:
        items += _game_items(context, context.game, way)
    items.append(setting(context, "set.spin_seconds", "timer", ("spin", "seconds"), SPIN_SECONDS))
    if wheel.may_go_round:
        items.append(option("set.no_repeats", "no-repeats", partial(_no_repeats, context)))
    return [
        *items,
        group("set.switches", "switch", switch_items(context)),
        group("set.sound", "music", _sound_items(context)),
        group("set.screen", "contrast", _screen_items(context)),
        option("set.language", "language", partial(choose_language, context)),
        option("set.lock", "lock", partial(_lock, context)),
    ]


def _sound_items(context: Context) -> list[MenuItem]:
    return [
        setting(context, "set.speech_volume", "speech", ("sound", "speech_volume"), LEVELS),
        setting(context, "set.effects_volume", "music", ("sound", "effects_volume"), LEVELS),
        setting(context, "set.speech_rate", "snail", ("sound", "speech_rate"), RATES),
        setting(context, "set.quiet", "quiet", ("sound", "quiet"), ON_OR_OFF),
    ]


def _screen_items(context: Context) -> list[MenuItem]:
    return [
        setting(context, "set.high_contrast", "contrast", ("display", "high_contrast"), ON_OR_OFF),
        setting(context, "set.one_at_a_time", "crown", ("display", "one_at_a_time"), ON_OR_OFF),
        setting(context, "set.motion", "motion", ("display", "motion"), ON_OR_OFF),
    ]


def choose_language(context: Context, can_go_back: bool = True) -> Dialogue[None]:
    """Asks for the language. Each names itself, in its own voice, beside its flag."""
    choices = [
        Choice(code, (Phrase("language.name", language=code),), f"flag-{code}", code)
        for code in context.given.languages
    ]
    yield context.prepare(tuple(choice.words[0] for choice in choices))
    chosen = yield from ask((), choices, context.settings.language, can_go_back=can_go_back)
    yield from context.change(("language",), chosen)


def _no_repeats(context: Context) -> Dialogue[None]:
    wheel = context.wheel().as_spun(context.settings)
    on = yield from ask(say("set.no_repeats"), ON_OR_OFF, bool(wheel.takes))
    yield from context.change(("wheels", wheel_key(wheel.id), "no_repeats"), on)


def _lock(context: Context) -> Dialogue[None]:
    if (yield from ask(say("lock.ask"), yes_or_no(), False, can_go_back=False)):
        yield from context.change(("lock",), True)
        yield Beat(say("lock.locked"))


def _camera(context: Context) -> Dialogue[None]:
    now = context.settings.camera.source
    own = option("camera.own", "camera", "auto" if now in ("off", "phone") else now)
    choices = [own, option("camera.phone", "phone", "phone"), option("answer.off", "no", "off")]
    source = yield from ask(say("camera.watch"), choices, own.value if now == "off" else now)
    yield from context.change(("camera", "source"), source)
    if source == "off":
        return
    if context.settings.play != "referee":
        yield from context.change(("play",), "referee")
    if context.settings.referee.pace != "quick":  # From now on, a turn is one press.
        yield from context.change(("referee", "pace"), "quick")
    if not context.watched:
        yield Beat(say("camera.why.no_photo"))
    elif source == "phone":
        yield Beat(say("camera.stand_the_phone"))


def _game_items(context: Context, game: Game[Any], way: WayToPlay) -> list[MenuItem]:
    def teach(layout: Layout[Any]) -> Dialogue[None]:
        lying = way.layout_in_play() or context.layout(game)
        taught = yield from reversible(lambda: layout.teach(lying))
        yield from context.learn_layout(game, taught)
        yield from way.amend({}, context.layout(game))

    def map_or_none() -> Dialogue[None]:
        kind = yield from ask(say("map.title"), MAPS, context.settings.of_game(game.id).layout)
        yield from context.change((game.id, "layout"), kind)
        yield from way.map_was_chosen(kind == "mapped")

    def house_rule(name: str) -> Dialogue[None]:
        on = yield from ask(say(f"rule.{name}"), ON_OR_OFF, context.rules(game)[name])
        yield from context.change((game.id, name), on)
        yield from way.amend({name: on})

    items: list[MenuItem] = []
    if game.rules:
        rules: list[MenuItem] = [
            option(f"rule.{name}", "house", partial(house_rule, name)) for name in game.rules
        ]
        items.append(group("set.house_rules", "house", rules))
    items.append(setting(context, "set.pace", "hare-fast", ("referee", "pace"), PACES))
    items.append(Choice("layout", say("map.title"), "where", map_or_none))
    if game.looks and context.given.can_have_a_camera():
        items.append(option("camera.watch", "camera", partial(_camera, context)))
    if game.layout:
        title = say(f"{game.id}.teach.title")
        items.append(Choice("teach", title, "teach", partial(teach, game.layout)))
    return items
