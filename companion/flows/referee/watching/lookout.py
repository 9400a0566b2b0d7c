"""Keeps an eye on the table while the referee waits, and says what is to be done about it."""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from typing import Any

from msgspec import Struct

from companion.core.maps import Point
from companion.core.moves import Move, Position
from companion.core.phrases import Words, say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import ask_which, tell_in_short
from companion.flows.referee.watching.reading import TableReader, TableShows
from companion.flows.referee.watching.sightings import last_map, why_blind
from companion.protocol.dialogue import Beat, Dialogue, Tidings
from companion.protocol.looks import Looks
from companion.protocol.public_events import Objected
from companion.protocol.scene import Scene

SETTLED_SECONDS = 0.6
"""What no legal move gives has to stay for this long before the box speaks of it."""
RESTING_SECONDS = 2.2
"""So long may a piece rest on its way, to be counted on."""
BLIND_SECONDS = 2.0
"""A board that is lost for less than this is not worth a word."""
HIDDEN_SECONDS = 20.0
"""A board that has been covered for this long is as good as lost."""
BLIND_AGAIN_SECONDS = 120.0
"""A camera that keeps losing the board says so at most this often."""


class Sequel(Struct, frozen=True):
    """Ends the dialogue that was waiting, because of what has been seen, and goes on with this."""

    dialogue: Callable[[], Dialogue[None]]


