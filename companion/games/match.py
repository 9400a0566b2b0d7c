"""One refereed game, as the sum of its records. Each change returns the record that repeats it.

Its position is the game's own while the box has a map, and a `Tally` while it has none.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.chance import Round, Spin
from companion.core.errors import BadInput
from companion.core.moves import Document, Position, Source
from companion.core.records import NEW_GAME, Record
from companion.protocol.game import Game
from companion.protocol.tally import Tally


class _Before(Struct, frozen=True):
    """How the match stood before a step that undo can take back."""

    position: Position
    spin: str
    """The spin that a move used up; empty for a correction, which uses none."""
    ended: bool
    source: Source | None = None


class Match:
    def __init__(self, game: Game[Any], opening: Position, rules: Mapping[str, bool]) -> None:
        self.game, self.rules = game, rules
        self.opening = self.position = opening
        self.spin = ""
        """The result that is still to be played, as `Spin.label` spells it, if there is one."""
        self.owed: list[str] = []
        """Spins that undo has taken back, the next one last: undo never buys a new spin."""
        self.round = Round(game.wheel.odds)
        """What is left of a deck. Undo leaves it alone: what it takes back is owed."""
        self.ended_early = False
        self.winners: tuple[str, ...] = ()
        self.corrected: Literal["", "undo", "fix"] = ""
        """How the table has disagreed since the spin. Even a forced move is then asked about."""
        self.may_be_guessed = False
        """Whether it has moves with no source, which release 1.1 guessed at its quick pace."""
        self.was_left = False
        """Whether its game has been spun in another way to play since its map was last right."""
        self._past: list[_Before] = []

    @property
    def has_map(self) -> bool:
        return not isinstance(self.position, Tally)

    @property
    def finished(self) -> bool:
        return self.ended_early or bool(self.game.winners_at(self.position))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def last_was_a_move(self) -> bool:
        return bool(self._past and self._past[-1].spin)

    @property
    def last_source(self) -> Source | None:
        """How the box learned of the last step, if that was a move."""
        return self._past[-1].source if self._past else None

    @property
    def map_was_declined(self) -> bool:
        """Whether the family chose to go on with no map, and did not just leave a move untold."""
        with_a_map = (step for step in reversed(self._past) if not isinstance(step.position, Tally))
        last = next(with_a_map, None)
        return not self.has_map and not (last and last.spin)

    @property
    def spins(self) -> list[str]:
        """The spins of the turns that stand."""
        return [before.spin for before in self._past if before.spin]

    def known_turns(self) -> list[tuple[Position, str, Position]]:
        """Each turn's position before, spin and position after; none unless all are known."""
        befores = [before.position for before in self._past]
        if befores[:1] != [self.opening] or not all(before.source for before in self._past):
            return []
        return list(zip(befores, self.spins, [*befores[1:], self.position], strict=True))

    def earlier_positions(self) -> Iterator[Position]:
        """The positions that undo would go back through, the latest first."""
        return (before.position for before in reversed(self._past))

    def write(self, position: Position) -> Document:
        if isinstance(position, Tally):
            return {"rules": dict(self.rules), "tally": position.write()}
        return self.game.write(position)

    def began(self) -> Record:
        return self._record("match", self.write(self.opening))

    def spun(self, spin: Spin) -> None:
        self.spin, self.round, self.corrected = spin.label, spin.after, ""

    def spun_again(self) -> Record:
        """Brings back the next of the spins that are owed."""
        self.spin, self.corrected = self.owed.pop(), ""
        return self._record("kept-spin", {"sector": self.game.wheel.sectors_of(self.spin)[0]})

    def moved(self, after: Position, source: Source | None) -> Record:
        """Ends the turn. A move that has no source is not known, and leaves no map."""
        assert source or isinstance(after, Tally)
        return self._reach("move", after, source)

    def fixed(self, after: Position) -> Record:
        return self._reach("fix", after, None)

    def left(self) -> Record:
        self.was_left = True
        return self._record("left")

    def checked(self) -> Record:
        self.may_be_guessed = self.was_left = False
        return self._record("checked")

    def step(self, kind: str, after: Position, source: Source | None) -> None:
        """Makes a move or a fix, without the cost of writing its record."""
        spin = self.spin if kind == "move" else ""
        self._past.append(_Before(self.position, spin, self.ended_early, source))
        self.position = after
        if kind == "move":
            self.spin, self.corrected = "", ""
        else:
            self.corrected, self.ended_early, self.winners = "fix", False, ()

    def amended(self, after: Position, rules: Mapping[str, bool]) -> Record:
        """Changes a house rule or the layout. That is no step to undo: it holds for the past too.

        Undo then goes back only as far as the pieces fit the layout.
        """
        self.position, self.rules = after, rules
        if not self._past:
            self.opening = after
        written = self.write(after)
        layout = written.get(self.game.layout.key) if self.game.layout else None
        past, self._past = self._past, []
        for before in past:
            position = self.game.amended(before.position, rules)
            if position and layout:
                position = self.game.moved_onto(position, layout)
            if position:
                self._past.append(replace(before, position=position))
            else:
                self._past.clear()
        return self._record("amend", written)

    def ended(self) -> Record:
        self._past.append(_Before(self.position, "", self.ended_early))
        self.ended_early = True
        return self._record("end")

    def won(self, winners: Sequence[str]) -> Record:
        self.winners = tuple(winners)
        return self._record("over", {"winners": list(winners)})

    def undone(self) -> Record:
        before = self._past.pop()
        if before.spin:
            if self.spin:
                self.owed.append(self.spin)
            self.spin = before.spin
        self.position, self.ended_early = before.position, before.ended
        self.corrected, self.winners = "undo", ()
        return self._record("undo")

    def _reach(self, kind: str, after: Position, source: Source | None) -> Record:
        old, new = self.write(self.position), self.write(after)
        self.step(kind, after, source)
        always = "position", "tally"
        changed = {key: part for key, part in new.items() if key in always or part != old.get(key)}
        return self._record(kind, changed | ({"source": source} if source else {}))

    def _record(self, kind: str, fields: dict[str, Any] | None = None) -> Record:
        return Record(kind, self.game.id, "referee", fields or {})


