import tracemalloc

import pytest

from companion.inputs.pico_lines import Listener
from companion.protocol.device_events import Edge, SerialLink, Turn, Unplugged

GREETING = b"HELLO companion 1\n"


@pytest.fixture
def listener():
    listener = Listener()
    assert listener.hear(GREETING, 0) == [SerialLink(True)]
    return listener


def test_nothing_counts_before_the_greeting():
    before = b'MicroPython v1.24.1\r\nType "help()"\r\n>>> HELLO 1\r\nDOWN button\nTURN 3\n'
    assert Listener().hear(before + b"HELLO companion 2\n", 0) == []


def test_lines_may_come_a_byte_at_a_time_and_end_either_way(listener):
    data = b"DOWN jack2\r\nUP jack2\nTURN -12\r\n"
    events = [event for byte in data for event in listener.hear(bytes([byte]), 7)]
    assert events == [
        Edge("pico", "jack2", True, 7),
        Edge("pico", "jack2", False, 7),
        Turn(-12, 7),
    ]


@pytest.mark.parametrize(
    "noise",
    [
        b"", b"\xff\xfe\x00", b"DOWN", b"DOWN lamp", b"DOWN butDOWN button", b"down button",
        b"UP button", b"TURN", b"TURN 0", b"TURN 1.5", b"TURN 1_0", b"TURN nan", b"TURN --1",
        b"TURN 1001", b"TURN -99999999999999999999", b"TURN " + b"9" * 5000,
        "TURN \N{ARABIC-INDIC DIGIT THREE}".encode(), b"DOWN button" + b" " * 100 + b"x",
    ],
    ids=lambda noise: repr(noise[:30]),
)  # fmt: skip
def test_noise_is_ignored_and_the_next_line_counts(listener, noise):
    assert listener.hear(noise, 0) + listener.hear(b"\nTURN 1\n", 0) == [Turn(1, 0)]


def test_an_endless_line_takes_no_memory_and_its_end_is_no_command(listener):
    tracemalloc.start()
    for _ in range(2500):
        listener.hear(b" " * 4096, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000
    assert listener.hear(b"DOWN button\n", 0) == []


def test_a_repeated_down_is_one_press(listener):
    assert listener.hear(b"DOWN knob\nDOWN knob\n", 0) == [Edge("pico", "knob", True, 0)]


def test_a_second_greeting_lets_go_of_what_was_held_and_is_no_news_otherwise(listener):
    assert listener.hear(GREETING, 0) == []
    down = Edge("pico", "button", True, 0)
    data = b"DOWN button\n" + GREETING + b"DOWN button\n"
    assert listener.hear(data, 0) == [down, Unplugged("pico"), down]
