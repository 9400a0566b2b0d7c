"""From power-on: the first questions, then play, with the menu in between.

Flows are imported when they are first wanted, so that the wheel is ready sooner.
"""

from contextlib import suppress

from companion.core import effects
from companion.core.dialogue import Back, Dialogue, OpenMenu
from companion.core.records import BROWSED
from companion.engine.box import Box
from companion.flows.context import Context
from companion.flows.spinner import Spinner
from companion.flows.way_to_play import WayToPlay


def build_box(context: Context) -> Box:
    can_browse = (BROWSED.game, BROWSED.play) in context.memory.threads
    return Box(_main(context), context.settings, context.catalogue, can_browse, context.seeded)


def _main(context: Context) -> Dialogue[None]:
    yield effects.PlayTune("start")
    yield from _first_start(context)
    plays: dict[tuple[str, str], WayToPlay] = {}
    play = None
    while True:
        previous, play = play, _play(context, plays)
        if previous not in (play, None):
            play.come_back()
        sectors = context.wheel().sectors
        results = tuple(dict.fromkeys(clause for s in sectors for clause in s.words))
        yield context.prepare(results, tuple(s.sound_file for s in sectors if s.sound_file))
        try:
            yield from play.run()
            continue
        except (Back, OpenMenu):
            pass
        from companion.flows.menus.main_menu import menu

        yield from menu(context, play)


def _first_start(context: Context) -> Dialogue[None]:
    """A box that has been given its game starts at once, in English unless told otherwise."""
    ask_language = not context.settings.language and len(context.languages) > 1
    while not context.settings.game:
        from companion.flows.menus.main_menu import choose_game
        from companion.flows.menus.preferences import choose_language

        with suppress(Back):
            if ask_language:
                yield from choose_language(context, can_go_back=False)
            yield from choose_game(context, can_go_back=ask_language)


def _play(context: Context, plays: dict[tuple[str, str], WayToPlay]) -> WayToPlay:
    way = context.settings.play
    game = context.game if way == "referee" else None
    key = context.settings.game, "turns" if way == "referee" and not game else way
    if key in plays:
        return plays[key]
    if way == "spinner":
        return plays.setdefault(key, Spinner(context))
    from companion.flows.referee.referee import Referee
    from companion.flows.turns import Turns

    return plays.setdefault(key, Referee(context, game) if game else Turns(context))
