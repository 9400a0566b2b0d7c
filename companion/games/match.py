"""One refereed game, as the sum of its records. Each change returns the record that repeats it."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from companion.core.chance import Round, Spin
from companion.core.errors import BadInput
from companion.core.moves import P
from companion.core.records import Record
from companion.protocol.game import Game


class _Before(Struct, Generic[P], frozen=True):
    """How the match stood before a step that undo can take back."""

    position: P
    spin: str
    """The spin that a move used up; empty for a correction, which uses none."""
    ended: bool


class Match(Generic[P]):
    def __init__(self, game: Game[P], opening: P) -> None:
        self.game = game
        self.opening = self.position = opening
        self.spin = ""
        """The result that is still to be played, as `Spin.label` spells it, if there is one."""
        self.owed: list[str] = []
        """Spins that undo has taken back, the next one last: undo never buys a new spin."""
        self.round = Round(game.wheel.odds)
        """What is left of a deck. Undo leaves it alone: what it takes back is owed."""
        self.ended_early = False
        self.winners: tuple[str, ...] = ()
        self.corrected = False
        """Whether the table has just disagreed, so that even a forced move is asked about."""
        self._past: list[_Before[P]] = []

    @property
    def finished(self) -> bool:
        return self.ended_early or bool(self.game.winners(self.position))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def last_was_a_move(self) -> bool:
        return bool(self._past and self._past[-1].spin)

    def turns(self) -> list[tuple[P, str, P]]:
        """The turns that stand: the position before each, its spin, and the position after."""
        afters = [*(before.position for before in self._past[1:]), self.position]
        pairs = zip(self._past, afters, strict=False)
        return [(before.position, before.spin, after) for before, after in pairs if before.spin]

    def earlier_positions(self) -> Iterator[P]:
        """The positions that undo would go back through, the latest first."""
        return (before.position for before in reversed(self._past))

    def began(self) -> Record:
        return self._record("match", self.game.write(self.opening))

    def spun(self, spin: Spin) -> None:
        self.spin, self.round, self.corrected = spin.label, spin.after, False

    def spun_again(self) -> Record:
        """Brings back the next of the spins that are owed."""
        self.spin, self.corrected = self.owed.pop(), False
        return self._record("kept-spin", {"sector": self.game.wheel.sectors_of(self.spin)[0]})

    def moved(self, after: P) -> Record:
        return self._reach("move", after)

    def fixed(self, after: P) -> Record:
        return self._reach("fix", after)

    def step(self, kind: str, after: P) -> None:
        """Makes a move or a fix, without the cost of writing its record."""
        spin = self.spin if kind == "move" else ""
        self._past.append(_Before(self.position, spin, self.ended_early))
        self.position = after
        if kind == "move":
            self.spin, self.corrected = "", False
        else:
            self.corrected, self.ended_early, self.winners = True, False, ()

    def amended(self, after: P) -> Record:
        """Changes a house rule or the layout. That is no step to undo: it holds for the past too.

        Undo then goes back only as far as the pieces fit the layout.
        """
        written = self.game.write(after)
        layout = written[self.game.layout.key] if self.game.layout else None
        past, self._past = self._past, []
        for before in past:
            if position := self.game.amended(before.position, written.get("rules", {}), layout):
                self._past.append(replace(before, position=position))
            else:
                self._past.clear()
        self.position = after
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
        self.corrected, self.winners = True, ()
        return self._record("undo")

    def _reach(self, kind: str, after: P) -> Record:
        old, new = self.game.write(self.position), self.game.write(after)
        self.step(kind, after)
        always = self.game.state_key
        changed = {key: part for key, part in new.items() if key == always or part != old[key]}
        return self._record(kind, changed)

    def _record(self, kind: str, fields: dict[str, Any] | None = None) -> Record:
        return Record(kind, self.game.id, "referee", fields or {})


def resume(game: Game[P], records: Sequence[Record]) -> Match[P] | None:
    """The match that these records tell of; None if they tell of none, or make no sense."""
    if not records or records[0].kind != "match":
        return None
    if game.unmapped and game.unmapped.state_key in records[0].fields:
        game = game.unmapped
    try:
        match = Match(game, game.read(records[0].fields))
        undone = _undone(records)
        for index, record in enumerate(records[1:], 1):
            _repeat(match, record, index not in undone)
    except (BadInput, LookupError, TypeError):
        return None
    return match


def _undone(records: Sequence[Record]) -> set[int]:
    """The indexes of the records that were taken back. Their positions need not be read."""
    standing, undone = [], set()
    for index, record in enumerate(records):
        if record.kind in ("move", "fix", "end"):
            standing.append(index)
        elif record.kind == "undo":
            undone.add(standing.pop())
    return undone


def _repeat(match: Match[P], record: Record, stands: bool) -> None:
    game = match.game
    match record.kind:
        case "spin":
            match.spun(Spin.of(record))
        case "kept-spin":
            match.spun_again()
        case "move" | "fix":
            after = match.position
            if stands:
                after = game.read({**game.write(after), **record.fields})
            match.step(record.kind, after)
        case "amend":
            match.amended(game.read(record.fields))
        case "end":
            match.ended()
        case "over":
            match.won(record.fields["winners"])
        case "undo":
            match.undone()
