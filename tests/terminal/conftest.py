import io
import os
import sys
import time
from datetime import UTC, datetime, timedelta

import pyte
import pytest
from rich.console import Console

from microstroke.terminal.bedside import Bedside
from microstroke.terminal.full_terminal import FullTerminal
from microstroke.terminal.keyboard import END_OF_INPUT, Keyboard
from microstroke.workspace.patients import start_consultation
from tests.helpers import assessed

pexpect = pytest.importorskip("pexpect")
# A screen can arrive in pieces, and the likeliest type's bar begins with ">" too.
INPUT_LINE = b"\x1b[2K> "


class Screen:
    """The program in a real pseudo-terminal, and what that terminal would show."""

    def __init__(self, arguments, size, environment):
        self.screen = pyte.HistoryScreen(size[0], size[1])
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "microstroke", *arguments.split()],
            dimensions=size[::-1],
            env=os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment,
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys, then):
        self.process.send(keys)
        return self.wait_for(then)

    def wait_for(self, words):
        """Until the words are on screen and the input line has been drawn."""
        deadline = time.monotonic() + 120
        while not (INPUT_LINE in self.raw.rpartition(b"\n")[2] and words in self.text):
            assert time.monotonic() < deadline and self._read(), f"no {words!r} in:\n{self.text}"
        return self.text

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.screen.reset()
        self.process.setwinsize(lines, columns)

    def exit_code(self):
        deadline = time.monotonic() + 120
        while self._read():
            assert time.monotonic() < deadline, self.text
        self.process.close()
        return self.process.exitstatus

    def _read(self):
        try:
            data = self.process.read_nonblocking(65536, 0.1)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True


@pytest.fixture
def start():
    started = []

    def start(arguments="", size=(80, 24), **environment):
        started.append(Screen(arguments, size, environment))
        return started[-1]

    yield start
    for screen in started:
        screen.process.close(force=True)


@pytest.fixture
def watch(zone):
    """Runs the live screen in this process on a clock of its own, and returns what was seen.

    Each step is keys to type, a timedelta to sit idle for, or both as a pair: the time then passes
    just before the keys. The keys of one step come together, as in a paste.
    The result is the screen before each step and after the last, and then
    everything that was printed.
    """

    def watch(findings, *steps, at="2027-01-02T15:00", size=(80, 24), label="", asks_all=False):
        clock, pending, seen = [datetime.fromisoformat(at).replace(tzinfo=UTC)], list(steps), []
        output = io.StringIO()

        def read(seconds):
            screen = pyte.Screen(*size)
            pyte.Stream(screen).feed(
                output.getvalue().rpartition("\x1b[2J")[2].replace("\n", "\r\n")
            )
            seen.append(" ".join(" ".join(screen.display).split()))
            step = pending.pop(0) if pending else END_OF_INPUT
            if not isinstance(step, tuple):
                step = (step, "") if isinstance(step, timedelta) else (timedelta(), step)
            clock[0] += step[0]
            return list(step[1])

        console = Console(
            file=output,
            width=size[0],
            height=size[1],
            force_terminal=True,
            markup=False,
            highlight=False,
            soft_wrap=False,
            _environ={"TERM": "xterm"},
        )
        consultation = start_consultation(
            assessed(findings), asks_all, lambda: clock[0].astimezone(), label
        )
        Bedside(consultation, FullTerminal(console, Keyboard(read))).consult()
        return *seen[: len(steps) + 1], " ".join(output.getvalue().split())

    return watch
