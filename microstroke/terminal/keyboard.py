"""Reads single keys, without losing or echoing any that are typed ahead."""

import codecs
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# Arrow, function and mouse keys, and a terminal's own replies, arrive as sequences whose digits and
# letters must not be taken for answers. On a slow link one comes in pieces.
SEQUENCE = r"""\x1b+ (?:
    \[M...                            # a mouse click
  | \[\[.                             # a function key on the Linux console
  | \[ [0-?]* [ -\#%-/]* [$@-~]       # most keys; rxvt ends some with $
  | O [0-9;]* [^0-9;]                 # the keypad, and F1 to F4
  | [\]P] [ -~]* (?:\a|\x1b\\)        # a terminal's reply in words
)"""
UNFINISHED = re.compile(
    r"\x1b+(?:\[M[ -~]{0,2}|\[\[|\[[0-?]*[ -#%-/]*|O[0-9;]*|[\]P][ -~]*\x1b?)?\Z"
)
KEYSTROKE = re.compile(rf"{SEQUENCE} | \r\n | .", re.DOTALL | re.VERBOSE)
ENTER = ("\r", "\n", "\r\n")
END_OF_INPUT = "\x04"
RESIZED, IDLE = "resized", "idle"
IDLE_SECONDS = 20


class KeySplitter:
    """Splits text into keys, holding back an escape sequence until its end has come."""

    def __init__(self) -> None:
        self._held = ""

    def split(self, text: str) -> list[str]:
        text, self._held, keys = self._held + text, "", []
        while text:
            if UNFINISHED.match(text):
                self._held = text
                break
            match = KEYSTROKE.match(text)
            assert match
            keys.append(match[0])
            text = text[match.end() :]
        return keys


class Keyboard:
    def __init__(self, read: Callable[[float], list[str]]) -> None:
        """Take keys from `read`, which waits up to so many seconds for them."""
        self._read = read
        self._typed: deque[str] = deque()

    @property
    def has_more(self) -> bool:
        return bool(self._typed)

    def next(self) -> str:
        """Return a key, RESIZED, or IDLE after a while."""
        if not self._typed:
            self._typed.extend(self._read(IDLE_SECONDS))
        if (key := self._typed.popleft() if self._typed else IDLE) == END_OF_INPUT:
            raise EOFError
        return key


if sys.platform == "win32":

    @contextmanager
    def open_keyboard() -> Iterator[Keyboard]:
        from microstroke.terminal.windows import read_keys

        yield Keyboard(read_keys)

else:

    @contextmanager
    def open_keyboard() -> Iterator[Keyboard]:
        import select
        import signal
        import termios
        import tty

        terminal = sys.stdin.fileno()
        resized, on_resize = os.pipe()
        splitter, decoder = (
            KeySplitter(),
            codecs.getincrementaldecoder(sys.stdin.encoding)("replace"),
        )

        def read(seconds: float) -> list[str]:
            if not (ready := select.select([terminal, resized], [], [], seconds)[0]):
                return []
            if resized in ready:
                os.read(resized, 1024)
                return [RESIZED]
            if not (content := os.read(terminal, 1024)):
                return [END_OF_INPUT]
            return splitter.split(decoder.decode(content))

        settings = termios.tcgetattr(terminal)
        handlers: dict[int, Any] = {
            signal.SIGWINCH: lambda *_: os.write(on_resize, b"."),
            signal.SIGTERM: signal.default_int_handler,
            signal.SIGTSTP: signal.SIG_IGN,
        }
        earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield Keyboard(read)
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)
            os.close(resized)
            os.close(on_resize)
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
