"""Turns the levels of a knob's two contacts into clicks, with no clock or pins."""

STATES = {(False, False): 0, (False, True): 1, (True, False): 2, (True, True): 3}
"""A state's number, by whether A and B are closed. Clockwise, A closes first: 0, 2, 3, 1, 0."""
# STEPS[old][new] is the movement. Bounce is a step forth and a step back, so it cancels itself.
STEPS = (
    (0, -1, 1, 0),
    (1, 0, 0, -1),
    (-1, 0, 0, 1),
    (0, 1, -1, 0),
)
RESTS = {4: (0,), 2: (0, 3), 1: (0, 1, 2, 3)}
"""The states in which a knob rests, by its edges per click."""


class Knob:
    def __init__(self, edges_per_click: int, a: bool, b: bool) -> None:
        self._edges_per_click = edges_per_click
        self._state = STATES[a, b]
        self._steps = 0

    def move(self, a: bool, b: bool) -> int:
        """Takes whether each contact is closed. Returns 1 or -1 as a click is completed, else 0."""
        state = STATES[a, b]
        self._steps += STEPS[self._state][state]
        self._state = state
        if state not in RESTS[self._edges_per_click]:
            return 0
        # Counting afresh at each rest keeps a lost edge from shifting all later clicks.
        steps, self._steps = self._steps, 0
        if 2 * abs(steps) < self._edges_per_click:
            return 0
        return 1 if steps > 0 else -1
