"""Asks line by line: for pipes, screen readers and plain terminals."""

import sys

from rich.console import Console
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.screens import wording
from microstroke.screens.odds import odds_in_words, pinned
from microstroke.terminal.prompts import Prompt, Terminal, key_line

LONGEST_LINE = 10_000


class LineTerminal(Terminal):
    def __init__(self, console: Console, prompts: Console) -> None:
        super().__init__(console)
        self._prompts = prompts
        self._shown: Assessment | None = None
        self._commands: dict[str, str] = {}

    def ask(self, prompt: Prompt, assessment: Assessment | None = None) -> str:
        lines = []
        if assessment and not self._shown:
            lines.append(Text(wording.SCOPE))
        if prompt.commands and prompt.commands != self._commands:
            lines.append(key_line(list(prompt.commands.items())))
            self._commands = prompt.commands
        if assessment and assessment is not self._shown:
            lines += [Text(), *pinned(assessment), *odds_in_words(assessment)]
            lines.append(Text(f"[{wording.prior_words(assessment)}]"))
            self._shown = assessment
        for line in [*lines, *prompt.detail, *prompt.lines()]:
            line.plain = line.plain.replace("\xa0", " ")
            self._prompts.print(line, soft_wrap=True)
        self._prompts.print("> ", end="")
        reply = sys.stdin.readline(LONGEST_LINE)
        if not reply or not sys.stdin.isatty():
            self._prompts.print()
        if not reply:
            raise EOFError
        return prompt.meaning(reply.lstrip("\ufeff"))
