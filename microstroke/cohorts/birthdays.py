"""Works out each patient's age from the days of birth and of admission."""

from datetime import date

import polars as pl

from microstroke.cohorts.column_readers import ColumnReader, FindingReader, Layout
from microstroke.cohorts.dates import read_dates, strip_times
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.recoding import Recoding, Words
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.knowledge.questionnaire import Questionnaire

EARLIEST_BIRTH = date(1900, 1, 2)  # the first of January stands for "not known"


def add_ages(
    interpreter: Interpreter, layout: Layout, questionnaire: Questionnaire, order: str
) -> FindingReader | None:
    """Add a column of ages and return its reader, if one is needed. One in doubt is unknown."""
    has_ages = any(entry.target.name == "age" for entry in layout.findings)
    if has_ages or layout.born is None or layout.admitted is None:
        return None
    order, words = layout.date_order if order == "auto" else order, Words.usual(questionnaire)
    births, name = interpreter.columns[layout.born], interpreter.names[layout.born]
    born, admitted = (
        _read_days(interpreter.columns[n], order) for n in (layout.born, layout.admitted)
    )
    ages = pl.DataFrame(
        [((b - a) // 10_000).alias(f"{a.name} {b.name}") for a in born for b in admitted]
    )
    least, most = ages.min_horizontal(), ages.max_horizontal()
    texts = least.cast(pl.String).set((least != most).fill_null(True), "")
    is_given = births.where(lambda text: not words.is_unknown(text)) & interpreter.flow.kept
    if count := (texts.filter(is_given) == "").sum():
        layout.notes.append(
            f"Ages that are unknown, as a date is unreadable or unclear: {count:,}."
        )
    position = interpreter.add_column(f"age from {name}", Column.of(texts))
    recoding = Recoding(questionnaire.findings["age"], words)
    reader = ColumnReader(position, recoding.read, recoding.accepted, recoding)
    return FindingReader(recoding.target, [reader])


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
