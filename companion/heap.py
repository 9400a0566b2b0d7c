"""Keeps the process's memory flat over a long day."""

import gc
from collections.abc import Callable
from functools import cache


def tidy() -> None:
    """Python hoards spare tuples until a full collection, and glibc the gaps between surfaces."""
    gc.collect()
    if trim := _malloc_trim():
        trim(0)


@cache
def _malloc_trim() -> Callable[[int], object] | None:
    try:
        import ctypes

        return ctypes.CDLL(None).malloc_trim
    except (ImportError, OSError, AttributeError, TypeError):
        return None  # Not glibc.
