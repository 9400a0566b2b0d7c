"""The picture menu."""

from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from msgspec.structs import replace

from companion.core.moves import PLAYER_COUNTS
from companion.core.phrases import say
from companion.core.settings import COLOURS
from companion.flows.context import Context
from companion.flows.menus.choose_game import choose_game
from companion.flows.menus.choose_players import choose_players
from companion.flows.menus.connect import connect_a_phone
from companion.flows.menus.fairness import show_fairness
from companion.flows.menus.match_wheel import match_wheel
from companion.flows.menus.preferences import preferences
from companion.flows.menus.setting_lists import PACES
from companion.flows.way_to_play import MenuItem, WayToPlay
from companion.protocol.dialogue import (
    BACK,
    Ask,
    Back,
    Beat,
    Choice,
    Dialogue,
    Pause,
    ask,
    for_parents,
    numbers,
    option,
    yes_or_no,
)
from companion.protocol.effects import PowerOff
from companion.protocol.scene import Poster, Scene

FACTORS = range(6, 10), range(4, 7)
"""The factors of the sums that undo the lock. A grown-up can do two of them, and a four-year-old
can neither learn them nor hit them by mashing."""
ANSWERS = range(21, 61)
LOUDEST = 10
FOR_PARENTS = ("settings", "match-wheel", "connect", "unlock", "shut-down")


def menu(context: Context, way: WayToPlay) -> Dialogue[None]:
    """Offers the menu, and returns when an item is done or the menu is left."""
    items, wheel = _items(context, way), context.settings.of_game(context.settings.game).wheel
    first = [item for item in items if item.id not in way.under_more]
    if more := [item for item in items if item.id in way.under_more]:
        first.append(option("menu.more", "more", partial(_offer, more, BACK, more[0].id)))
    if context.settings.game in context.hinted and not (wheel or context.settings.lock):
        first.insert(0, option("set.match_wheel", "wheel", partial(match_wheel, context)))
    with suppress(Back):
        yield from _offer(first, option("menu.back", "play", Back), way.menu_focus())


def _offer(items: list[MenuItem], way_back: Choice[Any], focus: str) -> Dialogue[None]:
    """Has one of the items done. Back from inside it leads here again."""
    choices = [replace(item, value=item, for_parents=item.id in FOR_PARENTS) for item in items]
    ids = [choice.id for choice in (*choices, way_back)]
    while True:
        item: MenuItem = yield Ask(say("menu.title"), [*choices, way_back], ids.index(focus))
        focus = item.id
        with suppress(Back):
            return (yield from for_parents(item.value()) if focus in FOR_PARENTS else item.value())


def _items(context: Context, way: WayToPlay) -> list[MenuItem]:
    items = [*way.menu_items(), option("menu.say_again", "say-again", way.say_again)]
    if context.game and context.game.how_to_play:
        items.append(option("menu.how_to_play", "book", partial(_how_to_play, context)))
    unlocked: list[MenuItem] = [
        option("menu.game", context.wheel().picture, partial(choose_game, context)),
        option("menu.play", "referee", partial(_choose_play, context)),
        option("menu.players", "players", partial(_choose_players, context, way)),
        option("menu.volume", "volume", partial(_volume, context)),
        option("menu.settings", "settings", partial(preferences, context, way)),
        Choice("connect", say("phone.connect"), "phone", partial(connect_a_phone, context)),
    ]
    locked: list[MenuItem] = [option("menu.unlock", "lock", partial(_unlock, context))]
    return [
        *items,
        *(locked if context.settings.lock else unlocked),
        option("menu.fair", "fair", partial(show_fairness, context)),
        option("menu.shut_down", "power", _shut_down),
    ]


def _choose_play(context: Context) -> Dialogue[None]:
    ways = [option("play.spinner", "wheel", "spinner"), option("play.turns", "turns", "turns")]
    if context.game:
        ways.append(option("play.referee", "referee", "referee"))
    way = yield from ask(say("menu.play"), ways, context.settings.play)
    if way == "referee" and context.is_pointing:  # A table display cannot open the settings.
        pace = yield from ask(say("ask.pace"), PACES, context.settings.referee.pace)
        yield from context.change(("referee", "pace"), pace)
    yield from context.change(("play",), way)


def _choose_players(context: Context, way: WayToPlay) -> Dialogue[None]:
    most = PLAYER_COUNTS[-1] if way.name == "referee" else len(COLOURS)
    yield from choose_players(context, most)
    way.players_changed()


def _volume(context: Context) -> Dialogue[None]:
    choices = [option("menu.louder", "volume", 1), option("menu.quieter", "quiet", -1)]
    step = 1
    while True:
        level = context.settings.sound.speech_volume
        step = yield from ask(say("menu.volume") + say("number", level), choices, step)
        for key in ("speech_volume", "effects_volume"):
            old = context.settings.value(("sound", key))
            # Never down to silence: a player who cannot see would not find the way back.
            quietest = min(old, 1)
            yield from context.change(("sound", key), max(quietest, min(LOUDEST, old + step)))


def _how_to_play(context: Context) -> Dialogue[None]:
    assert context.game
    for slide in context.game.how_to_play:
        yield Beat(slide.words, scene=Scene(Poster(slide.pictures), caption=slide.words))


def _unlock(context: Context) -> Dialogue[None]:
    """Sets two different sums, and only after both says whether they were right."""
    sums, opening, right = list(product(*FACTORS)), say("lock.grown_up"), True
    for _ in range(2):
        times, factor = sums.pop(context.given.whim(len(sums)))
        answer = yield from ask(opening + say("lock.sum", times, factor), numbers(ANSWERS))
        opening = ()
        if answer != times * factor:
            right = False
    if right:
        yield from context.change(("lock",), False, past_lock=True)
        yield Beat(say("lock.open"), "yes")
    else:
        yield Beat(say("lock.locked"), "no")


def _shut_down() -> Dialogue[None]:
    if (yield from ask(say("ask.shut_down"), yes_or_no(), False, can_go_back=False)):
        yield Beat(say("menu.goodbye"), "goodbye", Scene(Poster(("power",))))
        yield Pause(2)
        yield PowerOff()
