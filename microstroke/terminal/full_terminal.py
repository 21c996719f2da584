"""Asks on one live screen. A key shows what it would do at once, and counts at its Enter."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from microstroke.patient.summary import Patient
from microstroke.terminal.frame import lay_out_screen, wrap_lines
from microstroke.terminal.keyboard import ENTER, IDLE, RESIZED, Keyboard, open_keyboard
from microstroke.terminal.prompts import Prompt, Terminal, build_prompt

HOW_TO_END_A_LIST = "more keys, then n or u, and Enter"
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
        self._lines_drawn = 0
        self._rung_for: datetime | None = None

    def ask(self, prompt: Prompt, patient: Patient | None = None) -> str:
        self.use_own_screen(patient is not None)
        self.unentered, page = "", 0
        self._draw(prompt, patient, page)
        while (key := self._keys.next()) not in ENTER:
            if key == IDLE and self.refresh and (patient or prompt.live_detail):
                self._ring_if_due(latest := self.refresh())
                patient = patient and latest
                if patient and prompt.live_detail:
                    prompt = replace(prompt, detail=prompt.live_detail())
                self._draw(prompt, patient, page, over_the_last=True)
            elif key == RESIZED or (key == " " and not self.unentered):
                page += key == " "
                if patient:
                    self._draw(prompt, patient, page)
            else:
                self.unentered = _edit_line(self.unentered, key)
                if self._keys.has_more:  # of a paste, only the end is drawn
                    continue
                if patient and prompt.preview:
                    self._draw(prompt, patient, page)
                else:
                    self._draw_input(prompt.describe_line(self.unentered))
        if not patient:
            self._draw_input()
            self.console.print()
        typed, self.unentered = self.unentered, ""
        return prompt.interpret(typed)

    def show(self, content: RenderableType) -> None:
        self.use_own_screen(False)
        super().show(content)

    def use_own_screen(self, wanted: bool) -> None:
        if wanted != self.console.is_alt_screen:
            self.console.set_alt_screen(wanted)

    def _ring_if_due(self, patient: Patient) -> None:
        """Ring the bell once for each check that has fallen due."""
        for timer in patient.timers:
            if timer.is_late and timer.due_at not in (None, self._rung_for):
                self._rung_for = timer.due_at
                self.console.bell()

    def _draw(
        self, prompt: Prompt, patient: Patient | None, page: int, over_the_last: bool = False
    ) -> None:
        remark = prompt.describe_line(self.unentered)
        if self.unentered and prompt.preview and (ticked := prompt.preview(self.unentered)):
            assert ticked.ask
            shown, patient = build_prompt(ticked.ask), ticked.patient
            if shown.sheet:
                prompt = replace(prompt, text=shown.text, sheet=shown.sheet, choices=shown.choices)
            else:
                prompt = replace(prompt, items=shown.items)
                remark = remark or _describe_ticks(self.unentered, prompt)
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
            self._draw_input(remark)
        self._lines_drawn = len(lines)

    def _draw_input(self, remark: str = "") -> None:
        """Draw the input line, and leave the cursor between what is typed and the remark."""
        line = f"> {self.unentered[3 - self.console.width :]}"
        remark = f"   {remark}"[: max(self.console.width - 1 - len(line), 0)].rstrip()
        with self.console:
            self.console.control(Control(ControlType.CARRIAGE_RETURN, ERASE))
            self.console.print(Text.assemble(line, (remark, "dim")), end="", soft_wrap=True)
            self.console.control(Control.move(-len(remark)))


def _edit_line(typed: str, key: str) -> str:
    if key in BACKSPACE:
        return typed[:-1]
    if key == ERASE_LINE:
        return ""
    return (typed + key)[:LONGEST_REPLY] if len(key) == 1 and key.isprintable() else typed


def _describe_ticks(typed: str, prompt: Prompt) -> str:
    """Say how a line of ticks is ended, or what its last key means if that ends it."""
    last = typed.replace(",", " ").split()[-1].lstrip("".join(prompt.items))
    return prompt.describe_line(last) if last in prompt.choices else HOW_TO_END_A_LIST
