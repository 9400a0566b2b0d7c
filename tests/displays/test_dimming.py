"""An idle box dims its screen. Judged on the frames that the real display is given to present."""

import pygame
import pytest

from tools.simulation.simulator import Table
from tools.simulation.touch_screen import Screen

PANEL, TELEVISION = (320, 240), (800, 480)
SCREENS = pytest.mark.parametrize(
    ("size", "look"),
    [(PANEL, {}), (PANEL, {"one_at_a_time": True}), (TELEVISION, {})],
    ids=["panel", "one object", "with buttons beside the scene"],
)


def after_a_spin(size, **display):
    """Returns a screen that shows a result, and the time of the press that spun it."""
    table = Table(game="lotti", display=display)
    table.settle()
    table.tap()
    pressed = table.now
    table.wait(20)
    return Screen(table, size), pressed


def wait_until(screen, moment):
    screen.table.wait(moment - screen.table.now)


def brightest(screen):
    """Returns the highest level of red in the scene, and among the buttons if there are any."""
    width, height = screen.size
    parts = [screen.frame]
    if screen.size == TELEVISION:
        scene, buttons = (0, 0, width // 3, height), (width * 3 // 4, 0, width // 4, height)
        parts = [screen.frame.subsurface(scene), screen.frame.subsurface(buttons)]
    return [max(pygame.image.tobytes(part, "RGB")[::3]) for part in parts]


def is_bright(screen):
    return all(level == 255 for level in brightest(screen))


def is_dim_but_not_dark(screen):
    return all(100 < level < 170 for level in brightest(screen))


@SCREENS
@pytest.mark.parametrize("minutes", [1, 5])
def test_the_screen_dims_once_the_minutes_have_passed_and_not_before(size, look, minutes):
    screen, pressed = after_a_spin(size, dim_minutes=minutes, **look)
    wait_until(screen, pressed + minutes * 60 - 1)
    assert is_bright(screen)
    wait_until(screen, pressed + minutes * 60 + 1)
    assert is_dim_but_not_dark(screen)


def test_with_0_minutes_it_never_dims():
    screen, _ = after_a_spin(PANEL, dim_minutes=0)
    assert is_bright(screen)
    screen.table.wait(24 * 3600)
    screen.repaint()
    assert is_bright(screen)


@SCREENS
@pytest.mark.parametrize(
    "wake",
    [
        lambda screen: screen.table.tap(),
        lambda screen: screen.table.turn(1),
        lambda screen: screen.drag((0.85, 0.1), (0.85, 0.1)),
    ],
    ids=["the button", "the knob", "a finger"],
)
def test_an_input_wakes_it_for_as_long_again(size, look, wake):
    screen, pressed = after_a_spin(size, dim_minutes=1, **look)
    wait_until(screen, pressed + 100)
    assert is_dim_but_not_dark(screen)
    woken = screen.table.now
    wake(screen)
    assert is_bright(screen)
    wait_until(screen, woken + 59)
    assert is_bright(screen)
    wait_until(screen, woken + 61)
    assert is_dim_but_not_dark(screen)
