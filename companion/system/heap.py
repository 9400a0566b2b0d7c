"""Keeps the process quick to start, and its memory flat over a long day."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

OWN_PAGES_FROM_BYTES = 64 * 1024
_M_MMAP_THRESHOLD = -3


@contextmanager
def loading() -> Iterator[None]:
    """Keeps the garbage collector off what is made inside, now and later, since it mostly stays."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def tidy() -> None:
    """Gives spare memory back to the system.

    Python hoards spare tuples until a full collection, and glibc the gaps between surfaces.
    """
    gc.collect()
    if trim := _tuned_glibc_trim():
        trim(0)


@cache
def _tuned_glibc_trim() -> Callable[[int], object] | None:
    """Tunes glibc's allocator once, and returns its `malloc_trim`, or None without glibc."""
    import ctypes  # It is first wanted well after the start.

    try:
        glibc = ctypes.CDLL(None)
        # Left alone, it raises this limit past a screen's size, and screens then leave gaps too.
        glibc.mallopt(_M_MMAP_THRESHOLD, OWN_PAGES_FROM_BYTES)
        return glibc.malloc_trim
    except (OSError, AttributeError, TypeError):
        return None
