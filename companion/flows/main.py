"""From power-on: the first questions, then play, with the menu in between.

Flows are imported when they are first wanted, so that the wheel is ready sooner.
"""

from contextlib import suppress

from companion.core.records import BROWSED, Chain
from companion.core.settings import Key, WayName
from companion.core.snapshot import Snapshot
from companion.engine.activity import BoxState
from companion.engine.box import Box
from companion.flows.context import Context, Given
from companion.flows.spinner import Spinner
from companion.flows.way_to_play import WayToPlay
from companion.protocol import effects
from companion.protocol.dialogue import Back, Dialogue, OpenMenu, Restart, for_grown_ups


def build_box(snapshot: Snapshot, given: Given) -> Box:
    can_browse = BROWSED in given.journal_end.chains.get((BROWSED.game, BROWSED.play), [])
    state = BoxState(snapshot, given.catalogue, can_browse)
    return Box(_main(Context(given, state)), state, given.seeded)


def _main(context: Context) -> Dialogue[None]:
    yield effects.PlayTune("start")
    ways: dict[Chain, WayToPlay] = {}
    way = None
    while True:
        try:
            yield from _first_start(context)
            previous, way = way, _way_to_play(context, ways)
            if previous not in (way, None):
                if context.settings.next_game:
                    from companion.flows.menus.choose_players import take_waiting_seats

                    yield from take_waiting_seats(context)
                way.come_back()
            if way is not previous:
                context.played.append(context.settings.game)
            yield from _play(context, way)
        except Restart as restart:
            if context.settings.game:
                now_played = _way_to_play(context, ways)
                yield from now_played.mark_absent(restart.absences)
                yield from _as_from_the_menu(context, now_played, restart.edited)


def _as_from_the_menu(context: Context, way: WayToPlay, edited: frozenset[Key]) -> Dialogue[None]:
    """Applies the page's changes to the game in progress. An edited file would leave that alone."""
    if ("players",) in edited:
        yield from way.seats_changed()
    if edited and (game := context.game):
        rules = {rule: on for rule, on in context.rules(game).items() if (game.id, rule) in edited}
        yield from way.amend(rules)
        if any((game.id, key) in edited for key in game.layout_keys):
            yield from way.layout_was_chosen(context.layout(game))
        if (game.id, "layout") in edited and (kind := context.settings.of_game(game.id).layout):
            yield from way.map_was_chosen(kind == "mapped")


def _play(context: Context, way: WayToPlay) -> Dialogue[None]:
    """Plays until the menu has been used, or the way to play gives up."""
    sectors = context.wheel().sectors
    results = tuple(dict.fromkeys(clause for s in sectors for clause in s.words))
    yield context.prepare(results, tuple(s.sound_file for s in sectors if s.sound_file))
    with suppress(Back, OpenMenu):
        return (yield from way.run())
    from companion.flows.menus.main_menu import menu

    yield from for_grown_ups(menu(context, way))


def _first_start(context: Context) -> Dialogue[None]:
    """Asks for the language and the game, if there is no game yet.

    A box that has been given its game starts at once, in English unless told otherwise.
    """
    ask_language = not context.settings.language and len(context.given.languages) > 1
    while not context.settings.game:
        from companion.flows.menus.choose_game import choose_game
        from companion.flows.menus.preferences import choose_language

        with suppress(Back):
            if ask_language:
                yield from choose_language(context, can_go_back=False)
            yield from choose_game(context, can_go_back=ask_language)


def _way_to_play(context: Context, ways: dict[Chain, WayToPlay]) -> WayToPlay:
    """The way to play that the settings name. Each is made once, and remembers where it was."""
    name = context.settings.play
    if name == "referee" and not context.game:
        name = "turns"
    chain = context.wheel().history, name
    if chain not in ways:
        ways[chain] = _new_way(context, name)
    return ways[chain]


def _new_way(context: Context, name: WayName) -> WayToPlay:
    if name == "spinner":
        return Spinner(context)
    from companion.flows.referee.referee import Referee
    from companion.flows.turns import Turns

    return Referee(context, context.game) if name == "referee" and context.game else Turns(context)
