"""Reads a case table as cases for the registry, apart from the rows that have a fault."""

import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

import numpy as np
import polars as pl

from microstroke.cohorts.admissions import number_further_strokes
from microstroke.cohorts.case_table import CaseTable, read_case_table, write_labels
from microstroke.cohorts.dates import DateOrder
from microstroke.cohorts.flow import (
    FAULT_SCHEMA,
    MOST_FAULTS_IN_AN_ERROR,
    Faults,
    write_fault_lines,
)
from microstroke.cohorts.layout import Request
from microstroke.cohorts.methods import make_method_reader
from microstroke.cohorts.profile import Profile
from microstroke.cohorts.recordable import BATCH, CANNOT_RECORD, write_marks
from microstroke.cohorts.same_patient import WHO
from microstroke.cohorts.vocabulary import load_vocabulary
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column, Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.case import Case
from microstroke.registry.fields import FIELDS, LONGEST, make_key, read_site, read_text, read_time
from microstroke.registry.matching import RowIds

ROUNDED = r"[0-9][.,][0-9]+E\+[0-9]{2}$"  # as in 1.23457E+12
READERS: dict[str, Callable[[str], str | None]] = {
    "recorded_at": partial(read_time, field="recorded_at"),
    "confirmed_at": partial(read_time, field="confirmed_at"),
    "reference": partial(read_text, field="reference"),
    "note": partial(read_text, field="note"),
}


@frozen
class Incoming:
    """Holds a table's faults, and its good rows as they are ready to be imported."""

    table: CaseTable
    faults: pl.DataFrame  # as `locate_faults` gives them
    fields: pl.DataFrame  # FIELDS, for the good rows; null where the file says nothing
    cases: Cases
    ignored_columns: list[str]
    origins: pl.DataFrame  # each case's batch, what that cannot record, its own id and its key
    stamps: dict[str, pl.Series]  # the times of the events, and any minutes given in their place
    ids: RowIds
    is_export: bool

    @property
    def recorded(self) -> list[str]:
        """The findings and times that some row has. A column left empty is as good as none."""
        findings = [name for name, codes in self.cases.columns.items() if codes.any()]
        return findings + [name for name, texts in self.stamps.items() if texts.count()]

    def refuse_faults(self, path: Path) -> None:
        if self.faults.height:
            lines = write_fault_lines(self.faults.select(*FAULT_SCHEMA), MOST_FAULTS_IN_AN_ERROR)
            heading = f"{path} has faults, so nothing was imported:"
            has_repeats = self.table.flow.set_aside["duplicate"].get("repeated id")
            raise InputError("\n".join([heading, *lines]), "repeats" if has_repeats else "faults")

    def place_at(self, site: str | None) -> "Incoming":
        """Give a site to the rows that name none."""
        sites = pl.col("site").fill_null(pl.lit(site, pl.String))
        return replace(self, fields=self.fields.with_columns(sites))


def read_table(
    file: TableFile,
    profile: Profile | str | None,
    dates: DateOrder,
    questionnaire: Questionnaire,
    early_returns: Collection[str] = (),
    progress: Progress = lambda done, total: None,
) -> CaseTable:
    """Read all of a table that an import may need."""
    known = load_vocabulary()
    request = Request(
        findings=questionnaire.findings,
        extras=[*READERS, BATCH, CANNOT_RECORD, *known.id_columns, *known.national_id_columns],
        diagnosis="optional",
        early_returns=early_returns,
        dates=dates,
        times=True,
    )
    return read_case_table(file, questionnaire, request, profile, progress)


def prepare_import(
    table: CaseTable, questionnaire: Questionnaire, id_prefix: str = "", ignores_sites: bool = False
) -> Incoming:
    """Set aside the rows that have a fault, and make cases of the others."""
    # Free text comes only from one of our own exports: another file's "note" may hold names.
    is_export = table.extras.keys() >= READERS.keys() and table.layout.method is not None
    exported = [name for name in (*READERS, BATCH) if name in table.extras]
    if not is_export:
        filled = [table.labels, *table.cases.columns.values(), *table.times.happened.values()]
        table.flow.drop(~np.any(filled, axis=0), "no_findings", "no findings and no diagnosis")
    faults = Faults(sheets=table.reading.origin.sheets)
    if ignores_sites and table.sites:
        table = _forget_sites(table, questionnaire, faults)
    kept, texts = (
        table.flow.kept,
        _read_texts(table, exported if is_export else [], id_prefix, faults),
    )
    found = locate_faults(table, pl.concat([table.faults, faults.table()]))
    _hold_back(table, found)

    good = table.flow.kept
    fields = _add_fields(texts.filter(good[kept]), table, is_export)
    # An export from version 0.1.0 names no batches, and its dates stand in for them.
    batches = (
        fields.get_column(BATCH, default=None) if is_export else _name_batches(table).filter(good)
    )
    marks = write_marks(table, questionnaire.findings).filter(good)
    origins = pl.DataFrame({CANNOT_RECORD: marks}).select(
        pl.lit(batches, pl.String).alias(BATCH),
        CANNOT_RECORD,
        own_id=fields["id"],
        key=make_key() + pl.int_range(pl.len()).cast(pl.String).str.zfill(7),
    )
    if not is_export and table.layout.id is not None:
        # Until it is stored, a case is called what version 0.1.0 would have called it.
        fields = fields.with_columns(
            id=id_prefix + pl.Series(np.flatnonzero(good) + 1).cast(pl.String)
        )
    stamps = {name: times.filter(good) for name, times in table.times.write().items()}
    other_ids = _list_other_id_columns(table)
    ids = RowIds(
        prefix=id_prefix,
        are_row_numbers=table.layout.id is None,
        others=_read_other_ids(table, other_ids, origins["key"], id_prefix),
        held_back=set(id_prefix + found["id"].drop_nulls()),
    )
    ignored = [*table.unused_columns, *other_ids.values(), *(() if is_export else exported)]
    cases, fields = table.cases.take(good), fields.select(FIELDS)
    return Incoming(table, found, fields, cases, ignored, origins, stamps, ids, is_export)


