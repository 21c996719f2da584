"""Lists what an import has to ask of the hospital, and writes that as one sheet."""

import json
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import polars as pl

from microstroke.file_formats.csv_writer import write_csv
from microstroke.files import replace_output
from microstroke.registry.importing import Incoming
from microstroke.registry.outcomes import Outcome

LONGEST_PENDING = 30  # days
DOUBTFUL = "Is this a correction of that case, or another admission?"


class Query(NamedTuple):
    id: str | None
    column: str
    value: str | None
    question: str
    kind: str  # fault, conflict, duplicate or pending
    site: str | None = None
    row: int | None = None


def list_queries(db: Connection, incoming: Incoming, outcome: Outcome) -> Iterator[Query]:
    """Yield the faults, the conflicts, the likely duplicates and the diagnoses long pending."""
    headers = {use: c.name for c in reversed(incoming.table.reading.columns) for use in c.gives}
    only_site = next(iter(outcome.sites)) if len(outcome.sites) == 1 else None
    for row, column, value, problem, own_id, site in incoming.faults.iter_rows():
        question = f"Please correct this row, which was not imported ({problem})."
        yield Query(own_id, column, value, question, "fault", site or only_site, row)
    for conflict in outcome.conflicts:
        ask = "Which is right?" if conflict.kind == "conflicts" else DOUBTFUL
        for name, old, new in conflict.list_values() or [("site", "another site", None)]:
            question = f"The registry has {old or 'nothing'} here for {conflict.case_id}. {ask}"
            row = conflict.row
            yield Query(row.own_id, headers.get(name, name), new, question, "conflict", row.site)
    for new, old in () if outcome.renamed_site else outcome.duplicates:  # that is ours to mend
        question = f"Is this the same stroke as {old}? It looks like a duplicate."
        yield Query(new, headers.get("id", "id"), new, question, "duplicate", only_site)
    pending = db.execute(  # the hospital knows a bedside case only by its reference
        "SELECT ifnull(reference, id), site, substr(dated, 1, 10) FROM cases "
        "WHERE diagnosis IS NULL AND dated < ? "
        "AND ifnull(site, '') IN (SELECT value FROM json_each(?)) ORDER BY dated",
        [
            (date.today() - timedelta(LONGEST_PENDING)).isoformat(),
            json.dumps([site or "" for site in outcome.sites]),
        ],
    )
    for own_id, site, day in pending.fetchall():
        question = f"What is the diagnosis? It has been pending since {day}."
        column = headers.get("diagnosis", "diagnosis")
        yield Query(own_id, column, None, question, "pending", site)


def write_queries(queries: list[Query], path: Path) -> None:
    schema = dict.fromkeys(Query._fields, pl.String) | {"row": pl.Int64}
    table = pl.DataFrame(queries, schema, orient="row")
    if path.suffix.lower() == ".csv":
        write_csv(table, path)
        return
    from microstroke.file_formats.workbook_writer import write_workbook

    with replace_output(path) as scratch:
        write_workbook([table], scratch, ["row"])
