"""Chooses between the live screen and asking line by line."""

import sys
from contextlib import AbstractContextManager, nullcontext

from microstroke.screens.console import make_console
from microstroke.screens.prompts import Terminal


def open_terminal(plain: bool) -> AbstractContextManager[Terminal]:
    console, typed = make_console(), sys.stdin.isatty()
    live = typed and sys.stdout.isatty() and console.is_terminal
    if live and not (plain or console.is_dumb_terminal or console.legacy_windows):
        from microstroke.screens.full_terminal import full_terminal

        return full_terminal(console)
    from microstroke.screens.line_terminal import LineTerminal

    # With the output redirected to a file, a person still has to see the questions.
    return nullcontext(LineTerminal(console, make_console(typed and not sys.stdout.isatty())))
