"""A dialogue is a generator: it yields what it wants done, and is sent the answer."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Map, Piece
from companion.core.moves import Mark, Option, Source
from companion.core.phrases import Line, Words, say
from companion.core.records import Record
from companion.core.settings import COLOURS, Key
from companion.core.snapshot import Snapshot
from companion.core.tunes import Tune
from companion.protocol.effects import Effect
from companion.protocol.scene import Body, Scene
from companion.protocol.view import Standing

T = TypeVar("T")


class Back(Exception):
    """Thrown into a dialogue by the back button, or by the choice that stands for it."""


class OpenMenu(Exception):
    """Raised by a dialogue to open the menu. It leaves every question behind, however deep."""


class Carried(Exception):
    """The table has shown, on the map, a move that is none of the choices."""

    def __init__(self, piece: Piece, to: int) -> None:
        self.piece, self.to = piece, to


class NoMap(Exception):
    """The table would rather play without a map than answer a question about its pieces."""


class Restart(Exception):
    """The files have changed what is being played, so the flow starts again from its state."""

    def __init__(
        self, edited: frozenset[Key] = frozenset(), absences: Mapping[int, bool] = {}
    ) -> None:
        """`absences` says of some sectors whether a parent has ticked them as away."""
        self.edited, self.absences = edited, absences


class Choice(Struct, Generic[T], frozen=True):
    id: str
    words: Words
    picture: str
    value: T
    tune: Tune = "focus"
    for_parents: bool = False
    """Whether it is out of reach of a table device."""
    piece: Piece | None = None
    """The piece on the map that it moves or names. Pointing at that piece chooses it."""
    places: tuple[int, ...] = ()
    """The places on the map that it names or leads to. Pointing at one chooses it."""
    piece_picture: str = ""
    piece_words: Words = ()
    """Without these, a piece goes by the words that all its moves share."""

    def marked(self, mark: Mark, parts: Sequence[Option] = ()) -> "Choice[T]":
        """Returns this choice, chosen by pointing at the mark's piece or at its last place."""
        picture = f"pawn:{mark.thing}" if mark.thing in COLOURS else mark.thing or self.picture
        marked = replace(self, piece=mark.piece, places=mark.places[-1:], piece_picture=picture)
        return replace(marked, piece_words=parts[0].words) if parts else marked


class Tidings(Struct, frozen=True):
    told: tuple["Beat | Effect", ...] = ()
    """What is said and reported, while the wait goes on."""
    answer: object = None
    """What ends the wait, in place of the request's own kind of answer."""


class Lookout(Protocol):
    """Watches the table during a wait. It is asked for news after every event."""

    def news(self, now: float) -> Tidings | None: ...

    def deadline(self) -> float | None:
        """When it may have news though nothing happens."""


class Ask(Struct, frozen=True):
    """Offers a list of choices. It is answered with the value of the one that is chosen."""

    prompt: Words
    choices: Sequence[Choice[Any]]
    focus: int = 0
    view: Callable[[Any], Body] | None = None
    """What to show for the focused value. With none, the choices' pictures show."""
    player: str = ""
    """The colour that is asked, if the question is for one player."""
    beside: tuple[str, ...] = ()
    can_go_back: bool = False
    """Adds the choice that takes the back button's place for a player who has one switch."""
    within_reach: int = 1
    """How many choices, from the focus on, are open to a switch that can only play."""
    for_parents: bool = False
    ended_by: type | None = None
    """An event of this kind is an answer too."""
    is_a_move: bool = False
    """Whether it may also be answered with `Carried`, as `AwaitSpin` and `AwaitMove` may."""
    insists: bool = False
    """Whether a bare press only hears the question again, since any answer would be a guess. Until
    the focus has moved, `view` is given None."""
    way_out: Choice[Any] | None = None
    """A choice that leaves the dialogue. It follows the others, and has no view."""
    wanted: int | None = None
    """In practice, the place of the choice that is asked for."""
    lookout: Lookout | None = None


class Push(Struct, frozen=True):
    """What set a spin off."""

    direction: int = 1
    liveliness: float = 0.5


class AwaitSpin(Struct, frozen=True):
    """Waits for a press or a flick. It is answered with a `Push`."""

    scene: Scene
    words: Words
    upcoming: Scene
    """The first frame of the spin, to be painted in advance."""
    lookout: Lookout | None = None


