import pygame
import pytest

from companion.displays.window import Window
from companion.inputs.usb_codes import EV_ABS, Translator
from companion.protocol.device_events import Edge
from tools.simulation.simulator import Table

STICK, TRIGGER, HAT = 0, 5, 0x10
SPANS = {STICK: (300, -32768, 32767), TRIGGER: (0, 0, 1023), HAT: (0, -1, 1)}


def edges(names, moves):
    sticks = Translator("usb", names, SPANS).sticks
    found = (edge for code, value in moves for edge in sticks.translate(EV_ABS, code, value, 0))
    return [(edge.switch, edge.down) for edge in found]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([(STICK, v) for v in (9000, 21000, 18000, 22000, 500)], [("0+", True), ("0+", False)]),
        ([(STICK, 32767), (STICK, -32768)], [("0+", True), ("0+", False), ("0-", True)]),
        ([(TRIGGER, v) for v in (100, 500, 1023, 0)], [("1+", True), ("1+", False)]),
        ([(HAT, 1)], []),
    ],
)
def test_a_stick_or_trigger_closes_once_however_it_trembles(moves, expected):
    assert edges({0x130: "joy:0"}, moves) == [(f"joy:axis{n}", down) for n, down in expected]


def test_a_tablets_axes_are_no_switches():
    assert edges({0x110: "mouse:left"}, [(STICK, 32767)]) == []


def test_the_window_names_them_alike(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window, posted = Window(), []
    window.start(posted.append)
    for value in (-1.0, 0.2, -1.0):
        motion = pygame.event.Event(pygame.JOYAXISMOTION, instance_id=0, axis=1, value=value)
        pygame.event.post(motion)
    window.poll(0)
    window.close()
    pressed = [(event.switch, event.down) for event in posted if isinstance(event, Edge)]
    assert pressed == [("joy:axis1+", True), ("joy:axis1+", False)]


def test_one_is_learned_like_a_button():
    table = Table(game="die")
    table.menu("settings", "switches")
    table.browse_to("learn")
    table.tap("knob")
    table.tap("joy:axis1+")
    table.choose("chooses", "back", "back", "back")
    table.press("joy:axis1+")
    assert len(table.events("spin")) == 1