class MatchLookout:
    def __init__(self, play: MatchInPlay, reader: TableReader, places: tuple[Point, ...]) -> None:
        assert play.game.looks
        self.play, self._looks, self._sight = play, play.game.looks, play.context.eyesight
        self.reader = reader
        self.has_missed_some = False
        """Whether the table may have gone on unseen, so that it is right whatever it shows."""
        self._places = places
        self._has_had_a_map = False
        """Until it has, it brings back even a map that the family put away before it watched."""
        self._said: set[Hashable] = set()
        self._has_asked = False
        """Whether the table has been asked to follow the map, and so is told when it has."""
        self._due: float | None = None
        self.is_blind = False
        self._said_blind_at = -inf

    def deadline(self) -> float | None:
        return self._due

    def is_first_time(self, *about: Hashable) -> bool:
        """Whether this has yet to be said in this turn. It is taken as said from now on."""
        is_new = (self._turn, *about) not in self._said
        self._said.add((self._turn, *about))
        return is_new

    @property
    def _turn(self) -> int:
        """Counts the turns. One lasts until the next spin, though its move may have been made."""
        match = self.play.match
        return len(match.spins) if match.spin else len(match.spins) - 1

    def keep_up(self) -> bool:
        """Takes in what the match and the camera have done. Returns whether the board is clear."""
        self.reader.keep_up()
        self._has_had_a_map |= self.play.match.has_map
        if self._sight.places != self._places:  # The camera has yet to look at this board.
            return False
        for sighting in self._sight.take():
            self.reader.onlooker.notice(sighting)
            self.reader.has_new_sighting()
        if self._is_lost:
            self.goes_unseen()
        return self._sight.state == "clear" and not self._is_lost

    @property
    def _is_lost(self) -> bool:
        is_another = self._sight.state == "clear" and not self.reader.knows_the_layout
        return self._sight.state == "lost" or is_another

    def goes_unseen(self) -> None:
        self.has_missed_some = True
        self.reader.has_lost_sight()

    def news(self, now: float) -> Tidings | None:
        self._due = None
        if not self.keep_up():
            return self._of_blindness(now) if self._sight.state else None
        self.is_blind = False
        match = self.play.match
        if not match.has_map:
            return self._bring_back_the_map()
        shows = self.reader.read()
        is_laying_out = shows.kind == "other" and not match.can_undo and self._is_still_laying_out
        if is_laying_out and isinstance(self._looks, Looks):
            opening = self._looks.opening(shows.position)
            if self.reader.piles(opening) != self.reader.piles(match.position):
                return _then(self._lay_out, opening)
        return self._of(shows, now)

    @property
    def _is_still_laying_out(self) -> bool:
        return not self.play.match.spin or self.reader.awaits == "a_correction"

    def _of(self, shows: TableShows, now: float) -> Tidings | None:
        match, awaits = self.play.match, self.reader.awaits
        has_missed_some = self.has_missed_some
        if shows.kind not in ("unclear", "one_of"):
            self.has_missed_some = False
        match shows.kind:
            case "the_map":
                return self._in_step()
            case "behind" | "other" if awaits == "a_correction":
                return self._ask_to_follow()
            case "unclear" if awaits == "a_correction" and self._is_far_off(shows.position):
                return self._ask_to_follow()
            case "other" if has_missed_some and not self.play.game.impossible(shows.position):
                return _then(self._catch_up, shows.position)
            case _ if match.spin and self.play.chooses_on_the_box(match.position.player):
                return None
            case "move":
                return _then(self._take, shows.moves[0])
            case "put_back":
                return _then(self._reopen)
            case "one_of" if not match.spin and shows.moves and self._has_outrun(shows):
                return _then(self._reconsider)
            case "one_of" if match.spin and self.is_first_time("which", shows.moves):
                return _then(self.ask_which, shows.moves)
            case "other" if self._has_lasted(self._patience(shows.position), now):
                return self.objection(shows.position)
        return None

    def _is_far_off(self, shown: Position) -> bool:
        """Whether it takes more than one misread piece to make this of the map, or of any move."""
        turn, theirs = self.reader.turn, self.reader.piles(shown)
        moves = turn.moves if turn else ()
        expected = [self.play.match.position, *(move.after for move in moves)]
        return all(
            sum(ours.get(place) != theirs.get(place) for place in {*ours, *theirs}) > 2
            for ours in map(self.reader.piles, expected)
        )

    def _has_outrun(self, shows: TableShows) -> bool:
        """Whether the move that was taken has gone on, as when its tile is turned after all."""
        piles = self.reader.piles
        return all(piles(move.after) == piles(self.play.match.position) for move in shows.moves)

    def _has_lasted(self, seconds: float, now: float) -> bool:
        if now < self._sight.since + seconds:
            self._due = self._sight.since + seconds
        return self._due is None

    def _patience(self, shown: Position) -> float:
        turn, piles = self.reader.turn, self.reader.piles
        if turn is None:
            return RESTING_SECONDS
        moves = self.play.game.moves(turn.before, turn.spin)
        on_the_way = (piles(step.position) for move in moves for step in move.steps)
        return RESTING_SECONDS if piles(shown) in on_the_way else SETTLED_SECONDS

    def has_objected_to(self, shown: Position) -> bool:
        return (self._turn, "objection", frozenset(self.reader.piles(shown).items())) in self._said

    def objection(self, shown: Position) -> Tidings | None:
        """Gives the rule that this position breaks, unless that has been done."""
        if not self.is_first_time("objection", frozenset(self.reader.piles(shown).items())):
            return None
        play, turn, words = self.play, self.reader.turn, say("camera.as_i_show")
        scene = play.scene(words)
        if turn:
            words = self._looks.objection(turn.before, turn.spin, shown)
            picture = play.game.map(turn.before, others=[move.mark for move in turn.moves])
            scene = Scene(picture, caption=words, player=turn.before.player)
        else:
            self._has_asked = True
        return Tidings((Objected(play.context.text(words)), Beat(words, "try", scene)))

    def _in_step(self) -> Tidings | None:
        match, awaited = self.play.match, self.reader.awaits
        self.reader.is_in_step()
        has_asked, self._has_asked = self._has_asked, False
        mover = next(match.earlier_positions(), match.position).player
        if match.spin and self.play.chooses_on_the_box(match.position.player):
            awaited = "" if awaited == "a_move" else awaited  # "Done" would pass for this move's.
        was_chosen = awaited == "a_move" and (
            mover in self.play.boxes or self.play.is_guided(mover)
        )
        return (
            Tidings((Beat(say("camera.done"), "yes"),))
            if (has_asked and awaited) or was_chosen
            else None
        )

    def _ask_to_follow(self) -> Tidings | None:
        if self._has_asked:
            return None
        self._has_asked, words = True, say("camera.as_i_show")
        return Tidings((Beat(words, scene=self.play.scene(words)),))

    def _of_blindness(self, now: float) -> Tidings | None:
        seconds = BLIND_SECONDS if self._is_lost else HIDDEN_SECONDS
        if self.is_blind or not self._has_lasted(seconds, now):
            return None
        self.is_blind = True
        self.goes_unseen()
        if now < self._said_blind_at + BLIND_AGAIN_SECONDS:
            return None
        self._said_blind_at = now
        is_another = self._sight.state == "clear"
        words = say("camera.other_tiles") if is_another else why_blind(self._sight.latest)
        return Tidings((Beat(words, soft=True),))

    def _bring_back_the_map(self) -> Tidings | None:
        play = self.play
        if play.match.map_was_declined and self._has_had_a_map:
            return None
        shown = self.reader.read_freely(last_map(play))
        if shown is None:
            return None
        return _then(self._catch_up, play.tally.onto(shown))

    def _catch_up(self, shown: Position) -> Dialogue[None]:
        self.has_missed_some = False
        yield from self.play.commit(self.play.match.fixed(shown))
        yield _over_the_map(self.play, say("camera.caught_up"))

    def _lay_out(self, opening: Position) -> Dialogue[None]:
        match = self.play.match
        yield from self.play.commit(match.amended(opening, match.rules))
        yield Beat((), "chime")

    def _take(self, move: Move[Any]) -> Dialogue[None]:
        match = self.play.match
        if not match.spin:  # It takes the place of the move that was seen before.
            yield match.undone()
        yield Beat((), "chime")
        yield from tell_in_short(self.play, move, "seen")

    def _reopen(self) -> Dialogue[None]:
        yield from self.play.commit(self.play.match.undone())

    def _reconsider(self) -> Dialogue[None]:
        """Opens the turn again, without asking for its move to be put back."""
        yield from self._reopen()
        self.reader.keep_up()
        self.reader.is_in_step()

    def ask_which(self, moves: tuple[Move[Any], ...]) -> Dialogue[None]:
        move = yield from ask_which(self.play, moves)
        if self.keep_up():
            self.reader.believe(move.after)
        yield from tell_in_short(self.play, move, "told")


def _then(dialogue: Callable[..., Dialogue[None]], *arguments: object) -> Tidings:
    return Tidings(answer=Sequel(partial(dialogue, *arguments)))


def _over_the_map(play: MatchInPlay, words: Words) -> Beat:
    return Beat(words, "chime", play.scene(words))
