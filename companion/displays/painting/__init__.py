"""Turns scenes into pixels, for any size and kind of screen."""
