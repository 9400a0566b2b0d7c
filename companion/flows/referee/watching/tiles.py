"""Reads a table of loose tiles, on which moves that put the pieces alike may yet differ."""

from collections.abc import Sequence
from typing import Any

from companion.core.moves import Move
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.watching.reading import TableReader, TableShows
from companion.protocol.looks import TileLooks, WatchesTiles


class TileReader(TableReader):
    def __init__(
        self, play: MatchInPlay, looks: TileLooks[Any], onlooker: WatchesTiles[Any]
    ) -> None:
        super().__init__(play, onlooker)
        self._tile_looks, self._of_tiles = looks, onlooker

    @property
    def knows_the_layout(self) -> bool:
        return self._of_tiles.knows_the_tiles

    def keep_up(self) -> None:
        if self._was_told_what_it_could_not_see:
            self.believe(self._play.match.position)
        super().keep_up()
        if self._play.match.has_map:
            self._of_tiles.follow(self._play.match.position)

    @property
    def _was_told_what_it_could_not_see(self) -> bool:
        """A move that is chosen on the box does not count, since it has yet to be made."""
        match, turn = self._play.match, self.turn
        if not (turn and self._reading and self._reading.kind == "unclear") or match.spin:
            return False
        is_reported = match.has_map and match.last_source in ("told", "only")
        return is_reported and not self._play.chooses_on_the_box(turn.before.player)

    def _moves(self) -> Sequence[Move[Any]]:
        match = self._play.match
        told = [move for move in super()._moves() if not move.mark.places]
        seen = self._tile_looks.moves(match.position, match.spin)
        return [move for move in seen if move.mark.places] + told

    def _weigh(self) -> TableShows:
        match, turn = self._play.match, self.turn
        if not (match.can_undo or match.spin):  # The players have just said that it is so.
            self.onlooker.believe(match.position)
        shows = super()._weigh()
        # A tile may be turned some time after the piece was seen to land on it.
        is_still_open = shows.kind == "the_map" and not match.spin
        if not turn or not (shows.kind in ("move", "one_of") or is_still_open):
            return shows
        moves: list[Move[Any]] = []
        for position in [move.after for move in shows.moves] or [shows.position]:
            alike = [move for move in turn.moves if self.piles(move.after) == self.piles(position)]
            moves += self._of_tiles.tell_apart(turn.before, alike) if alike else []
        if not moves or (is_still_open and any(move.after == match.position for move in moves)):
            return shows
        is_sure = len(moves) == 1 and shows.kind != "one_of"
        return TableShows("move" if is_sure else "one_of", moves[0].after, tuple(moves))
