"""Setting a player's switch up: its timings, a place to practise, and learning a new one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.core.phrases import say
from companion.core.settings import Key
from companion.engine.gestures import USUAL_ROLES
from companion.flows.context import Context
from companion.flows.menus.practice import practise
from companion.flows.menus.setting_lists import ON_OR_OFF, seconds, setting, submenu
from companion.flows.way_to_play import MenuItem
from companion.protocol.dialogue import (
    AwaitSwitch,
    Beat,
    Choice,
    Dialogue,
    ask,
    numbers,
    option,
    players,
    yes_or_no,
)
from companion.protocol.scene import Poster, Scene

MODES = [
    option("mode.direct", "switch", "direct"),
    option("mode.auto_scan", "auto-scan", "auto-scan"),
    option("mode.step_scan", "step-scan", "step-scan"),
    option("mode.two_switch", "two-switch", "two-switch"),
    option("mode.partner", "players", "partner"),
    option("mode.dwell", "timer", "dwell"),
]
SCAN_SECONDS = seconds((5, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200))
SHORT_SECONDS = seconds((0, 2, 5, 10, 15, 20, 30, 40, 50))
DWELL_SECONDS = seconds((5, 10, 15, 20, 30, 40, 50))
MENU_SECONDS = seconds((50, 100, 200, 300, 450, 600))
LOOPS = [*numbers((1, 2, 3, 5, 10)), option("switch.endless", "again", 0)]
ACT_ON = [option("switch.press", "press", "press"), option("switch.release", "release", "release")]
MOVES = [option("switch.all", "more", "all"), option("switch.best_two", "dots:2", "best-two")]
JACKS = [
    option("switch.no_jack", "no", 0),
    option("switch.jack1", "number:1", 1),
    option("switch.jack2", "number:2", 2),
]


def switch_items(context: Context) -> list[MenuItem]:
    closed = (
        setting(context, f"switch.{key}", "plug", ("wiring", key), ON_OR_OFF)
        for key in ("jack1_normally_closed", "jack2_normally_closed")
    )
    return [
        option("switch.timings", "timer", partial(_timings, context)),
        option("switch.learn", "press", partial(_learn, context)),
        option("switch.space_and_enter", "two-switch", partial(_space_and_enter, context)),
        *closed,
    ]


def _timings(context: Context) -> Dialogue[None]:
    """Asks whose switch is meant, and offers its timings."""
    choices = [option("switch.everyone", "players", ""), *players(context.players)]
    player = yield from ask(say("switch.for_whom"), choices)
    section, who = _section(context, player), context.settings.who_plays(player)

    def timing(key: str, picture: str, values: Sequence[Choice[Any]]) -> MenuItem:
        return setting(context, f"switch.{key}", picture, (*section, key), values)

    items = [
        _offering_notes(context, who, timing("mode", "switch", MODES)),
        timing("scan_seconds", "timer", SCAN_SECONDS),
        timing("hold_seconds", "press", SHORT_SECONDS),
        timing("ignore_seconds", "pass", SHORT_SECONDS),
        timing("act_on", "release", ACT_ON),
        timing("loops", "again", LOOPS),
        timing("moves", "hop", MOVES),
        timing("offer_menu", "menu", ON_OR_OFF),
        timing("menu_seconds", "timer", MENU_SECONDS),
        timing("by_ear", "speech", ON_OR_OFF),
        timing("dwell_seconds", "timer", DWELL_SECONDS),
    ]
    if player:
        items.append(option("switch.own_jack", "plug", partial(_bind_jack, context, section)))
    if player and context.can_browse:  # Else nothing could reach the menu to switch it off again.
        items.append(_offering_notes(context, who, timing("play_only", "play", ON_OR_OFF)))
    if who:
        items.append(timing("notes", "book", ON_OR_OFF))
    items.append(
        option("switch.practice", "practice", partial(practise, player, context.given.whim))
    )
    yield from submenu(say("player", player) if player else say("switch.everyone"), items)


def _offering_notes(context: Context, who: str, item: MenuItem) -> MenuItem:
    """Has the item offer progress notes, once it has made a switch user of this person."""

    def is_learning() -> bool:
        timings = context.settings.timings_of(who)
        return timings.mode != "direct" or timings.play_only

    def change() -> Dialogue[None]:
        was_learning = is_learning()
        yield from item.value()
        if was_learning or not is_learning() or context.settings.people[who].notes:
            return
        if (yield from ask(say("switch.offer_notes"), yes_or_no(), False, can_go_back=False)):
            yield from context.change(("people", who, "notes"), True)

    return replace(item, value=change) if who else item


def _section(context: Context, player: str) -> Key:
    """Where in the settings a player's timings go: with the person, the colour, or everyone."""
    if who := context.settings.who_plays(player):
        return "people", who
    return ("input", player) if player else ("input",)


def _bind_jack(context: Context, section: Key) -> Dialogue[None]:
    """Gives a player a jack, and takes it from whoever had it."""
    key = *section, "jack"
    jack = yield from ask(say("switch.own_jack"), JACKS, context.settings.value(key))
    for other, claimed in context.settings.jacks.items():
        if claimed == jack:
            yield from context.change(other, 0)
    yield from context.change(key, jack)


def _space_and_enter(context: Context) -> Dialogue[None]:
    """Makes Space step and Enter choose. Choosing this again gives Space back to a keyboard."""
    steps = context.settings.switches.get("key:space") != "jack2"
    yield from context.change(("switches", "key:space"), "jack2" if steps else "button")
    yield from context.change(("input", "mode"), "two-switch" if steps else "direct")
    yield Beat(say("switch.space_steps" if steps else "switch.both_choose"))


def _learn(context: Context) -> Dialogue[None]:
    """Waits for a switch that the box does not know, and asks what it is for."""
    name = yield AwaitSwitch(Scene(Poster(("press",)), caption=say("switch.press_now")))
    if not name:
        yield Beat(say("switch.none_heard"))
        return
    if name in USUAL_ROLES and name != "key:k":  # K is the knob only until it is learned.
        yield Beat(say("switch.known"))
        return
    roles = [
        option("switch.chooses", "switch", "jack1"),
        option("switch.steps", "two-switch", "jack2"),
        option("switch.goes_back", "menu", "back"),
    ]
    role = yield from ask(say("switch.what_for"), roles)
    yield from context.change(("switches", name), role)
    yield Beat(say("switch.known"))
