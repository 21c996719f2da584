"""Copies a case table into the registry: all of it, or nothing."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import Any

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable, label_texts, read_case_table
from microstroke.cohorts.columns import Progress
from microstroke.cohorts.flow import Faults, fault_lines
from microstroke.cohorts.table_file import TableFile
from microstroke.errors import InputError, quoted
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.database import transaction
from microstroke.registry.records import FIELDS, Record, now, read_method, read_text, read_time

READERS: dict[str, Callable[[str], str | None]] = {
    "recorded_at": partial(read_time, field="recorded_at"),
    "confirmed_at": partial(read_time, field="confirmed_at"),
    "confirmed_by": read_method,
    "reference": partial(read_text, field="reference"),
    "note": partial(read_text, field="note"),
}


@dataclass(frozen=True)
class Incoming:
    table: CaseTable
    fields: pl.DataFrame  # FIELDS, for the rows that are kept; null where the file says nothing
    cases: Cases
    ignored_columns: list[str]


def read_for_import(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: str | None,
    id_prefix: str,
    method: str | None,
    progress: Progress,
) -> Incoming:
    """Raises one error that lists every fault."""
    table = read_case_table(
        file, questionnaire, wanted=questionnaire.findings, profile=profile, extras=READERS,
        diagnosis="optional", progress=progress,
    )  # fmt: skip
    # Free text comes only from one of our own exports: another file's "note" may hold names.
    is_export = table.extras.keys() == READERS.keys()
    copied = {
        name: texts for name, texts in table.extras.items() if is_export or name == "confirmed_by"
    }
    if not is_export:
        blank = ~np.any([table.labels, *table.cases.columns.values()], axis=0)
        table.flow.drop(blank, "no_findings", "no findings and no diagnosis")

    faults, kept = Faults(table.faults), table.flow.kept
    rows = table.row_numbers[kept]
    texts = copied | {"id": id_prefix + table.ids}
    readers = READERS | {"id": partial(read_text, field="id")}
    read = {
        name: _read_each(cells.filter(kept), readers[name], name, rows, faults)
        for name, cells in texts.items()
    }
    if (found := faults.table()).height:
        lines = "\n".join(fault_lines(found, found.height))
        raise InputError(f"{file.path} has faults, so nothing was imported:\n{lines}")

    fields = pl.DataFrame(read | {"diagnosis": label_texts(table.labels[kept])})
    fields = fields.with_columns(
        pl.lit(None, pl.String).alias(n) for n in FIELDS if n not in fields
    )
    if is_export:  # there, "unknown" with a method is a confirmation and not an empty cell
        unknown = pl.when(pl.col("confirmed_by").is_not_null()).then(pl.lit("unknown"))
        fields = fields.with_columns(diagnosis=pl.coalesce("diagnosis", unknown))
    by = pl.when(pl.col("diagnosis").is_not_null()).then(
        pl.coalesce("confirmed_by", pl.lit(method, pl.String))
    )
    ignored = table.unused_columns + [name for name in table.extras if name not in copied]
    return Incoming(
        table, fields.with_columns(confirmed_by=by).select(FIELDS), table.cases.take(kept), ignored
    )


def import_cases(
    db: Connection, incoming: Incoming, questionnaire: Questionnaire, progress: Progress
) -> int:
    """Returns how many were new. A case already there with the same content is skipped."""
    added, time = 0, now()
    conflicts: list[str] = []
    with transaction(db):
        for start in range(0, incoming.cases.count, store.CASES_PER_BATCH):
            part = slice(start, start + store.CASES_PER_BATCH)
            answers = _as_json(incoming.cases.take(part), questionnaire)
            rows = incoming.fields[part].with_columns(answers=answers, prediction=None).rows()
            present = {row[0]: row for row in store.with_ids(db, [row[0] for row in rows])}
            conflicts += filter(
                None, (_conflict(present[r[0]], r) for r in rows if r[0] in present)
            )
            new = [(row[0], row[1] or time, *row[2:]) for row in rows if row[0] not in present]
            store.insert(db, new, incoming.cases.columns if new else ())
            added += len(new)
            progress(start + len(rows), incoming.cases.count)
        if conflicts:
            raise InputError(
                "these ids are in the registry with other content, so nothing was imported. If "
                "they are other patients, import with --id-prefix.\n" + "\n".join(conflicts)
            )
    return added


def _read_each(
    cells: pl.Series, read: Callable[[str], str | None], name: str, rows: np.ndarray, faults: Faults
) -> pl.Series:
    values, problems = {}, {}
    for text in cells.unique():
        try:
            values[text] = read(text) if text.strip() else None
        except InputError as error:
            problems[text] = str(error)
    if problems:
        bad = cells.is_in(list(problems))
        faults.add(
            rows[bad.to_numpy()], name, cells.filter(bad), cells.filter(bad).replace(problems)
        )
    return pl.Series([values.get(text) for text in cells], dtype=pl.String)


def _as_json(cases: Cases, questionnaire: Questionnaire) -> pl.Series:
    members = {}
    for name, finding in questionnaire.findings.items():
        if name in cases.columns:
            codes, index = np.unique(cases[name], return_inverse=True)
            texts = [
                f"{json.dumps(name)}:{json.dumps(finding.write(c))}" if c else None
                for c in codes.tolist()
            ]
            members[name] = pl.Series(texts, dtype=pl.String).gather(index)
    joined = pl.concat_str(pl.all(), separator=",", ignore_nulls=True)
    return pl.DataFrame(members).select(pl.lit("{") + joined + pl.lit("}")).to_series()


def _conflict(stored: tuple[Any, ...], offered: tuple[Any, ...]) -> str | None:
    """A field that the file leaves empty contradicts nothing; the findings must be the same."""
    differing = [
        n for n, old, new in zip(FIELDS, stored, offered, strict=False) if new not in (None, old)
    ]
    if stored[7] != offered[7]:
        ours, theirs = Record.from_row(stored).answers, Record.from_row(offered).answers
        differing += [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
    return (
        f"conflict: id {quoted(stored[0])} differs in {', '.join(differing)}" if differing else None
    )
