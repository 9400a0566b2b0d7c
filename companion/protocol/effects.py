"""What the box asks of devices."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.core.phrases import Line
from companion.core.records import Record
from companion.core.settings import Key, Settings, Timings
from companion.core.snapshot import Snapshot
from companion.core.tunes import Tune
from companion.protocol.pairing import PageRole
from companion.protocol.public_events import PublicEvent

if TYPE_CHECKING:
    from companion.core.progress.notes import Note


class Say(Struct, frozen=True):
    """Speak these clauses in order. Always answered by `SpeechEnded(id)`, unless hushed."""

    id: int
    lines: tuple[Line, ...]
    soft: bool = False


class Hush(Struct, frozen=True):
    """Stop speaking."""


class PlayTune(Struct, frozen=True):
    tune: Tune
    file: str = ""
    """A family's own sound, to be played in place of the tune."""


class Prepare(Struct, frozen=True):
    """Get these ready, since they may be wanted soon: a wheel's own labels and sound files."""

    lines: tuple[Line, ...]
    files: tuple[str, ...] = ()


class Lamp(Struct, frozen=True):
    on: bool


class Configure(Struct, frozen=True):
    """Take up these settings. It is the first effect of all, and comes again after each change."""

    settings: Settings


class Store(Struct, frozen=True):
    """Add a record to the journal. Answered by `Stored`, with this ticket or a later one."""

    ticket: int
    record: Record


class KeepNote(Struct, frozen=True):
    """Add this to a person's progress notes."""

    who: str
    note: "Note"
    timings: Timings
    at: float


class SaveSettings(Struct, frozen=True):
    """Write these keys of the settings in one go, so that a power cut leaves all or none."""

    changes: dict[tuple[str, ...], Any]


class SaveLayout(Struct, frozen=True):
    """Write a board or table file; `file` is as the settings name it."""

    file: str
    layout: dict[str, Any]
    keeps_the_earlier: bool = True
    """Whether the file as it was goes on the list of what was replaced."""


class Reload(Struct, frozen=True):
    """Read all files again. Answered by `Reloaded`."""

    last_good: Snapshot
    edited: frozenset[Key] = frozenset()
    """The settings that the page has changed."""


class ListWheels(Struct, frozen=True):
    """Read the wheels folders."""

    last_good: Snapshot


class AuditWheel(Struct, frozen=True):
    wheel: str


class Invite(Struct, frozen=True):
    """Start the page if it is not running, and ask it for a new code: an `Invitation`."""

    role: PageRole
    country: str = ""
    """The country for the box's own Wi-Fi, if the box has had to ask."""


class ForgetPhones(Struct, frozen=True):
    """Shut out every device that has been paired."""


Fetch = ListWheels | AuditWheel | Invite
"""The effects that are answered by `Fetched`."""


class PowerOff(Struct, frozen=True):
    pass


Effect = (
    Say | Hush | PlayTune | Prepare | Lamp | Configure | PublicEvent | Store | SaveSettings
    | KeepNote | SaveLayout | Reload | Fetch | ForgetPhones | PowerOff
)  # fmt: skip
