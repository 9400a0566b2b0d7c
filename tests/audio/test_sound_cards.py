import logging
import os

import pytest
from sound_rig import HELLO, peak

from companion.audio import cards, mixer, tunes
from companion.protocol.device_events import SoundHealth
from companion.protocol.effects import PlayTune

KNOWN = {
    "vc4hdmi": ("vc4-hdmi - vc4-hdmi", "MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1"),
    "Headphones": ("bcm2835_headpho - bcm2835 Headphones", "bcm2835 Headphones :  : playback 8"),
    "PCH": ("HDA-Intel - HDA Intel PCH", "ALC257 Analog : ALC257 Analog : playback 1"),
    "Webcam": ("USB-Audio - Webcam", "USB Audio : USB Audio : capture 1"),
    "Device": ("USB-Audio - Jolly Speaker", "USB Audio : USB Audio : playback 1 : capture 1"),
    "MAX98357A": ("simple-card - MAX98357A", "bcm2835-i2s-HiFi HiFi-0 :  : playback 1"),
    "sndrpihifiberry": (
        "RPi-simple - snd_rpi_hifiberry_dac",
        "HifiBerry DAC HiFi pcm5102a-hifi-0 :  : playback 1",
    ),
    "Controller": (
        "USB-Audio - DualSense Wireless Controller",
        "USB Audio : USB Audio : playback 1 : capture 1",
    ),
}


