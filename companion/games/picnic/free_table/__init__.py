"""Picnic as its rulebook sets it up. The players judge tiles and strings; the box counts."""
