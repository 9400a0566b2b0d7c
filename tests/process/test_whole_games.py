"""From set-up to winner through the real process, by each real input."""

import os
import shutil
import subprocess
from statistics import median

import pytest

from companion.displays.painting.drawing_kit import DrawingKit, Look
from companion.displays.painting.table_painter import FOR_DWELL, NARROW, SHORTER_SIDE
from companion.displays.painting.target_panel import buttons
from companion.protocol.view import Offer, Standing, Target
from tests.page import boards
from tests.page.served import Served
from tests.process.running import QUICK, ROOT, Running, history

TWO, FOUR = 'players = ["red", "blue"]\n', 'players = ["red", "yellow", "green", "blue"]\n'
MAPPED = '[picnic]\nlayout = "mapped"\n'
GAMES = [
    ("lotti", TWO + QUICK),
    ("lotti", FOUR + QUICK),
    ("picnic", TWO + QUICK),
    ("picnic", FOUR + QUICK + MAPPED),
    ("picnic", TWO + QUICK + MAPPED + "advanced = true\n"),
    ("picnic", FOUR + QUICK + MAPPED + "advanced = true\n"),
]
NAMES = ["lotti-2", "lotti-4", "picnic-2", "picnic-4", "advanced-2", "advanced-4"]


def referee(game):
    return "--game", game, "--play", "referee", "--seed", 7


def check_a_whole_game(box, data, press):
    presses = box.play(press)
    assert len(presses) > 10
    assert median(presses) <= 2
    recorded = history(data)
    assert [e["result"] for e in recorded if e["event"] == "spin"] == box.all("spin", "result")
    assert [recorded[-1]["winners"]] == box.all("over", "winners")


@pytest.mark.parametrize(("game", "settings"), GAMES, ids=NAMES)
def test_with_the_knob_alone(tmp_path, game, settings):
    panel = tmp_path / "panel"
    panel.touch()
    with Running(tmp_path, *referee(game), "--display", panel, settings=settings) as box:
        check_a_whole_game(box, tmp_path, lambda: box.press("knob"))
    assert box.process.returncode == 0
    assert panel.stat().st_size == 320 * 240 * 2
    assert len(set(panel.read_bytes())) > 100


def test_on_the_pins_of_gpiozero(tmp_path):
    on_pins = {"launcher": (ROOT / "tests/process/on_mock_pins.py",)}
    on_pins["environment"] = {"GPIOZERO_PIN_FACTORY": "mock"}
    with Running(tmp_path, *referee("lotti"), settings=TWO + QUICK, **on_pins) as box:

        def drive(steps):
            print(steps, file=box.process.stdin, flush=True)

        check_a_whole_game(box, tmp_path, lambda: drive("5=0 5=1"))
        box.next("choices")
        drive("17=0 27=0 17=1 27=1")
        assert box.next("focus")["index"] == 1
        drive("26=0 26=1")
        assert [item["id"] for item in box.next("choices")["items"][:2]] == ["match-wheel", "undo"]


