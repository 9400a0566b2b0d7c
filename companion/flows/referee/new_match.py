"""Setting up a refereed game."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.core.dialogue import Beat, Dialogue, ask, colours, option, reversible
from companion.core.game import PLAYER_COUNTS, Document, Game, P, Start
from companion.core.match import Match
from companion.core.phrases import say
from companion.flows.context import Context
from companion.flows.menus.choose_players import ask_players
from companion.flows.way_to_play import podium


def new_match(context: Context, game: Game[P], last: Match[P] | None) -> Dialogue[P | None]:
    """The opening position; none if the family's table cannot be refereed."""
    # Fixed here, so that Back replays the same questions although teaching is saved on the way.
    own = context.snapshot.layouts.get(game.id, {})
    guessing = game.layout is not None and game.layout.taught_key not in own
    offer = partial(_offer_teaching, context, game, guessing)
    layout = context.layout(game)
    start = Start((), 0, context.rules(game), layout, offer, context.given.whim(2**32))
    # Under today's house rules, and on today's layout unless that is only the stand-in.
    same = last and game.amended(last.opening, start.rules, layout if own else None)

    def set_up() -> Dialogue[P | None]:
        if last and same and (yield from _wants_the_same(last.winners)):
            return same
        players: tuple[str, ...] = context.settings.players
        if last or len(players) not in PLAYER_COUNTS:
            players = yield from ask_players(context.players, PLAYER_COUNTS[-1])
        first = yield from ask(say("ask.who_starts"), colours(players))
        return (yield from game.set_up(replace(start, colours=players, turn=players.index(first))))

    opening = yield from reversible(set_up)
    if opening is None:
        yield Beat(say("referee.turns_instead"))
    elif opening.colours != context.settings.players:
        yield from context.change(("players",), opening.colours)
    return opening


def _offer_teaching(
    context: Context, game: Game[P], guessing: bool, lesson: Callable[[], Dialogue[Document]]
) -> Dialogue[Document]:
    if game.layout and guessing:
        choices = [
            option(f"{game.id}.teach.title", game.layout.picture, True),
            option("answer.later", "pass", False),
        ]
        if (yield from ask(say(f"{game.id}.teach.stand_in"), choices)):
            yield from context.learn_layout(game, (yield from lesson()))
    # Also after "Not now": the family may have taught it, and come back to this question.
    return context.layout(game)


def _wants_the_same(winners: tuple[str, ...]) -> Dialogue[bool]:
    choices = [option("referee.same_again", "again", True), option("referee.change", "new", False)]
    view = (lambda _: podium(winners)) if winners else None
    return (yield from ask(say("ask.new_game"), choices, view=view))
