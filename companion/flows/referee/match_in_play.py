"""A match as the table meets it: what is stored, shown and remarked on, at either pace."""

from collections import Counter
from collections.abc import Sequence
from typing import Generic

from msgspec.structs import replace

from companion.core.moves import Mark, Move, P
from companion.core.phrases import Phrase, Words, say
from companion.core.records import Record
from companion.core.wheel import Sector
from companion.flows.context import Context
from companion.games.match import Match
from companion.protocol.dialogue import AwaitSaved, Beat, Dialogue
from companion.protocol.public_events import PositionReached
from companion.protocol.scene import Scene

WIDEST_COUNTED_LEAD = 9
"""A wider lead is not said as a number."""


class MatchInPlay(Generic[P]):
    def __init__(self, context: Context, match: Match[P]) -> None:
        self.context, self.match, self.game = context, match, match.game
        self.last_move: Move[P] | None = None
        """The last move stays marked on the map until anything else changes the position."""
        self.goes_again = False
        self.story: Sequence[Beat] = ()
        """How the last move was told, for "Say again"."""
        self._times_said: Counter[str] = Counter()

    @property
    def sector(self) -> Sector:
        """The result that is still to be played, with all its hands as one."""
        wheel = self.game.wheel
        return wheel.outcome(wheel.sectors_of(self.match.spin))

    @property
    def spin_pictures(self) -> tuple[str, ...]:
        return tuple(face.picture for face in self.game.wheel.shown(self.sector))

    @property
    def mark(self) -> Mark:
        return self.last_move.mark if self.last_move else Mark()

    @property
    def reminder(self) -> Words:
        return self.game.reminder(self.match.position) if self.game.reminder else ()

    def scene(self, caption: Words = ()) -> Scene:
        position = self.match.position
        return Scene(self.game.map(position, self.mark), caption=caption, player=position.player)

    def report(self) -> PositionReached:
        game, written = self.game, self.game.write(self.match.position)
        parts = {key: written[key] for key in (game.state_key, *game.layout_keys)}
        return PositionReached(game.state_key, parts)

    def commit(self, record: Record) -> Dialogue[None]:
        """Stores a change and reports it. Nothing is shown or told until the journal has it."""
        self.last_move, self.goes_again, self.story = None, False, ()
        yield record
        yield AwaitSaved()
        yield self.report()

    def play(self, move: Move[P]) -> Dialogue[Words]:
        """Makes the move, and returns what there is to remark on."""
        before = self.match.position
        yield from self.commit(self.match.moved(move.after))
        self.last_move, self.goes_again = move, move.after.turn == before.turn
        if self.game.commentary is None:
            return ()
        return self.varied(self.game.commentary.remark(before, move.after) or self._new_leader())

    def _new_leader(self) -> Words:
        """Names a new leader, but not at the start, where each player overtakes the last."""
        match, leader = self.match, self._clear_leader(self.match.position)
        early = len(match.turns()) <= len(match.position.colours)
        if not leader or match.finished or (early and not self._someone_listens):
            return ()
        earlier_leaders = map(self._clear_leader, match.earlier_positions())
        last_leader = next((each for each in earlier_leaders if each), "")
        return () if last_leader == leader else say("remark.leads", leader)

    def _clear_leader(self, position: P) -> str:
        assert self.game.commentary
        lead = self.game.lead(position)
        clear = 1 if self._someone_listens else self.game.commentary.clear_lead
        return lead.player if lead and lead.margin >= clear else ""

    @property
    def _someone_listens(self) -> bool:
        """Whether someone plays by ear, and so has to hear of every change of the lead."""
        return any(self.context.settings.timings(p).by_ear for p in self.match.position.colours)

    def standing(self) -> Words:
        """Says how the player whose turn it is stands, and what they spun."""
        game, position = self.game, self.match.position
        words: Words = ()
        if game.commentary:
            if lead := game.lead(position):
                own = lead.player == position.player
                words = say("ear.you_lead") if own else say("ear.leads", lead.player)
                words += (
                    say("ear.by", lead.margin)
                    if lead.margin <= WIDEST_COUNTED_LEAD
                    else say("ear.by_far")
                )
            elif game.commentary.scores(position):
                words = say("ear.level")
            words += game.commentary.standing(position)
        spun = game.quick.result(self.match.spin) if game.quick else self.sector.words
        return words + say("ear.you_spun") + spun

    def varied(self, words: Words) -> Words:
        """The words, with each clause taking turns with its other wordings: `KEY_2`, `KEY_3`."""
        return tuple(map(self._next_way, words))

    def _next_way(self, clause: Phrase) -> Phrase:
        ways = self.context.given.catalogue(self.context.settings.language or "en").ways(clause.key)
        said = self._times_said[clause.key]
        self._times_said[clause.key] += 1
        # Each lap starts one further on, or two players would each always hear the same of two.
        return replace(clause, key=ways[(said + said // len(ways)) % len(ways)])
