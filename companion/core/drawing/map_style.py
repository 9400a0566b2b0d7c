"""What the screen and the page must agree on, to show a game's map and to follow a tap on it."""

DASH, GAP = 0.6, 1.7
"""The lengths of a dash and of the gap after it, as multiples of the line's width."""
PIECE_PULL = 0.8
"""A tap's distance from a piece is multiplied by this, so that a piece wins over a bare place."""
