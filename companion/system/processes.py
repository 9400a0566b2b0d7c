"""Starts helpers, which keep heavy libraries out of the process that wants their work."""

import os
import subprocess
import sys
from typing import IO

from companion.shipped import PACKAGE


def own_program(
    module: str, *arguments: str, errors: IO[str] | int = subprocess.DEVNULL
) -> "subprocess.Popen[bytes]":
    """Starts one of the package's modules as a process, with pipes for its input and output."""
    places = [*filter(None, sys.path), str(PACKAGE.parent)]
    # -P: the working folder may be the family's, and nothing in it is to be imported.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(places)},
        # A signal from the terminal is for the box. Windows heeds only the second of these.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
