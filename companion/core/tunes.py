"""The names of the short tunes. `audio/tunes.py` has their notes."""

from typing import Literal

Tune = Literal[
    # Answers to an input.
    "start", "press", "tick", "focus", "choose", "back", "chime",
    # A signature for each result.
    "two", "three", "plank", "bridge", "mole", "garden", "mountain", "forest", "countryside",
    "result",
    # Moments of a game.
    "hop", "skip", "fall", "shortcut", "yes", "try", "no", "food", "pineapple", "undo", "win",
    "goodbye",
]  # fmt: skip
