"""Turns each way in which a command can end into a message and an exit code."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from microstroke.errors import InputError, describe_without_patient_data, make_printable
from microstroke.terminal.remedies import add_remedy
from microstroke.terminal.streams import guard_streams

BAD_INPUT = 2
INTERNAL_ERROR = 70
BY_SIGNAL = 128
SECONDS_TO_CLEAN_UP = 5


def run_to_exit_code(command: Callable[[], object]) -> int:
    """Run a command. A reader that stops early, as `head` does, leaves the code as it would be."""
    with guard_streams() as output, _interrupt_on_signals() as received:
        code = _run(command)
        output.flush()
        if output.failure and not isinstance(output.failure, BrokenPipeError):
            code = _report(f"cannot write to standard output: {output.failure.strerror}")
    return BY_SIGNAL + received[0] if received else code


def _run(command: Callable[[], object]) -> int:
    try:
        command()
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return BY_SIGNAL + signal.SIGINT
    except InputError as error:
        return _report(add_remedy(str(error), error.field))
    except MemoryError:
        return _report("there is not enough memory")
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            place = f"{error.filename}: " if error.filename else ""
            return _report(place + error.strerror)
        print(describe_without_patient_data(error), file=sys.stderr)
        return INTERNAL_ERROR
    return 0


def _report(cause: str) -> int:
    print(f"Error: {make_printable(cause)}", file=sys.stderr)
    return BAD_INPUT


@contextmanager
def _interrupt_on_signals() -> Iterator[list[int]]:
    """Make `kill` and a closed window unwind as Ctrl-C does. Yield the signals that arrived."""
    received: list[int] = []
    deaf_until = 0.0

    def interrupt(number: int, frame: object) -> None:
        nonlocal deaf_until
        # A closing window signals twice, and the second must not cut the cleaning up short.
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + SECONDS_TO_CLEAN_UP
            received.append(number)
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # A signal that is ignored, as under nohup, stays so.
    heeded = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, interrupt)
    try:
        yield received
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
