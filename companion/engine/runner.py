"""Steps a dialogue on, and turns each of its requests into an activity or an effect."""

from typing import Any

from companion.core.records import Record
from companion.engine.activity import Activity, BoxState
from companion.engine.awaiting_move import AwaitingMove
from companion.engine.awaiting_spin import AwaitingSpin
from companion.engine.calling import Calling
from companion.engine.choosing import Choosing
from companion.engine.ledger import Ledger
from companion.engine.pointing import Pointing
from companion.engine.spinning import Spinning
from companion.engine.timed_waits import Fetching, Learning, Pausing, Saving, Timed
from companion.protocol import dialogue as requests
from companion.protocol.dialogue import Dialogue, Request, resume
from companion.protocol.effects import AuditWheel, Invite, ListWheels
from companion.protocol.view import Standing


class Runner:
    def __init__(
        self, dialogue: Dialogue[None], state: BoxState, ledger: Ledger, pointing: Pointing
    ) -> None:
        self._dialogue = dialogue
        self._state = state
        self._ledger = ledger
        self._pointing = pointing
        self.activity = Activity(state)
        """What the dialogue is waiting for."""
        self._request: Request | None = None
        """The request that the activity carries out."""

    @property
    def is_in_mid_spin(self) -> bool:
        """Whether the arrow is turning, or has stopped on a result that is not revealed yet."""
        return isinstance(self._request, requests.Sweep | requests.AwaitSaved)

    @property
    def lookout(self) -> requests.Lookout | None:
        lookout: requests.Lookout | None = getattr(self._request, "lookout", None)
        return lookout

    def hear_the_lookout(self, now: float) -> bool:
        """Does what the present wait's lookout has to tell, and returns whether there was any."""
        tidings = self.lookout.news(now) if self.lookout else None
        if tidings is None:
            return False
        for request in tidings.told:
            self._carry_out(request, now)
        if tidings.answer is not None:
            if not isinstance(self._request, requests.AwaitSight):
                self._state.narrator.drop_captions()  # The table has overtaken them.
            self.answer(tidings.answer, now)
        return True

    def answer(self, answer: Any, now: float) -> None:
        """Hands the dialogue an answer, and runs it on to its next request that takes time."""
        request = resume(self._dialogue, answer)
        while not self._take_on(request, now):
            request = self._dialogue.send(None)

    def ask_again(self, now: float) -> None:
        """Begins the present activity afresh, without the dialogue noticing."""
        if self._request:
            self._take_on(self._request, now)

    def _take_on(self, request: Request, now: float) -> bool:
        """Sets about a request, and returns whether the dialogue has to wait for it."""
        activity = self._carry_out(request, now)
        if activity is None:
            return False
        self.activity, self._request = activity, request
        for_parents = isinstance(request, requests.Ask) and request.for_parents
        self._pointing.begin(activity, for_parents, now)
        return True

    def _carry_out(self, request: Request, now: float) -> Activity | None:
        """Returns the activity for a request that takes time, and does any other at once."""
        state = self._state
        match request:
            case requests.Ask():
                return Choosing(state, request)
            case requests.AwaitSpin():
                return AwaitingSpin(state, request)
            case requests.AwaitCall(seconds=seconds):
                state.last_input = now + seconds  # People are playing, though nobody presses.
                return Calling(state, request)
            case requests.AwaitMove():
                return AwaitingMove(state, request)
            case requests.AwaitPress():
                from companion.engine.practising import AwaitingPress  # Few runs practise.

                return AwaitingPress(state, request)
            case requests.Sweep():
                return Spinning(state, request, now)
            case requests.Pause(spins):
                return Pausing(state, now + spins * state.settings.spin.seconds)
            case requests.AwaitSaved():
                return Saving(state, self._ledger, now)
            case requests.AwaitSight(seconds):
                return Timed(state, now + seconds)
            case requests.AwaitSwitch():
                return Learning(state, request, now)
            case ListWheels() | AuditWheel() | Invite():
                return Fetching(state, request, now)
            case requests.Revealed():
                state.gestures.need_rest(now)
                state.pieces_are_moving = True
            case requests.Beat():
                state.narrator.add(request)
            case Record():
                self._ledger.store(request)
            case requests.Adopt(snapshot):
                state.adopt(snapshot)
            case requests.TakeSeats(players, standings, left_out):
                state.seated, state.standings, state.left_out = players, standings, left_out
            case requests.HideScores():
                state.standings = tuple(Standing(each.player) for each in state.standings)
            case _:
                state.emit(request)
        return None
