"""What the table shows, in the terms of the match: no move yet, this move, or something else."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.moves import Move, Position
from companion.flows.referee.match_in_play import MatchInPlay
from companion.protocol.looks import Piles, Watches

_MOST_BEHIND = 6


class WatchedTurn(Struct, frozen=True):
    """A turn whose move the table may still make, or take back and make anew."""

    before: Position
    spin: str
    moves: Sequence[Move[Any]]


class TableShows(Struct, frozen=True):
    kind: Literal["the_map", "behind", "move", "one_of", "put_back", "other", "unclear"]
    """What the map has; what it had before the box changed it; the outcome of a legal move, or of
    one of several; what it was before the move that was last seen; none of those; or no telling."""
    position: Position
    moves: tuple[Move[Any], ...] = ()


class TableReader:
    def __init__(self, play: MatchInPlay, onlooker: Watches[Any]) -> None:
        assert play.game.looks
        self._play, self._looks, self.onlooker = play, play.game.looks, onlooker
        self.turn: WatchedTurn | None = None
        self.awaits: Literal["", "a_move", "a_correction"] = "a_correction"
        """What the box has changed on its map, and the table has not been seen to follow."""
        self._behind: list[Position] = []
        """What the table may still show for that reason."""
        self._shown: Position | None = None
        """What the table last showed for sure."""
        self._of: tuple[Position, str] | None = None
        self._reading: TableShows | None = None

    @property
    def knows_the_layout(self) -> bool:
        """Whether what is clear in the picture is what the match is played on."""
        return True

    def _moves(self) -> Sequence[Move[Any]]:
        return self._play.moves(in_short=True)

    def piles(self, position: Position) -> Piles:
        return self._looks.piles(position)

    def keep_up(self) -> None:
        """Takes note of whatever has happened to the match since this was last called."""
        match, earlier = self._play.match, self._of
        if earlier == (match.position, match.spin):
            return
        self._of, self._reading = (match.position, match.spin), None
        if match.spin and match.has_map:
            self.turn = WatchedTurn(match.position, match.spin, self._moves())
        elif not self._may_be_made_anew:
            self.turn = None
        if not match.has_map:
            self.awaits, self._behind = "", []
        elif earlier and not self._looks_the_same(earlier[0], match.position):
            self._map_has_changed(earlier[0])

    @property
    def _may_be_made_anew(self) -> bool:
        """Whether the turn's move was seen, and the match is still as that move left it.

        After an amendment, the turn's moves would bring back the old rules or layout.
        """
        match, turn = self._play.match, self.turn
        is_the_last = turn is not None and turn.before == next(match.earlier_positions(), None)
        return is_the_last and match.last_source == "seen" and not match.corrected

    def _map_has_changed(self, before: Position) -> None:
        match = self._play.match
        if self._shown and self._looks_the_same(self._shown, match.position):
            self.awaits, self._behind = "", []
            return
        self.awaits = "a_correction" if match.corrected else "a_move"
        known = [each for each in (self._shown, before) if type(each) is type(match.position)]
        self._behind = [*self._behind, *filter(None, known)][-_MOST_BEHIND:]

    def _looks_the_same(self, one: Position, other: Position) -> bool:
        return type(one) is type(other) and self.piles(one) == self.piles(other)

    def has_new_sighting(self) -> None:
        self._reading = None

    def has_lost_sight(self) -> None:
        self._shown = None

    def believe(self, position: Position) -> None:
        """Takes the latest sighting to show this position."""
        self.onlooker.believe(position)
        self._shown, self._reading = position, None

    def read_freely(self, last_known: Position) -> Position | None:
        """Returns what the table shows, whatever the map has, if that is beyond doubt."""
        if self._reading is None:
            judgement = self.onlooker.read(last_known)
            kind: Any = judgement.kind
            self._reading = TableShows(kind, judgement.positions[0])
        if self._reading.kind != "other":
            return None
        self._shown = self._reading.position
        return self._shown

    def read(self) -> TableShows:
        if self._reading is None:
            self._reading = self._weigh()
            if self._reading.kind not in ("one_of", "unclear"):
                self._shown = self._reading.position
        return self._reading

    def is_in_step(self) -> None:
        self.awaits, self._behind = "", []

    def _weigh(self) -> TableShows:
        position, turn = self._play.match.position, self.turn
        # Of two that look the same, the earlier counts. So an undone move is not taken again.
        meanings = [TableShows("the_map", position)]
        meanings += [TableShows("behind", each) for each in self._behind]
        if turn:
            meanings.append(TableShows("put_back", turn.before))
            meanings += [TableShows("move", move.after, (move,)) for move in turn.moves]
        if self._play.match.corrected == "undo" and self.awaits and not self._behind:
            # The box has been restarted, and cannot tell which move it was that was undone.
            meanings = [
                m if m.kind != "move" else TableShows("behind", m.position) for m in meanings
            ]
        judgement = self.onlooker.judge([meaning.position for meaning in meanings])
        likeliest = judgement.positions[0]
        if judgement.kind in ("other", "unclear"):
            kind: Any = judgement.kind
            return TableShows(kind, replace(likeliest, turn=position.turn))
        meant = [next(m for m in meanings if m.position is each) for each in judgement.positions]
        if judgement.kind == "this":
            return meant[0]
        moves = tuple(move for meaning in meant for move in meaning.moves)
        return TableShows("one_of" if len(moves) == len(meant) else "unclear", likeliest, moves)
