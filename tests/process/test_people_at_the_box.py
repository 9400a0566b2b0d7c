"""People and the box's own seat, on the real process."""

import pygame

from tests.process.running import QUICK, Running, companion, history

PEOPLE = """
[people.granny]
name = "Granny"
colour = "red"
photo = "granny.png"
[people.robot]
colour = "blue"
strength = "sharp"
"""
SETTINGS = f'game = "lotti"\nplay = "referee"\nplayers = ["red", "blue"]\n{QUICK}{PEOPLE}'
TEAL = (0, 128, 128)


def test_a_person_with_a_photo_plays_against_the_box_and_the_audit_compares_their_luck(tmp_path):
    photo, panel = pygame.Surface((64, 64)), tmp_path / "panel"
    photo.fill(TEAL)
    pygame.image.save(photo, tmp_path / "granny.png")
    panel.touch()
    with Running(tmp_path, "--display", panel, settings=SETTINGS) as box:
        box.play(box.press, until="turn")
        assert ((128 >> 2) << 5 | 128 >> 3).to_bytes(2, "little") * 20 in panel.read_bytes()
        box.press()
        while (event := box.next("over", "turn", "choices"))["event"] != "over":
            if event.get("player") != "blue":
                box.press()
    spins = [event for event in history(tmp_path) if event["event"] == "spin"]
    assert [spin["player"] for spin in spins] == box.all("turn", "player")
    assert {(s["person"], s.get("by_box")) for s in spins} == {("granny", None), ("robot", True)}
    own = sum("by_box" in spin for spin in spins)
    assert f"The box's own {own} spins" in companion("audit", "--data", tmp_path).stdout


def test_a_missing_photo_is_named_by_its_key_and_play_goes_on(tmp_path):
    with Running(tmp_path, settings=SETTINGS) as box:
        box.play(box.press, until="spin")
    checked = companion("check", tmp_path / "settings.toml", "--data", tmp_path)
    assert checked.returncode == 2
    for told in (box.errors, checked.stderr):
        assert 'people.granny.photo: picture is missing: there is no "granny.png"' in told
