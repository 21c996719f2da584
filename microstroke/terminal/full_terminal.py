"""Asks on one live screen, a key at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from microstroke.consultation.view import Patient
from microstroke.terminal.frame import lay_out_screen, wrap_lines
from microstroke.terminal.keyboard import ENTER, IDLE, RESIZED, Keyboard, open_keyboard
from microstroke.terminal.one_key import OneKeyReply
from microstroke.terminal.prompts import Prompt, StillTyping, Terminal

ENTER_IGNORED = "(Enter is not needed after a key. Press it again to skip this one.)"
PAUSE_SECONDS = 0.5
BACKSPACE = ("\x7f", "\x08")
ERASE_LINE = "\x15"
ERASE = (ControlType.ERASE_IN_LINE, 2)
LONGEST_REPLY = 10_000


@contextmanager
def open_full_terminal(console: Console) -> Iterator[Terminal]:
    with open_keyboard() as keys:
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
        self._before: OneKeyReply | None = None
        self._lines_drawn = 0

    def ask(self, prompt: Prompt, patient: Patient | None = None) -> str:
        self.use_own_screen(patient is not None)
        typed, page, last, self._last = prompt.typed, 0, self._last, None
        can_be_undone = bool(patient and prompt.commands and not prompt.is_free_text)
        before, self._before = self._before, None  # the reply that this typing followed at once
        self._draw(prompt, patient, page)
        self._draw_input(typed)
        while True:
            key, remark = self._keys.next(), ""
            if last and patient and last.may_go_on_with(key, prompt):
                before = last
            if before and not self._may_go_on_from(before, typed, key, prompt):
                before = None
            if last and last.is_followed_by_habit(key):
                remark = ENTER_IGNORED
            elif last and last.is_an_answer and key in BACKSPACE and "b" in prompt.commands:
                typed = "b"
                break
            elif key in ENTER:
                break
            elif key == IDLE and self.refresh and (patient or prompt.live_detail):
                latest = self.refresh()
                patient = patient and latest
                if patient and prompt.live_detail:
                    prompt = replace(prompt, detail=prompt.live_detail())
                self._draw(prompt, patient, page, over_the_last=True)
            elif key == RESIZED or (key == " " and not typed):
                page += key == " "
                if patient:
                    self._draw(prompt, patient, page)
            elif key in (*BACKSPACE, ERASE_LINE):
                typed = typed[:-1] if key in BACKSPACE else ""
            elif len(key) == 1 and not (
                typed or prompt.hint or key.isalpha() or prompt.has_key(key)
            ):
                remark = f"({prompt.describe_refusal(key)})"
            elif len(key) == 1 and key.isprintable():
                typed = (typed + key)[:LONGEST_REPLY]
                if (
                    len(typed) == 1
                    and prompt.has_key(key)
                    and self._stands_alone(typed, prompt, can_be_undone, before)
                ):
                    break
            last = None
            self._draw_input(typed, remark)
        if not patient:
            self._draw_input(typed)
            self.console.print()
        self.unentered = ""
        return prompt.interpret(typed)

    def _may_go_on_from(self, before: OneKeyReply, typed: str, key: str, prompt: Prompt) -> bool:
        """Say whether the typing may yet be the rest of a word. Raises StillTyping once it is."""
        is_enter = key in ENTER
        if not (is_enter or (len(key) == 1 and key.isprintable())):
            return False
        text = typed if is_enter else typed + key
        if letters := before.find_word_begun(text, prompt, is_complete=is_enter):
            if is_enter:
                self._keys.put_back(key)
            # What is left of the run may still belong to the same word.
            self._before = before.run[-len(letters)].before
            raise StillTyping(letters, text)
        return True

    def _stands_alone(
        self, key: str, prompt: Prompt, can_be_undone: bool, before: OneKeyReply | None
    ) -> bool:
        """Say whether a key is a whole reply. One that cannot be undone waits for another."""
        is_in_run = before and can_be_undone and before.may_precede(key)
        reply = OneKeyReply(key, prompt, can_be_undone, before if is_in_run else None)
        if not can_be_undone and (key.isalpha() or prompt.is_free_text):
            self._draw_input(key)
            following = self._keys.peek(PAUSE_SECONDS)
            is_text = prompt.is_free_text and following.isprintable()
            if len(following) == 1 and (is_text or reply.find_word_begun(following, prompt)):
                return False
        self._last = reply
        return True

    def show(self, content: RenderableType) -> None:
        self.use_own_screen(False)
        super().show(content)

    def use_own_screen(self, wanted: bool) -> None:
        if wanted != self.console.is_alt_screen:
            self.console.set_alt_screen(wanted)

    def _draw(
        self, prompt: Prompt, patient: Patient | None, page: int, over_the_last: bool = False
    ) -> None:
        with self.console:  # one write, so the screen does not flicker
            if patient:
                self.console.clear()
                lines = lay_out_screen(self.console, patient, prompt, page)
            else:
                if over_the_last:
                    up = [(ControlType.CURSOR_UP, 1), ERASE] * self._lines_drawn
                    self.console.control(Control(ControlType.CARRIAGE_RETURN, ERASE, *up))
                detail = prompt.live_detail() if prompt.live_detail else prompt.detail
                keys = [prompt.draw_commands()] if prompt.commands else []
                lines = wrap_lines(
                    self.console.width,
                    [
                        *detail,
                        *prompt.draw_notice(),
                        *prompt.draw_question(self.console.width),
                        *keys,
                    ],
                )
            self.console.print(Text("\n").join(lines), soft_wrap=True)
        self._lines_drawn = len(lines)

    def _draw_input(self, typed: str, remark: str = "") -> None:
        self.unentered = typed
        with self.console:
            self.console.control(Control(ControlType.CARRIAGE_RETURN, ERASE))
            line = Text.assemble(
                f"> {typed[3 - self.console.width :]}", (remark[: self.console.width - 3], "dim")
            )
            self.console.print(line, end="", soft_wrap=True)
