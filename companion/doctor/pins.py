"""Checks each of the Pi's pins: whether it is free, how it rests, and whether its part works."""

import time
from contextlib import ExitStack
from functools import partial
from typing import Any

from companion.doctor.findings import Checkup, Finding, Findings, fault, fine, note
from companion.doctor.knob import CLICKS, CONTACTS, judge_knob
from companion.doctor.questions import ask, confirm
from companion.inputs import pins
from companion.inputs.buzzer import Buzzer
from companion.inputs.gpio import PARTS, SWITCHES

NAMES = {
    "button": "the big button",
    "jack1": "the switch in jack 1",
    "jack2": "the switch in jack 2",
    "knob": "the knob's push",
    "back": "the back button",
    "knob_a": "the knob's CLK",
    "knob_b": "the knob's DT",
    "lamp": "the lamp",
    "buzzer": "the buzzer",
}
MOVE_IT = "Stop the program or remove the overlay that has it, or set another under [pins]."
TRY_THEM = "To try them, run this at a terminal, with the box stopped."
RESTART = "Run: sudo systemctl restart companion; then: journalctl -b -u companion"
TEST_NOTE, TEST_VOLUME = (880, 1), 0.25
"""The buzzer's note, in hertz and seconds, and its volume as a share of the cap."""
CHARGE_SECONDS = 0.01
"""How long the pull-up takes to charge a jack's filter and lead, which till then read closed."""


def check_pins(checkup: Checkup) -> Findings:
    try:
        if checkup.box_is_running:
            yield from _beside_the_box(checkup)
            return
        factory = pins.open_factory()
    except pins.NoHeader as error:
        yield note(str(error))
        return
    except pins.NoGpio as error:
        yield fault(str(error), "")
        return
    with ExitStack() as stack:
        stack.callback(factory.close)  # Or the service, once started again, would find them taken.
        parts = _WiredParts(checkup, factory, stack)
        yield from map(parts.claim, PARTS)
        if checkup.hands_on:
            yield from parts.try_inputs()
            yield from parts.try_outputs()


def _name(checkup: Checkup, part: str) -> str:
    return f"{NAMES[part]} (GPIO{getattr(checkup.settings.pins, part)})"


def _beside_the_box(checkup: Checkup) -> Findings:
    """Checks what can be checked while the running box has the pins."""
    if pins.named_factory():
        # Opening it takes no pin. The name under which it holds the box's pins is not known.
        pins.open_factory()
    else:
        yield from _check_holders(checkup)
    yield note("the running box has the pins, so the controls were not tried", TRY_THEM)


def _check_holders(checkup: Checkup) -> Findings:
    """Asks the kernel who has each pin, which it tells without the pin being taken."""
    chip = pins.find_chip()
    holders = {part: pins.holder(chip, getattr(checkup.settings.pins, part)) for part in PARTS}
    if pins.OUR_NAME not in holders.values():
        pins.load_gpiod()  # If that is the cause, its error says so.
        yield fault("the box has taken none of its pins", RESTART)
        holders = {part: holder for part, holder in holders.items() if holder}
    for part, holder in holders.items():
        if holder == pins.OUR_NAME:
            yield fine(f"{_name(checkup, part)} is held by the box")
        elif holder:
            yield fault(f"{_name(checkup, part)} is taken by {holder}", MOVE_IT)
        else:
            yield fault(f"the box has not taken {_name(checkup, part)}", RESTART)


class _WiredParts:
    """The parts on the pins, which doctor holds until `stack` ends."""

    def __init__(self, checkup: Checkup, factory: Any, stack: ExitStack) -> None:
        self._checkup, self._factory, self._stack = checkup, factory, stack
        self._contacts: dict[str, pins.Contact] = {}
        self._outputs: dict[str, Any] = {}
        self._edges: list[tuple[str, bool]] = []

    def claim(self, part: str) -> Finding:
        """Takes a part's pin, and says whether it is free and at rest."""
        name, number = _name(self._checkup, part), getattr(self._checkup.settings.pins, part)
        try:
            if part in (*SWITCHES, *CONTACTS):
                contact = pins.Contact(self._factory, number, partial(self._record, part))
                self._stack.callback(contact.release)
                self._contacts[part] = contact
                time.sleep(CHARGE_SECONDS)
            else:
                self._outputs[part] = pins.open_output(self._factory, number)
        except Exception as error:  # Factories share no class of error.
            return fault(f"{name} cannot be used: {error}", MOVE_IT)
        if part not in SWITCHES:
            return fine(f"{name} is free")
        if not self._is_press(part, contact.closed):
            return fine(f"{name} is at rest")
        fix = "Let go of it, or look for a short circuit."
        if part.startswith("jack"):
            kind = str(contact.closed).lower()
            fix += f" If that is how it rests, set {part}_normally_closed = {kind} under [wiring]."
        return fault(f"{name} counts as held down", fix)

    def _record(self, part: str, closed: bool, at: float) -> None:
        self._edges.append((part, closed))

    def _is_press(self, part: str, closed: bool) -> bool:
        return closed != getattr(self._checkup.settings.wiring, f"{part}_normally_closed", False)

    def try_inputs(self) -> Findings:
        yield from (self._try_switch(part) for part in SWITCHES if part in self._contacts)
        if not all(part in self._contacts for part in CONTACTS):
            return
        self._edges.clear()
        before = {part: self._contacts[part].closed for part in CONTACTS}
        question = f"Turn the knob {CLICKS} clicks clockwise, slowly."
        answer = ask(question, "then y; Enter skips")
        turn = [edge for edge in self._edges if edge[0] in CONTACTS]
        if answer is None and not turn:
            yield note("the knob was not measured")
        else:
            yield from judge_knob(self._checkup, before, turn)

    def _try_switch(self, part: str) -> Finding:
        name = _name(self._checkup, part)
        self._edges.clear()

        def was_used() -> bool:
            return (part, True) in self._edges and (part, False) in self._edges

        answer = ask(f"Press and release {NAMES[part]}.", "n if nothing, Enter skips", was_used)
        if was_used():
            return fine(f"{name} works")
        if answer is None:
            return note(f"{name} was not tried")
        others = [p for p, closed in self._edges if p != part and self._is_press(p, closed)]
        if others:
            fix = "Swap the wires, or the numbers under [pins]."
            return fault(f"{name} did not move, but {_name(self._checkup, others[-1])} did", fix)
        return fault(f"{name} does not work", "Check its wire to that pin, and its wire to ground.")

    def try_outputs(self) -> Findings:
        if (lamp := self._outputs.get("lamp")) is not None:
            lamp.state = 1
            fix = "Swap the lamp's two plugs, and check the driver's wires."
            finding = confirm("Is the lamp lit?", _name(self._checkup, "lamp"), fix)
            lamp.state = 0
            yield finding
        if (pin := self._outputs.get("buzzer")) is not None:
            buzzer = Buzzer(pin)
            buzzer.play(
                [TEST_NOTE], TEST_VOLUME * self._checkup.settings.sound.cap_percent / 100, 0
            )
            fix = "Check its wires, and that it is a passive piezo."
            finding = confirm("Does the buzzer sound?", _name(self._checkup, "buzzer"), fix)
            buzzer.stop()
            yield finding
