"""Checks the sound card, and the programs that speak."""

import sys
import time
from contextlib import closing

from msgspec.structs import replace

from companion.audio import cards, programs
from companion.audio.mixer import Mixer
from companion.audio.speaker import Speaker
from companion.core.errors import quoted
from companion.doctor.findings import Checkup, Finding, Findings, fault, fine, note
from companion.doctor.questions import confirm
from companion.protocol.effects import PlayTune

NO_CARD = (
    "Plug in a USB speaker, or run: sudo systemd/install.sh --amplifier max98357a."
    " On a box with only a buzzer, set speech_volume = 0 under [sound]."
)
NO_AMPLIFIER = "Restart the Pi if you have not since installing. If it stays so, see: sudo dmesg"
NO_ESPEAK = "Run: sudo apt install espeak-ng" if sys.platform == "linux" else "Install espeak-ng."
SILENT = (
    "Raise the card's level with alsamixer (M unmutes), and cap_percent under [sound]. Check the"
    " amplifier's wires. If the wrong card plays, set card under [sound]."
)


def check_sound(checkup: Checkup) -> Findings:
    sound = checkup.settings.sound
    present = [card for card in cards.playback_cards() if not card.is_empty_socket()]
    if checkup.is_configured("amplifier") and not any(card.added for card in present):
        yield fault("config.txt names an amplifier, but Linux has not found it", NO_AMPLIFIER)
        if not present:
            return
    names = ", ".join(card.id for card in present)
    if checkup.box_is_running and present:
        opens = True  # The box has it, so it cannot be tried.
        named = any(card.matches(sound.card) for card in present)
    else:
        with closing(Mixer()) as mixer:
            mixer.open(sound.card)
            opens, named = mixer.is_open, mixer.has_named_card
    if not opens and present:
        fix = "Close other programs that play sound, and see that you are in the group audio."
        yield fault(f"no card opens, of: {names}", fix)
    elif not opens:
        finding = fault if sound.speech_volume else note
        yield finding("there is no sound card", NO_CARD)
    elif sound.card and not named:
        fix = f"Plug it in, or change card under [sound]. The cards are: {names or 'unnamed'}."
        yield fault(f"no card has {quoted(sound.card)} in its name", fix)
    else:
        yield _describe(present, names, sound.card)
        if not (sound.cap_percent and sound.effects_volume):
            yield note("the settings turn the tunes off, so none was played")
        elif checkup.hands_on:
            yield _try(checkup)


def _describe(present: list[cards.Card], names: str, name: str) -> Finding:
    if cards.chosen(present, name) or not any(card.built_in for card in present):
        return fine(f"cards: {names}" if names else "the system's own output opens")
    text = f"the Pi's own sockets ({names}) may have no speaker, so the buzzer plays the tunes too"
    return note(text, f'If one has, name it under [sound], as in card = "{present[0].id}".')


def _try(checkup: Checkup) -> Finding:
    """Plays a fanfare through the box's own speaker, so that the volume cap holds.

    Speech is turned off, so that no clips are made.
    """
    settings = replace(checkup.settings, sound=replace(checkup.settings.sound, speech_volume=0))
    with closing(Speaker(checkup.folders, settings, lambda notes, volume: None)) as speaker:
        speaker.start(lambda event: None)
        speaker.apply(PlayTune("win"), time.monotonic())
        return confirm("Do you hear a fanfare?", "the speaker", SILENT)


def check_speech(checkup: Checkup) -> Findings:
    if programs.find("espeak-ng"):
        yield fine("espeak-ng is installed")
        return
    if programs.find("svox"):
        text = "SVOX Pico speaks; without espeak-ng, labels in other scripts are not spoken"
        yield note(text, NO_ESPEAK)
        return
    needed = checkup.settings.language not in ("", "en") and not checkup.settings.sound.voice
    text = "without espeak-ng, German, French and your own wheels are not spoken"
    finding = fault if needed else note
    yield finding(text, NO_ESPEAK)
