"""Draws blocks of text on the terminal."""

from collections.abc import Iterable

from rich.console import Group, JustifyMethod, RenderableType
from rich.text import Text

from microstroke import blocks
from microstroke.errors import make_printable

KEY = "bold cyan"
STYLES = {"heading": "bold", "strong": "bold", "source": "dim", "caution": "yellow"}


def draw_blocks(page: Iterable[blocks.Block]) -> RenderableType:
    """Draw a page, with an empty line above each heading but the first."""
    parts: list[RenderableType] = []
    for block in page:
        if isinstance(block, blocks.Grid):
            parts += [Text(), draw_text(blocks.Text(block.title, "heading"))] if block.title else []
            parts.append(_draw_grid(block))
        else:
            parts += [Text()] if parts and block.kind == "heading" else []
            parts.append(draw_text(block))
    return Group(*parts)


def _draw_grid(block: blocks.Grid) -> RenderableType:
    from rich import box
    from rich.table import Table  # the bedside draws none, and starts sooner without

    rule = None if block.is_compact else box.SIMPLE_HEAD
    grid = Table(box=rule, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(block.headings):
        is_right = block.is_compact and all(row[place].isdigit() for row in block.rows)
        side: JustifyMethod = "right" if is_right else "left"
        grid.add_column(make_printable(heading), overflow="fold", justify=side)
    for row in block.rows:
        grid.add_row(*map(make_printable, row))
    return grid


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
