"""Why a request was not carried out, in a form that the browser can put into a parent's words."""

from companion.core.errors import BadInput
from companion.files.faults import Unusable


class Refused(Exception):
    def __init__(
        self, status: int, reason: str, detail: str = "", field: str = "", **values: object
    ) -> None:
        """`reason` is a key of the page's `[error]` words, or of the box's own with its table.

        `values` go into that text. `field` is the name of the control beside which it is shown.
        """
        self.status, self.reason, self.detail = status, reason, detail
        self.field, self.values = field, values

    @classmethod
    def of(cls, fault: BadInput) -> "Refused":
        reason = f"file.{fault.reason}" if isinstance(fault, Unusable) else "refused"
        return cls(422, reason, str(fault))


def conflict() -> Refused:
    return Refused(409, "conflict")


def gone() -> Refused:
    return Refused(404, "gone")
