"""Guards the standard streams: no text drives the terminal, and no failure stops the work."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO, cast

from microstroke.errors import spell_out_controls


class Output(io.TextIOBase):
    """An output stream that remembers a failure and drops the rest, so the command can finish."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding if self._stream else "utf-8"

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno() if self._stream else super().fileno()

    def write(self, text: str) -> int:
        try:
            if self._stream:
                self._stream.write(text)
            elif text:
                raise OSError(errno.EBADF, "it is closed")
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            if self._stream and not self._stream.closed:
                self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            error = BrokenPipeError(errno.EPIPE, "nothing reads it")
        self.failure = self.failure or error
        # What is still buffered would fail again as Python exits.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self.fileno())


class TextOutput(Output):
    """An output stream that spells out control codes, whoever prints them."""

    def __init__(self, screen: Output) -> None:
        super().__init__(cast(TextIO, screen))
        self.screen = screen

    def write(self, text: str) -> int:
        super().write(spell_out_controls(text))
        return len(text)


class ClosedInput(io.RawIOBase):
    """Stands in for a closed standard input, which only matters to a command that reads it."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Not an InputError, which a prompt would answer by asking again.
        raise OSError(errno.EBADF, "cannot read standard input: it is closed")


@contextmanager
def guard_streams() -> Iterator[Output]:
    """Put the guards in place. Yield standard output, whose failure the caller must report."""
    earlier = sys.stdin, sys.stdout, sys.stderr
    # Windows would give a pipe or a file its local code page, which turns most letters into "?".
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in earlier:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    output, notes = Output(sys.stdout), Output(sys.stderr)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(ClosedInput()), "utf-8")
    sys.stdout, sys.stderr = TextOutput(output), TextOutput(notes)
    try:
        yield output
    finally:
        output.flush()
        notes.flush()
        sys.stdin, sys.stdout, sys.stderr = earlier


def find_screen(stderr: bool = False) -> TextIO:
    """Return the stream that lets control codes through, for the code that draws with them."""
    stream = sys.stderr if stderr else sys.stdout
    return cast(TextIO, stream.screen) if isinstance(stream, TextOutput) else stream


def is_output_lost() -> bool:
    screen = find_screen()
    return isinstance(screen, Output) and screen.failure is not None
