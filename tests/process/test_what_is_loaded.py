"""Starting and playing load only what they need: no converter, once the copies are made."""

import subprocess
import sys

import pytest
from PIL import Image

from tests.process.running import QUICK, Running
from tools.samples.files import write_sound, write_xlsx

LIBRARIES = {"av", "chardet", "pillow_heif", "PIL", "python_calamine", "resvg_py"}
LAUNCHER = "companion.convert.process"
NOT_FOR_A_PLAIN_SPINNER = (
    "convert.copies",
    "displays.painting.mono_composer",
    "displays.painting.one_object_composer",
    "displays.painting.table_painter",
    "displays.window",
    "engine.note_taker",
    "games.lotti.rules",
    "games.match",
    "protocol.game",
    "storage.layouts",
    "storage.people",
)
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
    assert not loaded & {"cv2", "numpy", "hashlib", "concurrent.futures"}
    assert not loaded & {f"companion.{name}" for name in NOT_FOR_A_PLAIN_SPINNER}


def test_the_serial_library_is_not_imported_with_the_box():
    program = "import sys, companion.commands.run; print('serial' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_first_lesson_and_progress_notes_load_neither_the_keeper_nor_openssl(tmp_path):
    program = f"""
import sys
from companion.protocol.effects import SaveLayout
from companion.storage.file_worker import FileWorker
from companion.storage.folders import find_folders
import companion.storage.progress.notebook

files = FileWorker(find_folders({str(tmp_path)!r}, None), False)
files.apply(SaveLayout("our-board.toml", {{"finish": 20}}, keeps_the_earlier=True), 0)
files.close()
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "finish = 20" in (tmp_path / "our-board.toml").read_text()
    assert not {"_hashlib", "companion.storage.things.keeper"}.intersection(loaded)
