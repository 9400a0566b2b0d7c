"""Finds a wheel's labels in a list or a table that was made for something else."""
