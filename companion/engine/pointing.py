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
        """Offers the targets of a new activity."""
        self._activity, self._for_parents = activity, for_parents
        self._all: list[Target] | None = None
        self._page = 0
        self._ask_anew()

    def _ask_anew(self) -> None:
        """Numbers a new question, so that answers to the last one no longer count."""
        self._question += 1
        self._dwell = Dwell()

    @property
    def _dwell_seconds(self) -> float:
        """How long a gaze has to rest; 0 unless the player who is asked chooses by dwelling."""
        timings = self._state.timings(self._activity.player)
        return timings.dwell_seconds if timings.mode == "dwell" else 0.0

    def _is_paged(self, targets: list[Target]) -> bool:
        return len(targets) > MOST_DWELL_TARGETS and self._dwell_seconds > 0

    def _all_targets(self) -> list[Target]:
        """Lists the activity's targets, the spin first. If they take several pages, the likeliest
        answer is on the first."""
        targets = [
            Target(index, choice.id, choice.words, choice.picture, for_parents=choice.for_parents)
            for index, choice in enumerate(self._activity.targets())
        ]
        targets.sort(key=lambda target: target.id != "spin")
        if self._is_paged(targets) and targets[0].id != "spin":
            focus = self._activity.focus or 0
            return targets[focus:] + targets[:focus]
        return targets

    def _targets(self) -> list[Target]:
        """The targets that are on the screen now."""
        if self._all is None:  # Most boxes have no pointer, and never ask.
            self._all = self._all_targets()
        targets = self._all
        if self._is_paged(targets):
            page_size = MOST_DWELL_TARGETS - 1
            pages = ceil(len(targets) / page_size)
            first = (self._page % pages) * page_size
            targets = [*targets[first : first + page_size], MORE]
        is_ready = self._activity.is_ready
        return [each if is_ready(each.index) else replace(each, ready=False) for each in targets]

    def offer(self, now: float) -> Offer:
        seconds, target = self._dwell_seconds, self._dwell.target
        resting = None
        if seconds and target is not None:
            resting = target, self._dwell.filled(now, seconds)
        return Offer(
            question=self._question,
            targets=tuple(self._targets()),
            focus=self._activity.focus,
            standings=self._state.standings,
            for_parents=self._for_parents,
            by_dwell=bool(seconds),
            resting=resting,
        )

    def handle(self, event: Pointed, now: float) -> bool:
        """Acts on what a pointer did, and returns whether it counted."""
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
        """Follows a gaze, and says each target that it newly comes onto."""
        if target == self._dwell.target:
            return
        is_new = self._dwell.move_to(target, now)
        if target is None or not is_new:
            return
        if target == MORE.index:
            self._state.narrator.cut()
            self._state.narrator.add(Beat(MORE.words, "focus"))
        else:
            self._activity.look_at(target)

    def tick(self, now: float) -> None:
        """Chooses the target whose ring has filled, if there is one."""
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
        """Finds the choices that a tap on a piece or a place may mean."""
        activity = self._activity
        choices, focus = activity.targets(), activity.focus
        shown = None if focus is None else choices[focus]
        by_piece = [n for n, choice in enumerate(choices) if choice.piece == tapped]
        by_place = [n for n, choice in enumerate(choices) if tapped.place in choice.places]
        if shown and shown.piece and focus not in by_place:
            # What is shown says which piece was meant.
            by_place = [n for n in by_place if choices[n].piece == shown.piece] or by_place
        if by_piece or by_place:
            self._point_on_map(by_piece or by_place, not by_piece, now)
        elif shown and shown.piece and not tapped.thing:
            self._carry(shown.piece, tapped.place)

    def _drag(self, piece: Piece, to: int, now: float) -> None:
        choices = enumerate(self._activity.targets())
        fitting = [n for n, choice in choices if choice.piece == piece and to in choice.places]
        if fitting:
            self._point_on_map(fitting, True, now)
        else:
            self._carry(piece, to)

    def _point_on_map(self, fitting: list[int], names_a_place: bool, now: float) -> None:
        self._activity.point_on_map(fitting, names_a_place, now)
        if self._dwell_seconds:
            self._ask_anew()

    def _carry(self, piece: Piece, to: int) -> None:
        """Answers with a move that is none of the choices, if the activity takes one."""
        if self._activity.takes_moves and piece.place != to:
            self._state.acknowledge("choose")
            self._activity.answer = Carried(piece, to)
