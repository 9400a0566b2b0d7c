"""Backups: packing the data folder into one file, and putting one back in place."""
