"""Finds a wheel's labels in a list or a table that was made for something else.

The text or the sheet becomes rows, and the reader returns them with its guess (`guesses`). The
guess is a choice that a parent can change on the page. Elsewhere it stands, and a notice tells it.
"""
