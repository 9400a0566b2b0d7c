"""The activities that wait for something other than a player's choice."""

from companion.engine.activity import Activity, BoxState
from companion.engine.gestures import USUAL_ROLES, Gesture
from companion.engine.ledger import Ledger
from companion.protocol.device_events import Edge, Event, Fetched
from companion.protocol.dialogue import AwaitSwitch, Beat
from companion.protocol.effects import Fetch
from companion.protocol.scene import Poster, Scene

SAVING_PATIENCE_SECONDS = 1.0
FETCH_PATIENCE_SECONDS = 60.0
LEARNING_SECONDS = 20.0


class Timed(Activity):
    """A wait that is answered with None when its time is up."""

    def __init__(self, state: BoxState, end: float) -> None:
        super().__init__(state)
        self.end = end

    def tick(self, now: float) -> None:
        if now >= self.end:
            self.answer = None

    def deadline(self, now: float) -> float:
        return self.end


class Pausing(Timed):
    """Waits until all has been told."""

    def gesture(self, gesture: Gesture, now: float) -> None:
        super().gesture(gesture, now)
        if gesture.kind == "back":
            self.go_back()

    def tick(self, now: float) -> None:
        if now >= self.end or self.state.narrator.idle:
            self.answer = None


class Saving(Timed):
    """Waits for the journal. If that takes too long, the box goes on as "not saving"."""

    def __init__(self, state: BoxState, ledger: Ledger, now: float) -> None:
        super().__init__(state, now + SAVING_PATIENCE_SECONDS)
        self._ledger = ledger

    def tick(self, now: float) -> None:
        if self._ledger.settled:
            self.answer = None
        elif now >= self.end:
            self._ledger.saving = False
            self.answer = None


class Fetching(Timed):
    """Asks a device for something, and waits for its answer."""

    def __init__(self, state: BoxState, fetch: Fetch, now: float) -> None:
        super().__init__(state, now + FETCH_PATIENCE_SECONDS)
        self._fetch = fetch
        state.emit(fetch)

    def notice(self, event: Event) -> bool:
        if isinstance(event, Fetched) and event.request is self._fetch:
            self.answer = event.value
        return False

    def gesture(self, gesture: Gesture, now: float) -> None:
        if gesture.kind == "back":
            self.go_back()

    def scene(self, now: float) -> Scene:
        return Scene(Poster(("timer",)))


class Learning(Timed):
    """Waits for any switch to be pressed, even one that has no role yet."""

    def __init__(self, state: BoxState, request: AwaitSwitch, now: float) -> None:
        super().__init__(state, now + LEARNING_SECONDS)
        self._scene = request.scene
        state.narrator.add(Beat(request.scene.caption))

    def notice(self, event: Event) -> bool:
        if not isinstance(event, Edge) or not event.down:
            return False
        if USUAL_ROLES.get(event.switch) == "back" or event.switch == "knob":
            self.go_back()
        else:
            self.state.acknowledge("yes")
            self.answer = event.switch
        self.state.gestures.need_rest(event.at)
        return True

    def scene(self, now: float) -> Scene:
        return self._scene
