"""What contacts do, and what must come of it, on the Pi and on the Pico alike."""

from typing import NamedTuple

import pytest

CLOCKWISE = [("knob_a", True), ("knob_b", True), ("knob_a", False), ("knob_b", False)]
ANTICLOCKWISE = [("knob_b", True), ("knob_a", True), ("knob_b", False), ("knob_a", False)]
PRESS = ["DOWN button", "UP button"]


class Trace(NamedTuple):
    edges: list  # Of (milliseconds since the edge before, part, closed).
    lines: list
    edges_per_click: int = 4
    closed_at_start: tuple = ()
    normally_closed: tuple = ()
    knob_reversed: bool = False


def switch(*spans, part="button", closed=True):
    """The edges of a switch that is closed for the first span, open for the second, and so on.

    After the last span it changes once more, for good.
    """
    return [(ms, part, closed == (n % 2 == 0)) for n, ms in enumerate((30, *spans))]


def turn(steps, ms=2):
    return [(ms, *step) for step in steps]


def bouncing(steps):
    return [
        edge
        for part, closed in steps
        for edge in ((2, part, closed), (0.2, part, not closed), (0.3, part, closed))
    ]


ROCK = [("knob_a", True), ("knob_b", True), ("knob_b", False), ("knob_a", False)]
TRACES = {
    "a 15 ms tap is one press": Trace(switch(15), PRESS),
    "a little over 2 ms is a press": Trace(switch(2.3), PRESS),
    "a little under 2 ms is not": Trace(switch(1.7), []),
    "a 0.2 ms pulse is no press": Trace(switch(0.2), []),
    "pulses do not add up to a press": Trace(switch(*[0.2, 0.8] * 50, 0.2), []),
    "fast chatter both ways is one press": Trace(switch(*[1] * 10, 100, *[1] * 10), PRESS),
    "slow chatter both ways is one press": Trace(switch(3, 7, 100, 7, 3), PRESS),
    "a held switch is one press": Trace(switch(3000), PRESS),
    "a dropout while held is no release": Trace(switch(100, 0.2, 100), PRESS),
    "quick taps all count": Trace(switch(15, 25, 15, 25, 15), PRESS * 3),
    "every switch has its name": Trace(
        [e for part in ("jack1", "jack2", "knob", "back") for e in switch(20, part=part)],
        [f"{way} {part}" for part in ("jack1", "jack2", "knob", "back") for way in ("DOWN", "UP")],
    ),
    "closed at start-up is no press until it has opened": Trace(
        [*switch(1, 1, 50, closed=False), (50, "button", False)], PRESS, closed_at_start=("button",)
    ),
    "a switch stuck closed leaves the others working": Trace(
        switch(20), PRESS, closed_at_start=("jack1",)
    ),
    "a normally closed switch is pressed by opening": Trace(
        switch(20, part="jack1", closed=False),
        ["DOWN jack1", "UP jack1"],
        closed_at_start=("jack1",),
        normally_closed=("jack1",),
    ),
    "an empty normally closed jack is no press": Trace(
        switch(20), PRESS, normally_closed=("jack2",)
    ),
    "A first is clockwise": Trace(turn(CLOCKWISE), ["TURN 1"]),
    "B first is anticlockwise": Trace(turn(ANTICLOCKWISE), ["TURN -1"]),
    "a reversed knob counts the other way": Trace(turn(CLOCKWISE), ["TURN -1"], knob_reversed=True),
    "the 200th click counts like the first": Trace(turn(CLOCKWISE * 200), ["TURN 1"] * 200),
    "a bouncing knob gives one step a click": Trace(bouncing(CLOCKWISE * 3), ["TURN 1"] * 3),
    "a click to and fro adds up to nothing": Trace(
        turn(CLOCKWISE + ANTICLOCKWISE), ["TURN 1", "TURN -1"]
    ),
    "rocking short of a click is no click": Trace(turn(ROCK * 5), []),
    "trembling between clicks is no click": Trace(
        turn([("knob_a", True)] + [("knob_b", True), ("knob_b", False)] * 20), []
    ),
    "starting between clicks shifts no later click": Trace(
        turn([("knob_a", False), *CLOCKWISE * 2]), ["TURN 1"] * 2, closed_at_start=("knob_a",)
    ),
    "a half-cycle knob gives one step a click": Trace(
        bouncing(CLOCKWISE * 2 + ANTICLOCKWISE), ["TURN 1"] * 4 + ["TURN -1"] * 2, edges_per_click=2
    ),
    "a half-cycle knob may start with both contacts closed": Trace(
        turn(CLOCKWISE[2:]), ["TURN 1"], edges_per_click=2, closed_at_start=("knob_a", "knob_b")
    ),
    "a quarter-cycle knob gives one step an edge": Trace(
        turn(ANTICLOCKWISE), ["TURN -1"] * 4, edges_per_click=1
    ),
}
each_trace = pytest.mark.parametrize("trace", TRACES.values(), ids=TRACES)
