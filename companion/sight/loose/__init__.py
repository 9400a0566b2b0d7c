"""Sees loose tiles, all of one size, which lie anywhere on a table and have no photo."""
