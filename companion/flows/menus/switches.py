"""Setting a player's switch up: its timings, a place to practise, and learning a new one."""

from functools import partial

from companion.core.phrases import say
from companion.engine.gestures import USUAL_ROLES
from companion.flows.context import Context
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
)
from companion.protocol.scene import Poster, Scene

MODES = [
    option("mode.direct", "switch", "direct"),
    option("mode.auto_scan", "auto-scan", "auto-scan"),
    option("mode.step_scan", "step-scan", "step-scan"),
    option("mode.two_switch", "two-switch", "two-switch"),
    option("mode.dwell", "timer", "dwell"),
]
SCAN_SECONDS = seconds((5, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200))
SHORT_SECONDS = seconds((0, 2, 5, 10, 15, 20, 30, 40, 50))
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
    choices = [option("switch.everyone", "players", ""), *players(context.players)]
    player = yield from ask(say("switch.for_whom"), choices)
    who = context.settings.who_plays(player)
    section = ("people", who) if who else ("input", player) if player else ("input",)
    keys = (
        ("mode", "switch", MODES),
        ("scan_seconds", "timer", SCAN_SECONDS),
        ("hold_seconds", "press", SHORT_SECONDS),
        ("ignore_seconds", "pass", SHORT_SECONDS),
        ("act_on", "release", ACT_ON),
        ("loops", "again", LOOPS),
        ("moves", "hop", MOVES),
        ("offer_menu", "menu", ON_OR_OFF),
        ("by_ear", "speech", ON_OR_OFF),
    )
    items = [setting(context, f"switch.{k}", art, (*section, k), values) for k, art, values in keys]
    key = *section, "dwell_seconds"
    items.append(setting(context, "switch.dwell_seconds", "timer", key, SHORT_SECONDS[2:]))
    if player:
        items.append(option("switch.own_jack", "plug", partial(_bind_jack, context, section)))
    if player and context.can_browse:  # Else nothing could reach the menu to switch it off again.
        key = *section, "play_only"
        items.append(setting(context, "switch.play_only", "play", key, ON_OR_OFF))
    items.append(option("switch.practice", "practice", partial(_practise, player)))
    yield from submenu(say("player", player) if player else say("switch.everyone"), items)


def _bind_jack(context: Context, section: tuple[str, ...]) -> Dialogue[None]:
    key = *section, "jack"
    jack = yield from ask(say("switch.own_jack"), JACKS, context.settings.value(key))
    for other, claimed in context.settings.jacks.items():
        if claimed == jack:
            yield from context.change(other, 0)
    yield from context.change(key, jack)


def _space_and_enter(context: Context) -> Dialogue[None]:
    """Choosing it again gives Space back to a keyboard."""
    steps = context.settings.switches.get("key:space") != "jack2"
    yield from context.change(("switches", "key:space"), "jack2" if steps else "button")
    yield from context.change(("input", "mode"), "two-switch" if steps else "direct")
    yield Beat(say("switch.space_steps" if steps else "switch.both_choose"))


def _practise(player: str) -> Dialogue[None]:
    """Nothing is at stake: find the animal that the box names."""
    animals = ("rabbit", "fox", "mole")
    choices = [Choice(name, say("practice.animal", name), name, name) for name in animals]
    while True:
        for wanted in ("fox", "rabbit", "mole"):
            found = yield from ask(say("practice.find", wanted), choices, player=player)
            right, scene = found == wanted, Scene(Poster((found,), festive=found == wanted))
            verdict = say("practice.right" if right else "practice.nearly")
            yield Beat(say("practice.animal", found) + verdict, "yes" if right else "try", scene)


def _learn(context: Context) -> Dialogue[None]:
    name = yield AwaitSwitch(Scene(Poster(("press",)), caption=say("switch.press_now")))
    if not name or (name in USUAL_ROLES and name != "key:k"):
        yield Beat(say("switch.known" if name else "switch.none_heard"))
        return
    roles = [
        option("switch.chooses", "switch", "jack1"),
        option("switch.steps", "two-switch", "jack2"),
        option("switch.goes_back", "menu", "back"),
    ]
    yield from context.change(("switches", name), (yield from ask(say("switch.what_for"), roles)))
    yield Beat(say("switch.known"))