def resume(game: Game[Any], records: Sequence[Record]) -> Match | None:
    """The match that these records tell of; None if there is none, or they make no sense.

    A match that was given up for a new game is none.
    """
    if not records or records[0].kind != "match" or any(r.kind == NEW_GAME for r in records):
        return None
    try:
        first = records[0].fields
        match = Match(game, _read(game, first), first.get("rules", {}))
        undone = _undone(records)
        for index, record in enumerate(records[1:], 1):
            _repeat(match, record, index not in undone)
    except (BadInput, LookupError, TypeError):
        return None
    return match


def _read(game: Game[Any], fields: Document, unchanged: Mapping[str, Any] = {}) -> Position:
    position: Position = (
        game.tally.read(fields["tally"])
        if "tally" in fields
        else game.read({**unchanged, **fields})
    )
    return position


def _undone(records: Sequence[Record]) -> set[int]:
    """The indexes of the records that were taken back. Their positions need not be read."""
    standing, undone = [], set()
    for index, record in enumerate(records):
        if record.kind in ("move", "fix", "end"):
            standing.append(index)
        elif record.kind == "undo":
            undone.add(standing.pop())
    return undone


def _repeat(match: Match, record: Record, stands: bool) -> None:
    game, fields = match.game, record.fields
    match record.kind:
        case "spin":
            match.spun(Spin.of(record))
        case "kept-spin":
            match.spun_again()
        case "move" | "fix":
            after = _read(game, fields, match.write(match.position)) if stands else match.position
            match.step(record.kind, after, fields.get("source"))
            if stands and record.kind == "move" and match.has_map and "source" not in fields:
                match.may_be_guessed = True
        case "left":
            match.left()
        case "checked":
            match.checked()
        case "amend":
            match.amended(_read(game, fields), fields.get("rules", {}))
        case "end":
            match.ended()
        case "over":
            match.won(fields["winners"])
        case "undo":
            match.undone()
