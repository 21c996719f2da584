"""Opens a terminal, and asks line by line in pipes, screen readers and plain terminals."""

import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from microstroke.inference import safety
from microstroke.patient.summary import Patient
from microstroke.terminal.console import make_console
from microstroke.terminal.patient import draw_odds_in_words, draw_pinned, draw_timers
from microstroke.terminal.prompts import Prompt, Terminal
from microstroke.terminal.streams import is_output_lost

LONGEST_LINE = 10_000
MOST_UNSEEN_QUESTIONS = 300  # enough for a script to finish its consultation


def open_terminal(plain: bool) -> AbstractContextManager[Terminal]:
    """Open the live screen if a person is at a capable terminal, and line mode otherwise."""
    console, is_typed = make_console(), sys.stdin.isatty()
    is_live = is_typed and sys.stdout.isatty() and console.is_terminal
    if is_live and not (plain or console.is_dumb_terminal or console.legacy_windows):
        from microstroke.terminal.full_terminal import open_full_terminal

        return open_full_terminal(console)
    # With the output redirected to a file, a person still has to see the questions.
    return nullcontext(LineTerminal(console, make_console(is_typed and not sys.stdout.isatty())))


class LineTerminal(Terminal):
    """Prints each prompt below the last, and repeats the patient only after a change."""

    def __init__(self, console: Console, prompts: Console) -> None:
        super().__init__(console)
        self.is_piped = not sys.stdin.isatty()
        self._prompts = prompts
        self._shown: Patient | None = None
        self._commands: dict[str, str] = {}
        self._unseen = 0

    def ask(self, prompt: Prompt, patient: Patient | None = None) -> str:
        if is_output_lost():
            self._unseen += 1
        if self._unseen > MOST_UNSEEN_QUESTIONS:  # endless input, and nothing reads the questions
            raise EOFError
        lines = []
        if patient and not self._shown:
            lines.append(Text(safety.SCOPE))
        if prompt.commands and prompt.commands != self._commands:
            lines.append(prompt.draw_commands())
            self._commands = prompt.commands
        if patient and patient != self._shown:
            lines += [
                Text(),
                *draw_timers(patient),
                *draw_pinned(patient, with_keys=True),
                *draw_odds_in_words(patient.odds),
            ]
            lines.append(Text(f"[{patient.case_mix}]"))
            self._shown = patient
        if prompt.progress:
            prompt = replace(prompt, text=f"{prompt.text} ({prompt.progress})")
        question = prompt.draw_question(self._prompts.width)
        for line in [*lines, *prompt.detail, *prompt.draw_notice(), *question]:
            line.plain = line.plain.replace("\xa0", " ")
            self._prompts.print(line, soft_wrap=True)
        self._prompts.print("> ", end="")
        reply = sys.stdin.readline(LONGEST_LINE)
        if not reply or self.is_piped:
            self._prompts.print()
        if not reply:
            raise EOFError
        return prompt.interpret(reply.lstrip("\ufeff"))
