"""Checks, from the outside, that no spin is lost or bought. It shares no code with the referee."""

from companion.core.records import Chain, Record
from companion.protocol import effects, public_events


class _Match:
    def __init__(self) -> None:
        self.unplayed: list[str] = []
        """Spins that have been drawn and not used up by a move, the next one last."""
        self.steps: list[list[str]] = []

    def add(self, record: Record) -> None:
        match record.kind:
            case "spin":
                assert not self.unplayed, "a new spin was bought while one was still to be played"
                self.unplayed.append(label_of(record.fields["result"]))
            case "move":
                assert self.unplayed, "a move was made with no spin"
                self.steps.append([self.unplayed.pop()])
            case "fix" | "end":
                self.steps.append([])
            case "undo":
                self.unplayed += self.steps.pop()


class SpinAccount:
    def __init__(self) -> None:
        self._matches: dict[Chain, _Match] = {}
        self._latest: Record | None = None
        self._turning = False
        self._stored = 0

    def follow(self, effect: effects.Effect, playing: Chain) -> None:
        match effect:
            case public_events.SpinBegan():
                assert not self._turning, "a spin began, and was never shown"
                self._turning, self._stored = True, 0
            case effects.Store(_, record) if record.game:
                self._store(record)
            case public_events.SpinShown(_, result):
                assert self._stored == 1 or not self._turning, "a spin was not stored once"
                if refereed := self._matches.get(playing):
                    assert [label_of(result)] == refereed.unplayed[-1:], "another spin was shown"
                elif self._turning and self._latest:
                    assert result == self._latest.fields["result"], "another spin was shown"
                self._turning = False

    def _store(self, record: Record) -> None:
        chain, self._latest = (record.game, record.play), record
        if record.kind in ("spin", "kept-spin"):
            assert self._turning, "a spin was drawn that nobody saw"
            self._stored += 1
        if record.kind == "match":
            self._matches[chain] = _Match()
        elif chain in self._matches:
            self._matches[chain].add(record)

    def to_be_played(self, playing: Chain) -> str:
        refereed = self._matches.get(playing)
        return refereed.unplayed[-1] if refereed and refereed.unplayed else ""

    def plug_pulled(self) -> str | None:
        """The result that has to come back, if the arrow was turning."""
        turning, self._turning = self._turning, False
        if not (turning and self._latest):
            return None
        refereed = self._matches.get((self._latest.game, self._latest.play))
        return refereed.unplayed[-1] if refereed else label_of(self._latest.fields["result"])


def label_of(result: str | dict[str, str]) -> str:
    return result if isinstance(result, str) else " ".join(result.values())
