"""Asks on one live screen, a key at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.screens.frame import frame, wrapped
from microstroke.screens.keyboard import IDLE, RESIZED, keyboard
from microstroke.screens.prompts import Prompt, Terminal, key_line

ENTER = ("\r", "\n", "\r\n")
BACKSPACE = ("\x7f", "\x08")
ERASE_LINE = "\x15"
LONGEST_REPLY = 10_000


@contextmanager
def full_terminal(console: Console) -> Iterator[Terminal]:
    with keyboard() as next_key:
        terminal = FullTerminal(console, next_key)
        try:
            yield terminal
        finally:
            terminal.use_own_screen(False)


class FullTerminal(Terminal):
    redraws = True

    def __init__(self, console: Console, next_key: Callable[[], str]) -> None:
        super().__init__(console)
        self._next_key = next_key
        self._rest_of_word = ""

    def ask(self, prompt: Prompt, assessment: Assessment | None = None) -> str:
        self.use_own_screen(assessment is not None)
        typed, page = "", 0
        self._draw(prompt, assessment, page)
        while True:
            self._draw_input(typed)
            key = self._key()
            if key in ENTER:
                break
            if key == IDLE and prompt.expires and not typed and not prompt.detail:
                return IDLE
            if key == RESIZED or (key == " " and not typed):
                page += key == " "
                if assessment:
                    self._draw(prompt, assessment, page)
            elif key in (*BACKSPACE, ERASE_LINE):
                typed = typed[:-1] if key in BACKSPACE else ""
            elif len(key) == 1 and key.isprintable():
                typed = (typed + key)[:LONGEST_REPLY]
                if prompt.is_complete(typed):
                    break
        if typed.lower() == "n" and "n" in prompt.choices:
            self._rest_of_word = "o\n"
        if not assessment:
            self._draw_input(typed)
            self.console.print()
        return prompt.meaning(typed)

    def show(self, content: RenderableType) -> None:
        self.use_own_screen(False)
        super().show(content)

    def use_own_screen(self, wanted: bool) -> None:
        if wanted != self.console.is_alt_screen:
            self.console.set_alt_screen(wanted)

    def _key(self) -> str:
        """Someone who types "no" and Enter must not skip the next question with it."""
        while True:
            key, expected = self._next_key(), self._rest_of_word
            if expected[:1] != ("\n" if key in ENTER else key.lower()):
                self._rest_of_word = ""
                return key
            self._rest_of_word = expected[1:]

    def _draw(self, prompt: Prompt, assessment: Assessment | None, page: int) -> None:
        with self.console:  # one write, so the screen does not flicker
            if assessment:
                self.console.clear()
                lines = frame(self.console, assessment, prompt, page)
            else:
                keys = [key_line(list(prompt.commands.items()))] * bool(prompt.commands)
                lines = wrapped(self.console.width, [*prompt.detail, *prompt.lines(), *keys])
            self.console.print(Text("\n").join(lines), soft_wrap=True)

    def _draw_input(self, typed: str) -> None:
        with self.console:
            self.console.control(
                Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
            )
            self.console.print(f"> {typed[3 - self.console.width :]}", end="", soft_wrap=True)