@pytest.fixture(scope="module")
def desktop():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("the window needs Xvfb and xdotool")
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-noreset", "-screen", "0", "1024x768x24"]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        with os.fdopen(read) as number:
            yield {"DISPLAY": f":{number.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        server.terminate()


def in_a_window(desktop, data, *flags, settings=QUICK, display="window"):
    """With no window manager, keys go to the window under the pointer, which starts mid-screen."""

    def xdotool(*words):
        return subprocess.check_output(
            ["xdotool", *words], env={**os.environ, **desktop}, text=True
        )

    return Running(
        data, *flags, "--display", display, settings=settings, environment=desktop
    ), xdotool


@pytest.mark.parametrize(("game", "settings"), GAMES[:2], ids=NAMES[:2])
def test_with_keys_in_a_window(tmp_path, desktop, game, settings):
    running, xdotool = in_a_window(desktop, tmp_path, *referee(game), settings=settings)
    with running as box:
        check_a_whole_game(box, tmp_path, lambda: xdotool("key", "space"))


def test_the_window_takes_every_key_and_the_mouse_and_can_be_resized(tmp_path, desktop):
    running, xdotool = in_a_window(desktop, tmp_path, "--game", "picnic")
    with running as box:
        xdotool(
            "windowsize", "--sync", xdotool("getmouselocation").split(":")[-1].strip(), "500", "333"
        )
        for words in (
            "key space",
            "key Return",
            "key 1",
            "mousemove 200 200 click 1",
            "key Left Left Left",
        ):
            xdotool(*words.split())
            assert set(box.next("spin")["result"]) == {"rabbit", "fox"}
        xdotool("key", "Escape")
        box.next("choices")
        for index, words in enumerate(("key Tab", "key 2", "key Right", "click 5")):
            xdotool(*words.split())
            assert box.next("focus")["index"] == index


def button_for(event, standings, by_dwell):
    """The middle of the usual answer, on a window that fills the screen of 1024 by 768."""
    ids = [item["id"] for item in event.get("items", [{"id": "spin"}, {"id": "menu"}])]
    focus = event.get("focus", 0)
    if by_dwell and len(ids) > 6:
        ids, focus = ids[:6], 0
    targets = tuple(Target(index, name, (), "") for index, name in enumerate(ids))
    offer = Offer(0, targets, focus, standings, by_dwell=by_dwell)
    left = 1024 - round(1024 * (FOR_DWELL if by_dwell else NARROW))
    kit = DrawingKit((1024, 768), Look("en", False, 0), SHORTER_SIDE)
    return buttons(kit, offer, (1024 - left, 768))[focus].rect.move(left, 0).center


@pytest.mark.parametrize("game", ["lotti", "picnic"])
@pytest.mark.parametrize("mode", ["direct", pytest.param("dwell", marks=pytest.mark.real_time)])
def test_by_pointing_alone_on_a_full_screen_and_a_marked_board(tmp_path, desktop, game, mode):
    with Served(tmp_path, settings=f'{TWO}{QUICK}mode = "{mode}"\ndwell_seconds = 0.3') as box:
        boards.mark(box.client("parent"), game)
    running, xdotool = in_a_window(desktop, tmp_path, "--seed", 7, display="full")
    with running as box:
        while (event := box.next("over", "turn", "choices", "say"))["event"] != "over":
            if event["event"] == "say":
                if not event["text"].endswith("Where does it go?"):
                    continue
                event = {"items": [{"id": "place"}] * 4}  # A piece's places have no event.
            at = button_for(event, (Standing("red"), Standing("blue")), mode == "dwell")
            click = ["click", "1"] if mode == "direct" else []
            xdotool("mousemove", "9", "9", "sleep", "0.02", "mousemove", *map(str, at), *click)
    # A click that missed would have been the button, which chooses and moves no focus.
    choices = box.all("choices", "items")
    assert len(box.all("focus", "index")) >= len(choices) - 1 > 10
    # Clicks that were on their way at the win may have begun a rematch.
    assert [each["event"] for each in history(tmp_path)].count("over") == 1


def clicks_to_tell(ids, spins):
    """How far a family turns the knob, if it tells each move and names a winner in the end."""
    if "someone-won" in ids:
        return ids.index("someone-won") if spins > 20 else 0
    if spins and "yes" in ids:
        return -1
    return 1 if ids[0] in ("spin", "ask-again", "nobody-yet") else 0


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize("pace", ["guided", "quick"])
@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_every_game_at_every_pace_in_every_language_with_a_map_or_none(
    tmp_path, game, pace, language
):
    layout = "free" if language == "de" else "mapped"
    settings = f'{TWO}{QUICK}[referee]\npace = "{pace}"\n[{game}]\nlayout = "{layout}"\n'
    with Running(tmp_path, *referee(game), "--lang", language, settings=settings) as box:
        spins, has_pressed = 0, False
        while (event := box.next("over", "turn", "choices", "spin"))["event"] != "over":
            ids = [item["id"] for item in event.get("items", ())]
            if event["event"] == "spin":
                spins += 1
            elif ids:
                if clicks := clicks_to_tell(ids, spins):
                    box.send(f"TURN {clicks}")
                box.press("knob")
                has_pressed |= ids[0] == "spin"
            elif not has_pressed:  # After a quick turn, the press that ended it has spun already.
                box.press("knob")
    recorded = history(tmp_path)
    assert [e["result"] for e in recorded if e["event"] == "spin"] == box.all("spin", "result")
    assert recorded[-1]["winners"] == event["winners"]
    kinds, has_none = {e["event"] for e in recorded + box.seen}, layout == "free"
    assert {"position", "match", "move"}.isdisjoint(kinds) == ("tally" in kinds) == has_none
