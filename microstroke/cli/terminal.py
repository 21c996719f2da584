"""Chooses between the live screen and asking line by line."""

import sys
from contextlib import AbstractContextManager, nullcontext

from microstroke.inference.assessment import Assessment
from microstroke.terminal.console import make_console
from microstroke.terminal.line_terminal import LineTerminal
from microstroke.terminal.prompts import Prompt, Terminal
from microstroke.terminal.streams import is_output_lost

MOST_UNSEEN_QUESTIONS = 300  # enough for a script to finish its consultation


class PipedTerminal(LineTerminal):
    """A terminal that ends endless input once nothing reads the questions any more."""

    unseen = 0

    def ask(self, prompt: Prompt, assessment: Assessment | None = None) -> str:
        if is_output_lost():
            self.unseen += 1
        if self.unseen > MOST_UNSEEN_QUESTIONS:
            raise EOFError
        return super().ask(prompt, assessment)


def open_terminal(plain: bool) -> AbstractContextManager[Terminal]:
    console, typed = make_console(), sys.stdin.isatty()
    live = typed and sys.stdout.isatty() and console.is_terminal
    if live and not (plain or console.is_dumb_terminal or console.legacy_windows):
        from microstroke.terminal.full_terminal import full_terminal

        return full_terminal(console)
    # With the output redirected to a file, a person still has to see the questions.
    return nullcontext(PipedTerminal(console, make_console(typed and not sys.stdout.isatty())))
