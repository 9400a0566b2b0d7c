import os
import re
import select
import shutil
from contextlib import ExitStack, suppress

import pytest

from tests.firmware.unix_pico import FIRMWARE, UnixPico, needs_micropython
from tests.inputs.edge_traces import ANTICLOCKWISE, CLOCKWISE, PRESS, each_trace, switch, turn

pytestmark = needs_micropython
GREETING = "HELLO companion 1"


class Host:
    """The far end of the Pico's USB port, as two pipes."""

    def __init__(self, stack):
        self._stack = stack
        self._pico_in, self._out = os.pipe()
        self._in, self._pico_out = os.pipe()
        for fd in (self._pico_in, self._out, self._in, self._pico_out):
            stack.callback(os.close, fd)

    def plug(self, greet=True, **options):
        self.pico = self._stack.enter_context(UnixPico(self._pico_in, self._pico_out, **options))
        if greet:
            self.say(b"HELLO 1\n")
            assert self.read() == [GREETING]
        return self.pico

    def say(self, data):
        for start in range(0, len(data), 4096):
            os.write(self._out, data[start : start + 4096])
            while select.select([self._pico_in], [], [], 0)[0]:
                self.pico.wait(20)

    def stop_reading(self):
        os.set_blocking(self._pico_out, False)
        with suppress(BlockingIOError):
            while True:
                os.write(self._pico_out, bytes(4096))
        os.set_blocking(self._pico_out, True)

    def read(self):
        data = b""
        self.pico.wait(20)
        while select.select([self._in], [], [], 0)[0]:
            data += os.read(self._in, 1 << 20)
            self.pico.wait(20)
        return data.replace(b"\0", b"").decode().splitlines()


@pytest.fixture
def host():
    with ExitStack() as stack:
        yield Host(stack)


def edited_for(trace, folder):
    """A copy of the firmware with the options set, as a builder would."""
    shutil.copytree(FIRMWARE, folder, dirs_exist_ok=True)
    text = (folder / "main.py").read_text()
    for option in ("edges_per_click", "knob_reversed", "normally_closed"):
        line = f"{option.upper()} = {getattr(trace, option)!r}"
        text, count = re.subn(rf"(?m)^{option.upper()}\b.*", line, text)
        assert count == 1
    (folder / "main.py").write_text(text)
    return folder


@each_trace
def test_the_pico_decodes(trace, host, tmp_path):
    pico = host.plug(folder=edited_for(trace, tmp_path), closed=trace.closed_at_start)
    pico.play(trace.edges)
    assert host.read() == trace.lines


def test_it_is_silent_until_greeted_and_keeps_nothing_for_later(host):
    pico = host.plug(greet=False)
    pico.play([*switch(20), *turn(CLOCKWISE), (1, "back", True)])
    assert host.read() == []
    host.say(b"HELLO 1\n")
    pico.play(switch(20))
    assert host.read() == [GREETING, *PRESS]


def test_every_hello_is_answered_and_an_echo_of_the_answer_is_not(host):
    host.plug()
    host.say(b"HELLO 1\nHELLO 1\r\nHELLO companion 1\nHELLO 1\n")
    assert host.read() == [GREETING] * 3


def test_the_lamp_starts_dark_and_follows_the_host(host):
    pico = host.plug()
    levels = [pico.wait(1)]
    for line in (b"LAMP on\n", b"LAMP dim\n", b"LAMP off\r\n"):
        host.say(line)
        levels.append(pico.wait(1))
    assert levels == [0, 1, 1, 0]


def test_noise_and_a_line_longer_than_its_memory_do_no_harm(host):
    pico = host.plug()
    host.say(bytes(range(256)) + b"\n" + b" " * 250_000 + b"LAMP on\nHELLO 1\n")
    assert (host.read(), pico.wait(1)) == ([GREETING], 0)


def test_clicks_are_counted_while_the_host_is_not_reading(host):
    pico = host.plug()
    host.stop_reading()
    pico.play(turn(CLOCKWISE * 230) + switch(20))
    pico.play(turn(ANTICLOCKWISE * 3 + CLOCKWISE))
    assert host.read() == ["TURN 100", "TURN 100", "TURN 30", *PRESS, "TURN -2"]


def test_mashing_while_the_host_is_not_reading_is_bounded_and_leaves_nothing_stuck(host):
    pico = host.plug()
    host.stop_reading()
    pico.play([(1, "back", True), *(switch(5) + turn(CLOCKWISE)) * 200, (1, "back", False)])
    host.say(b"HELLO 1\n")
    lines = host.read()
    assert len(lines) < 50
    assert sum(int(line[5:]) for line in lines if line.startswith("TURN")) == 200
    assert lines.count("DOWN button") == lines.count("UP button") > 0
    assert (lines.count("UP back"), lines.count(GREETING)) == (1, 1)


def test_what_piled_up_comes_before_the_greeting_where_a_new_host_ignores_it(host):
    pico = host.plug()
    host.stop_reading()
    pico.play(turn(CLOCKWISE) + switch(20))
    host.say(b"HELLO 1\n")
    assert host.read() == ["TURN 1", *PRESS, GREETING]


@pytest.mark.parametrize("ms_to_wrap", range(200, 224, 2))
def test_the_ticks_may_wrap_at_any_point_of_a_press(host, ms_to_wrap):
    pico = host.plug(first_tick=(1 << 30) - ms_to_wrap * 1000)
    pico.play(switch(*[3, 17] * 6, 0.2))
    assert host.read() == PRESS * 6
