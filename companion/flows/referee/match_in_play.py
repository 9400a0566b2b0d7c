"""A match as the table meets it: what is stored, shown and remarked on, at either pace."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.core.moves import NO_MARK, Mark, Move, Option, Position, Source
from companion.core.phrases import Phrase, Words, say
from companion.core.records import Record
from companion.core.settings import Strength
from companion.core.wheel import Sector
from companion.flows.context import Context
from companion.games.match import Match
from companion.protocol.dialogue import AwaitSaved, Beat, Dialogue
from companion.protocol.public_events import PositionReached
from companion.protocol.scene import Body, Poster, Result, Scene
from companion.protocol.tally import Tally

WIDEST_COUNTED_LEAD = 9
"""A wider lead is not said as a number."""
TIMES_IN_FULL, TURNS_IN_FULL = 2, 16
ON_THE_MAP = Option("on-the-map", say("move.on_the_map"), "yes")


class MatchInPlay:
    def __init__(self, context: Context, match: Match) -> None:
        self.context, self.match, self.game = context, match, match.game
        self.mark = NO_MARK
        """The last move stays marked on the map until anything else changes the position."""
        self.goes_again = False
        self.story: Sequence[Beat] = ()
        """How the last move was told, for "Say again"."""
        self._times_said: Counter[str] = Counter()

    @property
    def boxes(self) -> dict[str, Strength]:
        return self.context.boxes(self.match.position.colours)

    def is_guided(self, player: str) -> bool:
        """Whether this player chooses each move on the box."""
        settings, everyone = self.context.settings, self.match.position.colours
        # A lone switch that can only play could never answer "Which did you move?".
        only_plays = any(settings.timings(each).play_only for each in everyone)
        is_stranded = only_plays and not self.context.can_browse
        is_seen = bool(self.context.watched) and self.context.eyesight.state != "lost"
        is_quick = settings.referee.pace == "quick" or (is_seen and settings.referee.pace is None)
        return not is_quick or settings.timings(player).presses_alone or is_stranded

    def chooses_on_the_box(self, player: str) -> bool:
        """Whether a move on the table is only a helper's, and so cannot be this player's choice."""
        return player in self.boxes or self.context.settings.timings(player).presses_alone

    @property
    def is_quick(self) -> bool:
        """Whether anybody plays at the quick pace, where a bare press says nothing."""
        return not all(self.is_guided(p) or p in self.boxes for p in self.match.position.colours)

    @property
    def needs_the_map(self) -> bool:
        return bool(self.boxes) or any(map(self.is_guided, self.match.position.colours))

    @property
    def is_unchecked(self) -> bool:
        match = self.match
        return match.has_map and (match.was_left or (match.may_be_guessed and self.is_quick))

    @property
    def tally(self) -> Tally:
        position = self.match.position
        return position if isinstance(position, Tally) else self.game.tally.of(position)

    def moves(self, in_short: bool) -> Sequence[Move[Any]]:
        """What the turn can end in, as far as the box can tell."""
        game, match, position = self.game, self.match, self.match.position
        if isinstance(position, Tally):
            return (position.uncounted() if in_short else position).endings()
        listing = game.quick.moves if in_short and game.quick else game.moves
        if game.by_ear and self.context.settings.timings(position.player).by_ear:
            listing = game.by_ear
        moves = list(listing(position, match.spin))
        if match.corrected == "fix":  # The table may have moved before it put the map right.
            moves.append(Move((ON_THE_MAP,), replace(position, turn=moves[0].after.turn), ()))
        return moves

    @property
    def sector(self) -> Sector:
        """The result that is still to be played, with all its hands as one."""
        wheel = self.game.wheel
        return wheel.outcome(wheel.sectors_of(self.match.spin))

    @property
    def spin_pictures(self) -> tuple[str, ...]:
        return tuple(face.picture for face in self.game.wheel.shown(self.sector))

    def result_words(self, in_short: bool) -> Words:
        """The result. If guided, its ruling follows the first few times, early in the game."""
        match, quick, spins = self.match, self.game.quick, self.match.spins
        times = spins.count(match.spin)
        is_known = in_short or times >= TIMES_IN_FULL or len(spins) >= TURNS_IN_FULL
        words = quick.result(match.spin) if quick and is_known else self.sector.words
        if is_known and not in_short:
            words = self.varied(words)
        if match.has_map:
            return words
        words += self.tally.reminder(match.rules, match.spin, times)
        return words + say("box.move_for_me") if match.position.player in self.boxes else words

    def picture(
        self, position: Position, mark: Mark = NO_MARK, others: Sequence[Mark] = ()
    ) -> Body:
        """The map or, with none, what the box still knows."""
        game, spin = self.game, self.match.spin
        if not isinstance(position, Tally):
            draw = game.view if self.is_unchecked else game.map  # A guess gets no crown.
            held = self.context.held
            return draw(position, mark, [each for each in others if held in (None, each.piece)])
        if position.has_counts:
            return replace(position.view(spin), lead=game.lead(position))
        if spin:
            faces = game.wheel.shown(self.sector)
            return Result(faces, game.wheel.hands, (), len(self.match.spins), position.player)
        return Poster((game.wheel.picture,))

    def scene(self, caption: Words = ()) -> Scene:
        position = self.match.position
        return Scene(self.picture(position, self.mark), caption=caption, player=position.player)

    def report(self, source: Source | None = None) -> PositionReached:
        written = self.match.write(self.match.position)
        if not self.match.has_map:
            return PositionReached("tally", {"tally": written["tally"]})
        parts = {key: written[key] for key in ("position", *self.game.layout_keys)}
        return PositionReached("position", parts | ({"source": source} if source else {}))

    def commit(self, record: Record) -> Dialogue[None]:
        """Stores a change and reports it. Nothing is shown or told until the journal has it."""
        self.mark, self.goes_again, self.story = NO_MARK, False, ()
        yield record
        yield AwaitSaved()
        yield self.report(record.fields.get("source"))

    def stop_following(self) -> Dialogue[None]:
        if self.match.has_map:
            tally = self.tally.uncounted() if self.is_quick or self.is_unchecked else self.tally
            yield from self.commit(self.match.fixed(tally))
            yield Beat(say("map.put_away"))

    def doubt(self) -> Dialogue[None]:
        """Stops trusting the map or the counts, since the table has played on without them."""
        if self.match.has_map:
            yield self.match.left()
        elif self.tally != self.tally.uncounted():
            yield from self.commit(self.match.fixed(self.tally.uncounted()))

    def play(self, move: Move[Any], source: Source) -> Dialogue[Words]:
        """Makes the move, and returns what there is to remark on."""
        before = self.match.position
        yield from self.commit(self.match.moved(move.after, source))
        self.mark, self.goes_again = move.mark, move.after.turn == before.turn
        if commentary := self.game.commentary_on(move.after):
            remark = commentary.remark(before, move.after) or self._new_leader(before)
            return self.varied(remark)
        return ()

    def _new_leader(self, before: Position) -> Words:
        """Names a new leader, but not at the start, where each player overtakes the last."""
        match, leader = self.match, self._clear_leader(self.match.position)
        early = len(match.spins) <= len(match.position.colours)
        if not leader or match.finished or (early and not self.someone_listens):
            return ()
        earlier_leaders = map(self._clear_leader, match.earlier_positions())
        if leader == next((each for each in earlier_leaders if each), ""):
            return ()
        has_led = (lead := self.game.lead(before)) and lead.player == leader
        return say("remark.leads_2" if has_led else "remark.leads", leader)

    def _clear_leader(self, position: Position) -> str:
        assert self.game.commentary
        lead = self.game.lead(position)
        clear = 1 if self.someone_listens else self.game.commentary.clear_lead
        return lead.player if lead and lead.margin >= clear else ""

    @property
    def someone_listens(self) -> bool:
        """Whether someone plays by ear, and so has to hear of every change of the lead."""
        return any(self.context.settings.timings(p).by_ear for p in self.match.position.colours)

    def standing(self) -> Words:
        """Says how the player whose turn it is stands, and what they spun."""
        game, position = self.game, self.match.position
        words: Words = ()
        if commentary := game.commentary_on(position):
            if lead := game.lead(position):
                own = lead.player == position.player
                words = say("ear.you_lead") if own else say("ear.leads", lead.player)
                words += (
                    say("ear.by", lead.margin)
                    if lead.margin <= WIDEST_COUNTED_LEAD
                    else say("ear.by_far")
                )
            elif commentary.scores(position):
                words = say("ear.level")
            words += commentary.standing(position)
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
