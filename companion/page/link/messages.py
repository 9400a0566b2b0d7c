"""What the box and its page say to each other, as a line of JSON each. It is private."""

from typing import Any

from msgspec import Struct

from companion.core.phrases import Line
from companion.core.settings import Key, Settings
from companion.core.snapshot import Mistake
from companion.protocol.aims import Aim
from companion.protocol.pairing import Invitation, PageRole
from companion.protocol.view import View


class Message(Struct, frozen=True, tag=True):
    pass


# From the box.


class Status(Message, frozen=True):
    settings: Settings
    mistakes: tuple[Mistake, ...]
    badges: tuple[str, ...]
    layouts: dict[str, dict[str, Any]]


class Shown(Message, frozen=True):
    view: View


class CodeWanted(Message, frozen=True):
    role: PageRole
    country: str


class ForgetAll(Message, frozen=True):
    pass


class Answer(Message, frozen=True):
    ticket: int
    value: Any = None
    fault: str = ""


FromBox = Status | Shown | CodeWanted | ForgetAll | Answer

# From the page.


class Serving(Message, frozen=True):
    url: str
    table_url: str


class CodeMade(Message, frozen=True):
    invitation: Invitation


class CodeEnded(Message, frozen=True):
    paired: bool


class Watch(Message, frozen=True):
    """Whether any device shows the table. If none does, the box makes no views."""

    on: bool


class Point(Message, frozen=True):
    question: int
    aim: Aim
    role: PageRole


class Speak(Message, frozen=True):
    lines: tuple[Line, ...]


class Request(Message, frozen=True):
    """It gets an `Answer`."""

    ticket: int


class Edit(Request, frozen=True):
    """Save all these settings or none, then read all files again. None removes a key."""

    changes: tuple[tuple[Key, Any], ...]


class CheckUp(Request, frozen=True):
    pass


class Restore(Request, frozen=True):
    """A backup is ready to be put in place."""


FromPage = Serving | CodeMade | CodeEnded | Watch | Point | Speak | Edit | CheckUp | Restore
