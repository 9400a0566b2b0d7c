"""SIGHUP, on the real process."""

import os
import signal
import subprocess
import sys

from tests.process.running import ENVIRONMENT, PATIENCE, QUICK, Running

BOARD = "finish = {}\nholes = [3, 7]\nbridges = [[2, 5], [8, 11]]\n"


def reload(box):
    box.process.send_signal(signal.SIGHUP)
    box.next("reloaded")


def spin(box):
    box.press()
    return box.next("spin")


def test_a_file_with_a_mistake_keeps_its_last_good_value_and_the_rest_are_read(tmp_path):
    (tmp_path / "wheels").mkdir()
    pets, settings = tmp_path / "wheels/pets.txt", tmp_path / "settings.toml"
    pets.write_text("Cat\nDog\n")
    with Running(tmp_path, settings=f'game = "die"\n{QUICK}') as box:
        settings.write_text(f'game = "pets.txt"\n{QUICK}')
        reload(box)
        assert spin(box)["result"] in ("Cat", "Dog")
        settings.write_text('game = "die"\nlanguage = "klingon"')
        pets.write_text("Ant\nBee\n")
        reload(box)
        assert spin(box)["result"] in ("Ant", "Bee")
        settings.write_text(f'game = "pets.txt"\nlanguage = "de"\n{QUICK}')
        pets.write_text("Alone\n")
        reload(box)
        assert spin(box)["result"] in ("Ant", "Bee")
        box.press("back")
        assert box.next("choices")["items"][-1]["label"] == "Zurück zum Spiel."
    assert 'language is "klingon"' in box.errors
    assert "pets.txt: it has only one sector" in box.errors


def test_flags_outlast_a_reload_but_not_the_menu(tmp_path):
    with Running(tmp_path, "--game", "die", settings=f'game = "colours"\n{QUICK}') as box:
        reload(box)
        assert spin(box)["game"] == "die"
        box.press("back")
        box.choose("game", "wheels-and-cards", "yes-no")
        assert spin(box)["game"] == "yes-no"
        reload(box)
        assert spin(box)["game"] == "yes-no"


def test_a_new_board_waits_for_the_next_game_and_a_broken_one_keeps_the_last(tmp_path):
    board = tmp_path / "board.toml"
    board.write_text(BOARD.format(14))
    settings = f'game = "lotti"\nplay = "referee"\n{QUICK}[lotti]\nboard = "board.toml"\n'
    with Running(tmp_path, "--seed", 1, settings=settings) as box:
        box.play(box.press, until="position")
        for finish in (16, 2):
            board.write_text(BOARD.format(finish))
            reload(box)
        box.press()
        box.play(box.press)
        assert {shown["finish"] for shown in box.all("position", "board")} == {14}
        box.choose("same-again")
        assert box.next("position")["board"]["finish"] == 16


def test_closing_its_terminal_ends_the_box(tmp_path):
    terminal, line = os.openpty()
    command = [sys.executable, "-m", "companion", "--events", "--display", "none"]
    command += ["--data", tmp_path, "--serial", tmp_path / "no-pico"]
    environment = {**os.environ, **ENVIRONMENT}
    with subprocess.Popen(command, stdin=line, stdout=subprocess.PIPE, env=environment) as box:
        try:
            box.stdout.readline()
            box.send_signal(signal.SIGHUP)
            assert any(b'"reloaded"' in event for event in box.stdout)
            os.close(terminal)
            box.send_signal(signal.SIGHUP)
            assert box.wait(PATIENCE) == 0
        finally:
            box.kill()
            os.close(line)
