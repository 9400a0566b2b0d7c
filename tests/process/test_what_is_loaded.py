"""Once a family's files have been converted, starting and playing load no converter."""

import pytest
from PIL import Image

from tests.process.running import QUICK, Running
from tools.samples.files import write_sound, write_xlsx

LIBRARIES = {"av", "chardet", "pillow_heif", "PIL", "python_calamine", "resvg_py"}
LAUNCHER = "companion.convert.process"
NAMING_IMPORTS = (
    "-c",
    "import sys, companion.commands as box; box.main(); print(*sys.modules, file=sys.stderr)",
)


def modules_loaded_in_play(data, wheel):
    with Running(data, "--game", wheel, settings=None, launcher=NAMING_IMPORTS) as box:
        for _ in range(3):
            box.press()
            box.next("spin")
    return set(box.errors.split())


@pytest.mark.parametrize("wheel", ["photos.toml", "class.xlsx", "class.csv"])
def test_only_the_first_start_launches_the_converter(tmp_path, wheel):
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    (tmp_path / "settings.toml").write_text(QUICK, encoding="utf-16")
    Image.new("RGB", (9, 9)).save(wheels / "a.jpg")
    write_sound(wheels / "a.m4a", "aac")
    sectors = '[{ label = "A", picture = "a.jpg", sound = "a.m4a" }, "B"]'
    (wheels / "photos.toml").write_text(f"sector = {sectors}")
    write_xlsx(wheels / "class.xlsx", {"A": [["Owl"], ["Fox"]]})
    (wheels / "class.csv").write_text("Zoë\nJörg", encoding="cp1252")
    first, second = (modules_loaded_in_play(tmp_path, wheel) for _ in range(2))
    assert LAUNCHER in first
    assert "companion.convert.copies" in second
    assert LAUNCHER not in second
    assert not LIBRARIES & (first | second)


def test_a_plain_spinner_loads_no_rules_no_camera_and_no_notes(tmp_path):
    (tmp_path / "settings.toml").write_text(QUICK)
    loaded = modules_loaded_in_play(tmp_path, "lotti")
    assert "companion.games.lotti.wheel" in loaded
    unwanted = ("cv2", "numpy", "companion.games.lotti.rules", "companion.engine.note_taker")
    assert not loaded.intersection(unwanted)
