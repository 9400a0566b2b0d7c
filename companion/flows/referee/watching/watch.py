"""A camera's watch over one match after another. What it has learned of the pieces lasts."""

from typing import Any

from companion.core.maps import Point
from companion.flows.context import Context
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import Pressed
from companion.flows.referee.watching.lookout import MatchLookout
from companion.flows.referee.watching.pressing import watched
from companion.flows.referee.watching.reading import TableReader
from companion.flows.referee.watching.sightings import last_map
from companion.flows.referee.watching.tiles import TileReader
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.dialogue import Dialogue
from companion.protocol.looks import Looks, TileLooks, WatchesTiles
from companion.protocol.tally import Tally


class MatchWatch:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._onlooker: Onlooker[Any] | None = None
        self._of_tiles: WatchesTiles[Any] | None = None
        self._onlooker_is_for: object = None
        self._lookout: MatchLookout | None = None

    def over(
        self, play: MatchInPlay, dialogue: Dialogue[Pressed | None]
    ) -> Dialogue[Pressed | None]:
        looks = play.game.looks
        assert looks
        if isinstance(looks, TileLooks):
            return self._over_tiles(play, looks, dialogue)
        board = self._context.watched
        assert board
        if play.match.has_map and _places_of(play, looks) != board.places:
            return dialogue  # The match is on a board that the file no longer has.
        subject = board, play.match.position.colours
        if self._onlooker is None or subject != self._onlooker_is_for:
            self._onlooker, self._onlooker_is_for = Onlooker(looks, last_map(play)), subject
            self._lookout = None
            self._context.eyesight.tell_again()
        if self._lookout is None or self._lookout.play is not play:
            self._lookout = MatchLookout(play, TableReader(play, self._onlooker), board.places)
        return watched(self._lookout, dialogue)

    def _over_tiles(
        self, play: MatchInPlay, looks: TileLooks[Any], dialogue: Dialogue[Pressed | None]
    ) -> Dialogue[Pressed | None]:
        context, match = self._context, play.match
        if all(isinstance(each, Tally) for each in (match.position, *match.earlier_positions())):
            return (yield from dialogue)  # The family has chosen to play this one with no map.
        if not (self._of_tiles and self._lookout and self._lookout.play is play):
            own = dict(context.snapshot.layouts.get(play.game.id, {}))
            self._of_tiles = looks.onlooker(last_map(play), own)
            self._lookout = MatchLookout(play, TileReader(play, looks, self._of_tiles), ())
            context.eyesight.tell_again()
        self._lookout.reader.keep_up()
        if learned := self._of_tiles.learned():
            yield from context.learn_layout(play.game, learned, seen=True)
        return (yield from watched(self._lookout, dialogue))


def _places_of(play: MatchInPlay, looks: Looks[Any]) -> tuple[Point, ...]:
    game = play.game
    assert game.layout
    return looks.places(game.write(play.match.position)[game.layout.key])
