"""The real Gpio, factory and reading thread, on a fake of the kernel's chip."""

import time

import gpiozero
import pytest
from msgspec.structs import astuple

from companion.core.settings import Pins, Settings
from companion.inputs import pins
from companion.inputs.gpio import Gpio
from companion.protocol.device_events import Edge
from companion.protocol.effects import Configure, Lamp
from tests.inputs.edge_traces import CLOCKWISE, PRESS, each_trace, turn
from tests.inputs.posted import in_words, wait_until
from tests.inputs.test_gpio_device import wiring_of

gpiod = pytest.importorskip("gpiod", reason="gpiod is for Linux")
from tests.inputs.fake_chip import Chip  # noqa: E402

HIGH = gpiod.line.Value.ACTIVE


class Bench:
    def __init__(self):
        self.chip, self.events, self.wakes = Chip(), [], 0

    def start(self, **settings):
        self.gpio = Gpio(Settings(**settings))
        self.gpio.start(self.post)

    def post(self, event):
        if event is None:
            self.wakes += 1
        else:
            self.events.append(event)

    def play(self, edges, at=None):
        """Plays edges as a busy Pi gets them: in the past, and all queued before one is read."""
        at, self.wakes = at or time.monotonic() - 30, 0
        with gpiozero.Device.pin_factory.edge_reader._lock:
            for ms, part, closed in edges:
                at += ms / 1000
                self.chip.drive(getattr(Pins(), part, None) or int(part), closed, at)
        wait_until(lambda: self.wakes == len(edges))
        self.gpio.poll(time.monotonic())
        return [in_words(event) for event in self.events]


@pytest.fixture
def bench(monkeypatch):
    bench = Bench()
    monkeypatch.setattr(gpiod, "request_lines", bench.chip.request_lines)
    monkeypatch.setattr(pins, "find_chip", lambda: 0)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield bench
    gpiozero.Device.pin_factory.close()
    assert bench.chip.requests == {}


def tap(part):
    return [(0, part, True), (20, part, False)]


def test_every_pin_is_claimed_by_name_on_a_board_that_has_no_revision(bench, caplog):
    bench.start()
    holders = {number: request.consumer for number, request in bench.chip.requests.items()}
    assert (holders, caplog.messages) == (dict.fromkeys(astuple(Pins()), "companion"), [])


@each_trace
def test_edges_that_are_read_late_are_decoded_as_they_happened(trace, bench):
    bench.chip.closed = {getattr(Pins(), part) for part in trace.closed_at_start}
    bench.start(wiring=wiring_of(trace))
    assert sorted(bench.play(trace.edges)) == sorted(trace.lines)


def test_a_press_has_the_kernels_stamp(bench):
    bench.start()
    at = float(int(time.monotonic()) - 5)
    bench.play([(0, "button", True)], at)
    assert bench.events == [Edge("gpio", "button", True, at)]


def test_a_reload_frees_the_old_lines_and_may_swap_an_input_with_an_output(bench, caplog):
    bench.start()
    bench.gpio.apply(Lamp(True), 0)
    moved = Pins(button=13, lamp=5, back=4, buzzer=7)
    bench.gpio.apply(Configure(Settings(pins=moved)), 0)
    assert (set(bench.chip.requests), caplog.messages) == (set(astuple(moved)), [])
    assert [bench.chip.driven[number] for number in (5, 13, 12)] == [HIGH, None, None]
    bench.events.clear()
    assert bench.play(tap("13")) == PRESS


def test_closing_leaves_no_line_held_or_driven(bench):
    bench.start()
    bench.gpio.apply(Lamp(True), 0)
    bench.gpio.close()
    assert (bench.chip.requests, set(bench.chip.driven.values())) == ({}, {None})


@pytest.mark.parametrize("trouble", ["busy", "without_interrupt"])
def test_a_line_that_fails_is_named_and_works_once_it_can(bench, caplog, trouble):
    getattr(bench.chip, trouble).add(Pins().button)
    bench.start()
    assert "button on pin 5" in caplog.text
    assert Pins().button not in bench.chip.requests
    getattr(bench.chip, trouble).clear()
    bench.gpio.poll(bench.gpio.deadline())
    assert bench.play(tap("button")) == PRESS


def test_a_line_that_can_no_longer_be_read_stops_no_other(bench):
    bench.start()
    bench.chip.requests[Pins().back].is_gone = True
    bench.chip.drive(Pins().back, True)
    assert bench.play(turn(CLOCKWISE)) == ["TURN 1"]


def test_the_buzzers_notes_and_rests_reach_the_tone(bench, monkeypatch):
    played = []
    bench.start()
    monkeypatch.setattr("companion.inputs.tone.Tone.play", lambda _, *order: played.append(order))
    bench.gpio.beep([(440, 1), (0, 1), (880, 1)], 0.5)
    heard = [played[-1]]
    while due := bench.gpio.deadline():
        bench.gpio.poll(due)
        heard.append(played[-1])
    assert heard == [(440, 0.25), (0, 0), (880, 0.25), (0, 0)]


def test_gpiozeros_own_devices_work_on_it(bench):
    pins.open_factory()
    with gpiozero.LED(13) as lamp, gpiozero.Button(5) as button:
        button.when_pressed = lamp.on
        bench.chip.drive(5, True)
        wait_until(lambda: bench.chip.driven[13] == HIGH)