class AwaitCall(Struct, frozen=True):
    """Waits for a spin that nobody presses for.

    It is answered with True `seconds` after all has been told, or with False at a press.
    """

    scene: Scene
    seconds: float
    upcoming: Scene


class AwaitPress(Struct, frozen=True):
    """Says the scene's caption, and waits this long. It is answered with whether a press came.

    An invitation never runs out: after this long it is only said again.
    """

    scene: Scene
    player: str
    seconds: float
    game: Literal["surprise", "timing"] | None = None
    """The practice game that invites the press. With none, the player is meant to wait."""
    tune: Tune | None = None


class Beat(Struct, frozen=True):
    """One thing told. It lasts until its words have been spoken, and at least `seconds`."""

    words: Words
    tune: Tune | None = None
    scene: Scene | None = None
    seconds: float = 0.0
    origin: Map | None = None
    """The map that the pieces hop from."""
    soft: bool = False
    sound_file: str = ""
    lines: tuple[Line, ...] = ()
    """Clauses that are spelled out already, to be spoken in place of the words."""


class AwaitMove(Struct, frozen=True):
    """Waits for the next spin, while the table may report the move that it has made.

    It is answered with a `Report`.
    """

    choices: Sequence[Choice[Any]]
    """What there is to report. None of them has the focus at first."""
    words: Words
    closing: Words
    """The words that name the next player. A press counts once they have been heard."""
    scene: Callable[[Choice[Any] | None], Scene]
    """Gives the scene for the choice that the knob has been turned to, if any."""
    player: str
    """Who is expected to press."""
    upcoming: Scene

    lookout: Lookout | None = None


class AwaitSight(Struct, frozen=True):
    """Waits for the lookout's answer, and is answered with None after so many seconds."""

    seconds: float
    lookout: Lookout


class Report(Struct, frozen=True):
    """What the box has learned of a turn."""

    values: tuple[Any, ...]
    """The choices that fit: none if nothing was reported, and several if that was unclear."""
    pressed: bool
    """Whether it came with the next player's press."""
    source: Source = "told"


class Sweep(Struct, frozen=True):
    """Sweeps the hands of the scene's dial from where they are to these angles."""

    scene: Scene
    angles: tuple[float, ...]
    seconds: float


class Pause(Struct, frozen=True):
    """Takes no press until all has been told, so that the box does not outrun the table.

    It lasts at most this many times as long as a spin: a box set to reveal at once never pauses.
    """

    spins: float


UNTIL_TOLD = Pause(60)


class AwaitSaved(Struct, frozen=True):
    """Waits until the journal has every record so far, or has taken too long over it."""


class Revealed(Struct, frozen=True):
    """Marks the moment that a spin is revealed: a switch has to rest before it counts again."""


class AwaitSwitch(Struct, frozen=True):
    """Waits for any switch. It is answered with the switch's name, or with None after a while."""

    scene: Scene


class Adopt(Struct, frozen=True):
    """Puts this snapshot in force."""

    snapshot: Snapshot


class TakeSeats(Struct, frozen=True):
    """Tells the engine who is playing."""

    players: tuple[str, ...]
    """The colours that people play, without the box's own. Empty where there are no turns."""
    standings: tuple[Standing, ...] = ()
    """How each player stands, the box included."""
    left_out: tuple[int, ...] | None = None
    """The wheel's sectors that are away today; None if this wheel cannot leave any out."""


class HideScores(Struct, frozen=True):
    """Takes the scores off the screen until the next `TakeSeats`: the map is about to change."""


Request = (
    Ask | AwaitSpin | AwaitCall | AwaitMove | Sweep | Beat | Pause | AwaitSaved | Revealed
    | AwaitSight | AwaitPress | AwaitSwitch | Adopt | TakeSeats | HideScores | Record | Effect
)  # fmt: skip
Dialogue = Generator[Request, Any, T]


def option(key: str, picture: str, value: T) -> Choice[T]:
    """A choice that is one phrase, and takes its id from the end of the phrase's key."""
    return Choice(key.rpartition(".")[2].replace("_", "-"), say(key), picture, value)


BACK: Choice[Any] = option("answer.back", "back", Back)
STOP_FOLLOWING: Choice[Any] = option("map.stop_following", "no-map", NoMap)
WITH_NO_MAP: Choice[Any] = replace(STOP_FOLLOWING, words=say("map.free"))


