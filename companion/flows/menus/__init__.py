"""The picture menu, and all that is reached through it."""
