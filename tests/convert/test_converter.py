"""The converter's process: when it works, and what it says when it dies."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from companion.convert import process
from companion.convert.__main__ import TURNSTILE
from companion.core.errors import BadInput
from companion.system.lock import turn_at
from companion.system.processes import own_program
from tests.page.served import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's list of locks")


@pytest.fixture
def converter():
    made = process.ConverterProcess()
    yield made
    made.stop()


def is_waiting_for_a_lock(child):
    locks = Path("/proc/locks").read_text().splitlines()
    return child and any("->" in line and str(child.pid) in line.split() for line in locks)


def test_a_conversion_waits_for_that_of_any_other_process(tmp_path, converter):
    Image.new("RGB", (9, 9)).save(source := tmp_path / "a.png")
    with ThreadPoolExecutor() as pool:
        with turn_at(TURNSTILE):
            done = pool.submit(converter.convert, "picture", source, tmp_path / "copy.png")
            until(lambda: done.done() or is_waiting_for_a_lock(converter._child))
            assert not (tmp_path / "copy.png").exists()
        done.result()
    assert (tmp_path / "copy.png").exists()


@pytest.mark.parametrize(
    ("ending", "most_seconds", "reason"),
    [
        ("os.kill(os.getpid(), 9)", 60, "memory"),
        ("os._exit(1)", 0, "slow"),
        ("1 / 0", 60, "damaged"),
    ],
)
def test_its_death_is_put_down_to_the_true_cause(
    tmp_path, converter, monkeypatch, ending, most_seconds, reason
):
    (tmp_path / "dying.py").write_text(f"import os\n{ending}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(process, "own_program", lambda _: own_program("dying"))
    monkeypatch.setattr(process, "MOST_SECONDS", most_seconds)
    with pytest.raises(BadInput) as fault:
        converter.convert("picture", tmp_path / "a.png", tmp_path / "copy.png")
    assert fault.value.reason == reason
