"""The real Gpio on gpiozero's mock pins, with a clock that the test winds."""

import time

import gpiozero
import pytest
from gpiozero.pins import mock

from companion.core.settings import Pins, Settings, Wiring
from companion.inputs import pins
from companion.inputs.gpio import Gpio
from companion.protocol.device_events import Edge, Unplugged
from companion.protocol.effects import Configure, Lamp
from tests.inputs.edge_traces import CLOCKWISE, PRESS, each_trace, switch, turn
from tests.inputs.posted import in_words


class Bench:
    def __init__(self):
        self.now = 1000.0
        self.factory = mock.MockFactory(pin_class=mock.MockPWMPin)
        self.events = []

    def pin(self, part):
        return self.factory.pin(getattr(Pins(), part))

    def start(self, closed=(), **settings):
        for part in closed:
            self.pin(part).pull = "up"
            self.pin(part).drive_low()
        self.gpio = Gpio(Settings(**settings))
        self.gpio.start(self.post)

    def post(self, event):
        if event is not None:
            self.events.append(event)

    def wait(self, ms):
        """Lets time pass, and polls at each deadline as the loop does."""
        until = self.now + ms / 1000
        while (due := self.gpio.deadline()) is not None and due <= until:
            self.now = max(self.now, due)
            self.gpio.poll(self.now)
        self.now = until

    def drive(self, part, closed):
        if closed:
            self.pin(part).drive_low()
        else:
            self.pin(part).drive_high()

    def play(self, edges, loop_is_busy=False):
        for ms, part, closed in edges:
            if loop_is_busy:
                self.now += ms / 1000
            else:
                self.wait(ms)
            self.drive(part, closed)
        self.wait(50)
        events, self.events = self.events, []
        return [in_words(event) for event in events]


@pytest.fixture
def bench(monkeypatch):
    bench = Bench()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", bench.factory)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(mock, "monotonic", lambda: bench.now)
    monkeypatch.setattr(time, "monotonic", lambda: bench.now)
    return bench


def wiring_of(trace):
    jacks = {f"{jack}_normally_closed": True for jack in trace.normally_closed}
    return Wiring(trace.edges_per_click, trace.knob_reversed, **jacks)


def start_for(trace, bench):
    bench.start(trace.closed_at_start, wiring=wiring_of(trace))


@each_trace
def test_the_pi_decodes(trace, bench):
    start_for(trace, bench)
    assert bench.play(trace.edges) == trace.lines
    assert bench.gpio.deadline() is None


@each_trace
def test_a_busy_loop_loses_nothing_and_invents_nothing(trace, bench):
    start_for(trace, bench)
    assert sorted(bench.play(trace.edges, loop_is_busy=True)) == sorted(trace.lines)


def test_a_press_is_reported_2_ms_after_closing_with_the_time_of_closing(bench):
    bench.start()
    bench.drive("button", True)
    bench.wait(1.9)
    assert bench.events == []
    bench.wait(0.2)
    assert bench.events == [Edge("gpio", "button", True, 1000.0)]


@pytest.mark.parametrize(("seconds", "lines"), [(0.0002, []), (0.015, PRESS)])
def test_late_callbacks_are_judged_by_their_stamps(bench, seconds, lines):
    bench.start()
    callback, closed_at = bench.pin("button").when_changed, bench.now
    bench.wait(40)
    callback(closed_at, 0)
    bench.wait(40)
    callback(closed_at + seconds, 1)
    assert bench.play([]) == lines


@pytest.mark.parametrize("stamp", [5.0, 1.8e9], ids=["long ago", "in the future"])
def test_an_edge_that_is_stamped_by_another_clock_counts_from_its_arrival(bench, stamp):
    bench.start()
    bench.pin("button").when_changed(stamp, 0)
    bench.wait(20)
    bench.pin("button").when_changed(stamp, 1)
    bench.wait(50)
    assert [event.down for event in bench.events] == [True, False]
    assert bench.events[0] == Edge("gpio", "button", True, 1000.0)


def test_a_pulse_whose_end_was_lost_is_no_press_and_the_next_press_counts(bench):
    bench.start()
    bench.pin("button").when_changed(bench.now, 0)
    assert bench.play(switch(0.2)) == []
    assert bench.play(switch(20)) == PRESS


def test_a_callback_wakes_the_loop_and_never_raises(bench):
    woken = []

    def broken_post(event):
        woken.append(event)
        raise RuntimeError

    gpio = Gpio(Settings())
    gpio.start(broken_post)
    bench.drive("button", True)
    assert woken == [None]
    assert gpio.deadline() <= bench.now


