"""A camera's watch over one match after another. What it has learned of the pieces lasts."""

from typing import Any

from companion.core.maps import Point
from companion.flows.context import Context
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import Pressed
from companion.flows.referee.watching.lookout import MatchLookout
from companion.flows.referee.watching.pressing import watched
from companion.flows.referee.watching.sightings import last_map
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.dialogue import Dialogue


class MatchWatch:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._onlooker: Onlooker[Any] | None = None
        self._onlooker_is_for: object = None
        self._lookout: MatchLookout | None = None

    def over(
        self, play: MatchInPlay, dialogue: Dialogue[Pressed | None]
    ) -> Dialogue[Pressed | None]:
        board, looks = self._context.watched, play.game.looks
        assert board and looks
        if play.match.has_map and _places_of(play) != board.places:
            return dialogue  # The match is on a board that the file no longer has.
        subject = board, play.match.position.colours
        if self._onlooker is None or subject != self._onlooker_is_for:
            self._onlooker, self._onlooker_is_for = Onlooker(looks, last_map(play)), subject
            self._lookout = None
            self._context.eyesight.tell_again()
        if self._lookout is None or self._lookout.play is not play:
            self._lookout = MatchLookout(play, self._onlooker, board.places)
        return watched(self._lookout, dialogue)


def _places_of(play: MatchInPlay) -> tuple[Point, ...]:
    game = play.game
    assert game.looks and game.layout
    return game.looks.places(game.write(play.match.position)[game.layout.key])
