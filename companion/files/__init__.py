"""Handling any one file with care: finding it, writing it, and saying what is wrong."""
