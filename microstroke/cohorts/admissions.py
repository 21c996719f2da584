"""Reads when each row's patient was admitted and at what age, and tells their stays apart."""

from collections.abc import Callable, Collection
from datetime import date

import numpy as np
import polars as pl

from microstroke.cohorts import same_patient
from microstroke.cohorts.dates import ACCEPTED, Dates, Days, read_dates, strip_times
from microstroke.cohorts.intake import FEW_TYPOS, Intake
from microstroke.cohorts.layout import MappedColumn, MappedFinding
from microstroke.cohorts.recoding import Recoding
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import Mask

PAIRS_SAMPLED = 200
EARLIEST_BIRTH = date(1900, 1, 2)  # the first of January stands for "not known"


def read_admissions(intake: Intake) -> Dates | None:
    """Return each row's day of admission. One that cannot be read is unknown, and a fault."""
    layout, words = intake.layout, intake.words
    if layout.admitted is None:
        return None
    cells, name = intake.columns[layout.admitted], intake.names[layout.admitted]
    column, kept = cells.renamed(strip_times(cells.distinct)), intake.flow.kept
    counts = np.bincount(column.index[kept], minlength=len(column.distinct))
    texts = [
        text if count and not (words.is_unknown(text) or text in layout.missing) else ""
        for text, count in zip(column.texts, counts.tolist(), strict=True)
    ]
    if all(not text or words.read_truth(text) for text in texts):  # "Admitted: yes" is no date
        return None
    try:
        dates = read_dates(texts, layout.date_order)
    except InputError as error:
        raise InputError(f"column {quote(name)} {error}", error.field) from None
    is_filled = np.array(list(map(bool, texts)))
    is_bad = is_filled & np.isnat(dates.days)
    if counts[is_bad].sum() > max(counts[is_filled].sum() / 2, FEW_TYPOS):
        raise InputError(
            f"column {quote(name)} is mostly unreadable as the day of admission, as in "
            f"{quote(texts[is_bad.argmax()])}. Accepted: {ACCEPTED}. Correct or rename the column."
        )
    intake.note(column.mapped(is_bad), [layout.admitted], f"accepted: {ACCEPTED}")
    return Dates(intake.visits.join_days(column.mapped(dates.days)), dates.order)


def add_ages(intake: Intake) -> None:
    """Work ages out from the days of birth, if no column gives them. One in doubt is unknown."""
    layout = intake.layout
    has_ages = any(entry.target.name == "age" for entry in layout.findings)
    if has_ages or layout.born is None or layout.admitted is None:
        return
    births = intake.columns[layout.born]
    born = _read_days(births, layout.date_order)
    admitted = _read_days(intake.columns[layout.admitted], layout.date_order)
    ages = pl.DataFrame(
        [((b - a) // 10_000).alias(f"{a.name} {b.name}") for a in born for b in admitted]
    )
    least, most = ages.min_horizontal(), ages.max_horizontal()
    texts = least.cast(pl.String).set((least != most).fill_null(True), "")
    is_given = ~births.where(intake.words.is_unknown) & intake.flow.kept
    if count := (texts.filter(is_given) == "").sum():
        note = f"Ages that are unknown, as a date is unreadable or unclear: {count:,}."
        layout.notes.append(note)
    position = intake.add_column(f"age from {intake.names[layout.born]}", Column.of(texts))
    recoding = Recoding(intake.questionnaire.findings["age"], intake.words)
    mapped = MappedColumn(position, recoding.read, recoding.accepted, recoding)
    layout.findings.append(MappedFinding(recoding.target, [mapped]))


def _read_days(cells: Column, order: str) -> list[pl.Series]:
    """Return each row's day as a number such as 19500331, once for each order that it may have."""
    column, readings = cells.renamed(strip_times(cells.distinct)), []
    for own in dict.fromkeys([order, "dmy", "mdy"]):
        try:
            days = pl.Series(own, read_dates(column.texts, own, EARLIEST_BIRTH).days)
        except InputError:
            continue
        readings.append(days.dt.strftime("%Y%m%d").cast(pl.Int32).gather(column.index))
        if own == order:
            break
    return readings or [pl.repeat(None, len(column.index), dtype=pl.Int32, eager=True)]


def number_further_strokes(
    ids: pl.Series,
    days: Days,
    kept: Mask,
    describe: Callable[[int], dict[str, str]],
    early_returns: Collection[str] = (),
) -> pl.Series:
    """Return what to add to each id: "#2" for a second case under it, and mostly nothing.

    That is a further stroke or, by the age and sex that `describe` gives for a row, another
    patient. The rows of one stay keep one id, and a row without a day belongs to the first.
    `early_returns` are the record numbers of patients who are known to have come back sooner.
    """

    def are_two_patients(*rows: int) -> bool:
        one, other = (same_patient.Stay(str(days[row]), None, describe(row)) for row in rows)
        return same_patient.list_differences(one, other) > {"day"}

    rows = pl.DataFrame({"id": ids, "day": days}).with_row_index().filter(kept).drop_nulls()
    rows = rows.filter(pl.col("id").is_duplicated()).sort("id", "day", "index")
    pairs = rows.with_columns(pl.all().shift().name.prefix("last_"))
    pairs = pairs.filter(pl.col("id") == pl.col("last_id"), pl.col("day") != pl.col("last_day"))
    some = pairs.select("last_index", "index").head(PAIRS_SAMPLED).rows()
    # Where most repeated ids are other patients, as when numbering restarts, an id joins no days.
    are_ids_reused = sum(are_two_patients(*pair) for pair in some) > max(len(some) / 2, 1)
    endings = [""] * len(ids)
    stays: list[tuple[int, int]] = []  # the first row and day of each under the present id
    patient = None
    for row, own_id, day in rows.cast({"day": pl.Int32}).iter_rows():
        if own_id != patient:
            patient, stays = own_id, []
            names = {same_patient.simplify_id(own_id.split("/", n)[-1]) for n in (0, 1)}
            is_short = are_ids_reused or not names.isdisjoint(early_returns)
            longest = same_patient.OVER_MIDNIGHT if is_short else same_patient.LONGEST_STAY
        for first, start in stays[-same_patient.MOST_COMPARED :]:
            if day == start or (day - start <= longest and not are_two_patients(first, row)):
                endings[row] = endings[first]
                break
        else:
            stays.append((row, day))
            endings[row] = f"#{len(stays)}" if len(stays) > 1 else ""
    return pl.Series(endings, dtype=pl.String)
