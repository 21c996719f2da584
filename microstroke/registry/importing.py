"""Copies a case table into the registry: all of it, or nothing."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from sqlite3 import Connection
from typing import Any

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable, read_case_table, write_labels
from microstroke.cohorts.flow import MOST_FAULTS_IN_AN_ERROR, Faults, write_fault_lines
from microstroke.cohorts.methods import make_method_reader
from microstroke.cohorts.recordable import BATCH, CANNOT_RECORD, write_marks
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.database import transaction
from microstroke.registry.records import FIELDS, LONGEST, Record, format_now, read_text, read_time

ANSWERS = len(FIELDS)  # the place of the answers in a stored row
READERS: dict[str, Callable[[str], str | None]] = {
    "recorded_at": partial(read_time, field="recorded_at"),
    "confirmed_at": partial(read_time, field="confirmed_at"),
    "reference": partial(read_text, field="reference"),
    "note": partial(read_text, field="note"),
}


@dataclass(frozen=True)
class Incoming:
    """Holds a table that has been read without a fault, and is ready to be imported."""

    table: CaseTable
    fields: pl.DataFrame  # FIELDS, for the selected rows; null where the file says nothing
    cases: Cases
    ignored_columns: list[str]
    other_ids: pl.Series | None
    origins: pl.DataFrame  # each case's batch, and what that cannot record


def read_for_import(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: str | None,
    id_prefix: str,
    method: str | None,
    progress: Progress,
) -> Incoming:
    """Read a table for import. Raises one error that lists its faults, if it has any."""
    table = read_case_table(
        file,
        questionnaire,
        wanted=questionnaire.findings,
        profile=profile,
        extras=[*READERS, "site", BATCH, CANNOT_RECORD],
        diagnosis="optional",
        progress=progress,
    )
    # Free text comes only from one of our own exports: another file's "note" may hold names.
    is_export = table.extras.keys() >= READERS.keys() and table.layout.method is not None
    own = [name for name in (*READERS, BATCH) if name in table.extras]
    copied = {name: table.extras[name] for name in own if is_export}
    if not is_export:
        blank = ~np.any([table.labels, *table.cases.columns.values()], axis=0)
        table.flow.drop(blank, "no_findings", "no findings and no diagnosis")

    faults, selected = Faults(table.faults), table.flow.kept
    rows = table.row_numbers[selected]
    texts = copied | {"id": id_prefix + table.ids}
    readers = READERS | dict.fromkeys(("id", BATCH), partial(read_text, field="id"))
    read = {
        name: _read_each(cells.filter(selected), readers[name], name, rows, faults)
        for name, cells in texts.items()
    }
    if (found := faults.table()).height:
        lines = write_fault_lines(found, MOST_FAULTS_IN_AN_ERROR)
        message = "\n".join([f"{file.path} has faults, so nothing was imported:", *lines])
        raise InputError(message, "faults" if found.height > MOST_FAULTS_IN_AN_ERROR else "")

    reader = make_method_reader()
    methods = pl.Series([None, *map(reader.write, range(1, reader.code_count))], dtype=pl.String)
    read["confirmed_by"] = methods.gather(table.methods[selected])
    fields = pl.DataFrame(read | {"diagnosis": write_labels(table.labels[selected])})
    fields = fields.with_columns(
        pl.lit(None, pl.String).alias(n) for n in FIELDS if n not in fields
    )
    if is_export:  # there, "unknown" with a method is a confirmation and not an empty cell
        unknown = pl.when(pl.col("confirmed_by").is_not_null()).then(pl.lit("unknown"))
        fields = fields.with_columns(diagnosis=pl.coalesce("diagnosis", unknown))
    by = pl.when(pl.col("diagnosis").is_not_null()).then(
        pl.coalesce("confirmed_by", pl.lit(method, pl.String))
    )
    ignored = table.unused_columns + [name for name in own if not is_export]
    # An export from version 0.1.0 names no batches, and its dates stand in for them.
    batches = read.get(BATCH) if is_export else _name_batches(table).filter(selected)
    marks = write_marks(table, questionnaire.findings).filter(selected)
    origins = pl.DataFrame({CANNOT_RECORD: marks}).select(
        pl.lit(batches, pl.String).alias(BATCH), CANNOT_RECORD
    )
    fields = fields.with_columns(confirmed_by=by).select(FIELDS)
    return Incoming(
        table,
        fields,
        table.cases.take(selected),
        ignored,
        _find_other_ids(table, id_prefix),
        origins,
    )


def _name_batches(table: CaseTable) -> pl.Series:
    """Name each row's batch by the table's layout, this import, and a number for its site."""
    layout = repr([table.layout.name, *sorted(table.cases.columns)]).encode()
    name = f"{sha256(layout).hexdigest()[:8]}/{os.urandom(4).hex()}-"
    sites = table.extras.get("site", pl.repeat("", len(table.ids), eager=True))
    return name + sites.fill_null("").str.strip_chars().str.to_lowercase().rank("dense").cast(str)


def _find_other_ids(table: CaseTable, id_prefix: str) -> pl.Series | None:
    """Return the other name that each case may have from an earlier file: `17` or `North/17`."""
    if table.layout.id is None or "site" not in table.extras:
        return None
    rows = pl.DataFrame({"id": table.ids, "site": table.extras["site"].str.strip_chars() + "/"})
    own, site = pl.col("id"), pl.col("site")
    other = (
        pl.when(own.str.starts_with(site)).then(own.str.strip_prefix(site)).otherwise(site + own)
    )
    return rows.filter(table.flow.kept).select(pl.lit(id_prefix) + other).to_series()


def import_cases(
    db: Connection, incoming: Incoming, questionnaire: Questionnaire, progress: Progress
) -> int:
    """Add the cases, and return how many. One already there with the same content is skipped."""
    added, time = 0, format_now()
    conflicts: list[str] = []
    with transaction(db):
        fields = incoming.fields.with_columns(id=_settle_ids(db, incoming, questionnaire))
        for start in range(0, incoming.cases.count, store.CASES_PER_BATCH):
            part = slice(start, start + store.CASES_PER_BATCH)
            answers = _write_answers(incoming.cases.take(part), questionnaire)
            cases = fields[part].with_columns(answers=answers, prediction=None)
            rows = cases.hstack(incoming.origins[part]).rows()
            present = {row[0]: row for row in store.read_by_ids(db, [row[0] for row in rows])}
            conflicts += filter(
                None, (_describe_conflict(present[r[0]], r) for r in rows if r[0] in present)
            )
            new = [(row[0], row[1] or time, *row[2:]) for row in rows if row[0] not in present]
            store.insert_cases(db, new, incoming.cases.columns if new else ())
            store.add_marks(db, [(r[0], r[-1]) for r in rows if r[0] in present and r[-1]])
            added += len(new)
            progress(start + len(rows), incoming.cases.count)
        if conflicts:
            more = len(conflicts) - MOST_FAULTS_IN_AN_ERROR
            if more > 0:
                conflicts[MOST_FAULTS_IN_AN_ERROR:] = [f"and {more:,} more"]
            heading = "these ids are in the registry with other content, so nothing was imported:"
            raise InputError("\n".join([heading, *conflicts]), "id_prefix")
    return added


def _settle_ids(db: Connection, incoming: Incoming, questionnaire: Questionnaire) -> pl.Series:
    """Return the ids, with those that the registry already has for the same cases.

    An id is qualified by its site only in a file where sites share it, so a case that is `17` in
    one month's file may be `North/17` in the next.
    """
    ids = incoming.fields["id"]
    if incoming.other_ids is None:
        return ids
    settled, others = ids.to_list(), incoming.other_ids.to_list()
    stored = {row[0]: row for row in store.read_by_ids(db, others)}
    taken = {row[0] for row in store.read_by_ids(db, settled)} if stored else set()
    claims: dict[str, list[int]] = {}
    for place, (own, other) in enumerate(zip(settled, others, strict=True)):
        # The longer name has the site in it, and so is the surer.
        if other in stored and (own not in taken or len(other) > len(own)):
            claims.setdefault(other, []).append(place)
    if not claims:
        return ids
    answers = _write_answers(incoming.cases, questionnaire)
    for other, places in claims.items():
        rows = [(other, *incoming.fields.row(n)[1:], answers[n], None) for n in places]
        same = [
            n
            for n, row in zip(places, rows, strict=True)
            if not _describe_conflict(stored[other], row)
        ]
        # If none is the same, one may be that case with changes, which is a conflict to report.
        settled[(same or places)[0]] = other
    return pl.Series(settled, dtype=pl.String)


def _read_each(
    cells: pl.Series, read: Callable[[str], str | None], name: str, rows: np.ndarray, faults: Faults
) -> pl.Series:
    """Read a column that is no finding. Most ids differ, and one that fits needs no reading."""
    if name == "id" and (cells.str.len_chars() <= LONGEST[name]).all():
        return cells.str.strip_chars()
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


def _write_answers(cases: Cases, questionnaire: Questionnaire) -> pl.Series:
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


def _describe_conflict(stored: tuple[Any, ...], offered: tuple[Any, ...]) -> str | None:
    """Say how a case differs from the stored one. An empty field contradicts nothing."""
    differing = [
        n for n, old, new in zip(FIELDS, stored, offered, strict=False) if new not in (None, old)
    ]
    if stored[ANSWERS] != offered[ANSWERS]:
        ours, theirs = Record.from_row(stored).answers, Record.from_row(offered).answers
        differing += [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
    return (
        f"conflict: id {quote(stored[0])} differs in {', '.join(differing)}" if differing else None
    )
