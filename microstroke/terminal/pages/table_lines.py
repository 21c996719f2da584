"""Writes the lines that every command prints about a table that it has read."""

from collections.abc import Iterator

import polars as pl

from microstroke.blocks import Text
from microstroke.cohorts.flow import Flow, write_fault_lines
from microstroke.reports.figure_words import FATE_WORDS, describe_rows

LINE = 80
FAULTS_ON_SCREEN = 3


def list_names(title: str, listed: list[str], width: int = LINE) -> Iterator[Text]:
    """Yield a line with as many of the names as fit the width, if there are any."""
    shown = len(listed)
    while shown > 1 and len(f"{title}: {', '.join(listed[:shown])}, ...") > width:
        shown = min(shown - 1, width)
    if listed:
        more = ", ..." if shown < len(listed) else ""
        yield Text(", ".join(listed[:shown]) + more, title=title)


def list_rows(flow: Flow, in_full: bool) -> Iterator[Text]:
    """Yield what became of an audit's rows and, `in_full`, each reason for setting some aside."""
    yield Text(describe_rows(flow), title="Rows")
    if in_full:
        for fate, reasons in flow.set_aside.items():
            for why, count in reasons.items():
                yield Text(f"  {count:,} {': '.join(dict.fromkeys([FATE_WORDS[fate], why]))}")


def list_first_faults(
    faults: pl.DataFrame,
    most: int = FAULTS_ON_SCREEN,
    remark: str = "an unreadable value counts as unknown",
) -> Iterator[Text]:
    if faults.height:
        yield Text(f"{faults.height:,} ({remark})", title="Faults")
        yield from (Text(f"  {line}") for line in write_fault_lines(faults, most))
