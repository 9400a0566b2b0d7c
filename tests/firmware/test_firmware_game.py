"""The real firmware and the real daemon, joined by a pseudo-terminal."""

import json
import os
import subprocess
import sys
import threading
import tty

from tests.firmware.unix_pico import FIRMWARE, UnixPico, needs_micropython
from tests.inputs.edge_traces import switch
from tests.inputs.posted import PATIENCE, wait_until

SETTINGS = "[spin]\nseconds = 0\n[input]\nignore_seconds = 0\n"
RUN = "-m companion run --game lotti --play referee --lang en --events --display none --seed 1"
GIVE_UP_SECONDS = 240


def play(pico, events):
    """Presses once whenever the box waits, until the game is over. Returns the events."""
    seen, connected, waiting = [], False, False
    for event in events:
        seen.append(event)
        if event["event"] == "over":
            break
        if event["event"] == "serial":
            connected = event["connected"]
        if event["event"] in ("turn", "choices"):
            waiting = True
        if connected and waiting:
            if event["event"] == "turn" and not any(e["event"] == "spin" for e in seen):
                wait_until(lambda: pico.wait(1) == 1)  # The lamp says that the box is ready.
            pico.play(switch(15))
            waiting = False
    return seen


@needs_micropython
def test_the_picos_button_plays_a_whole_refereed_game(tmp_path):
    (tmp_path / "settings.toml").write_text(SETTINGS)
    master, slave = os.openpty()
    tty.setraw(slave)
    places = ["--serial", os.ttyname(slave), "--data", tmp_path / "data"]
    with (
        UnixPico(master, master) as pico,
        subprocess.Popen(
            [sys.executable, *RUN.split(), *places, "--config", tmp_path / "settings.toml"],
            cwd=FIRMWARE.parent,
            # With a desktop named, the daemon leaves this machine's own keyboard alone.
            env={**os.environ, "SDL_AUDIODRIVER": "dummy", "DISPLAY": "unused"},
            stdout=subprocess.PIPE,
        ) as daemon,
    ):
        watchdog = threading.Timer(GIVE_UP_SECONDS, daemon.kill)
        watchdog.start()
        try:
            seen = play(pico, map(json.loads, daemon.stdout))
            daemon.terminate()
            daemon.communicate(timeout=PATIENCE)
        finally:
            watchdog.cancel()
            daemon.kill()
    os.close(master)
    os.close(slave)
    assert seen[-1]["event"] == "over"
    assert len(seen[-1]["winners"]) == 1
    assert sum(event["event"] == "spin" for event in seen) > 10
    assert [event["connected"] for event in seen if event["event"] == "serial"] == [True]
    assert daemon.returncode == 0
