"""While a Pi starts, the firmware's framebuffer gives way to the driver's, under the same name."""

from companion.core.settings import Settings
from companion.displays import framebuffer
from companion.displays.panel import Panel
from companion.protocol.scene import Poster, Scene


def test_a_screen_that_is_replaced_between_two_looks_is_drawn_on(tmp_path, monkeypatch):
    monkeypatch.setattr(framebuffer, "GRAPHICS", tmp_path)
    monkeypatch.setattr(framebuffer, "DEVICES", tmp_path)
    screen, panel = tmp_path / "fb0", Panel(None)
    screen.touch()
    panel.start(print)
    panel.show(Scene(Poster(("rabbit",))), Settings())
    panel.poll(2)
    assert not panel.stale

    screen.rename(tmp_path / "gone")
    screen.touch()
    panel.poll(4)
    panel.show(Scene(Poster(("rabbit",))), Settings())
    panel.close()
    assert any(screen.read_bytes())
