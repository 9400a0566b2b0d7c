"""SDL's mixer: opens a card, and decodes and plays sounds."""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.audio import cards
from companion.audio.clips import Vorbis

os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")

import pygame
from pygame.mixer import Sound as Sound

# USB, I2S and HDMI cards all take 48 kHz as it is, so no silence is resampled all day long.
RATE = 48000
BYTES_A_SECOND = 2 * RATE
# A sound waits for at most three buffers: 64 ms. A smaller one would wake the processor more.
BUFFER = 1024
LONGEST_SECONDS = 15
SOFTEST_GAIN = 1 / 128
"""SDL has 128 steps of volume, and rounds down to silence below the first."""

SPEECH, OWN_SOUND = 0, 1
EFFECTS = range(2, 8)

Clip = Sound | Vorbis


class Mixer:
    """Plays on one card. All cards are opened in one format, so a decoded sound suits any."""

    def __init__(self) -> None:
        self.is_open = False
        self.has_named_card = False
        self.may_be_unheard = False
        """Whether it plays on a socket of the Pi's own, in which there may be nothing."""
        self.passed_over_a_card = False
        """Whether a card that was named or fitted is there, and did not open."""
        self._channels: list[pygame.mixer.Channel] = []
        self._decoding = threading.Lock()

    def open(self, name: str) -> None:
        """Opens the card with this in its name, or else the best one that opens."""
        self.close()
        present = cards.playback_cards()
        with self._decoding, _without_alsa_chatter():
            opened = next((d for d in cards.alsa_devices(present, name) if _open_alsa(d)), None)
            if opened is None:
                return
            wanted = [card.id for card in cards.chosen(present, name)]
            opened_id = opened.partition("=")[2]
            is_wanted = opened_id in wanted
            self.may_be_unheard = not is_wanted and any(card.built_in for card in present)
            self.passed_over_a_card = bool(wanted) and not is_wanted
            if pygame.mixer.get_driver() == "alsa":
                named = (card.id for card in present if card.matches(name))
                self.has_named_card = opened_id in named
            else:
                self.has_named_card = bool(name) and _switch_to(name)
            if pygame.mixer.get_init():
                self._channels = [pygame.mixer.Channel(n) for n in range(EFFECTS.stop)]
                self.is_open = True

    def close(self) -> None:
        with self._decoding:
            if self.is_open:
                self.is_open = False
                pygame.mixer.stop()
                pygame.mixer.quit()

    def decode(self, content: bytes) -> Sound | None:
        """Decodes a sound file, on any thread.

        It returns None if there is no card, and raises ValueError if this is not a sound.
        """
        with self._decoding:
            if not self.is_open:
                return None
            try:
                with _in_memory(content) as file:
                    sound = Sound(file=file)
            except pygame.error as error:
                raise ValueError(str(error)) from error
            if not sound.get_length():
                raise ValueError("it is empty")
            if sound.get_length() > LONGEST_SECONDS:
                return Sound(buffer=sound.get_raw()[: LONGEST_SECONDS * BYTES_A_SECOND])
            return sound

    def play(self, channel: int, sound: Sound, gain: float) -> None:
        if self.is_open:
            # Playing resets a channel's volume, so it is the sound that is turned down, first.
            self.set_gain(sound, gain)
            self._channels[channel].play(sound)

    def speak(self, clip: Clip, gain: float) -> None:
        """Plays a clip as speech.

        Vorbis is streamed, because SDL stops all sound for as long as it decodes a whole file.
        """
        if isinstance(clip, Sound):
            self.play(SPEECH, clip, gain)
        elif self.is_open:
            with suppress(pygame.error):
                with _in_memory(clip.content) as file:
                    pygame.mixer.music.load(file, "ogg")
                self.set_gain(clip, gain)
                pygame.mixer.music.play()

    def hush(self) -> None:
        if self.is_open:
            self.stop(SPEECH)
            pygame.mixer.music.stop()

    def set_gain(self, clip: Clip, gain: float) -> None:
        if self.is_open:
            player = clip if isinstance(clip, Sound) else pygame.mixer.music
            player.set_volume(max(gain, SOFTEST_GAIN) if gain else 0)

    def length(self, clip: Clip) -> float:
        """A clip's length in seconds, or 0 if the card has just gone."""
        try:
            return clip.get_length() if isinstance(clip, Sound) else clip.seconds
        except pygame.error:
            return 0.0

    def stop(self, channel: int) -> None:
        if self.is_open:
            self._channels[channel].stop()


@contextmanager
def _in_memory(content: bytes) -> Iterator[str | io.BytesIO]:
    """Offers bytes as a file that SDL's thread can read without waiting for Python's.

    Where the system has no such file, it offers a Python one.
    """
    try:
        file = os.fdopen(os.memfd_create("sound"), "wb", buffering=0)
    except (AttributeError, OSError):
        yield io.BytesIO(content)
        return
    with file:
        name = f"/proc/self/fd/{file.fileno()}"
        written = 0
        with suppress(OSError):
            written = file.write(content)
        yield name if written == len(content) and os.access(name, os.R_OK) else io.BytesIO(content)


def _open(device: str | None = None) -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, BUFFER, devicename=device, allowedchanges=0)
    except pygame.error:
        return False
    return True


def _open_alsa(device: str) -> bool:
    """Opens an ALSA device by name, and returns whether that worked.

    SDL lists cards only once one is open, but takes any ALSA name from AUDIODEV. A desktop's sound
    server ignores that variable, and so keeps the user's own choice.
    """
    if not device:
        return _open()
    before = os.environ.get("AUDIODEV")
    os.environ["AUDIODEV"] = device
    try:
        return _open()
    finally:
        if before is None:
            del os.environ["AUDIODEV"]
        else:
            os.environ["AUDIODEV"] = before


def _switch_to(name: str) -> bool:
    """Moves to the sound server's device with this in its name. Returns whether one opened."""
    # pygame calls this package experimental, and only a desktop with a named card needs it.
    from pygame._sdl2.audio import get_audio_device_names

    for device in get_audio_device_names(False):
        if name.strip().lower() in device.lower():
            pygame.mixer.quit()
            if _open(device):
                return True
            _open()
    return False


@contextmanager
def _without_alsa_chatter() -> Iterator[None]:
    """Drops the eight lines that ALSA prints for a missing card, but not what others print."""
    try:
        real, caught = os.dup(2), os.memfd_create("stderr")
    except (AttributeError, OSError):
        yield
        return
    os.dup2(caught, 2)
    try:
        yield
    finally:
        os.dup2(real, 2)
        os.close(real)
        with os.fdopen(caught, "rb") as file, suppress(OSError):
            file.seek(0)
            os.write(2, b"".join(line for line in file if not line.startswith(b"ALSA lib")))