def test_new_wiring_applies_at_once(bench):
    bench.start()
    wiring = Wiring(edges_per_click=2, knob_reversed=True)
    bench.gpio.apply(Configure(Settings(wiring=wiring)), bench.now)
    assert bench.play(turn(CLOCKWISE)) == ["TURN -1"] * 2


def test_calling_a_held_jack_normally_closed_lets_it_go_without_choosing(bench):
    bench.start()
    assert bench.play([(1, "jack1", True)]) == ["DOWN jack1"]
    bench.gpio.apply(Configure(Settings(wiring=Wiring(jack1_normally_closed=True))), bench.now)
    assert bench.play([]) == [Unplugged("gpio")]
    assert bench.play(switch(20, part="jack1", closed=False)) == ["DOWN jack1", "UP jack1"]


def test_another_setting_leaves_a_held_switch_held(bench):
    bench.start()
    bench.play([(1, "button", True)])
    bench.gpio.apply(Configure(Settings(language="de")), bench.now)
    assert bench.play([(1, "button", False)]) == ["UP button"]


def test_the_lamp_follows_the_box_and_goes_out_at_the_end(bench):
    bench.start()
    for on in (True, False, True):
        bench.gpio.apply(Lamp(on), bench.now)
    bench.gpio.close()
    assert [state for _, state in bench.pin("lamp").states] == [0, 1, 0, 1, 0]


def test_the_piezo_plays_notes_and_rests_and_then_stops(bench):
    bench.start()
    piezo, heard = bench.pin("buzzer"), []
    bench.gpio.beep([(440, 0.1), (0, 0.1), (880, 0.1)], 0.5)
    bench.wait(50)
    for _ in range(4):
        heard.append((piezo.frequency, piezo.state))
        bench.wait(100)
    assert heard == [(440, 0.25), (None, 0), (880, 0.25), (None, 0)]
    assert bench.gpio.deadline() is None


def test_a_new_tune_replaces_the_old_and_no_volume_is_silence(bench):
    bench.start()
    bench.gpio.beep([(440, 1), (550, 1)], 1)
    bench.gpio.beep([(660, 1)], 1)
    assert (bench.pin("buzzer").frequency, bench.pin("buzzer").state) == (660, 0.5)
    bench.gpio.beep([(440, 1)], 0)
    assert (bench.pin("buzzer").state, bench.gpio.deadline()) == (0, None)


def test_a_pin_without_pwm_is_silent_and_no_error(bench, caplog):
    bench.factory.pin_class = mock.MockPin
    bench.start()
    bench.gpio.beep([(440, 0.1)], 1)
    assert (bench.pin("buzzer").state, bench.gpio.deadline(), caplog.messages) == (0, None, [])


def test_a_busy_pin_costs_no_other_and_is_taken_once_free(bench, caplog):
    free_pin = bench.factory.pin

    def pin(number):
        if number in (Pins().jack1, Pins().knob_b):
            raise OSError("GPIO busy")
        return free_pin(number)

    bench.factory.pin = pin
    bench.start()
    bench.wait(10_000)
    assert bench.play(switch(20) + switch(20, part="knob_a")) == PRESS
    bench.factory.pin = free_pin
    bench.wait(10_000)
    assert bench.play(turn(CLOCKWISE)) == ["TURN 1"]
    (line,) = caplog.messages
    assert "jack1 on pin 16 (GPIO busy)" in line


def test_a_lamp_on_the_buttons_pin_is_never_driven(bench, caplog):
    bench.start(pins=Pins(lamp=Pins().button))
    bench.gpio.apply(Lamp(True), bench.now)
    assert bench.pin("button").function == "input"
    assert "lamp on pin 5 (it is the pin of button)" in caplog.text


def test_pins_that_appear_late_are_picked_up(bench, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(pins, "DEV", tmp_path)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    bench.start()
    bench.gpio.apply(Lamp(True), bench.now)
    bench.gpio.beep([(440, 0.1)], 1)
    bench.wait(60_000)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    bench.wait(3000)
    assert bench.play(switch(20)) == PRESS
    assert bench.pin("lamp").state == 1
    assert caplog.messages == ["No GPIO: this computer has no Raspberry Pi pins"]


def test_a_reload_moves_a_part_to_its_new_pin(bench):
    bench.start()
    bench.gpio.apply(Lamp(True), bench.now)
    bench.gpio.apply(Configure(Settings(pins=Pins(button=4, lamp=7))), bench.now)
    bench.events.clear()
    for pin, pressed in ((5, []), (4, ["button"])):
        bench.factory.pin(pin).drive_low()
        bench.wait(50)
        assert [event.switch for event in bench.events] == pressed
    assert (bench.pin("lamp").state, bench.factory.pin(7).state) == (False, True)
