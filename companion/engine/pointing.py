"""Offers an activity's targets to pointers, and works out what each tap, drag or gaze means."""

from math import ceil

from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.phrases import say
from companion.engine.activity import PENDING, Activity, BoxState
from companion.engine.dwell import Dwell
from companion.protocol.aims import Drag, Rest, Tap, TapOnMap
from companion.protocol.device_events import Pointed
from companion.protocol.dialogue import Beat, Carried
from companion.protocol.view import Offer, Target

MOST_DWELL_TARGETS = 6
MORE = Target(-1, "more-choices", say("point.more"), "more")


class Pointing:
    def __init__(self, state: BoxState) -> None:
        self._state = state
        self._question = 0
        self.begin(Activity(state), for_parents=False)

    def begin(self, activity: Activity, for_parents: bool) -> None:
        self._activity, self._for_parents = activity, for_parents
        self._all: list[Target] | None = None
        self._page = 0
        self._ask_anew()

    def _ask_anew(self) -> None:
        self._question += 1
        self._dwell = Dwell()

    @property
    def _dwell_seconds(self) -> float:
        """0 unless the player who is asked chooses by dwelling."""
        timings = self._state.timings(self._activity.player)
        return timings.dwell_seconds if timings.mode == "dwell" else 0.0

    def _targets(self) -> list[Target]:
        if self._all is None:  # Most boxes have no pointer, and never ask.
            listed = enumerate(self._activity.targets())
            every = (Target(n, c.id, c.words, c.picture, True, c.for_parents) for n, c in listed)
            self._all = sorted(every, key=lambda target: target.id != "spin")
            if self._dwell_seconds and len(self._all) > MOST_DWELL_TARGETS:
                # The likeliest answer is on the first page.
                focus = 0 if self._all[0].id == "spin" else self._activity.focus or 0
                self._all = self._all[focus:] + self._all[:focus]
        targets, size = self._all, MOST_DWELL_TARGETS - 1
        if self._dwell_seconds and len(targets) > MOST_DWELL_TARGETS:
            first = self._page % ceil(len(targets) / size) * size
            targets = [*targets[first : first + size], MORE]
        is_ready = self._activity.is_ready
        return [each if is_ready(each.index) else replace(each, ready=False) for each in targets]

    def offer(self, now: float) -> Offer:
        seconds, target = self._dwell_seconds, self._dwell.target
        resting = (
            None if target is None or not seconds else (target, self._dwell.filled(now, seconds))
        )
        return Offer(
            self._question,
            tuple(self._targets()),
            self._activity.focus,
            self._state.standings,
            self._for_parents,
            bool(seconds),
            resting,
        )

    def handle(self, event: Pointed, now: float) -> bool:
        """Whether it counted."""
        state, is_table = self._state, event.role == "table"
        if event.question != self._question or (is_table and self._for_parents):
            return False
        open_to_it = {t.index: t for t in self._targets() if not (is_table and t.for_parents)}
        aim = event.aim
        if isinstance(aim, Rest) and not self._dwell_seconds:
            return False
        if isinstance(aim, Tap) and not (aim.target in open_to_it and open_to_it[aim.target].ready):
            return False
        state.is_pointing, state.by_table_device = True, is_table
        match aim:
            case Tap(target):
                self._choose(target, now)
            case Rest(target):
                self._rest(target if target in open_to_it else None, now)
            case TapOnMap(place, thing):
                self._tap_on_map(Piece(thing, place), now)
            case Drag(piece, to):
                self._drag(piece, to, now)
        return True

    def _choose(self, target: int, now: float) -> None:
        if target == MORE.index:
            self._page += 1
            self._state.acknowledge("focus")
        else:
            self._activity.point(target, now)
        if self._dwell_seconds:  # The gaze has to leave, and come back, to choose again.
            self._ask_anew()

    def _rest(self, target: int | None, now: float) -> None:
        if target != self._dwell.target and self._dwell.move_to(target, now) and target is not None:
            if target == MORE.index:
                self._state.narrator.cut()
                self._state.narrator.add(Beat(MORE.words, "focus"))
            else:
                self._activity.look_at(target)

    def tick(self, now: float) -> None:
        target, seconds = self._dwell.target, self._dwell_seconds
        if target is None or not seconds or self._activity.answer is not PENDING:
            return
        if self._dwell.filled(now, seconds) == 1 and self._activity.is_ready(target):
            self._choose(target, now)

    def deadline(self, now: float) -> float | None:
        if self._dwell.target is None or not self._dwell_seconds:
            return None
        return self._dwell.deadline(now, self._dwell_seconds)

    def _tap_on_map(self, tapped: Piece, now: float) -> None:
        activity, choices = self._activity, list(enumerate(self._activity.targets()))
        shown = None if activity.focus is None else choices[activity.focus][1]
        by_piece = [n for n, choice in choices if choice.piece == tapped]
        by_place = [n for n, choice in choices if tapped.place in choice.places]
        fitting, focus = by_piece or by_place, activity.focus
        if shown and focus not in fitting:
            # What is shown says which piece, or which place, was meant.
            same = shown.piece, shown.places
            alike = [
                n
                for n in fitting
                if choices[n][1].piece == same[0] or choices[n][1].places == same[1]
            ]
            fitting = alike or fitting
        if not fitting:
            if shown and shown.piece and not tapped.thing:
                self._carry(shown.piece, tapped.place)
        elif len(by_piece or fitting) == 1:
            self._choose(fitting[0], now)
        elif focus in fitting and not by_piece and not activity.shows_before_choosing:
            self._choose(focus, now)
        else:
            self._show(next((n for n in fitting if n > (focus or 0)), fitting[0]), now)

    def _show(self, target: int, now: float) -> None:
        activity = self._activity
        activity.point(target, now) if activity.shows_before_choosing else activity.look_at(target)

    def _drag(self, piece: Piece, to: int, now: float) -> None:
        choices = enumerate(self._activity.targets())
        fitting = [n for n, choice in choices if choice.piece == piece and to in choice.places]
        self._choose(fitting[0], now) if fitting else self._carry(piece, to)

    def _carry(self, piece: Piece, to: int) -> None:
        if self._activity.takes_moves and piece.place != to:
            self._state.acknowledge("choose")
            self._activity.answer = Carried(piece, to)
