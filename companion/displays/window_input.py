"""SDL's keys, buttons and wheels, under the names that USB switches have without a window."""

from typing import Literal

import pygame

from companion.protocol.device_events import Edge, Event, PointerMoved, Turn, Unplugged

SOURCE = "window"
_ARROWS = {pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_LEFT: -1, pygame.K_UP: -1}
_BY_PLACE = {
    # A switch adapter sends the place of a key, which a French keyboard does not call 1 or 2.
    **dict.fromkeys((pygame.KSCAN_1, pygame.KSCAN_KP_1), "1"),
    **dict.fromkeys((pygame.KSCAN_2, pygame.KSCAN_KP_2), "2"),
    **dict.fromkeys((pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER), "enter"),
}
_POINTER_CHANGES: dict[int, Literal["move", "down", "up"]] = {
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEBUTTONUP: "up",
}
_MOUSE_BUTTONS = {2: "middle", 3: "right", 6: "side", 7: "extra"}


def joystick_source(event: pygame.event.Event) -> str:
    return f"joystick {event.instance_id}"


def pointed(event: pygame.event.Event, size: tuple[int, int]) -> PointerMoved | None:
    """Translates the mouse's moves and left button. SDL reports a finger as a mouse too."""
    change = _POINTER_CHANGES.get(event.type)
    if not change or getattr(event, "button", pygame.BUTTON_LEFT) != pygame.BUTTON_LEFT:
        return None
    x, y = event.pos
    return PointerMoved((x / size[0], y / size[1]), change, getattr(event, "touch", False))


def translate(event: pygame.event.Event, now: float) -> Event | None:
    """Translates whatever acts as a switch or as the knob."""
    match event.type:
        case pygame.KEYDOWN | pygame.KEYUP if event.key in _ARROWS:
            return Turn(_ARROWS[event.key], now) if event.type == pygame.KEYDOWN else None
        case pygame.KEYDOWN | pygame.KEYUP:
            name = _BY_PLACE.get(event.scancode) or pygame.key.name(event.key).replace(" ", "")
            return Edge(SOURCE, f"key:{name or event.scancode}", event.type == pygame.KEYDOWN, now)
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in _MOUSE_BUTTONS:
            down = event.type == pygame.MOUSEBUTTONDOWN
            return Edge(SOURCE, f"mouse:{_MOUSE_BUTTONS[event.button]}", down, now)
        case pygame.MOUSEWHEEL:
            return Turn(event.x - event.y, now)
        case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
            down = event.type == pygame.JOYBUTTONDOWN
            return Edge(joystick_source(event), f"joy:{event.button}", down, now)
        case pygame.JOYHATMOTION:
            return Turn(event.value[0] - event.value[1], now)
        case pygame.JOYDEVICEREMOVED:
            return Unplugged(joystick_source(event))
    return None
