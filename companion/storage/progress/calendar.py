"""Tells the day of a moment on the monotonic clock, but only where that is known."""

import time
from datetime import UTC, date, datetime
from pathlib import Path

BOARD_MODEL = Path("/proc/device-tree/model")
SET_BY_THE_NETWORK = Path("/run/systemd/timesync/synchronized")
FIRST_LIKELY_YEAR = 2025
"""A clock that says an earlier year has lost its time."""


class Calendar:
    def __init__(self, is_an_appliance: bool) -> None:
        self._may_have_no_clock = is_an_appliance or BOARD_MODEL.exists()
        """A Pi counts on from when it was last switched off, which looks like a true date."""
        self._phones_lead: float | None = None

    def set_by_phone(self, local_seconds: float, now: float) -> None:
        """Takes a phone's time, as the seconds since 1970 on the clocks where it is."""
        self._phones_lead = local_seconds - now

    def day(self, moment: float) -> date | None:
        days = []
        if self._phones_lead is not None:
            days.append(datetime.fromtimestamp(moment + self._phones_lead, UTC).date())
        if not self._may_have_no_clock or SET_BY_THE_NETWORK.exists():
            days.insert(0, date.fromtimestamp(time.time() - time.monotonic() + moment))
        return next((day for day in days if day.year >= FIRST_LIKELY_YEAR), None)
