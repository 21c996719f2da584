"""Single keys, without losing or echoing any that are typed ahead."""

import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# Arrow and function keys arrive as sequences whose last letter must not be taken for an answer.
KEYSTROKE = re.compile(r"\x1b(?:\[\[?[0-9;]*[@-~]|O.)?|\r\n|.", re.DOTALL)
END_OF_INPUT = "\x04"
RESIZED, IDLE = "resized", "idle"
IDLE_SECONDS = 20

if sys.platform == "win32":

    @contextmanager
    def keyboard() -> Iterator[Callable[[], str]]:
        import typer

        yield typer.getchar

else:

    @contextmanager
    def keyboard() -> Iterator[Callable[[], str]]:
        """Yields a function that waits for a key, a resized window or some idle seconds."""
        import select
        import signal
        import termios
        import tty

        terminal = sys.stdin.fileno()
        resized, on_resize = os.pipe()
        typed: deque[str] = deque()

        def next_key() -> str:
            while not typed:
                if not (ready := select.select([terminal, resized], [], [], IDLE_SECONDS)[0]):
                    return IDLE
                if resized in ready:
                    os.read(resized, 1024)
                    return RESIZED
                text = os.read(terminal, 1024).decode(sys.stdin.encoding, "replace")
                typed.extend(KEYSTROKE.findall(text or END_OF_INPUT))
            if (key := typed.popleft()) == END_OF_INPUT:
                raise EOFError
            return key

        settings = termios.tcgetattr(terminal)
        handlers: dict[int, Any] = {
            signal.SIGWINCH: lambda *_: os.write(on_resize, b"."),
            signal.SIGTERM: signal.default_int_handler,
            signal.SIGTSTP: signal.SIG_IGN,
        }
        earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield next_key
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)
            os.close(resized)
            os.close(on_resize)
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
