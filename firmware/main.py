"""Tabletop Companion's remote: a knob, five switches and a lamp on a Raspberry Pi Pico."""

from time import sleep_us, ticks_us  # type: ignore[attr-defined]

import pins
from contacts import Knob, Switch
from host import Inbox, Outbox
from machine import Pin

# Change these to suit your parts.
EDGES_PER_CLICK = 4  # 2 if the box moves only on every other click; 1 if on every fourth.
KNOB_REVERSED = False
NORMALLY_CLOSED: tuple[str, ...] = ()  # Such as ("jack1",).

GREETING = "HELLO companion 1"
PAUSE_US = 100


class Button:
    def __init__(self, name: str, number: int) -> None:
        self._pin = Pin(number, Pin.IN, Pin.PULL_UP)
        self._active_level = 1 if name in NORMALLY_CLOSED else 0
        self._down, self._up = "DOWN " + name, "UP " + name
        self._told = False
        sleep_us(10_000)  # The pull-up has to charge a long lead first.
        self._switch = Switch(self._active())

    def report(self, outbox: Outbox) -> None:
        """Samples the switch, and tells the host of a change.

        With the outbox full, taps are lost, but the host always learns how things ended.
        """
        self._switch.sample(self._active(), ticks_us())
        held = self._switch.held
        if held != self._told and outbox.offer(self._down if held else self._up):
            self._told = held

    def _active(self) -> bool:
        return bool(self._pin.value() == self._active_level)


def run(lamp: Pin) -> None:
    a = Pin(pins.KNOB_A, Pin.IN, Pin.PULL_UP)
    b = Pin(pins.KNOB_B, Pin.IN, Pin.PULL_UP)
    buttons = (
        Button("button", pins.BUTTON),
        Button("jack1", pins.JACK1),
        Button("jack2", pins.JACK2),
        Button("knob", pins.KNOB),
        Button("back", pins.BACK),
    )
    knob = Knob(EDGES_PER_CLICK, not a.value(), not b.value())
    inbox, outbox = Inbox(), Outbox()
    greetings_owed = 0
    while True:
        clicks = knob.sample(not a.value(), not b.value())
        if clicks:
            outbox.turn(-clicks if KNOB_REVERSED else clicks)
        for button in buttons:
            button.report(outbox)
        line = inbox.read()
        if line == b"HELLO 1":
            outbox.has_host = True
            greetings_owed += 1
        elif line in (b"LAMP on", b"LAMP off"):
            lamp.value(line == b"LAMP on")
        # The greeting goes behind what has piled up, so that a new host ignores all that.
        if greetings_owed and outbox.offer(GREETING):
            greetings_owed -= 1
        outbox.write()
        sleep_us(PAUSE_US)


run(Pin(pins.LAMP, Pin.OUT, value=0))
