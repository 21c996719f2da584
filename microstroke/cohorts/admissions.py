"""Reads where and when each row's patient was admitted, and tells their stays apart."""

from collections.abc import Callable, Collection

import numpy as np
import polars as pl

from microstroke.cohorts import same_patient
from microstroke.cohorts.column_readers import Layout
from microstroke.cohorts.dates import ACCEPTED, Dates, Days, read_dates, strip_times
from microstroke.cohorts.interpretation import FEW_TYPOS, Interpreter
from microstroke.cohorts.recoding import Words
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.file_formats.csv_writer import unguard_formulas
from microstroke.knowledge.cases import Cases, Codes, Mask
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.site import simplify_site
from microstroke.knowledge.stroke_types import LABEL_NAMES

PAIRS_SAMPLED = 200


def read_sites(interpreter: Interpreter, layout: Layout, unknown: Collection[str]) -> Column | None:
    """Return each row's site. Another spelling does not make another, and "" is none."""
    count = len(interpreter.flow.kept)
    if layout.site is None:
        named = Column(pl.Series(["", layout.site_name]), np.ones(count, np.uint8))
        return named if layout.site_name else None
    column = interpreter.columns[layout.site]
    texts = column.distinct
    texts = unguard_formulas(texts) if interpreter.sheet.guards_formulas else texts
    texts = texts.str.replace_all(r"[\s\x00]+", " ").str.strip_chars()
    # Two letters, such as NI or ND, may well be a site's code.
    known = ["" if len(text) != 2 and text.lower() in unknown else text for text in texts]
    names = pl.DataFrame({"name": known}, {"name": pl.String})
    # The commonest spelling stands for the others.
    keys = pl.Series([simplify_site(name) for name in names["name"]], dtype=pl.String)
    names = names.with_columns(key=keys, rows=np.bincount(column.index, minlength=len(texts)))
    usual = pl.col("name").sort_by("rows", "name", descending=[True, False]).first()
    own = names.select(usual.over("key")).to_series()
    return column.renamed(own.replace("", layout.site_name))


def read_admissions(
    interpreter: Interpreter, layout: Layout, words: Words, order: str
) -> Dates | None:
    """Return each row's day of admission. One that cannot be read is unknown, and a fault."""
    if layout.admitted is None:
        return None
    cells, name = interpreter.columns[layout.admitted], interpreter.names[layout.admitted]
    column, kept = cells.renamed(strip_times(cells.distinct)), interpreter.flow.kept
    counts = np.bincount(column.index[kept], minlength=len(column.distinct))
    texts = [
        text if count and not (words.is_unknown(text) or text in layout.missing) else ""
        for text, count in zip(column.texts, counts.tolist(), strict=True)
    ]
    if all(not text or words.read_truth(text) for text in texts):  # "Admitted: yes" is no date
        return None
    try:
        dates = read_dates(texts, layout.date_order if order == "auto" else order)
    except InputError as error:
        raise InputError(f"column {quote(name)} {error}", error.field) from None
    is_filled = np.array(list(map(bool, texts)))
    is_bad = is_filled & np.isnat(dates.days)
    if counts[is_bad].sum() > max(counts[is_filled].sum() / 2, FEW_TYPOS):
        raise InputError(
            f"column {quote(name)} is mostly unreadable as the day of admission, as in "
            f"{quote(texts[is_bad.argmax()])}. Accepted: {ACCEPTED}. Correct or rename the column."
        )
    bad = column.mapped(is_bad) & kept
    interpreter.faults.add(
        interpreter.sheet.row_numbers[bad], name, cells.cells(bad), f"accepted: {ACCEPTED}"
    )
    return Dates(column.mapped(dates.days), dates.order)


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


def find_likely_duplicates(
    cases: Cases, labels: Codes, days: Days | None, kept: Mask, questionnaire: Questionnaire
) -> list[tuple[int, int]]:
    """Pair the place of each row with that of an earlier one that is too alike for chance."""
    count = int(np.count_nonzero(kept))
    if not same_patient.can_seek_duplicates(cases.columns, days is not None, count):
        return []
    keys = {name: cases[name] for name in same_patient.COMPARED_FIRST}
    rows = pl.DataFrame(keys if days is None else keys | {"day": days}).filter(kept)
    places = np.flatnonzero(kept)[rows.is_duplicated().to_numpy()].tolist()

    def read_stay(row: int) -> same_patient.Stay:
        day = None if days is None or np.isnat(days[row]) else str(days[row])
        codes = {name: int(own[row]) for name, own in cases.columns.items() if own[row]}
        label = LABEL_NAMES.get(int(labels[row]))
        return same_patient.Stay(day, label, questionnaire.write(codes))

    return same_patient.pair_likely_duplicates(((row, read_stay(row)) for row in places), count)
