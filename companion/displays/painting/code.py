"""A QR code, and beside it what to type."""

import pygame

from companion.core.palette import BLACK, WHITE
from companion.displays.painting.drawing_kit import DrawingKit, centre
from companion.protocol.pairing import QrCode
from companion.protocol.scene import Code

BORDER = 3
"""The white border, in modules. The standard asks for four, and the backdrop makes up the rest."""


def qr_picture(qr: QrCode, side: int, border: int = BORDER) -> pygame.Surface:
    """Draws a code with a whole number of pixels to a module, or a camera would see grey edges."""
    modules = len(qr) + 2 * border
    pitch = max(1, side // modules)
    picture = pygame.Surface((modules * pitch,) * 2, 0, 32)
    picture.fill(WHITE)
    for y, row in enumerate(qr, border):
        for x, module in enumerate(row, border):
            if module == "1":
                picture.fill(BLACK, (x * pitch, y * pitch, pitch, pitch))
    return picture


def paint_code(kit: DrawingKit, surface: pygame.Surface, body: Code, room: pygame.Rect) -> None:
    place, largest = pygame.Rect(room.topleft, (0, room.h)), kit.px(26)
    if body.qr:
        picture = qr_picture(body.qr, min(room.h, round(room.w * 0.54)))
        place, largest = picture.get_rect(midleft=(room.x + kit.px(3), room.centery)), kit.px(34)
        surface.blit(picture, place)
    words = pygame.Rect(place.right, place.y, room.right - place.right, place.h // len(body.lines))
    for nth, line in enumerate(body.lines):
        row = words.move(0, words.h * nth).inflate(-kit.px(6), 0)
        centre(surface, kit.lettered(breakable(line), row.size, largest), row)


def breakable(address: str) -> str:
    """Lets an address break before its port, and nowhere else."""
    return address.replace(":", " :")
