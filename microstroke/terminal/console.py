"""Makes consoles and tables in which users' text is never read as markup or as a control code."""

import sys

from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment

from microstroke.errors import CONTROLS, spell_out_controls
from microstroke.terminal.streams import find_screen


class _AsText:
    def __init__(self, content: ConsoleRenderable) -> None:
        self._content = content

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for part in console.render(self._content, options):
            if part.control or not CONTROLS.search(part.text):
                yield part
            else:
                yield Segment(spell_out_controls(part.text), part.style)


class _KeepAsText(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_AsText(content) for content in renderables]


def make_console(stderr: bool = False) -> Console:
    if sys.platform == "win32":
        from microstroke.terminal.windows import allow_control_codes

        allow_control_codes()
    console = Console(file=find_screen(stderr), markup=False, emoji=False, highlight=False)
    console.soft_wrap = not console.is_terminal  # in a file or pipe a sentence stays on one line
    console.push_render_hook(_KeepAsText())
    return console
