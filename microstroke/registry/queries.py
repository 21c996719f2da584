"""Lists what an import has to ask of the hospital, and writes that as one sheet."""

import json
import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import polars as pl

from microstroke.cohorts.same_patient import FURTHER, WHO
from microstroke.file_formats.csv_writer import write_csv
from microstroke.files import replace_output
from microstroke.registry import store
from microstroke.registry.case import Case
from microstroke.registry.importing import Incoming, locate_faults
from microstroke.registry.outcomes import Outcome

LONGEST_PENDING = 30  # days
DOUBTFUL = "Is this row a correction, or another admission?"
CORRECTIONS = {
    "fault": "Please correct this row, which was not imported",
    "care": "Please correct this cell about the care, which counts as unknown",
}


class Query(NamedTuple):
    id: str | None
    column: str
    value: str | None
    question: str
    kind: str  # fault, care, conflict, duplicate or pending
    site: str | None = None
    admitted: str | None = None
    patient: str | None = None  # the age and sex, by which a row without an id is found
    row: int | None = None


def list_queries(
    db: Connection, incoming: Incoming, outcome: Outcome, care_faults: pl.DataFrame
) -> Iterator[Query]:
    """Yield the faults, the conflicts, the likely duplicates and the diagnoses long pending."""
    headers = {use: c.name for c in reversed(incoming.table.reading.columns) for use in c.gives}
    only_site = next(iter(outcome.sites)) if len(outcome.sites) == 1 else None
    name = _SentIds(incoming)

    def ask(case: Case, field: str, value: str | None, question: str, kind: str) -> Query:
        column, patient = headers.get(field, field), _describe_patient(case)
        return Query(
            name.of(case), column, value, question, kind, case.site, case.admitted, patient
        )

    of_care = locate_faults(incoming.table, care_faults)
    for kind, faults in {"fault": incoming.faults, "care": of_care}.items():
        for row, column, value, problem, own_id, site, _ in faults.iter_rows():
            question, site = f"{CORRECTIONS[kind]} ({problem}).", site or only_site
            yield Query(name.restore(own_id), column, value, question, kind, site, row=row)
    for conflict in outcome.conflicts:
        if conflict.kind == "no_day":
            question = "This patient has had several strokes. On which day was this one admitted?"
            yield ask(conflict.row, "admitted", None, question, "conflict")
            continue
        choice = "Which is right?" if conflict.kind == "conflicts" else DOUBTFUL
        for field, old, new in conflict.list_values() or [("site", "another site", None)]:
            question = f"The registry has {old or 'nothing'} here. {choice}"
            yield ask(conflict.row, field, new, question, "conflict")
    for pair in outcome.duplicates:
        cases = [c for shown in pair for c in store.find_named(db, shown) if c.id == shown]
        case, other, *_ = sorted(cases, key=lambda case: case.site not in outcome.sites)
        # Another hospital's ids mean nothing to this one, and are not for its eyes.
        known_as = name.of(other) if other.site == case.site else None
        if other.prediction_json or not known_as:
            known_as = "the one seen at the bedside" if other.prediction_json else "another"
            known_as += f" with this age and sex on {other.admitted}" if other.admitted else ""
        question = f"Is this the same stroke as {known_as}? It looks like a duplicate."
        yield ask(case, "id", name.of(case), question, "duplicate")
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
        yield ask(case, "diagnosis", None, question, "pending")


class _SentIds:
    """Gives ids as their hospital sent them, and none where we made one up."""

    def __init__(self, incoming: Incoming) -> None:
        self.ids = incoming.ids
        self.sheets = tuple(f"{sheet}/" for sheet in incoming.table.reading.origin.sheets)

    def of(self, case: Case) -> str | None:
        return case.reference if case.prediction_json else self.restore(case.own_id)

    def restore(self, own_id: str | None) -> str | None:
        text = FURTHER.sub("", own_id or "").removeprefix(self.ids.prefix)
        text = text.partition("/")[2] if text.startswith(self.sheets) else text
        return None if self.ids.are_row_numbers or re.fullmatch(r"(row \d+)?", text) else text


def _describe_patient(case: Case) -> str:
    return ", ".join(filter(None, map(case.answers.get, WHO)))


def write_queries(queries: list[Query], path: Path) -> None:
    schema = dict.fromkeys(Query._fields, pl.String) | {"row": pl.Int64}
    table = pl.DataFrame(queries, schema, orient="row")
    if path.suffix.lower() == ".csv":
        write_csv(table, path)
        return
    from microstroke.file_formats.workbook_writer import write_workbook

    with replace_output(path) as scratch:
        write_workbook([table], scratch, ["row"])