class Linux:
    """The kernel's lists of cards. SDL's disk driver plays the part of whichever is opened."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.present, self.opened, self.changes = folder, (), [], 0
        self.locked = False
        self.barred = ()
        self._open = mixer._open
        folder.mkdir()
        monkeypatch.setattr(cards, "LISTS", folder)
        monkeypatch.setattr(cards, "NODES", folder)
        monkeypatch.setattr(cards, "SCREENS", folder)
        (folder / "card1-HDMI-A-1").mkdir()
        monkeypatch.setattr(mixer, "_open", self.open)
        monkeypatch.setattr(mixer.pygame.mixer, "get_driver", lambda: "alsa")
        monkeypatch.setattr("companion.audio.speaker.CARDLESS_DRIVERS", ())
        monkeypatch.delenv("AUDIODEV", raising=False)

    def plug(self, *names):
        self.present, self.changes = names, self.changes + 1
        listed = [(number, name, *KNOWN[name]) for number, name in enumerate(names)]
        (self.folder / "cards").write_text(
            "".join(f"{n:2} [{name:15}]: {text}\n{' ' * 22}{text}\n" for n, name, text, _ in listed)
        )
        (self.folder / "pcm").write_text("".join(f"{n:02}-00: {pcm}\n" for n, *_, pcm in listed))
        os.utime(self.folder, (self.changes, self.changes))

    def plug_a_screen(self, has_speakers):
        extension = bytes([0x02, 3, 4, 0xF0 if has_speakers else 0xB0]).ljust(128, b"\0")
        (self.folder / "card1-HDMI-A-1/edid").write_bytes(bytes(128) + extension)
        (self.folder / "card1-HDMI-A-1/status").write_text("connected\n")

    def open(self):
        self.opened.append(os.environ.get("AUDIODEV", "default"))
        if self.opened[-1].endswith(self.barred):
            return False
        return bool(self.present) and not self.locked and self._open()


@pytest.fixture
def linux(tmp_path, monkeypatch):
    return Linux(tmp_path / "asound", monkeypatch)


@pytest.mark.parametrize(
    ("present", "name", "opened"),
    [
        (("vc4hdmi", "Headphones", "Device"), "", "sysdefault:CARD=Device"),
        (("vc4hdmi", "Webcam", "MAX98357A"), "", "sysdefault:CARD=MAX98357A"),
        (("Headphones", "Webcam", "vc4hdmi"), "", "default"),
        (("vc4hdmi", "Device"), "HDMI", "sysdefault:CARD=vc4hdmi"),
        (("MAX98357A", "Device"), " jolly ", "sysdefault:CARD=Device"),
        (("Headphones", "vc4hdmi", "sndrpihifiberry"), "", "sysdefault:CARD=sndrpihifiberry"),
        (("vc4hdmi", "Controller", "Device"), "", "sysdefault:CARD=Device"),
        (("Headphones", "Controller"), "", "default"),
        (("Headphones", "Controller"), "DualSense", "sysdefault:CARD=Controller"),
    ],
)
def test_the_named_card_plays_else_the_one_that_was_fitted(
    start, linux, caplog, present, name, opened
):
    linux.plug(*present)
    start(card=name)
    assert linux.opened == [opened]
    assert not caplog.messages
    assert "AUDIODEV" not in os.environ


@pytest.mark.parametrize(
    ("has_speakers", "fitted", "opened"),
    [
        (True, (), "sysdefault:CARD=vc4hdmi"),
        (False, (), "default"),
        (True, ("Device",), "sysdefault:CARD=Device"),
    ],
)
def test_a_television_plays_in_place_of_the_headphone_socket_though_it_comes_late(
    start, linux, has_speakers, fitted, opened
):
    linux.plug("Headphones", "vc4hdmi", *fitted)
    rig = start()
    linux.plug_a_screen(has_speakers)
    rig.step()
    assert linux.opened[-1] == opened


def test_a_game_controller_is_not_even_the_last_resort(start, linux):
    linux.plug("vc4hdmi", "Controller")
    linux.barred = ("default", "vc4hdmi")
    assert start().events == [SoundHealth(False)]


def test_a_named_card_that_is_absent_gets_one_line_and_is_taken_when_it_comes(start, linux, caplog):
    linux.plug("MAX98357A")
    rig = start(card="Jolly")
    linux.plug("MAX98357A", "Device")
    rig.step()
    assert linux.opened == ["sysdefault:CARD=MAX98357A", "sysdefault:CARD=Device"]
    assert len(caplog.messages) == 1
    assert '"Jolly"' in caplog.text


def test_with_no_card_the_buzzer_plays_and_a_card_plugged_in_later_takes_over(start, linux, caplog):
    caplog.set_level(logging.WARNING)
    rig = start(effects_volume=10, cap_percent=50)
    assert rig.events == [SoundHealth(False)]
    rig.apply(PlayTune("mole"))
    assert rig.beeps == [(tunes.notes("mole"), 0.5)]
    assert 1 < rig.say(HELLO) < 3
    for _ in range(100):
        rig.step()
    assert len(caplog.messages) == 1
    linux.plug("Device")
    rig.step()
    assert rig.events[-1] == SoundHealth(True)
    rig.apply(PlayTune("mole"))
    assert peak(rig.heard()) > 0.1
    assert len(rig.beeps) == 1


def test_a_card_that_goes_and_returns_under_another_number_plays_again(start, linux):
    linux.plug("Device")
    rig = start()
    for present in ((), ("vc4hdmi", "Device")):
        linux.plug(*present)
        rig.step()
    assert rig.events == [SoundHealth(False), SoundHealth(True)]
    rig.apply(PlayTune("press"))
    assert peak(rig.heard()) > 0


def test_a_card_that_cannot_be_opened_at_first_is_tried_again(start, linux):
    rig = start()
    linux.plug("Device")
    linux.locked = True
    rig.step()
    linux.locked = False
    rig.step()
    assert rig.events == [SoundHealth(False), SoundHealth(True)]


@pytest.mark.parametrize(
    ("present", "name", "buzzes"),
    [
        (("Headphones", "vc4hdmi"), "", True),
        (("vc4hdmi",), "", True),
        (("Headphones",), "Jolly", True),
        (("Headphones", "vc4hdmi"), "headphones", False),
        (("Headphones", "vc4hdmi", "MAX98357A"), "", False),
        (("PCH",), "", False),
    ],
)
def test_the_buzzer_joins_a_socket_that_may_have_no_speaker(start, linux, present, name, buzzes):
    linux.plug(*present)
    rig = start(card=name)
    rig.apply(PlayTune("mole"))
    assert [notes for notes, _ in rig.beeps] == ([tunes.notes("mole")] if buzzes else [])
    assert peak(rig.heard()) > 0
    assert SoundHealth(False) not in rig.events


@pytest.mark.parametrize(
    ("granted", "last"), [(True, "sysdefault:CARD=Device"), (False, "default")]
)
def test_the_headphones_do_not_keep_out_a_card_that_opens_late(start, linux, granted, last):
    linux.plug("Headphones")
    rig = start()
    rig.step()
    linux.plug("Headphones", "Device")
    linux.barred = ("Device",)
    rig.step()
    if granted:
        linux.barred = ()
    for _ in range(100):
        rig.step()
    assert (linux.opened[-1], linux.opened.count("sysdefault:CARD=Device")) == (last, 2)


def test_an_idle_box_leaves_its_card_open(start, linux):
    linux.plug("Device")
    rig = start()
    for _ in range(100):
        rig.step()
    assert len(linux.opened) == 1
    assert rig.now > 250


@pytest.mark.skipif(not hasattr(os, "memfd_create"), reason="ALSA is for Linux")
def test_what_others_print_while_a_card_is_opened_is_kept_and_alsas_chatter_is_not(capfd):
    with mixer._without_alsa_chatter():
        os.write(2, b"ALSA lib pcm.c:2666: Unknown PCM default\ncompanion: no screen\n")
    assert capfd.readouterr().err == "companion: no screen\n"
