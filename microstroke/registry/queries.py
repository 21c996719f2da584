"""Lists what an import has to ask of the hospital, and writes that as one sheet."""

import json
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import polars as pl

from microstroke.cohorts.same_patient import FURTHER
from microstroke.file_formats.csv_writer import write_csv
from microstroke.files import replace_output
from microstroke.registry import store
from microstroke.registry.case import Case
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
    admitted: str | None = None
    row: int | None = None


def list_queries(db: Connection, incoming: Incoming, outcome: Outcome) -> Iterator[Query]:
    """Yield the faults, the conflicts, the likely duplicates and the diagnoses long pending."""
    headers = {use: c.name for c in reversed(incoming.table.reading.columns) for use in c.gives}
    only_site = next(iter(outcome.sites)) if len(outcome.sites) == 1 else None
    for row, column, value, problem, own_id, site in incoming.faults.iter_rows():
        question = f"Please correct this row, which was not imported ({problem})."
        yield Query(own_id, column, value, question, "fault", site or only_site, row=row)
    for conflict in outcome.conflicts:
        ask = "Which is right?" if conflict.kind == "conflicts" else DOUBTFUL
        for name, old, new in conflict.list_values() or [("site", "another site", None)]:
            question = f"The registry has {old or 'nothing'} here for {conflict.case_id}. {ask}"
            column = headers.get(name, name)
            yield _ask_about(conflict.row, column, new, question, "conflict")
    for new, old in () if outcome.renamed_site else outcome.duplicates:  # that is ours to mend
        question = f"Is this the same stroke as {old}? It looks like a duplicate."
        for case in (case for case in store.find_named(db, new) if case.id == new):
            yield _ask_about(case, headers.get("id", "id"), case.own_id, question, "duplicate")
    pending = store.read_cases(
        db,
        "diagnosis IS NULL AND dated < ? AND ifnull(site, '') IN (SELECT value FROM json_each(?)) "
        "ORDER BY dated, number",
        [
            (date.today() - timedelta(LONGEST_PENDING)).isoformat(),
            json.dumps([site or "" for site in outcome.sites]),
        ],
        shown_id="id",
    )
    question = f"What is the diagnosis? It has been pending for over {LONGEST_PENDING} days."
    for case in pending:
        yield _ask_about(case, headers.get("diagnosis", "diagnosis"), None, question, "pending")


def _ask_about(case: Case, column: str, value: str | None, question: str, kind: str) -> Query:
    """Name a case as its hospital does: a bedside one by its reference, and without our #2."""
    known_as = (case.prediction_json and case.reference) or FURTHER.sub("", case.own_id)
    return Query(known_as, column, value, question, kind, case.site, case.admitted)


def write_queries(queries: list[Query], path: Path) -> None:
    schema = dict.fromkeys(Query._fields, pl.String) | {"row": pl.Int64}
    table = pl.DataFrame(queries, schema, orient="row")
    if path.suffix.lower() == ".csv":
        write_csv(table, path)
        return
    from microstroke.file_formats.workbook_writer import write_workbook

    with replace_output(path) as scratch:
        write_workbook([table], scratch, ["row"])
