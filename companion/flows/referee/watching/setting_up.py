"""Setting up is laying out the board: the camera sees where everything lies."""

from typing import Any

from companion.core.moves import Position
from companion.core.phrases import say
from companion.flows.context import Context
from companion.flows.referee.watching.sightings import Until
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.dialogue import Ask, AwaitSight, Beat, Dialogue, option
from companion.protocol.game import Game, Start
from companion.protocol.looks import Looks

FIRST_LOOK_SECONDS = 10.0


def seen_opening(context: Context, game: Game[Any], start: Start) -> Dialogue[Position | None]:
    """Returns the opening that the table shows; None if the players are to be asked for it."""
    looks, sight = game.looks, context.eyesight
    assert isinstance(looks, Looks)
    draft = looks.any_opening(Position(start.colours, start.turn), start.rules, start.layout)
    places = looks.places(start.layout)

    def state() -> str | None:
        """Just after a change of game or board, the camera's report is still of the last one."""
        return sight.state if sight.places == places else None

    def laid_out() -> Position | None:
        if sight.latest is None or state() != "clear":
            return None
        onlooker = Onlooker(looks, draft)
        onlooker.notice(sight.latest, afresh=True)
        return onlooker.read_an_opening(draft)

    if state() is None:
        yield AwaitSight(FIRST_LOOK_SECONDS, Until(state))
    opening = laid_out()
    if opening is None and state() in ("clear", "covered"):
        looked_at = [sight.latest]

        def newly_laid_out() -> Position | None:
            is_new, looked_at[0] = sight.latest is not looked_at[0], sight.latest
            return laid_out() if is_new else None

        choices = [option("camera.ask_us", "knob", None)]
        prompt, lookout = say(f"{game.id}.lay_out"), Until(newly_laid_out)
        opening = yield Ask(prompt, choices, can_go_back=True, lookout=lookout)
    if opening:
        yield Beat(say("camera.can_see"), "chime")
    return opening