def _read_texts(
    table: CaseTable, extras: list[str], id_prefix: str, faults: Faults
) -> pl.DataFrame:
    """Read the ids, the sites and some `extras` of the rows that are in use."""
    texts = {name: table.extras[name] for name in extras} | {"id": id_prefix + table.own_ids}
    texts |= {"site": table.sites.cells()} if table.sites else {}
    readers = READERS | dict.fromkeys(("id", BATCH), partial(read_text, field="id"))
    readers["site"] = read_site
    kept = table.flow.kept
    return pl.DataFrame(
        _read_each(cells.filter(kept), readers[name], name, table.row_numbers[kept], faults).alias(
            name
        )
        for name, cells in texts.items()
    )


def _add_fields(texts: pl.DataFrame, table: CaseTable, is_export: bool) -> pl.DataFrame:
    """Add the rest of FIELDS to the texts of the rows that are in use."""
    kept, reader = table.flow.kept, make_method_reader()
    methods = pl.Series([None, *map(reader.write, range(1, reader.code_count))], dtype=pl.String)
    fields = texts.with_columns(
        *(pl.Series(name, [None] * texts.height, pl.String) for name in FIELDS if name not in texts)
    ).with_columns(
        confirmed_by=methods.gather(table.methods[kept]), diagnosis=write_labels(table.labels[kept])
    )
    if is_export:  # there, "unknown" with a method is a confirmation and not an empty cell
        unknown = pl.when(pl.col("confirmed_by").is_not_null()).then(pl.lit("unknown"))
        fields = fields.with_columns(diagnosis=pl.coalesce("diagnosis", unknown))
    if table.admitted is not None:
        fields = fields.with_columns(admitted=pl.Series(table.admitted[kept]).cast(pl.String))
    is_diagnosed = pl.col("diagnosis").is_not_null()
    return fields.with_columns(confirmed_by=pl.when(is_diagnosed).then("confirmed_by"))


def _forget_sites(table: CaseTable, questionnaire: Questionnaire, faults: Faults) -> CaseTable:
    """Return a table as that of one site, whose rows were told apart by something else."""

    def describe(row: int) -> dict[str, str]:
        return questionnaire.write({n: code for n in WHO if (code := int(table.cases[n][row]))})

    ids, kept = table.own_ids, table.flow.kept
    if table.admitted is not None:
        ids = ids + number_further_strokes(ids, table.admitted, kept, describe)
    repeated = ~ids.filter(kept).is_first_distinct().to_numpy()
    rows = np.flatnonzero(kept)[repeated]
    faults.add(
        table.row_numbers[rows], "id", table.own_ids.gather(rows), "repeats an earlier row's id"
    )
    return replace(table, own_ids=ids, sites=None)


def locate_faults(table: CaseTable, faults: pl.DataFrame) -> pl.DataFrame:
    """Add to each fault the `id` and `site` of its row, and its `overall_row` among all sheets."""
    sheets, rows = table.reading.origin.sheets, faults["row"]
    for name, start in sheets.items() if len(sheets) > 1 else ():
        rows += faults["problem"].str.ends_with(f" (sheet {quote(name)})").cast(pl.Int64) * start
    every = pl.DataFrame({"row": table.row_numbers}).cast(pl.Int64).with_row_index("place")
    places = pl.DataFrame(rows).join(every, "row", "left", maintain_order="left")["place"]
    sites = table.sites.cells().gather(places) if table.sites and faults.height else None
    return faults.with_columns(
        id=table.own_ids.gather(places), site=pl.lit(sites, pl.String), overall_row=rows
    )


def _hold_back(table: CaseTable, faults: pl.DataFrame) -> None:
    """Set aside each case that has one of these located faults."""
    is_faulty = np.isin(table.row_numbers, faults["overall_row"].to_numpy())
    if table.reading.events_used:  # a patient has several rows
        is_faulty = table.ids.is_in(table.ids.filter(is_faulty).implode()).to_numpy()
    table.flow.drop(is_faulty, "unreadable", "held back for a fault")


def _list_other_id_columns(table: CaseTable) -> dict[str, str]:
    """Name the columns that hold another id, as a record number beside an admission's number."""
    known = load_vocabulary()
    names, columns = {*known.id_columns, *known.national_id_columns}, table.reading.columns
    return {
        column.gives[0]: column.name
        for place, column in enumerate(columns)
        if place != table.layout.id and column.gives and names.issuperset(column.gives)
    }


def _read_other_ids(
    table: CaseTable, columns: Iterable[str], keys: pl.Series, prefix: str
) -> dict[str, list[str]]:
    """Return, by each good row's key, the ids that it may have had before."""
    ids = [table.extras[name].str.strip_chars() for name in columns]
    for sheet in table.reading.origin.sheets:  # a second sheet makes SHEET/ID of an id
        if (has_sheet := table.own_ids.str.starts_with(f"{sheet}/")).any():
            ids.append(table.own_ids.str.strip_prefix(f"{sheet}/").set(~has_sheet, ""))
    rows = zip(keys, *(own.filter(table.flow.kept) for own in ids), strict=True) if ids else ()
    return {key: [prefix + text for text in texts if text] for key, *texts in rows}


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
    if not members:
        return pl.repeat("{}", cases.count, eager=True)
    joined = pl.concat_str(pl.all(), separator=",", ignore_nulls=True)
    return pl.DataFrame(members).select(pl.lit("{") + joined + pl.lit("}")).to_series()
