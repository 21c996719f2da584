"""Draws the lines that every command prints about a table that it has read."""

from collections.abc import Iterator

import polars as pl
from rich.console import RenderableType
from rich.text import Text

from microstroke.cohorts.flow import Flow, write_fault_lines
from microstroke.errors import make_printable
from microstroke.reports.figure_words import FATE_WORDS, describe_rows
from microstroke.reports.summary import FigureGrid
from microstroke.terminal.console import make_grid

LINE = 80
FAULTS_ON_SCREEN = 3


def draw_titled(title: str, text: str) -> Text:
    """Return a line with a bold title. The text may be a user's, so it is made printable."""
    return Text.assemble((title, "bold"), make_printable(text))


def draw_names(title: str, listed: list[str], width: int = LINE) -> Iterator[Text]:
    """Yield a line with as many of the names as fit the width, if there are any."""
    shown = len(listed)
    while shown > 1 and len(title) + len(", ".join(listed[:shown])) > width - 5:
        shown = min(shown - 1, width)
    if listed:
        more = ", ..." if shown < len(listed) else ""
        yield draw_titled(title, ", ".join(listed[:shown]) + more)


def draw_grid(grid: FigureGrid) -> Iterator[RenderableType]:
    table = make_grid(*map(make_printable, grid.headings))
    for row in grid.rows:
        table.add_row(*map(make_printable, row))
    if grid.rows:
        yield from (Text(), draw_titled(make_printable(grid.title), "")) if grid.title else ()
        yield table


def draw_rows(flow: Flow, in_full: bool) -> Iterator[Text]:
    """Yield what became of an audit's rows and, `in_full`, each reason for setting some aside."""
    yield draw_titled("Rows: ", describe_rows(flow))
    if in_full:
        for fate, reasons in flow.set_aside.items():
            for why, count in reasons.items():
                words = dict.fromkeys([FATE_WORDS[fate], why])
                yield draw_titled("", f"  {count:,} {': '.join(words)}")


def draw_first_faults(faults: pl.DataFrame) -> Iterator[Text]:
    if faults.height:
        yield draw_titled(f"Faults: {faults.height:,}", " (an unreadable value counts as unknown)")
        yield from (
            draw_titled("  ", words) for words in write_fault_lines(faults, FAULTS_ON_SCREEN)
        )
