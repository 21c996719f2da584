import os
import sys
import time

import pyte
import pytest

pexpect = pytest.importorskip("pexpect")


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
        deadline = time.monotonic() + 30
        while not (
            words in self.text and self.screen.display[self.screen.cursor.y].startswith(">")
        ):
            assert time.monotonic() < deadline and self._read(), f"no {words!r} in:\n{self.text}"
        return self.text

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.screen.reset()
        self.process.setwinsize(lines, columns)

    def exit_code(self):
        deadline = time.monotonic() + 30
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
