"""Checks the screen."""

from contextlib import closing

import pygame

from companion.displays import framebuffer
from companion.doctor.findings import Checkup, Findings, fault, fine, has_desktop, note
from companion.doctor.questions import confirm

WIDEST_PANEL = 320
WIRES = "Check its wires against docs/building.md, and the --panel that the installer was given."


def check_panel(checkup: Checkup) -> Findings:
    if has_desktop():
        yield fine("there is a desktop, so the box opens a window")
        return
    found = framebuffer.find_panel()
    if not found and framebuffer.installed():
        yield fault("no framebuffer may be opened", "Run this with sudo, or join the group video.")
    elif checkup.is_configured("panel") and not (found and found[1].width <= WIDEST_PANEL):
        fix = f"Restart the Pi if you have not since installing. {WIRES}"
        yield fault("config.txt names a panel, but Linux has not found it", fix)
    elif not found:
        fix = "For a small panel: sudo systemd/install.sh --panel ili9341 (or ssd1306)"
        yield note("there is no screen, so the box plays by sound", fix)
    else:
        path, geometry = found
        yield fine(f"{path}, {geometry.width}x{geometry.height}, {geometry.depth} bits a pixel")
        if checkup.hands_on:
            with closing(framebuffer.Framebuffer(path, geometry)) as screen:
                yield from _try(screen, checkup.settings.display.rotation)


def _try(screen: framebuffer.Framebuffer, rotation: int) -> Findings:
    """Shows a test card, and asks whether it is there and the right way up."""
    size, mono = (screen.geometry.width, screen.geometry.height), screen.geometry.mono
    card = pygame.Surface(size[::-1] if rotation % 180 else size)
    width, height = card.size
    card.fill("black" if mono else "red")
    corners = (width // 2, height // 8), (width // 4, height - 8), (3 * width // 4, height - 8)
    pygame.draw.polygon(card, "white", corners)
    screen.write(card, card.get_rect(), rotation)
    question = f"Does the screen show a triangle that points up{'' if mono else ', on red'}?"
    fix = f"If it points elsewhere, set rotation under [display] in the settings. {WIRES}"
    yield confirm(question, "the picture", fix)
