"""Lettering in any script: its fonts, its direction, and where its lines may break."""
