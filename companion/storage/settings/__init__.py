"""The settings file: reading it, checking it and changing it."""