def as_places(choices: Iterable[Choice[int]]) -> list[Choice[int]]:
    """Makes choices whose values are places on the map answer to a pointer there."""
    return [replace(choice, places=(choice.value,)) for choice in choices]


def numbers(values: Iterable[int]) -> list[Choice[int]]:
    return [Choice(str(n), say("number", n), f"number:{n}", n) for n in values]


def colours(players: Iterable[str]) -> list[Choice[str]]:
    return [Choice(colour, say("colour", colour), f"pawn:{colour}", colour) for colour in players]


def players(seats: Iterable[str]) -> list[Choice[str]]:
    """Offers each colour by the name and face of the person who has it, if anyone has."""
    return [Choice(colour, say("player", colour), f"seat:{colour}", colour) for colour in seats]


def yes_or_no() -> list[Choice[bool]]:
    return [option("answer.yes", "yes", True), option("answer.no", "no", False)]


def ask(
    prompt: Words,
    choices: Sequence[Choice[T]],
    default: T | None = None,
    view: Callable[[T], Body] | None = None,
    player: str = "",
    can_go_back: bool = True,
) -> Dialogue[T]:
    """Asks a question, and returns the value that is chosen. The focus starts on `default`."""
    focus = next((i for i, choice in enumerate(choices) if choice.value == default), 0)
    answer: T = yield Ask(prompt, choices, focus, view, player, can_go_back=can_go_back)
    return answer


def for_grown_ups(dialogue: Dialogue[T]) -> Dialogue[T]:
    """Puts all the dialogue's questions out of reach of a switch that can only play."""
    return _asking_with(dialogue, within_reach=0)


def for_parents(dialogue: Dialogue[T]) -> Dialogue[T]:
    """Puts all the dialogue's questions out of reach of a table device."""
    return _asking_with(dialogue, for_parents=True)


def insisting(dialogue: Dialogue[T]) -> Dialogue[T]:
    """Takes no bare press as the answer to any of the dialogue's questions."""
    return _asking_with(dialogue, insists=True)


def about_the_pieces(dialogue: Dialogue[T], way_out: Choice[Any] = STOP_FOLLOWING) -> Dialogue[T]:
    """Lets the table answer any of the dialogue's questions with `NoMap`."""
    return _asking_with(dialogue, way_out=way_out)


def resume(dialogue: Dialogue[Any], answer: Any) -> Request:
    """Hands a dialogue its answer, and returns its next request. An exception is thrown in."""
    if isinstance(answer, Exception) or answer is NoMap:
        return dialogue.throw(answer)
    return dialogue.send(answer)


def _asking_with(dialogue: Dialogue[T], **changes: Any) -> Dialogue[T]:
    """Runs a dialogue, with these fields changed in each `Ask` that it yields."""
    answer: Any = None
    while True:
        try:
            request = resume(dialogue, answer)
        except StopIteration as end:
            result: T = end.value
            return result
        if isinstance(request, Ask):
            request = replace(request, **changes)
        try:
            answer = yield request
        except Exception as error:
            answer = error


def reversible(start: Callable[[], Dialogue[T]]) -> Dialogue[T]:
    """Makes Back mean "the question before", by replaying every answer but the last.

    A replay drops what the dialogue yields: what it has saved or adopted stays so, and is not done
    twice. Given the same answers it must ask the same questions, so it may not ask by anything
    that it changes later on. Back from its first question is passed on to the caller.
    """
    answers: list[Any] = []
    is_replay = False
    while True:
        dialogue = start()
        try:
            request = next(dialogue)
            if is_replay:
                request = _next_question(dialogue, request)
                for answer in answers:
                    request = _next_question(dialogue, resume(dialogue, answer))
            while True:
                try:
                    answer = yield request
                except NoMap:  # It is an answer like any other, which the dialogue may go on from.
                    answer = NoMap
                if isinstance(request, Ask):
                    answers.append(answer)
                request = resume(dialogue, answer)
        except StopIteration as end:
            result: T = end.value
            return result
        except Back:
            if not answers:
                raise
            answers.pop()
            is_replay = True


def _next_question(dialogue: Dialogue[Any], request: Request) -> Request:
    """Runs a replay on to its next `Ask`.

    The requests on the way may differ from the first time, since a table device saves nothing.
    """
    while not isinstance(request, Ask):
        request = dialogue.send(None)
    return request
