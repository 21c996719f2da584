"""Reads a case table as cases for the registry. A table with any fault gives none."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable, read_case_table, write_labels
from microstroke.cohorts.dates import DateOrder
from microstroke.cohorts.flow import MOST_FAULTS_IN_AN_ERROR, Faults, write_fault_lines
from microstroke.cohorts.methods import make_method_reader
from microstroke.cohorts.recordable import BATCH, CANNOT_RECORD, write_marks
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column, Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.case import Case
from microstroke.registry.fields import FIELDS, LONGEST, make_key, read_site, read_text, read_time

ROUNDED = r"[0-9][.,][0-9]+E\+[0-9]{2}$"  # as in 1.23457E+12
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
    origins: pl.DataFrame  # each case's batch, what that cannot record, its own id and its key
    stamps: dict[str, pl.Series]  # the times of the events, and any minutes given in their place


def read_for_import(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: str | None,
    id_prefix: str,
    site: str | None,
    own_site: Callable[[], str | None],
    dates: DateOrder,
    progress: Progress,
) -> Incoming:
    """Read a table for import. Raises one error that lists its faults, if it has any.

    `site` is for the rows that name none. Failing that, a table without sites has `own_site`.
    """
    table = read_case_table(
        file,
        questionnaire,
        wanted=questionnaire.findings,
        profile=profile,
        extras=[*READERS, BATCH, CANNOT_RECORD],
        diagnosis="optional",
        dates=dates,
        times=dates,
        progress=progress,
    )
    # Free text comes only from one of our own exports: another file's "note" may hold names.
    is_export = table.extras.keys() >= READERS.keys() and table.layout.method is not None
    own = [name for name in (*READERS, BATCH) if name in table.extras]
    copied = {name: table.extras[name] for name in own if is_export}
    if not is_export:
        blank = ~np.any(
            [table.labels, *table.cases.columns.values(), *table.times.happened.values()], axis=0
        )
        table.flow.drop(blank, "no_findings", "no findings and no diagnosis")

    faults, selected = Faults(table.faults), table.flow.kept
    rows = table.row_numbers[selected]
    texts = (
        copied
        | {"id": id_prefix + table.own_ids}
        | ({"site": table.sites.cells()} if table.sites else {})
    )
    readers = READERS | dict.fromkeys(("id", BATCH), partial(read_text, field="id"))
    readers["site"] = read_site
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
    is_diagnosed = pl.col("diagnosis").is_not_null()
    if table.admitted is not None:
        fields = fields.with_columns(admitted=pl.Series(table.admitted[selected]).cast(pl.String))
    if not (table.sites or site or is_export):
        site = own_site()
    fields = fields.with_columns(
        pl.col("site").fill_null(pl.lit(site, pl.String)),
        confirmed_by=pl.when(is_diagnosed).then("confirmed_by"),
    )
    ignored = table.unused_columns + [name for name in own if not is_export]
    # An export from version 0.1.0 names no batches, and its dates stand in for them.
    batches = read.get(BATCH) if is_export else _name_batches(table).filter(selected)
    marks = write_marks(table, questionnaire.findings).filter(selected)
    places = id_prefix + pl.Series(np.flatnonzero(selected) + 1).cast(pl.String)
    origins = pl.DataFrame({CANNOT_RECORD: marks}).select(
        pl.lit(batches, pl.String).alias(BATCH),
        CANNOT_RECORD,
        own_id=fields["id"],
        key=make_key() + pl.int_range(pl.len()).cast(pl.String).str.zfill(7),
    )
    # Until it is stored, a case is called what version 0.1.0 would have called it.
    fields = fields.with_columns(id="id" if is_export or table.layout.id is None else places)
    stamps = {name: texts.filter(selected) for name, texts in table.times.write().items()}
    cases = table.cases.take(selected)
    return Incoming(table, fields.select(FIELDS), cases, ignored, origins, stamps)


def _name_batches(table: CaseTable) -> pl.Series:
    """Name each row's batch by the table's layout, this import, and a number for its site."""
    layout = repr([table.layout.name, *sorted(table.cases.columns)]).encode()
    name = f"{sha256(layout).hexdigest()[:8]}/{os.urandom(4).hex()}-"
    sites = table.sites.index if table.sites else np.zeros(len(table.ids), np.uint8)
    return name + pl.Series(sites).cast(pl.String)


def offer_cases(
    incoming: Incoming, questionnaire: Questionnaire, progress: Progress
) -> Iterator[list[Case]]:
    """Yield the table's cases in batches, as they would be stored."""
    for start in range(0, incoming.cases.count, store.CASES_PER_BATCH):
        part = slice(start, start + store.CASES_PER_BATCH)
        stamps = {name: times[part] for name, times in incoming.stamps.items()}
        answers = _write_answers(incoming.cases.take(part), stamps, questionnaire)
        cases = incoming.fields[part].with_columns(answers=answers, prediction=None)
        yield [Case(*row) for row in cases.hstack(incoming.origins[part]).rows()]
        progress(start + len(answers), incoming.cases.count)


def _read_each(
    cells: pl.Series, read: Callable[[str], str | None], name: str, rows: np.ndarray, faults: Faults
) -> pl.Series:
    """Read a column that is no finding. Most ids differ, and one that fits needs no reading."""
    if name == "id" and (is_rounded := cells.str.contains(ROUNDED).to_numpy()).any():
        problem = "a spreadsheet has rounded this id; export the file again with the column as text"
        faults.add(rows[is_rounded], name, cells.filter(is_rounded), problem)
    if name == "id" and (cells.str.len_chars() <= LONGEST[name]).all():
        return cells.str.strip_chars()
    column, values, problems = Column.of(cells), [], []
    for text in column.texts:
        value, problem = None, ""
        try:
            value = read(text) if text.strip() else None
        except InputError as error:
            problem = str(error)
        values.append(value)
        problems.append(problem)
    bad = column.mapped(np.array(list(map(bool, problems))))
    faults.add(rows[bad], name, cells.filter(bad), pl.Series(problems).gather(column.index[bad]))
    return pl.Series(values, dtype=pl.String).gather(column.index)


def _write_answers(
    cases: Cases, stamps: dict[str, pl.Series], questionnaire: Questionnaire
) -> pl.Series:
    members = {name: f'{json.dumps(name)}:"' + times + '"' for name, times in stamps.items()}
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
