"""Reads the position of any game from what a camera reports. It knows no pixels."""
