"""Runs a dialogue against the events of the devices: no I/O, no clock, and no game."""
