"""Draws an audit of care."""

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.care.audit import CareAudit
from microstroke.cohorts.flow import MOST_FAULTS_LISTED, write_fault_lines
from microstroke.errors import make_printable
from microstroke.reports import care_words
from microstroke.terminal.pages.table_lines import FAULTS_ON_SCREEN, draw_grid, draw_titled


def draw_care(audit: CareAudit, in_full: bool) -> RenderableType:
    intervals, *groups = care_words.list_grids(audit)
    parts: list[RenderableType] = [
        draw_titled("Scheme: ", care_words.describe_scheme(audit)),
        draw_titled("Rows: ", care_words.describe_rows(audit)),
        Text(make_printable(care_words.describe_inputs(audit)), "dim"),
        *draw_grid(intervals),
        *(draw_titled(f"{f.title}: ", f.text) for f in care_words.describe_thrombolysis(audit)),
        *(part for grid in groups for part in draw_grid(grid)),
    ]
    if left_out := care_words.list_left_out(audit):
        parts += [Text(), draw_titled("Left out", "")]
        parts += [draw_titled("", f"  {fact.title}: {fact.text}") for fact in left_out]
    if audit.faults.height:
        lines = write_fault_lines(audit.faults, MOST_FAULTS_LISTED if in_full else FAULTS_ON_SCREEN)
        parts.append(draw_titled(f"Faults: {audit.faults.height:,}", " (none is in a median)"))
        parts += [draw_titled("  ", line) for line in lines]
    parts += [draw_titled("Note: ", note) for note in care_words.list_notes(audit)]
    if in_full:
        parts += [draw_titled("Source: ", line) for line in care_words.list_sources(audit)]
        parts.append(draw_titled("For --require: ", ", ".join(audit.figures)))
    else:
        parts.append(Text("More: --reading, --details, --by quarter, --report OUT.html", "dim"))
    return Group(*parts)
