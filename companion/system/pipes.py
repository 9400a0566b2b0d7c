"""Tells a pipe whose reader has gone from other reasons why output cannot be written."""

import errno
import sys


def is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None  # Windows says the same of a name that no file may have.
    return isinstance(error, BrokenPipeError)
