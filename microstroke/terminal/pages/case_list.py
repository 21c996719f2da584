"""Prints a page of stored cases, as a table or as JSON."""

import json
from functools import cache

from rich.cells import cell_len

from microstroke.blocks import Grid
from microstroke.errors import make_printable
from microstroke.knowledge.stroke_types import format_type
from microstroke.registry.fields import describe_diagnosis
from microstroke.registry.store import Summary
from microstroke.terminal.blocks import draw_blocks
from microstroke.terminal.console import make_console
from microstroke.terminal.pages.registry import format_time
from microstroke.terminal.streams import find_screen
from microstroke.workspace.cases import Page

HEADINGS = ("id", "date", "site", "reference", "patient", "led", "diagnosis")
MOST_FOLDED = 500  # rows; folding takes about a millisecond for each

# Imported cases share their time, and there are few diagnoses.
_format_time, _describe_diagnosis = cache(format_time), cache(describe_diagnosis)


def print_case_table(cases: list[Summary]) -> None:
    """Print cases in columns. A terminal folds wide cells, and in a file a case is one line."""
    columns = list(zip(HEADINGS, *map(_list_cells, cases), strict=True))
    placed = [case for case in cases if case.site]
    if all(case.leading and case.site == placed[0].site for case in placed):
        del columns[HEADINGS.index("site")]  # these are all one hospital's own consultations
    console = make_console()
    if console.is_terminal and len(cases) <= MOST_FOLDED:
        headings, *rows = zip(*columns, strict=True)
        console.print(draw_blocks([Grid(headings, rows)]))
        return
    heading, *lines = map("  ".join, zip(*map(_pad_cells, columns), strict=True))
    rule = ("-" if console.options.ascii_only else "\u2500") * cell_len(heading)
    print("\n".join(map(str.rstrip, (heading, rule, *lines))))


def print_case_json(page: Page) -> None:
    """Print each case on a line as it is read, so that a long list takes little memory."""
    screen, opening = find_screen(), '{"cases": [\n'  # JSON escapes its own control codes
    is_empty = True
    for case in page.describe_cases():
        screen.write((opening if is_empty else ",\n") + json.dumps(case))
        is_empty = False
    screen.write(opening if is_empty else "\n")
    screen.write(f'], "more": {json.dumps(page.has_more)}}}\n')


def _list_cells(case: Summary) -> tuple[str, ...]:
    return (
        case.id,
        _format_time(case.dated) if case.dated == case.recorded_at else case.dated,
        case.site or "",
        ", ".join(dict.fromkeys(filter(None, (case.label, case.reference)))),
        f"{case.age or ''} {(case.sex or '')[:1].upper()}",
        format_type(case.leading or ""),
        _describe_diagnosis(case.diagnosis, case.confirmed_by),
    )


def _pad_cells(column: tuple[str, ...]) -> list[str]:
    """Make a column's cells printable, and equally wide on the screen."""
    texts = {cell: make_printable(cell).replace("\n", " ") for cell in set(column)}
    width = max(map(cell_len, texts.values()))
    padded = {cell: text + " " * (width - cell_len(text)) for cell, text in texts.items()}
    return [padded[cell] for cell in column]
