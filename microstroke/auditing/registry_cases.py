"""Reads the registry as cases to audit, with the predictions that were made at the time."""

import numpy as np
import polars as pl

from microstroke.auditing.audit import AtTheTime, Audit
from microstroke.auditing.figures import compute_main_figures
from microstroke.auditing.inputs import REGISTRY_FORMAT, choose_findings
from microstroke.auditing.replay import Replay
from microstroke.auditing.sites import mark_site
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.flow import Faults, Flow
from microstroke.cohorts.layout import Layout, MappedColumn
from microstroke.cohorts.methods import get_clinical_code, make_method_reader
from microstroke.cohorts.reading import Reading
from microstroke.cohorts.recoding import UNREADABLE
from microstroke.cohorts.recordable import BATCH, CANNOT_RECORD
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column, Progress
from microstroke.file_formats.sheet import Origin
from microstroke.inference.imaging import find_stage
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes
from microstroke.knowledge.findings import Finding
from microstroke.knowledge.stroke_types import ANY_TYPE, LABEL_CODES
from microstroke.registry.database import open_registry
from microstroke.registry.frames import CHANCES, read_case_frames

OTHER_COLUMNS = (
    "id",
    "own_id",
    "site",
    "admitted",
    "diagnosis",
    "predicted_with_imaging",
    "warnings",
    *CHANCES,
)
EXTRAS = ("confirmed_by", BATCH, CANNOT_RECORD)


def read_registry(
    knowledge: Knowledge, against: Knowledge | None, progress: Progress
) -> tuple[CaseTable, pl.DataFrame]:
    """Return the registry as a case table, and its stored predictions."""
    questionnaire, wanted = choose_findings(knowledge, against)
    findings, faults = questionnaire.findings, Faults()
    parts: dict[str, list[Codes]] = {name: [] for name in wanted}
    others, done = [], 0
    with open_registry() as db:
        for frame in read_case_frames(db, wanted, progress):
            for name in wanted:
                parts[name].append(_read_codes(findings[name], frame[name], done, faults))
            others.append(frame.select(*OTHER_COLUMNS, *EXTRAS).rechunk())
            done += frame.height
    if not done:
        raise InputError(
            "the registry has no cases yet: keep some at the bedside, or import a table"
        )
    stored = pl.concat(others)
    labels = (
        stored["diagnosis"]
        .replace_strict(LABEL_CODES, default=UNKNOWN, return_dtype=pl.UInt8)
        .to_numpy()
    )
    methods = _read_codes(make_method_reader(), stored["confirmed_by"], 0, faults)
    table = CaseTable(
        name="the local registry",
        sha256=None,
        flow=Flow(done, np.ones(done, np.bool_)),
        ids=stored["id"],
        own_ids=stored["own_id"],
        cases=Cases(done, {name: np.concatenate(codes) for name, codes in parts.items()}),
        labels=labels,
        methods=methods,
        row_numbers=np.arange(1, done + 1),
        faults=faults.table(),
        layout=Layout(None),
        reading=Reading(Origin(REGISTRY_FORMAT)),
        extras={name: stored[name].fill_null("") for name in EXTRAS},
        sites=Column.of(stored["site"].fill_null("")) if stored["site"].count() else None,
        admitted=stored["admitted"].str.to_date("%Y-%m-%d", strict=False).to_numpy(),
    )
    return table, stored


def _read_codes(finding: Finding, texts: pl.Series, rows_before: int, faults: Faults) -> Codes:
    """Read stored answers. One that today's knowledge cannot read is unknown, and a fault."""
    column = Column.of(texts.fill_null(""))
    by_text = MappedColumn(0, finding.read, finding.accepted).read_distinct(column)
    by_text[0] = UNKNOWN  # the empty text
    bad = column.mapped(by_text == UNREADABLE)
    rows = np.flatnonzero(bad) + rows_before + 1
    faults.add(rows, finding.name, column.cells(bad), f"accepted: {finding.accepted}")
    return column.mapped(by_text.clip(min=UNKNOWN).astype(finding.dtype))


def measure_predictions(stored: pl.DataFrame, audit: Audit) -> AtTheTime:
    """Judge the stored predictions. Cases whose scan already showed a bleed are only counted."""
    table, labels = audit.source, audit.source.labels
    usable = audit.period.holds(table) & mark_site(table, audit.site)
    usable &= (labels & ANY_TYPE != 0) & (table.methods != get_clinical_code())
    imaging = stored["predicted_with_imaging"]
    stages = {result: find_stage(result) for result in imaging.drop_nulls().unique()}
    cases, figures, missed = {}, {}, np.zeros(len(labels), np.bool_)
    for stage in ("no_scan", "clear_scan", "bleed_shown"):
        results = pl.Series(
            [result for result in stages if stages[result] == stage], dtype=pl.String
        )
        rows = usable & imaging.is_in(results.implode()).fill_null(False).to_numpy()
        cases[stage] = int(np.count_nonzero(rows))
        if cases[stage] and stage != "bleed_shown":
            shown = stored.filter(rows)
            warned = {"any": (shown["warnings"] != "").to_numpy()}
            replay = Replay(labels[rows], shown.select(CHANCES).to_numpy().T, warned)
            figures[stage] = compute_main_figures(replay, warnings_evaluable=True)
            missed[rows] = replay.missed_bleed & (stage == "no_scan")
    if "clear_scan" in figures:
        figures["clear_scan"] = {
            n: e for n, e in figures["clear_scan"].items() if not n.startswith("bleed_")
        }
    return AtTheTime(cases, figures, imaging.is_not_null().to_numpy(), missed)
