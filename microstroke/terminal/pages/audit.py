"""Lays out an audit on one screen, and its details on request."""

from collections.abc import Iterator
from typing import Any

from microstroke.auditing.audit import Audit
from microstroke.auditing.inputs import is_registry
from microstroke.blocks import Block, Grid, Text, entitle_each
from microstroke.cohorts.flow import MOST_FAULTS_LISTED, write_fault_lines
from microstroke.knowledge.stroke_types import format_type
from microstroke.reports.figure_words import format_in_cell, format_with_counts
from microstroke.reports.summary import describe_inputs, list_facts, list_grids
from microstroke.terminal.pages.table_lines import LINE, list_first_faults, list_names, list_rows
from microstroke.terminal.remedies import add_remedy

MISSED = "Bleeds missed by odds and warnings"
ANY_WIDTH = 10**6


def lay_out_audit(audit: Audit, in_full: bool) -> Iterator[Block]:
    yield from lay_out_opening(audit, in_full)
    yield from (fact if fact.title else Text(f"  {fact}") for fact in list_facts(audit))
    if audit.scored:
        yield _tabulate_confusion(audit)
    yield from (grid for grid in list_grids(audit) if grid.rows)
    yield from _list_details(audit) if in_full else _list_loose_ends(audit)
    yield from entitle_each("Note", (add_remedy(*note) for note in audit.fields_by_note.items()))
    if not in_full:
        more = "" if is_registry(audit.table) else "--reading, "
        more += "--care, " if audit.table.has_times or is_registry(audit.table) else ""
        more += "--details, --report OUT.html, --missed OUT.xlsx, --explain ID"
        yield Text(f"More: {more}", "source")


def lay_out_opening(audit: Audit, in_full: bool) -> Iterator[Text]:
    """Yield what became of the rows, and what the audit used."""
    yield from list_rows(audit.table.flow, in_full)
    yield Text(describe_inputs(audit), "source")


def _tabulate_confusion(audit: Audit) -> Grid:
    headings = ("true/leading", "thr", "emb", "lac", "ICH", "SAH", "sensitivity", "AUC")
    grid = Grid(headings, is_compact=True)
    for label, counts in audit.confusion.items():
        own = [audit.figures.get(f"{label}_{name}") for name in ("sensitivity", "auc")]
        if any(counts.values()):
            cells = (format_in_cell(estimate) if estimate else "" for estimate in own)
            grid.add_row(format_type(label), *map(str, counts.values()), *cells)
    return grid


def _list_loose_ends(audit: Audit) -> Iterator[Text]:
    """Yield a line each for the missed bleeds, the faults and what was not used."""
    count, cases = audit.missed_bleeds
    unused, missing = audit.table.unused_columns, audit.uncovered_findings
    yield from list_names(f"{MISSED} ({count:,})", [case["id"] for case in cases])
    yield from _list_duplicates(audit, LINE)
    yield from list_first_faults(audit.table.faults)
    yield from list_names(f"Unused columns ({len(unused)})", unused)
    if audit.scored:
        yield from list_names(f"Findings not recorded ({len(missing)})", missing)


def _list_details(audit: Audit) -> Iterator[Block]:
    figures = Grid(("its name for --require", ""), title="Every figure")
    for name, estimate in audit.figures.items():
        figures.add_row(name, format_with_counts(estimate, 3))
    yield figures
    yield from _list_cases(MISSED, *audit.missed_bleeds)
    yield from _list_cases("Errors, most confident first", *audit.confident_errors)
    yield Text()
    yield from entitle_each("Fault", write_fault_lines(audit.table.faults, MOST_FAULTS_LISTED))
    yield from _list_duplicates(audit, ANY_WIDTH)
    yield from list_names("Unused columns", audit.table.unused_columns, ANY_WIDTH)
    yield from list_names("Findings not recorded", audit.uncovered_findings, ANY_WIDTH)


def _list_duplicates(audit: Audit, width: int) -> Iterator[Text]:
    pairs = [" = ".join(pair) for pair in audit.likely_duplicates]
    return list_names(f"Likely duplicates, scored twice ({len(pairs):,})", pairs, width)


def _list_cases(title: str, count: int, cases: list[dict[str, Any]]) -> list[Grid]:
    headings = ("id", "true", "led", "its chance", "bleed")
    grid = Grid(headings, title=f"{title} ({len(cases)} of {count:,})")
    for case in cases:
        chances = (case[f"p_{case['predicted']}"], case["hemorrhage"])
        labels = map(format_type, (case["diagnosis"], case["predicted"]))
        grid.add_row(case["id"], *labels, *(f"{chance:.0%}" for chance in chances))
    return [grid] if cases else []
