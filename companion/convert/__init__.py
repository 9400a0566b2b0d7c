"""Turns a family's files into the box's own plain formats, in a process of its own."""
