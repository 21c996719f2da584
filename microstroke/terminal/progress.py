"""Progress of a long run, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from microstroke.terminal.streams import find_screen

QUIET_SECONDS = 0.5
BAR = 30


@contextmanager
def progress(task: str) -> Iterator[Callable[[int, int], None]]:
    """Show a task's progress. Yield a function to call with the rows done and the rows in all.

    A terminal gets a bar that is erased afterwards; a log gets a line every few seconds.
    """
    screen = find_screen(stderr=True)
    live, shown = screen.isatty(), ""
    due = time.monotonic() + (QUIET_SECONDS if live else 3)

    def update(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if live else 3)
            shown = f"{task} [{'#' * (BAR * done // total):.<{BAR}}] {done:,} of {total:,}"
            print(shown, end="\r" if live else "\n", file=screen, flush=True)

    try:
        yield update
    finally:
        if live and shown:
            print(" " * len(shown), end="\r", file=screen, flush=True)
