"""Draws an audit on one screen, and its details on request."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.auditing.audit import Audit
from microstroke.auditing.inputs import is_registry
from microstroke.cohorts.flow import MOST_FAULTS_LISTED, write_fault_lines
from microstroke.errors import make_printable
from microstroke.knowledge.stroke_types import format_type
from microstroke.reports.figure_words import format_in_cell, format_with_counts
from microstroke.reports.summary import FigureGrid, describe_inputs, list_facts, list_grids
from microstroke.terminal.console import make_grid
from microstroke.terminal.pages.table_lines import (
    LINE,
    draw_first_faults,
    draw_grid,
    draw_names,
    draw_rows,
    draw_titled,
)
from microstroke.terminal.remedies import add_remedy

Parts = Iterator[RenderableType]


def draw_audit(audit: Audit, in_full: bool) -> RenderableType:
    parts = list(draw_opening(audit, in_full))
    for fact in list_facts(audit):
        parts.append(draw_titled(f"{fact.title}: " if fact.title else "  ", fact.text))
    parts += _draw_confusion(audit)
    for grid in list_grids(audit):
        parts += draw_grid(grid)
    parts += _draw_details(audit) if in_full else _draw_loose_ends(audit)
    return Group(*parts)


def draw_opening(audit: Audit, in_full: bool) -> Parts:
    """Yield what became of the rows, and what the audit used."""
    yield from draw_rows(audit.table.flow, in_full)
    yield Text(make_printable(describe_inputs(audit)), "dim")


def _draw_confusion(audit: Audit) -> Parts:
    types = ("thr", "emb", "lac", "ICH", "SAH")
    grid = make_grid("true/leading", *types, "sensitivity", "AUC")
    grid.box = None
    for column in grid.columns[1 : len(types) + 1]:
        column.justify = "right"
    for label, counts in audit.confusion.items():
        own = [audit.figures.get(f"{label}_{name}") for name in ("sensitivity", "auc")]
        if any(counts.values()):
            cells = (format_in_cell(estimate) if estimate else "" for estimate in own)
            grid.add_row(format_type(label), *map(str, counts.values()), *cells)
    if grid.rows:
        yield grid


def _draw_loose_ends(audit: Audit) -> Parts:
    """Yield a line each for the missed bleeds, the faults and what was not used, and the notes."""
    count, cases = audit.missed_bleeds
    yield from draw_names(
        f"Bleeds missed by odds and warnings ({count:,}): ", [case["id"] for case in cases]
    )
    yield from _draw_duplicates(audit, LINE)
    yield from draw_first_faults(audit.table.faults)
    yield from draw_names(
        f"Unused columns ({len(audit.table.unused_columns)}): ", audit.table.unused_columns
    )
    if audit.scored:
        missing = audit.uncovered_findings
        yield from draw_names(f"Findings not recorded ({len(missing)}): ", missing)
    yield from _draw_notes(audit)
    reading = "" if is_registry(audit.table) else "--reading, "
    reading += "--care, " if audit.table.has_times or is_registry(audit.table) else ""
    yield Text(
        f"More: {reading}--details, --report OUT.html, --missed OUT.xlsx, --explain ID", "dim"
    )


def _draw_details(audit: Audit) -> Parts:
    figures = [[name, format_with_counts(own, 3)] for name, own in audit.figures.items()]
    yield from draw_grid(FigureGrid("Every figure", ["its name for --require", ""], figures))
    yield from _draw_cases("Bleeds missed by odds and warnings", *audit.missed_bleeds)
    yield from _draw_cases("Errors, most confident first", *audit.confident_errors)
    yield Text()
    yield from (
        draw_titled("Fault: ", line)
        for line in write_fault_lines(audit.table.faults, MOST_FAULTS_LISTED)
    )
    yield from _draw_duplicates(audit, 10**6)
    yield from draw_names("Unused columns: ", audit.table.unused_columns, 10**6)
    yield from draw_names("Findings not recorded: ", audit.uncovered_findings, 10**6)
    yield from _draw_notes(audit)


def _draw_duplicates(audit: Audit, width: int) -> Parts:
    pairs = [" = ".join(pair) for pair in audit.likely_duplicates]
    yield from draw_names(f"Likely duplicates, scored twice ({len(pairs):,}): ", pairs, width)


def _draw_notes(audit: Audit) -> Parts:
    for note, field in audit.fields_by_note.items():
        yield draw_titled("Note: ", add_remedy(note, field))


def _draw_cases(title: str, count: int, cases: list[dict[str, Any]]) -> Parts:
    rows = []
    for case in cases:
        chances = (case[f"p_{case['predicted']}"], case["hemorrhage"])
        labels = map(format_type, (case["diagnosis"], case["predicted"]))
        rows.append([case["id"], *labels, *(f"{chance:.0%}" for chance in chances)])
    headings = ["id", "true", "led", "its chance", "bleed"]
    yield from draw_grid(FigureGrid(f"{title} ({len(cases)} of {count:,})", headings, rows))
