"""The one way to make a console, so that users' text is never read as markup, and a table."""

from rich import box
from rich.console import Console
from rich.table import Table


def make_console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    console.soft_wrap = not console.is_terminal  # in a file or pipe a sentence stays on one line
    return console


def plain_grid(*headings: str) -> Table:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    return grid
