"""What the box and its page say to each other, as a line of JSON each. The format is private."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.core.maps import Point
from companion.core.phrases import Line
from companion.core.settings import Key, Settings
from companion.core.snapshot import Mistake
from companion.protocol.aims import Aim
from companion.protocol.pairing import Invitation, PageRole
from companion.protocol.view import View
from companion.storage.things.requests import KeeperRequest

LocalSeconds = Annotated[float, Meta(ge=0, le=2**33)]


class Message(Struct, frozen=True, tag=True):
    pass


# From the box.


class Status(Message, frozen=True):
    """How things stand in the box. It is sent first, and again at each change."""

    settings: Settings
    mistakes: tuple[Mistake, ...]
    badges: tuple[str, ...]
    layouts: dict[str, dict[str, Any]]
    left_out: tuple[int, ...] | None = None
    """The sectors that are away today; None if the wheel in play cannot leave any out."""


class Shown(Message, frozen=True):
    """What the box shows and offers now. It is sent only while a device watches."""

    view: View


class CodeWanted(Message, frozen=True):
    """Asks for a pairing code. The country is for the box's own Wi-Fi, if that is needed."""

    role: PageRole
    country: str


class ForgetAll(Message, frozen=True):
    """Asks the page to shut out every paired device."""


class BoxReply(Message, frozen=True):
    """The outcome of the request with the same ticket: a value, or else why it failed."""

    ticket: int
    value: Any = None
    fault: str = ""


FromBox = Status | Shown | CodeWanted | ForgetAll | BoxReply

# From the page.


class Serving(Message, frozen=True):
    """The page is up, and these links pair a parent's phone and a table display."""

    url: str
    table_url: str


class Closing(Message, frozen=True):
    """The page ends of its own accord, so the box need not start it again."""


class CodeMade(Message, frozen=True):
    invitation: Invitation


class CodeEnded(Message, frozen=True):
    """A device has paired, or else the code has run out of time or tries."""

    paired: bool


class Watch(Message, frozen=True):
    """Says whether any device shows the table. If none does, the box makes no views."""

    on: bool


class DevicePointed(Message, frozen=True):
    """A tap, a drag or a gaze on a device, in answer to the question with this number."""

    question: int
    aim: Aim
    role: PageRole


class PhoneLeft(Message, frozen=True):
    """The parent's phone that was last pointed on no longer shows the table."""


class MarkAbsence(Message, frozen=True):
    """A parent has ticked, or unticked, a sector of the wheel in play as away today."""

    sector: int
    is_away: bool


class Speak(Message, frozen=True):
    lines: tuple[Line, ...]


class PhoneSaw(Message, frozen=True):
    """A picture from a phone that is the box's camera."""

    jpeg: bytes


class PhonesTime(Message, frozen=True):
    """The time on a parent's phone, as the seconds since 1970 on the clocks where it is."""

    local_seconds: LocalSeconds


class RequestToBox(Message, frozen=True):
    """A message that the box answers with a `BoxReply`."""

    ticket: int


class Edit(RequestToBox, frozen=True):
    """Asks the box to save all these settings or none, and then to read all its files again.

    A value of None removes its key.
    """

    changes: tuple[tuple[Annotated[Key, Meta(min_length=1)], Any], ...]


CameraErrand = Literal["view", "bare_view", "photo", "spaces", "taps"]


class AskSight(RequestToBox, frozen=True):
    """Asks for the camera's view, with or without the places drawn on; for a photo of the game to
    be read; for the spaces on a photo of the bare board; or for taps on one to be flattened."""

    kind: CameraErrand
    jpeg: bytes
    tiles: tuple[Point, ...] = ()
    others: tuple[Point, ...] = ()


class CheckUp(RequestToBox, frozen=True):
    """Asks for the findings of `companion doctor`."""


class Keep(RequestToBox, frozen=True):
    """Asks the box to change the family's things, and then to read all its files again."""

    request: KeeperRequest
    playing: str
    """The wheel in play, in which a flag can make the box differ from its settings."""


class StartAgain(RequestToBox, frozen=True):
    """Asks the box to restart, which does the work that waits for that. It replies when it has."""


FromPage = (
    Serving | Closing | CodeMade | CodeEnded | Watch | DevicePointed | Speak | Edit | CheckUp
    | Keep | StartAgain | PhoneSaw | AskSight | PhoneLeft | MarkAbsence | PhonesTime
)  # fmt: skip
