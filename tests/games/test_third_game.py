"""Follows "Add a game" in docs/extending.md on a copy of the package."""

import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tests.process.running import QUICK, ROOT, Running

CHECKS = [f"tests/games/test_{part}conformance.py" for part in ("", "menu_", "chance_")]
OTHER_WHEELS = {
    "two dice": "WHEEL = WHEEL.with_hands(2)",
    "a deck": 'WHEEL = replace(WHEEL.weighted([2, 1, 1, 1, 1, 1]), takes="card")',
    "two cards at once": 'WHEEL = replace(WHEEL.with_hands(2), takes="card")',
}


@pytest.fixture
def project(tmp_path):
    for part in ("companion", "tools", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(Path(__file__).parent / "dice_race", tmp_path / "companion/games/dice_race")
    registry = tmp_path / "companion/games/__init__.py"
    registry.write_text(registry.read_text().replace("GAME_IDS = (", 'GAME_IDS = ("dice_race", '))
    return tmp_path


def run_tests(project, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(project)}
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def test_one_folder_and_one_line_play_to_a_winner_on_the_real_process(project, monkeypatch):
    monkeypatch.chdir(project)
    (project / "panel").touch()
    flags = "--play", "referee", "--lang", "en", "--seed", 3, "--display", project / "panel"
    settings = f'players = ["red", "blue"]\n{QUICK}'
    elsewhere = {"PYTHONPATH": str(project)}
    with Running(project / "data", *flags, settings=settings, environment=elsewhere) as box:
        box.choose("dice_race")
        box.play(box.press)
    (winner,) = box.all("over", "winners")[0]
    assert {"colour": winner, "space": 20} in box.all("position", "position")[-1]["players"]
    turns = zip(box.all("spin", "result"), pairwise(box.all("turn", "player")), strict=False)
    assert {(spin == "6", a == b) for spin, (a, b) in turns} == {(True, True), (False, False)}


def test_it_conforms_and_its_words_are_whole(project):
    done = run_tests(project, *CHECKS, "tests/test_words.py", "-k", "dice_race or test_words")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("wheel", OTHER_WHEELS)
def test_it_conforms_with_another_kind_of_wheel(project, wheel):
    with (project / "companion/games/dice_race/wheel.py").open("a") as file:
        file.write(f"from msgspec.structs import replace\n{OTHER_WHEELS[wheel]}\n")
    done = run_tests(project, *CHECKS, "-k", "dice_race and not (-de or -fr)")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("words/fr.toml", "dice_race =", "dice_rase ="), ("wheel.py", "finish-flag", "no-such-art")],
)
def test_conformance_fails_a_game_whose_menu_would_crash(project, file, old, new):
    path = project / "companion/games/dice_race" / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    done = run_tests(project, CHECKS[1], "-x", "-k", "dice_race and menu and fr")
    assert (done.returncode, "1 failed" in done.stdout) == (1, True), done.stdout
