"""Hands records to the journal, and keeps track of its answers."""

from companion.core.phrases import say
from companion.core.records import Record
from companion.engine.activity import BoxState
from companion.protocol.device_events import Stored
from companion.protocol.dialogue import Beat
from companion.protocol.effects import Store


class Ledger:
    """Knows which records the journal has answered for, and whether it is keeping up."""

    def __init__(self, state: BoxState) -> None:
        self._state = state
        self._sent = self._answered = 0
        self._warned = False
        self.saving = True

    @property
    def settled(self) -> bool:
        """Whether the journal has answered for every record."""
        return self._answered == self._sent

    def store(self, record: Record) -> None:
        self._sent += 1
        self._state.emit(Store(self._sent, record))

    def answered(self, stored: Stored) -> None:
        """Takes in the journal's answer. One that has fallen behind has to catch up in full."""
        self._answered = stored.ticket
        self.saving = stored.safe and (self.saving or self.settled)

    def warn(self) -> None:
        """Says once that the box is not saving. The badge stays for as long as that is true."""
        # It waits for silence, since the next press would empty the narrator's queue.
        if not self.saving and not self._warned and self._state.narrator.idle:
            self._warned = True
            self._state.narrator.add(Beat(say("trouble.not_saving"), soft=True))
