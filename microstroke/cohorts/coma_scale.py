"""Reads the Glasgow Coma Scale as the findings `gcs` and `consciousness`.

A score may be known only within a span: the verbal part cannot be tested through a tube, and
aphasia lowers it in a patient who is wide awake. The level is then every one in that span, and
`gcs` stays unknown. Which level a score gives is set by the implications in findings.yaml.
"""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from microstroke.cohorts.intake import Intake
from microstroke.cohorts.layout import MappedColumn, MappedFinding, find_agreement
from microstroke.cohorts.recoding import YES, Recoding
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes
from microstroke.knowledge.findings import LONGEST_VALUE, Finding, normalize_text
from microstroke.knowledge.questionnaire import Questionnaire

LOWEST, HIGHEST = 3, 15
BEST = {"E": 4, "V": 5, "M": 6}
ACCEPTED = "a score from 3 to 15, such as 14, 14/15, 7T or E3V4M6"

PART = r"\W*([0-9]t?|nt|[tadcxn?])"
PARTS = re.compile(rf"e{PART}\W*(?:v{PART}\W*m{PART}|m{PART}\W*v{PART})")
TOTAL = re.compile(r"([0-9]{1,2})(?:[.,]0+)? ?(t)?(?: ?/ ?15)? ?(t)?")
BAND = re.compile(r"([0-9]{1,2}) ?(?:-|\u2013|to) ?([0-9]{1,2})|(<=|\u2264|<) ?([0-9]{1,2})")
AROUND = re.compile(r"^(?:gcs)?[\s:=()]*|[\s:=()]+$")
PART_CELL = re.compile(r"[evm]?([0-9]t?|nt|[tadcx])(?:\.0)?(?:\s*[-,=:(]?\s+\D.*)?")


class Span(NamedTuple):
    """The lowest and highest score that a cell allows."""

    low: int
    high: int
    hides_speech: bool = False  # a bare total, which aphasia may have lowered
    is_awake: bool = False  # eyes open and moving with purpose, whatever the voice
    lacks_speech: bool = False  # the verbal part could not be tested


def read_coma_scale(intake: Intake, cases: Cases) -> dict[str, Codes]:
    """Return the level of consciousness with the scale's help, and the scale's total if exact."""
    findings, scale = intake.questionnaire.findings, intake.layout.coma_scale
    level, numbers = findings["consciousness"], intake.sheet.numbers_of_labels
    labels = numbers.get(scale.get("total", -1), {})
    usual = Recoding(level, intake.words, intake.layout.missing, numbers_of_labels=labels)
    positions = [scale["total"]] if "total" in scale else []
    if parts := {name: scale[name] for name in BEST if name in scale}:
        name = ", ".join(intake.names[position] for position in parts.values())
        positions.append(intake.add_column(name, _join_parts(intake, parts, usual)))

    bedside, levels = intake.visits.find_bedside_rows(level), _list_levels(intake.questionnaire)
    stated, scored = cases[level.name], np.zeros(cases.count, level.dtype)
    for is_aphasic in (False, True):
        if (rows := (cases["aphasia"] == YES) == is_aphasic).any():
            read = partial(_read_level, usual, levels, is_aphasic)
            entry = MappedFinding(level, [MappedColumn(n, read, ACCEPTED) for n in positions])
            only = ("with aphasia" if is_aphasic else "", rows)
            scored[rows] = intake.read(entry, bedside, only)[0][rows]

    # A stated level counts first, as the bands are rough. Alert against coma is a contradiction.
    alert, coma = level.read("alert"), level.read("coma")
    conflicts = ((stated == alert) & (scored == coma)) | ((stated == coma) & (scored == alert))
    sources = intake.sources[level.name] = [*intake.sources.get(level.name, []), *positions]
    intake.note(conflicts & bedside, sources, f"contradict each other on {level.name}")
    found = {level.name: np.where(stated == UNKNOWN, scored, stated) * ~conflicts}
    if "gcs" in findings and "gcs" not in cases.columns:
        intake.sources["gcs"] = positions
        found["gcs"] = _read_total(intake, positions, usual, findings["gcs"]) * ~conflicts
    return found


