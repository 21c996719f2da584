"""Asks on one live screen, a key at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.screens.frame import frame, wrapped
from microstroke.screens.keyboard import ENTER, IDLE, RESIZED, Keyboard, keyboard
from microstroke.screens.one_key import OneKeyReply
from microstroke.screens.prompts import Prompt, StillTyping, Terminal, key_line

ENTER_IGNORED = "(Enter is not needed after a key. Press it again to skip this one.)"
PAUSE_SECONDS = 0.5
BACKSPACE = ("\x7f", "\x08")
ERASE_LINE = "\x15"
LONGEST_REPLY = 10_000


@contextmanager
def full_terminal(console: Console) -> Iterator[Terminal]:
    with keyboard() as keys:
        terminal = FullTerminal(console, keys)
        try:
            yield terminal
        finally:
            terminal.use_own_screen(False)


class FullTerminal(Terminal):
    redraws = True

    def __init__(self, console: Console, keys: Keyboard) -> None:
        super().__init__(console)
        self._keys = keys
        self._last: OneKeyReply | None = None

    def ask(self, prompt: Prompt, assessment: Assessment | None = None) -> str:
        self.use_own_screen(assessment is not None)
        typed, page, last, self._last = prompt.typed, 0, self._last, None
        can_be_undone = bool(assessment and prompt.commands)
        self._draw(prompt, assessment, page)
        self._draw_input(typed)
        while True:
            key, remark = self._keys.next(), ""
            if last and last.is_followed_by_habit(key):
                remark = ENTER_IGNORED
            elif last and assessment and last.can_be_undone and last.goes_on_with(key, prompt):
                raise StillTyping(last.key + key)
            elif last and last.is_an_answer and key in BACKSPACE and "b" in prompt.commands:
                typed = "b"
                break
            elif key in ENTER:
                break
            elif key == IDLE and prompt.expires and not typed and not prompt.detail:
                return IDLE
            elif key == RESIZED or (key == " " and not typed):
                page += key == " "
                if assessment:
                    self._draw(prompt, assessment, page)
            elif key in (*BACKSPACE, ERASE_LINE):
                typed = typed[:-1] if key in BACKSPACE else ""
            elif len(key) == 1 and not (
                typed or prompt.hint or key.isalpha() or prompt.has_key(key)
            ):
                remark = f"({prompt.refusal(key)})"
            elif len(key) == 1 and key.isprintable():
                typed = (typed + key)[:LONGEST_REPLY]
                if (
                    len(typed) == 1
                    and prompt.has_key(key)
                    and self._stands_alone(typed, prompt, can_be_undone)
                ):
                    break
            last = None
            self._draw_input(typed, remark)
        if not assessment:
            self._draw_input(typed)
            self.console.print()
        return prompt.meaning(typed)

    def _stands_alone(self, key: str, prompt: Prompt, can_be_undone: bool) -> bool:
        """A letter that cannot be undone waits a moment, in case it begins a word."""
        reply = OneKeyReply(key, prompt, can_be_undone)
        if key.isalpha() and not can_be_undone:
            self._draw_input(key)
            if reply.goes_on_with(self._keys.peek(PAUSE_SECONDS), prompt):
                return False
        self._last = reply
        return True

    def show(self, content: RenderableType) -> None:
        self.use_own_screen(False)
        super().show(content)

    def use_own_screen(self, wanted: bool) -> None:
        if wanted != self.console.is_alt_screen:
            self.console.set_alt_screen(wanted)

    def _draw(self, prompt: Prompt, assessment: Assessment | None, page: int) -> None:
        with self.console:  # one write, so the screen does not flicker
            if assessment:
                self.console.clear()
                lines = frame(self.console, assessment, prompt, page)
            else:
                keys = [key_line(list(prompt.commands.items()))] * bool(prompt.commands)
                lines = wrapped(self.console.width, [*prompt.detail, *prompt.lines(), *keys])
            self.console.print(Text("\n").join(lines), soft_wrap=True)

    def _draw_input(self, typed: str, remark: str = "") -> None:
        with self.console:
            self.console.control(
                Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
            )
            line = Text.assemble(
                f"> {typed[3 - self.console.width :]}", (remark[: self.console.width - 3], "dim")
            )
            self.console.print(line, end="", soft_wrap=True)
