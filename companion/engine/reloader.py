"""Has the family's files read again, and puts them in force when that disturbs nothing."""

from companion.core.phrases import say
from companion.core.seating import seating_of
from companion.core.settings import COLOURS, Key
from companion.engine.activity import BoxState
from companion.engine.runner import Runner
from companion.protocol.device_events import Reloaded
from companion.protocol.dialogue import Beat, Restart
from companion.protocol.effects import Reload
from companion.protocol.public_events import ReloadDone
from companion.protocol.scene import Poster, Scene


class Reloader:
    def __init__(self, state: BoxState, runner: Runner) -> None:
        self._state = state
        self._runner = runner
        self._waiting: Reloaded | None = None
        self._edited: frozenset[Key] = frozenset()
        """The settings that the page has changed, and that are not in force yet."""

    def ask(self, edited: frozenset[Key] = frozenset()) -> None:
        """Asks for the files to be read."""
        self._edited |= edited
        self._state.emit(Reload(self._state.snapshot, self._edited))

    def answered(self, reloaded: Reloaded) -> None:
        self._waiting = reloaded

    def take_up(self, now: float) -> bool:
        """Deals with files that have been read, and returns whether it did.

        They wait until the box asks something, so that a spin ends on the wheel that it began on.
        """
        if self._waiting is None or not self._runner.activity.takes_presses:
            return False
        reloaded, self._waiting = self._waiting, None
        if reloaded.request.last_good is self._state.snapshot:
            self._put_in_force(reloaded, now)
        else:  # The menu has changed something since the files were read.
            self.ask()
        return True

    def _put_in_force(self, reloaded: Reloaded, now: float) -> None:
        state, before, snapshot = self._state, self._state.snapshot, reloaded.snapshot
        self._edited -= reloaded.request.edited
        state.adopt(snapshot)
        state.emit(ReloadDone())
        old, new = before.settings, snapshot.settings
        retimed = any(old.timings(player) != new.timings(player) for player in ("", *COLOURS))
        if retimed:
            state.driver = next(iter(new.scanning), "")
        # A question that was asked before would write the old line-up back, or a deleted person.
        reseated = seating_of(old) != seating_of(new) or old.people.keys() - new.people.keys()
        # A match need not be on the file's layout, so saving that unchanged can still be news.
        is_about_the_game = any(key[0] == new.game for key in reloaded.request.edited)
        if reseated or is_about_the_game or not snapshot.plays_like(before):
            state.narrator.drop_captions()
            self._runner.answer(Restart(reloaded.request.edited), now)
        elif retimed:
            self._runner.ask_again(now)  # A new scan then starts by itself.
        self.warn_of_mistakes()

    def warn_of_mistakes(self) -> None:
        if self._state.snapshot.mistakes:
            words = say("trouble.settings")
            self._state.narrator.add(Beat(words, "no", Scene(Poster(("warning",)), caption=words)))
