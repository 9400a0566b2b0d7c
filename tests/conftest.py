import os

import pytest

from companion.log import log

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def _log_as_it_was():
    """A command that a test calls sets the log up for a process of its own."""
    level, handlers = log.level, log.handlers[:]
    yield
    log.setLevel(level)
    log.handlers = handlers
