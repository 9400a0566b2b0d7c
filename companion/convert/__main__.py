"""The converter's process. It reads a request a line, and writes a reply a line."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.convert.plain import Remark, remarks_file
from companion.convert.process import ConversionReply, ConversionRequest
from companion.core.errors import printable
from companion.files.faults import Unusable, out_of_memory, unreadable
from companion.files.writing import write_whole
from companion.system.heap import tidy
from companion.system.lock import turn_at

TURNSTILE = Path(__file__).parent
"""The box, its page and each command have a converter each, and all take turns at this folder.

It is the one place that they all see, whatever their data folders and sandboxes.
"""


def main() -> None:
    with suppress(AttributeError, OSError):
        os.nice(5)  # The game goes on meanwhile.
    with suppress(OSError):  # If memory runs out, Linux is to end this process and not the box.
        Path("/proc/self/oom_score_adj").write_text("1000")
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    for line in sys.stdin.buffer:
        with turn_at(TURNSTILE):
            reply = answer(msgspec.json.decode(line, type=ConversionRequest))
            tidy()  # The next turn may be another converter's, which needs this one's memory.
        replies.write(msgspec.json.encode(reply) + b"\n")


def answer(request: ConversionRequest) -> ConversionReply:
    source, copy = Path(os.fsdecode(request.source)), Path(os.fsdecode(request.copy))
    remarks: list[Remark] = []
    try:
        for path, content in _copies(request.kind, source, copy, remarks):
            try:
                if path == copy and remarks:
                    write_whole(remarks_file(copy), msgspec.json.encode(remarks))
                write_whole(path, content)
            except OSError as error:
                return ConversionReply(errno=error.errno or errno.EIO)
    except BaseException as error:  # A panic in a Rust library is no Exception.
        refusal = _explained(error)
        return ConversionReply(refusal=(refusal.reason, printable(refusal)))
    return ConversionReply()


def _copies(
    kind: str, source: Path, copy: Path, remarks: list[Remark]
) -> Iterator[tuple[Path, bytes]]:
    """The files to write. The one that was asked for comes last, as the sign that all are there.

    Each format is imported only when it is met, because its library takes tens of megabytes.
    """
    with source.open("rb") as file:
        if kind == "picture":
            from companion.convert.formats.pictures import as_png

            yield copy, as_png(file, remarks)
        elif kind == "photo":
            from companion.convert.formats.pictures import as_jpeg

            yield copy, as_jpeg(file, remarks)
        elif kind == "sound":
            from companion.convert.formats.sounds import as_wave

            yield copy, as_wave(file, remarks)
        elif kind == "text":
            from companion.convert.formats.text import decoded

            yield copy, msgspec.json.encode(decoded(file.read()))
        elif kind == "workbook":
            from companion.convert.formats.sheets import workbook_in

            yield copy, msgspec.json.encode(workbook_in(file))
        else:
            from companion.convert.formats.open_boards import board_copies

            yield from board_copies(file, source.parent, copy, remarks)


def _explained(error: BaseException) -> Unusable:
    match error:
        case Unusable():
            return error
        case MemoryError() | RecursionError():
            return out_of_memory()
        case OSError(strerror=str()):
            return unreadable(error)
        case ImportError():
            fault = f"a library that reads it is missing ({error})"
            return Unusable("unreadable", f"{fault}. Install the program again.")
    return Unusable("damaged", f"it is damaged ({str(error)[:100]}). Save or copy it again.")


if __name__ == "__main__":
    main()
