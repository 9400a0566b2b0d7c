"""Putting the box right when it and the table have drifted apart."""

from msgspec.structs import replace

from companion.core.dialogue import Beat, Dialogue, ask, colours, option, reversible
from companion.core.game import Game, Mark, P
from companion.core.phrases import say


def correction(game: Game[P], position: P, first: bool) -> Dialogue[P | None]:
    """The position after one more correction; none once the players say that it is right."""
    fixed = yield from reversible(lambda: _ask(game, position, first))
    if fixed and (fault := game.impossible(fixed)):
        yield Beat(fault[0], "no")
        return position
    return fixed


def _ask(game: Game[P], position: P, first: bool) -> Dialogue[P | None]:
    choices = [
        option("fix.something", "fix", "something"),
        option("menu.whose_turn", "turns", "turn"),
        option("fix.done", "yes", "done"),
    ]
    picture = game.view(position, Mark(), ())
    usual = "something" if first else "done"
    match (yield from ask(say("ask.what_is_wrong"), choices, usual, lambda _: picture)):
        case "something":
            assert game.corrections
            return (yield from game.corrections.edit(position, False))
        case "turn":
            player = yield from ask(
                say("menu.whose_turn"), colours(position.colours), position.player
            )
            return replace(position, turn=position.colours.index(player))
    return None
