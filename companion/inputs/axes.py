"""Reads a controller's sticks and triggers as switches: `joy:axis0+`, `joy:axis0-`."""

from companion.protocol.device_events import Edge

CLOSES, OPENS = 0.6, 0.35
"""How far from rest a switch closes and opens. The gap makes a trembling hand give one press."""


class Axes:
    """The axes of one controller, whose values run from -1 to 1."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._rest: dict[int, int] = {}
        self._closed: dict[int, str] = {}

    def moved(self, axis: int, value: float, now: float) -> list[Edge]:
        """Takes an axis's new value, and returns the presses and releases that it makes.

        An axis's first value is where it rests: a stick in the middle, a trigger at one end.
        """
        away = value - self._rest.setdefault(axis, round(value))
        switch = f"joy:axis{axis}{'+' if away > 0 else '-'}"
        edges = []
        if axis in self._closed and (self._closed[axis] != switch or abs(away) < OPENS):
            edges.append(Edge(self._source, self._closed.pop(axis), False, now))
        if axis not in self._closed and abs(away) > CLOSES:
            self._closed[axis] = switch
            edges.append(Edge(self._source, switch, True, now))
        return edges