def _read_total(intake: Intake, positions: list[int], usual: Recoding, gcs: Finding) -> Codes:
    """Return the exact score on which the columns agree. Their faults are the level's already."""

    def read_exact(text: str) -> int:
        span = _read_cell(usual, text)
        return gcs.read(str(span.low)) if span and span.low == span.high else UNKNOWN

    columns = []
    for position in positions:
        column = intake.columns[position]
        by_text = MappedColumn(position, read_exact, ACCEPTED).read_distinct(column)
        columns.append(column.mapped(by_text.clip(min=UNKNOWN).astype(gcs.dtype)))
    return find_agreement(gcs, np.array(columns))[0]


def _join_parts(intake: Intake, parts: dict[str, int], usual: Recoding) -> Column:
    """Make one column of texts such as `E3 V4 M6`, with `?` for a part that is not known."""

    def write_part(text: str) -> str:
        if usual.is_blank(text):
            return "?"
        match = PART_CELL.fullmatch(normalize_text(text))
        return match[1].upper() if match else repr(text)

    cells = []
    for name in BEST:
        cells.append(pl.lit(f"{name}?"))
        if name in parts:
            column = intake.columns[parts[name]]
            numbers = intake.sheet.numbers_of_labels.get(parts[name], {})
            texts = [name + write_part(numbers.get(text, text)) for text in column.texts]
            cells[-1] = pl.lit(pl.Series(name, texts).gather(column.index))
    joined = pl.select(pl.concat_str(cells, separator=" ")).to_series()
    return Column.of(joined.replace("E? V? M?", ""))


def _list_levels(questionnaire: Questionnaire) -> dict[tuple[int, bool], str]:
    """Return the level that each score implies, without aphasia and with it."""
    keys = [
        (score, is_aphasic) for score in range(LOWEST, HIGHEST + 1) for is_aphasic in (False, True)
    ]
    patients = [
        questionnaire.read([("gcs", str(score)), ("aphasia", "yes" if is_aphasic else "no")])
        for score, is_aphasic in keys
    ]
    codes = questionnaire.add_implied(Cases.of(patients))["consciousness"].tolist()
    return dict(zip(keys, map(questionnaire.findings["consciousness"].write, codes), strict=True))


def _read_level(
    usual: Recoding, levels: dict[tuple[int, bool], str], is_aphasic: bool, text: str
) -> int:
    if (span := _read_cell(usual, text)) is None:
        return UNKNOWN
    scores = range(span.low, span.high + 1)
    if span.is_awake and (is_aphasic or span.lacks_speech):
        scores = range(HIGHEST, HIGHEST + 1)
    found = {levels[score, is_aphasic and span.hides_speech] for score in scores}
    return UNKNOWN if "unknown" in found else usual.target.read("|".join(found))


def _read_cell(usual: Recoding, text: str) -> Span | None:
    """Read a cell's span, which is None if the cell is blank. Refuse one that is no score."""
    if usual.is_blank(text):
        return None
    span = _read_span(normalize_text(usual.numbers_of_labels.get(text, text))[:LONGEST_VALUE])
    if span is None or not LOWEST <= span.low <= span.high <= HIGHEST:
        raise InputError("not a score")
    return span


def _read_span(text: str) -> Span | None:
    """Read a total, a band or the three parts."""
    parts = PARTS.search(text)
    rest = AROUND.sub("", PARTS.sub("", text, 1))
    total = TOTAL.fullmatch(rest)
    if parts and (total or not rest):
        given = {"E": parts[1], "V": parts[2] or parts[5], "M": parts[3] or parts[4]}
        scores = {name: int(part) for name, part in given.items() if part.isdigit()}
        if not all(1 <= score <= BEST[name] for name, score in scores.items()):
            return None
        if total and len(scores) == len(BEST) and int(total[1]) != sum(scores.values()):
            return None
        return Span(
            sum(scores.get(name, 1) for name in BEST),
            sum(scores.get(name, best) for name, best in BEST.items()),
            is_awake=scores.get("E") == BEST["E"] and scores.get("M", 0) >= BEST["M"] - 1,
            lacks_speech=given["V"] not in ("?", str(scores.get("V"))),
        )
    if total and (total[2] or total[3]):
        # Some count the verbal part as 1 and some as nothing.
        score = int(total[1])
        return Span(max(score, LOWEST), min(score + BEST["V"], HIGHEST)) if score >= 2 else None
    if total:
        return Span(int(total[1]), int(total[1]), hides_speech=True)
    if band := BAND.fullmatch(rest):
        high = int(band[2] or band[4])
        return Span(int(band[1] or LOWEST), high - 1 if band[3] == "<" else high, hides_speech=True)
    return None
