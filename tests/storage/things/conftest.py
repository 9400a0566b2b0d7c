import os

import pytest

from tests.storage.things.home import Home


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """tests/files/test_syncing.py checks what is synced, and when."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def home(tmp_path):
    made = Home(tmp_path / "one")
    yield made
    made.appender.close()


@pytest.fixture
def other(tmp_path):
    made = Home(tmp_path / "two")
    yield made
    made.appender.close()
