"""Lays out an audit of care."""

from collections.abc import Iterator

from microstroke.blocks import Block, Text, entitle_each
from microstroke.care.audit import CareAudit
from microstroke.cohorts.flow import MOST_FAULTS_LISTED
from microstroke.reports import care_words
from microstroke.terminal.pages.table_lines import FAULTS_ON_SCREEN, list_first_faults


def lay_out_care(audit: CareAudit, in_full: bool) -> Iterator[Block]:
    intervals, *groups = care_words.list_grids(audit)
    yield Text(care_words.describe_scheme(audit), title="Scheme")
    yield Text(care_words.describe_rows(audit), title="Rows")
    yield Text(care_words.describe_inputs(audit), "source")
    yield intervals
    yield from care_words.describe_thrombolysis(audit)
    yield from groups
    if left_out := care_words.list_left_out(audit):
        yield Text("Left out", "heading")
        yield from (Text(f"  {line}") for line in left_out)
    most = MOST_FAULTS_LISTED if in_full else FAULTS_ON_SCREEN
    yield from list_first_faults(audit.faults, most, "none is in a median")
    yield from entitle_each("Note", care_words.list_notes(audit))
    if in_full:
        yield from entitle_each("Source", care_words.list_sources(audit))
        yield Text(", ".join(audit.figures), title="For --require")
    else:
        yield Text("More: --reading, --details, --by quarter, --report OUT.html", "source")
