"""Draws blocks of text on the terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke import blocks
from microstroke.errors import make_printable
from microstroke.terminal.console import make_grid

KEY = "bold cyan"
STYLES = {"heading": "bold", "source": "dim"}


def draw_blocks(page: Iterable[blocks.Block]) -> RenderableType:
    """Draw a page, with an empty line above each heading but the first."""
    parts: list[RenderableType] = []
    for block in page:
        if isinstance(block, blocks.Grid):
            grid = make_grid(*block.headings)
            for row in block.rows:
                grid.add_row(*row)
            parts.append(grid)
        else:
            parts += [Text()] if parts and block.kind == "heading" else []
            parts.append(draw_text(block))
    return Group(*parts)


def draw_text(block: blocks.Text) -> Text:
    """Draw one paragraph, with its title in bold."""
    text = Text(make_printable(str(block)), STYLES.get(block.kind, ""))
    if block.title:
        text.stylize("bold", 0, len(f"{block.bullet}{block.title}:"))
    return text


def keep_unbroken(words: str) -> str:
    """Use no-break spaces, so that a "no" or a key stays on one line with what it belongs to."""
    return words.replace(" ", "\xa0")


def draw_keys(keys: list[tuple[str, str]], gap: str = "  ") -> Text:
    """Draw keys with their labels on one line."""
    entries = (
        Text.assemble((f"[{key}]", KEY), keep_unbroken(f" {label}".rstrip())) for key, label in keys
    )
    return Text(gap).join(entries)
