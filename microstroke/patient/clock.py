"""Reads the computer's clock, and notices when it jumps."""

import os
import sys
import time
from collections.abc import Callable
from datetime import datetime, timedelta

Clock = Callable[[], datetime]
# Less than this is a computer trimming its clock.
LEAST_JUMP = timedelta(minutes=3)


def read_clock() -> datetime:
    """Return the computer's time, in the zone that it is set to at this moment."""
    if sys.platform == "win32":
        import ctypes

        ctypes.cdll.ucrtbase._tzset()
    elif hasattr(time, "tzset"):
        # The C library reads a zone's file again only if its name is spelled differently.
        if (path := os.environ.get("TZ", "").removeprefix(":")).startswith("/"):
            os.environ["TZ"] = path[1:] if path.startswith("//") else f"/{path}"
        time.tzset()
    return datetime.now().astimezone()


class JumpWatch:
    """Notices that the clock has jumped, by comparing each reading with the one before."""

    def __init__(self) -> None:
        self._last: tuple[datetime, list[float]] | None = None

    def read(self, clock: Clock) -> tuple[datetime, bool]:
        """Return the time, and whether the clock has jumped since it was last read."""
        now, leads = clock(), [time.time() - counter for counter in _read_counters()]
        then, before = self._last or (now, leads)
        self._last = now, leads
        # A counter that stops in sleep falls behind too, so only a gain on all of them is a jump.
        gains = [timedelta(seconds=a - b) for a, b in zip(leads, before, strict=True)]
        return now, now < then - LEAST_JUMP or abs(min(gains, default=timedelta())) > LEAST_JUMP


def _read_counters() -> list[float]:
    """Read the counters that no setting of the clock moves. One of them must go on in sleep."""
    if sys.platform == "emscripten":  # a browser has none, so only a jump back shows there
        return []
    names = [name for name in ("CLOCK_BOOTTIME", "CLOCK_MONOTONIC") if hasattr(time, name)]
    return [time.monotonic(), *(time.clock_gettime(getattr(time, name)) for name in names)]
