"""The buzzer's wave on a clock that the test winds, and its process on a pipe for a line."""

import os
import select
import sys
from types import SimpleNamespace

import pytest

from tests.inputs.posted import PATIENCE

if sys.platform != "linux":
    pytest.skip("GPIO lines are Linux's", allow_module_level=True)

from companion.inputs import tone, tone_process


def wave(monkeypatch, orders, oversleep=0.00007):
    """Returns the times at which the line rose and fell, if the box goes after a second."""
    now, rises, falls = 100.0, [], []

    def monotonic():
        nonlocal now
        now += 1e-6
        return now

    def sleep(seconds):
        nonlocal now
        now += seconds + oversleep

    def wait(readers, writers, errors, seconds):
        sleep(seconds)
        return readers if now > 101 else [], [], []

    monkeypatch.setattr(tone_process, "time", SimpleNamespace(monotonic=monotonic, sleep=sleep))
    monkeypatch.setattr(tone_process, "select", SimpleNamespace(select=wait))
    theirs, ours = os.pipe()
    os.write(ours, b"".join(tone_process.ORDER.pack(*order) for order in orders))
    os.close(ours)

    def set_level(high):
        changes = rises if high else falls
        changes.append(now)

    tone_process.obey(theirs, set_level)
    os.close(theirs)
    return rises, falls


@pytest.mark.parametrize("duty", [0.05, 0.5])
@pytest.mark.parametrize("hertz", [196, 880, 3520])
def test_oversleeping_changes_neither_pitch_nor_loudness(monkeypatch, hertz, duty):
    rises, falls = wave(monkeypatch, [(hertz, duty)])
    assert len(rises) == len(falls) == pytest.approx(hertz, abs=1)
    assert sum(falls) - sum(rises) == pytest.approx(duty, rel=0.2)


def test_waves_that_were_missed_are_not_made_up_in_a_burst(monkeypatch):
    rises, _ = wave(monkeypatch, [(1000, 0.05)], oversleep=0.01)
    assert 80 < len(rises) <= 100


def test_only_the_latest_of_the_waiting_orders_counts(monkeypatch):
    assert wave(monkeypatch, [(440, 0.5), (0, 0)]) == ([], [])
    assert len(wave(monkeypatch, [(440, 0.5), (100, 0.5)])[0]) == pytest.approx(100, abs=1)


def test_silence_starts_no_process(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nowhere")
    silent = tone.Tone(0)
    silent.play(440, 0)
    silent.play(0, 0.5)
    with pytest.raises(FileNotFoundError):
        silent.play(440, 0.5)


def test_closing_takes_the_line_from_the_process_at_once():
    watch, line = os.pipe()
    sounding = tone.Tone(line)
    sounding.play(440, 0.5)
    os.close(line)
    sounding.close()
    assert select.select([watch], [], [], 0)[0]
    os.close(watch)


def test_a_process_that_fails_says_why_and_the_next_note_starts_another(capfd):
    watch, line = os.pipe()
    failing = tone.Tone(line)
    for _ in range(2):
        failing.play(440, 0.5)
        failing._process.wait(PATIENCE)
        assert capfd.readouterr().err.startswith("companion: the buzzer's pin cannot be set")
    failing.close()
    os.close(watch)
    os.close(line)
