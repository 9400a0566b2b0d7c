"""Offers an activity's targets to pointers, and works out what each tap, drag or gaze means."""

from math import ceil, inf

from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.phrases import Words, say
from companion.engine.activity import PENDING, Activity, BoxState
from companion.engine.dwell import Dwell
from companion.engine.piece_first import PUT_DOWN, Button, Buttons, with_stickers
from companion.protocol.aims import Drag, Rest, Tap, TapOnMap
from companion.protocol.device_events import Pointed
from companion.protocol.dialogue import Beat, Carried
from companion.protocol.view import Offer, Target

MOST_DWELL_TARGETS = 6
MOST_MOVES = 5
"""More moves than this are shown a page at a time."""
MORE = Target(-1, "more-choices", say("point.more"), "more")


class Pointing:
    def __init__(self, state: BoxState) -> None:
        self._state = state
        self._question = 0
        self.begin(Activity(state), False, -inf)

    def begin(self, activity: Activity, for_parents: bool, now: float) -> None:
        """Offers the targets of a new activity."""
        self._activity, self.is_for_parents = activity, for_parents
        self._focus = activity.focus
        self._narrow(None, None, now)

    def _narrow(self, held: Piece | None, place: int | None, now: float) -> None:
        """Offers only the places of a piece, or the pieces that reach a place, or else all."""
        self._state.held, self._place = held, place
        self._activity.show_afresh()
        self._turn_to(0, now)

    def _turn_to(self, page: int, now: float) -> None:
        self._page = page
        self._shown: list[Button] | None = None
        self._ask_anew()
        # The second half of a double tap must not answer what the first has brought up.
        self._rest_from = now if self._state.is_pointing else -inf

    def _ask_anew(self) -> None:
        """Numbers a new question, so that answers to the last one no longer count."""
        self._question += 1
        self._dwell = Dwell()

    @property
    def _dwell_seconds(self) -> float:
        """How long a gaze has to rest; 0 unless the player who is asked chooses by dwelling."""
        timings = self._state.timings(self._activity.player)
        return timings.dwell_seconds if timings.mode == "dwell" else 0.0

    @property
    def _rested_at(self) -> float:
        """When a tap will count again. A gaze has its own way of not choosing twice."""
        seconds = self._state.timings(self._activity.player).ignore_seconds
        return -inf if self._dwell_seconds else self._rest_from + seconds

    @property
    def _buttons(self) -> Buttons:
        activity = self._activity
        return Buttons(activity.targets(), activity.takes_moves, activity.asks_what_is_found)

    def _pages(self) -> list[list[Button]]:
        """Lists the buttons, the spin first. A gaze finds the likeliest answer on page one."""
        if self._state.held:
            buttons = self._buttons.for_places_of(self._state.held)
        elif self._place is not None:
            buttons = self._buttons.for_pieces_that_reach(self._place)
        else:
            buttons = self._buttons.at_first()
        buttons = [each for each in buttons if self._activity.is_pointed_at(each.target.index)]
        spin = [each for each in buttons if each.target.id == "spin"]
        asides = [each for each in buttons if each.target.is_aside]
        rest = [each for each in buttons if each not in spin + asides]
        spin = [self._with_its_owner(each, is_alone=not rest) for each in spin]
        if self._dwell_seconds:
            buttons = spin + rest + asides
            if len(buttons) > MOST_DWELL_TARGETS and not spin:
                first = next((n for n, b in enumerate(buttons) if self._focus in b.choices), 0)
                buttons = buttons[first:] + buttons[:first]
            return _paged(buttons, MOST_DWELL_TARGETS)
        pages = _paged(rest, MOST_MOVES) if self._activity.takes_moves else [rest]
        return [spin + page + asides for page in pages]

    def _with_its_owner(self, spin: Button, is_alone: bool) -> Button:
        """Puts a face on the spin, which is offered while the player before is still moving."""
        upcoming = self._activity.upcoming
        if not (upcoming and upcoming.player):
            return spin
        wheel, face = spin.target.picture, f"seat:{upcoming.player}"
        picture, sticker = (wheel, face) if is_alone else (face, wheel)
        target = replace(spin.target, picture=picture, sticker=sticker, owner=upcoming.player)
        return replace(spin, target=target)

    def _on_screen(self) -> list[Button]:
        if self._shown is None:  # Most boxes have no pointer, and never ask.
            pages = self._pages()
            self._shown = with_stickers(pages[self._page % len(pages)], bool(self._state.held))
        return self._shown

    def _is_ready(self, button: Button) -> bool:
        return all(map(self._activity.is_ready, button.choices))

    def offer(self, now: float) -> Offer:
        seconds, target = self._dwell_seconds, self._dwell.target
        resting = None
        if seconds and target is not None:
            resting = target, self._dwell.filled(now, seconds)
        buttons, focus, has_rested = self._on_screen(), self._activity.focus, now >= self._rested_at
        return Offer(
            question=self._question,
            targets=tuple(
                replace(each.target, ready=has_rested and self._is_ready(each)) for each in buttons
            ),
            focus=next((each.target.index for each in buttons if focus in each.choices), focus),
            standings=self._state.standings,
            for_parents=self.is_for_parents,
            by_dwell=bool(seconds),
            resting=resting,
            is_a_list=self._activity.is_a_list,
            held=self._state.held,
        )

    def _button(self, index: int | None) -> Button | None:
        """A small screen has no buttons, and names any choice by its own index."""
        choices = self._activity.targets()
        for button in self._on_screen():
            if button.target.index == index:
                return button
        if index is None or not 0 <= index < len(choices):
            return None
        return Buttons(choices, are_moves=False, joins=False).at_first()[index]

    def handle(self, event: Pointed, now: float) -> bool:
        """Acts on what a pointer did, and returns whether it counted."""
        state, is_table, aim = self._state, event.role == "table", event.aim
        if is_table and self.is_for_parents:
            return False
        # On the map, a place may follow its piece at once: nothing new has come under the finger.
        is_narrowed = self._state.held is not None or self._place is not None
        has_to_rest = isinstance(aim, Tap) or (isinstance(aim, TapOnMap) and not is_narrowed)
        if has_to_rest and now < self._rested_at:
            self._rest_from = now  # As with a switch, mashing puts off the moment when it counts.
            return False
        if event.question != self._question or (isinstance(aim, Rest) and not self._dwell_seconds):
            return False
        button = self._button(aim.target) if isinstance(aim, Tap | Rest) else None
        if button and is_table and button.target.for_parents:
            button = None
        if isinstance(aim, Tap) and not (button and self._is_ready(button)):
            return False
        state.is_pointing, state.by_table_device = True, is_table
        match aim:
            case Tap() if button:
                self._choose(button, now)
            case Rest():
                self._rest(button, now)
            case TapOnMap(place, thing):
                self._tap_on_map(Piece(thing, place), now)
            case Drag(piece, to):
                self._drag(piece, to, now)
        return True

    def _choose(self, button: Button, now: float) -> None:
        if button.target.index == MORE.index:
            self._state.acknowledge("focus")
            self._turn_to(self._page + 1, now)
        elif button.target.index == PUT_DOWN.index:
            self._state.acknowledge("back")
            self._narrow(None, None, now)
        elif button.takes_up:
            self._take_up(button.takes_up, now)
        elif len(button.choices) > 1:
            self._activity.point_on_map(button.choices, True, now)
        else:
            self._activity.point(button.choices[0], now)
        if self._dwell_seconds:  # The gaze has to leave, and come back, to choose again.
            self._ask_anew()

    def _take_up(self, piece: Piece, now: float) -> None:
        self._activity.take_up(self._buttons.ways(piece)[0][0])
        self._focus = self._activity.focus
        self._say(self._buttons.name_of(piece) + say("ask.where_to"))
        self._narrow(piece, None, now)

    def _say(self, words: Words) -> None:
        self._state.narrator.cut()
        self._state.narrator.add(Beat(words, "focus"))

    def _rest(self, button: Button | None, now: float) -> None:
        """Follows a gaze, and says each target that it newly comes onto."""
        target = button.target.index if button else None
        if target == self._dwell.target:
            return
        is_new = self._dwell.move_to(target, now)
        if not (button and is_new):
            return
        if len(button.choices) == 1:
            self._activity.look_at(button.choices[0])
            self._focus = self._activity.focus
        else:
            self._say(button.target.words)

    def tick(self, now: float) -> None:
        """Follows the focus, and chooses the target whose ring has filled, if there is one."""
        if self._activity.answer is not PENDING:
            return
        if self._focus != self._activity.focus:
            self._follow_the_focus(now)
        seconds = self._dwell_seconds
        if self._dwell.target is None or not seconds or self._dwell.filled(now, seconds) < 1:
            return
        if (button := self._button(self._dwell.target)) and self._is_ready(button):
            self._choose(button, now)

    def _follow_the_focus(self, now: float) -> None:
        """Shows the button of a choice to which the knob or a scan has gone."""
        focus = self._focus = self._activity.focus
        if self._shown is None or self._dwell_seconds or _has(self._shown, focus):
            return
        if not any(_has(page, focus) for page in self._pages()):
            self._narrow(None, None, now)
        self._turn_to(next((n for n, p in enumerate(self._pages()) if _has(p, focus)), 0), now)

    def deadline(self, now: float) -> float | None:
        if now < self._rested_at:
            return self._rested_at
        if self._dwell.target is None or not self._dwell_seconds:
            return None
        return self._dwell.deadline(now, self._dwell_seconds)

    def _tap_on_map(self, tapped: Piece, now: float) -> None:
        """Finds the choices that a tap on a piece or a place may mean."""
        choices, focus = self._activity.targets(), self._activity.focus
        by_piece = [n for n, choice in enumerate(choices) if choice.piece == tapped]
        if self._place is not None and any(self._place in choices[n].places for n in by_piece):
            self._drag(tapped, self._place, now)
        elif len(self._buttons.ways(tapped)) > 1:
            self._take_up(tapped, now)
        elif by_piece:
            self._point_on_map(by_piece, False, now)
            if self._buttons.ways(tapped):
                self._focus = self._activity.focus
                self._narrow(tapped, None, now)
        elif by_place := [n for n, choice in enumerate(choices) if tapped.place in choice.places]:
            by_place = [n for n in by_place if choices[n].piece == self._state.held] or by_place
            self._tap_on_place(tapped.place, by_place, now)
        elif not tapped.thing:
            shown = None if focus is None else choices[focus].piece
            if piece := self._state.held or shown:
                self._carry(piece, tapped.place)

    def _tap_on_place(self, place: int, fitting: list[int], now: float) -> None:
        choices = self._activity.targets()
        pieces = {choices[n].piece for n in fitting}
        if self._activity.takes_moves and None not in pieces and len(pieces) > 1:
            self._say(say("point.which"))
            self._narrow(None, place, now)
        else:
            self._point_on_map(fitting, True, now)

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


def _paged(buttons: list[Button], most: int) -> list[list[Button]]:
    """Divides buttons into pages of at most so many. Each then ends in the one that turns it."""
    if len(buttons) <= most:
        return [buttons]
    size = most - 1
    pages = range(ceil(len(buttons) / size))
    return [[*buttons[page * size : (page + 1) * size], Button(MORE)] for page in pages]


def _has(buttons: list[Button], choice: int | None) -> bool:
    return any(choice in button.choices for button in buttons)
