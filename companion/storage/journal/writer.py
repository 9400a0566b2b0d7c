"""Writes the journal on a thread of its own, so that a slow card never holds up a press."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue

from companion.core.errors import BadInput
from companion.core.records import LOSS_TOLD, Chain, JournalEnd, Record
from companion.device import Device, Post
from companion.log import log
from companion.protocol.device_events import Stored
from companion.protocol.effects import Effect, Store
from companion.protocol.public_events import SpinBegan, SpinShown
from companion.storage.journal import reading as journal
from companion.storage.journal.file import JournalFile
from companion.storage.journal.format import ERRORS, Amend, Entry, is_damage
from companion.storage.journal.opening import UnreadableJournal
from companion.storage.journal.rebuilding import rebuild, tidy_up

LONGEST_BACKLOG = 5000
"""With more records than this still unwritten, the run gives up saving."""
MOST_SEALED_AT_ONCE = 256
QUIET_SECONDS = 3.0
"""Idle work waits this long after the start and after a record, which is longer than a spin."""
BETWEEN_STEPS_SECONDS = 0.05
CLOSING_SECONDS = 4.0
_Task = Store | Callable[[], None] | None
"""What the writer's thread is given: a record, other work on the journal, or None at closing."""


class Appender:
    """Adds records to the journal, and rebuilds it if it is damaged.

    Records that could not be written wait their turn: a match with a gap would be a lie.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: JournalFile | None = None
        self._backlog: list[Entry] = []
        self._in_doubt: tuple[int, int] | None = None
        """The last `seq` and the number of records of a commit that failed."""
        self._matches: dict[Chain, list[Entry]] = {}
        """Each refereed game as the box knows it. Any journal that it finds must hold these."""
        self._given_up = self._complained = False
        self.has_work = False
        """Whether `work` has something to do even if nobody plays."""

    def read_end(self) -> JournalEnd:
        """Reads what the box can carry on from. Play goes on even if nothing can be read."""
        tidy_up(self._path)
        try:
            ends = journal.read_ends(self._path)
        except UnreadableJournal:
            ends = journal.ChainEnds(journal.every_game_lost())
        except BadInput as error:
            log.warning("%s", error)
            ends = journal.ChainEnds()
        end = ends.for_the_box()
        self._matches = {
            chain: entries for chain, entries in ends.chains.items() if journal.is_refereed(chain)
        }
        self.has_work = bool(ends.chains)
        for game, _ in sorted(end.lost):
            log.warning("%s: any game of %s that was under way is lost", self._path, game)
        return end

    def append(self, records: list[Record]) -> bool:
        """Stores the records, and returns whether they and all before them are on the disk."""
        if self._given_up:
            return False
        self._backlog += map(Entry.of, records)
        return self._carry_out(self._write_backlog)

    def work(self) -> None:
        """Does one step of what can be done while nobody waits.

        The first opens the journal, which checks it and stores any loss. Each seals some old rows.
        """
        self.has_work = False
        if not self._given_up:
            self._carry_out(self._seal_some)

    def rewrite(self, amend: Amend, replace_file: Callable[[], None]) -> None:
        """Lets go of the journal while an amended copy takes its place.

        What the run still holds is amended too, or the next write would put it back.
        """
        self.close()
        replace_file()
        self._backlog = list(map(amend, self._backlog))
        self._matches = {chain: list(map(amend, match)) for chain, match in self._matches.items()}

    def _carry_out(self, change: Callable[[JournalFile], None]) -> bool:
        """Returns whether the change was made. Of failures in a row, only the first is logged."""
        try:
            self._change_or_rebuild(change)
        except ERRORS as error:
            self.close()
            if not self._complained:
                log.warning(
                    "not saving: %s cannot be written (%s); play goes on", self._path, error
                )
            self._complained = True
            # A card that damages even a new journal would otherwise fill up with them.
            self._given_up = is_damage(error) or len(self._backlog) > LONGEST_BACKLOG
            return False
        self._complained = False
        return True

    def _change_or_rebuild(self, change: Callable[[JournalFile], None]) -> None:
        try:
            change(self._open())
        except ERRORS as error:
            self.close()
            if not is_damage(error):
                raise
            rebuild(self._path, self._catch_up)
            change(self._open())

    def _open(self) -> JournalFile:
        if self._file and self._file.was_changed_by_others():
            self.close()
        if self._file is None:
            self._file = JournalFile(self._path)
            self._catch_up(self._file)
        return self._file

    def _catch_up(self, file: JournalFile) -> None:
        """Adds what a journal lacks: it may not be as this run left it, or may be another one."""
        if self._in_doubt:  # A commit can fail and still be on the disk.
            seq, count = self._in_doubt
            if file.entry(seq) == self._backlog[count - 1]:
                self._written(count)
            self._in_doubt = None
        missing = []
        for chain, believed in self._matches.items():
            found = file.end_of(chain)
            if believed[: len(found)] == found:
                missing += believed[len(found) :]
            else:
                missing += believed
        if missing:
            file.append(missing)

    def _write_backlog(self, file: JournalFile) -> None:
        if count := len(self._backlog):
            self._in_doubt = file.summary.last + count, count
            file.append(self._backlog)
            self._written(count)
        self.has_work = file.summary.unsealed > 0

    def _written(self, count: int) -> None:
        """Takes the first `count` entries off the backlog, and notes them in their matches."""
        for entry in self._backlog[:count]:
            if entry.kind == "match":
                self._matches[entry.chain] = [entry]
            elif entry.kind == LOSS_TOLD:
                self._matches.pop(entry.chain, None)
            elif entry.chain in self._matches:
                self._matches[entry.chain].append(entry)
        del self._backlog[:count]
        self._in_doubt = None

    def _seal_some(self, file: JournalFile) -> None:
        if file.summary.unsealed:
            file.seal(MOST_SEALED_AT_ONCE)
        self.has_work = file.summary.unsealed > 0

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()


class JournalWriter(Device):
    """The device that carries out `Store` effects, and answers each batch with `Stored`."""

    def __init__(self, appender: Appender, interrupted: bool) -> None:
        self._appender = appender
        self._needs_closing = interrupted
        """Whether the journal lacks the record that marks a clean stop."""
        self._mid_spin = False
        self._queue: Queue[_Task] = Queue()
        self._thread: threading.Thread | None = None

    def start(self, post: Post) -> None:
        self._thread = threading.Thread(target=self._work, args=(post,), daemon=True)
        self._thread.start()

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Store):
            self._needs_closing = True
            self._queue.put(effect)
        elif isinstance(effect, SpinBegan | SpinShown):
            # A spin that was never shown has to come back, as after a power cut.
            self._mid_spin = isinstance(effect, SpinBegan)

    def rewrite(self, amend: Amend, replace_file: Callable[[], None]) -> None:
        """As `Appender.rewrite`, after the records so far. It waits: it is not for the loop."""
        outcome: Queue[Exception | None] = Queue()

        def task() -> None:
            try:
                self._appender.rewrite(amend, replace_file)
            except Exception as error:
                outcome.put(error)
            else:
                outcome.put(None)

        self._queue.put(task)
        if error := outcome.get():
            raise error

    def _work(self, post: Post) -> None:
        closing = False
        while not closing:
            batch = [self._next()]
            batch += [self._queue.get() for _ in range(self._queue.qsize())]
            closing = None in batch
            if stores := [store for store in batch if isinstance(store, Store)]:
                safe = self._appender.append([store.record for store in stores])
                post(Stored(stores[-1].ticket, safe))
            for task in batch:
                if callable(task):
                    task()
        if self._needs_closing and not self._mid_spin:
            self._appender.append([journal.STOPPED])
        if self._appender.has_work:  # So that even a short run seals the latest game.
            self._appender.work()
        self._appender.close()

    def _next(self) -> _Task:
        """Waits for a task, and does idle work meanwhile."""
        seconds = QUIET_SECONDS
        while self._appender.has_work:
            with suppress(Empty):
                return self._queue.get(timeout=seconds)
            self._appender.work()
            seconds = BETWEEN_STEPS_SECONDS
        return self._queue.get()

    def close(self) -> None:
        self._queue.put(None)
        if self._thread:
            self._thread.join(CLOSING_SECONDS)
