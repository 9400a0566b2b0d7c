import os
import struct
from pathlib import Path

import pygame
import pytest

from companion.core.settings import DisplaySettings, Settings
from companion.displays import framebuffer
from companion.displays.framebuffer import RGB565, XRGB8888, Framebuffer, Geometry
from companion.displays.panel import Panel
from companion.protocol.effects import Configure
from companion.protocol.scene import Poster, Scene

XBGR8888 = (0xFF, 0xFF00, 0xFF0000, 0)


def written(tmp_path, geometry, colour, at, rotation=0):
    """Writes one pixel to a framebuffer, and returns the bytes that are then set, by offset."""
    path = tmp_path / "fb"
    path.write_bytes(b"")
    width, height = geometry.width, geometry.height
    size = (height, width) if rotation % 180 else (width, height)
    frame, buffer = pygame.Surface(size, 0, 32), Framebuffer(path, geometry)
    frame.set_at(at, colour)
    buffer.write(frame, pygame.Rect(at, (2, 2)), rotation)
    buffer.close()
    return {offset: byte for offset, byte in enumerate(path.read_bytes()) if byte}


@pytest.mark.parametrize(
    ("geometry", "colour", "expected"),
    [
        (Geometry(), "red", {2 * 640 + 7: 0xF8}),
        (Geometry(135, 240, 16, 270, RGB565), "blue", {2 * 270 + 6: 0x1F}),
        (Geometry(100, 80, 32, 512, XRGB8888), "red", {2 * 512 + 14: 0xFF}),
        (Geometry(100, 80, 32, 400, XBGR8888), "red", {2 * 400 + 12: 0xFF}),
        (Geometry(101, 80, 24, 303, XRGB8888), "green", {2 * 303 + 10: 0xFF}),
        (Geometry(128, 64, 1, 16), "white", {2 * 16: 0b1000}),
    ],
)
def test_a_pixel_lands_where_stride_depth_and_colour_order_put_it(
    tmp_path, geometry, colour, expected
):
    assert written(tmp_path, geometry, colour, (3, 2)) == expected


@pytest.mark.parametrize(("rotation", "x", "y"), [(90, 317, 3), (180, 316, 237), (270, 2, 236)])
def test_a_rotated_screen_is_turned_clockwise(tmp_path, rotation, x, y):
    assert written(tmp_path, Geometry(), "blue", (3, 2), rotation) == {y * 640 + x * 2: 0x1F}


def test_the_oled_is_known_by_name_or_size_and_not_by_depth():
    assert Geometry(128, 128, 32, 512, name="ssd130xdrmfb").mono
    assert Geometry(128, 64, 32, 512).mono
    assert not Geometry(160, 128, 16, 320, name="fb_st7735r").mono


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Plugs in framebuffers that are plain files."""
    geometries = {}
    (tmp_path / "graphics/fbcon").mkdir(parents=True)
    monkeypatch.setattr(framebuffer, "GRAPHICS", tmp_path / "graphics")
    monkeypatch.setattr(framebuffer, "DEVICES", tmp_path)
    monkeypatch.setattr(framebuffer, "measure", lambda path: geometries[path.name])

    def plug(name, geometry):
        (tmp_path / "graphics" / name).mkdir()
        (tmp_path / name).touch()
        geometries[name] = geometry
        return tmp_path / name

    return plug


def show(panel, settings=None):
    settings = settings or Settings()
    panel.apply(Configure(settings), 0)
    panel.show(Scene(Poster(("rabbit",))), settings)


@pytest.mark.parametrize(("small", "large"), [("fb0", "fb1"), ("fb1", "fb0")])
def test_the_panel_is_found_whichever_number_it_has_today(machine, small, large):
    own, hdmi = machine(small, Geometry()), machine(large, Geometry(1920, 1080, 16, 3840))
    panel = Panel(None)
    panel.start(print)
    show(panel, Settings(display=DisplaySettings(rotation=90)))
    panel.close()
    assert (any(own.read_bytes()), any(hdmi.read_bytes())) == (True, False)


def test_a_panel_that_comes_late_is_picked_up(machine):
    panel = Panel(None)
    panel.start(print)
    show(panel)
    late = machine("fb0", Geometry())
    panel.poll(5)
    assert panel.stale
    show(panel)
    panel.close()
    assert any(late.read_bytes())


@pytest.mark.parametrize(
    ("depth", "channels", "masks"),
    [
        (32, (0, 8, 8, 8, 16, 8), XBGR8888),
        (16, (11, 5, 5, 6, 0, 5), RGB565),
        (16, (0, 5, 5, 6, 11, 5), RGB565),
    ],
)
def test_the_driver_is_asked_for_the_visible_size_and_the_colours(
    tmp_path, monkeypatch, depth, channels, masks
):
    info = [240, 135, 240, 270, 0, 0, depth, 0] + [0] * 32
    info[8:10], info[11:13], info[14:16] = channels[:2], channels[2:4], channels[4:]
    monkeypatch.setattr("fcntl.ioctl", lambda *_: struct.pack("40I", *info))
    monkeypatch.setattr(framebuffer, "GRAPHICS", tmp_path)
    (tmp_path / "null").mkdir()
    (tmp_path / "null/stride").write_text("1024\n")
    (tmp_path / "null/name").write_text("fb_st7789v\n")
    assert framebuffer.measure(Path(os.devnull)) == Geometry(
        240, 135, depth, 1024, masks, "fb_st7789v"
    )


@pytest.mark.parametrize("refuses", [False, True])
def test_opening_a_screen_forces_the_mode_that_it_has(monkeypatch, refuses):
    info, put = list(range(40)), []

    def ioctl(descriptor, request, data):
        if request == 0x4600:
            return struct.pack("40I", *info)
        put.append((request, list(struct.unpack("40I", data))))
        if refuses:
            raise OSError("Invalid argument")
        return data

    monkeypatch.setattr("fcntl.ioctl", ioctl)
    Framebuffer(Path("/dev/zero"), Geometry()).close()
    # FBIOPUT_VSCREENINFO, with FB_ACTIVATE_FORCE in `activate`.
    assert put == [(0x4601, [*info[:21], 128, *info[22:]])]
