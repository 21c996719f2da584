"""Takes apart times as people write them, reading each distinct part of a column only once."""

from typing import NamedTuple

import numpy as np
import polars as pl

from microstroke.cohorts.clocks import Minutes
from microstroke.cohorts.dates import FIRST_SERIAL, LONGEST_DATE, SPREADSHEET_EPOCH
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import SAMPLE_ROWS
from microstroke.knowledge.cases import Floats

# A text is cut at its first colon. Its date may stand before the hour, or after the rest.
BEFORE_COLON = r"^\s*(?:(?<date>.*?)(?:[\s,]+at|[\s,]|T)\s*)??(?<hour>[0-9]{1,2})$"
AFTER_COLON = (
    r"(?i)^(?<minute>[0-5][0-9])(?::(?:(?<nearly>59[.,]9[0-9]*)|[0-5][0-9](?:[.,][0-9]+)?))?"
    r"\s*(?:(?<half>[ap])\.?m\.?|h|hrs|uhr)?"
    r"\s*(?<zone>Z|UTC|GMT|(?:UTC|GMT)?(?<sign>[+-])(?<hours>[01][0-9]):?(?<minutes>[0-5][0-9])?)?"
    r"(?:[\s,]+(?:on\s)?(?<date>.{6,}?))?\s*$"
)
BARE_TIME = r"^(?:[ T](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?)?$"
# As in 14h05, 14.05 or 1405. Before it stands a whole date or none, so that no year is an hour.
WITHOUT_COLON = (
    r"(?i)^(|(?:\w+[-/. ]+\w+[-/., ]+[0-9]+[\s,]+|[0-9-]{8,10}[T ]))"
    r"([0-9]{1,2})(?: ?h ?|\.)?([0-5][0-9])( ?[ap]m| ?h| ?hrs| ?uhr)?$"
)
COMPACT = r"^([0-9]{8})[T ]?([0-2][0-9])([0-5][0-9])(?:[0-5][0-9])?(Z|[+-][0-9]{4})?$"
# A spreadsheet's day 0, and what databases write for no date.
NO_DATE = r"^(?:(?:1899|1900|0000|0001)-[0-9-]{5}|[0-9]{1,2}[/.][0-9]{1,2}[/.](?:1899|1900|0000))"
MINUTES = (
    r"(?i)^([+-]?[0-9]{1,9}(?:,[0-9]{1,2}|,[0-9]{4,}|\.[0-9]+)?(?:e[+-]?[0-9]{1,2})?)"
    r"\s*(?:m|mins?\.?|minutes?|')?$"
)
DURATION = r"^(?:1899-12-3[01] )?(?<hours>[0-9]{1,2}):(?<minutes>[0-5][0-9])(?::00)?$"


class TimeParts(NamedTuple):
    """A column's times. A cell without a time of day is all `dates`, whatever it holds."""

    dates: Column
    clock: Minutes  # minutes since midnight, or NaN
    offset: Minutes  # minutes ahead of UTC, or NaN


def split_times(texts: pl.Series) -> TimeParts:
    """Split each text into its date, its time of day without the seconds, and its offset."""
    # Where every text ends in a bare time, each end has so few different texts that this is quick.
    for width in (len(" 14:05"), len(" 14:05:00")):
        if _are_bare_times(texts.head(SAMPLE_ROWS).str.tail(width)):
            ends = _number_texts(texts.str.tail(width))
            if _are_bare_times(ends.distinct):
                _, clock, offset = _split_any(ends.distinct.str.slice(1))
                dates = _number_texts(texts.str.head(-width))
                dates = dates.renamed(drop_empty_dates(dates.distinct.str.strip_suffix(" at")))
                return TimeParts(dates, ends.mapped(clock), ends.mapped(offset))
    return _split_any(texts)


def _are_bare_times(texts: pl.Series) -> bool:
    return texts.str.contains(BARE_TIME).all()


def _split_any(texts: pl.Series) -> TimeParts:
    texts = _add_colons(texts)
    left, right = map(_number_texts, texts.str.splitn(":", 2).struct.unnest())
    before = _tidy(left.distinct).str.extract_groups(BEFORE_COLON).struct.unnest()
    after = _tidy(right.distinct).str.extract_groups(AFTER_COLON).struct.unnest()

    hour, half = left.mapped(_to_numbers(before["hour"])), after["half"].str.to_lowercase()
    if half.count():
        added = right.mapped(_to_numbers(half.replace({"a": "0", "p": "12"})))
        hour = np.where(np.isnan(added), hour, np.where(hour > 12, hour, hour % 12 + added))
    # A spreadsheet's sums leave 14:05 as 14:04:59.998.
    minute = _to_numbers(after["minute"]) + after["nearly"].is_not_null().to_numpy()
    clock = hour * 60 + right.mapped(minute)
    clock[clock > 24 * 60] = np.nan
    ahead = 60 * _to_numbers(after["hours"].fill_null("0"))
    ahead += _to_numbers(after["minutes"].fill_null("0"))
    ahead[(after["sign"] == "-").fill_null(False).to_numpy()] *= -1
    ahead[after["zone"].is_null().to_numpy()] = np.nan

    # Each row's date is one of three texts, which are numbered in a row.
    untimed, index = np.flatnonzero(np.isnan(clock)), left.index.astype(np.uint32)
    whole, places = np.unique(left.index[untimed], return_inverse=True)
    texts = left.distinct.gather(whole)
    choices = pl.concat([before["date"], after["date"], texts, pl.Series(["unreadable"])])
    if after["date"].count():
        is_last = right.mapped(after["date"].is_not_null().to_numpy())
        index[is_last] = right.index[is_last] + before.height
    index[untimed] = np.where(
        right.index[untimed], len(choices) - 1, places + before.height + after.height
    )
    dates = Column(choices, index).renamed(drop_empty_dates(choices.fill_null("")))
    return TimeParts(dates, clock.astype(np.float32), right.mapped(ahead.astype(np.float32)))


def drop_empty_dates(dates: pl.Series) -> pl.Series:
    """Return the dates without outer spaces, and without those that stand for no date."""
    return dates.str.strip_chars().str.replace(f"{NO_DATE}$", "")


def read_minutes(texts: pl.Series) -> Floats:
    """Read spans such as 45, 45 min or 1:05 as minutes. Anything else is NaN."""
    texts = _tidy(texts).str.replace("\u2212", "-")
    # A formula gives 60.000000003 for an hour, or else a fraction of an hour or a day.
    plain = _to_numbers(texts.str.extract(MINUTES).str.replace(",", ".")).round(3)
    plain[(plain > 0) & (plain < 1)] = np.nan
    parts = texts.str.extract_groups(DURATION).struct.unnest()
    spans = 60 * _to_numbers(parts["hours"]) + _to_numbers(parts["minutes"])
    return np.where(np.isnan(plain), spans, plain)


def _add_colons(texts: pl.Series) -> pl.Series:
    """Rewrite the times that have no colon, such as 1405 or a spreadsheet's 46085.5868."""
    rows = ((texts != "") & ~texts.str.contains(":", literal=True)).arg_true()
    if rows.is_empty():
        return texts
    column = _number_texts(texts.gather(rows))
    text = pl.first()
    serial = (
        text.str.extract(r"^((?:0|[0-9]{5})[.,][0-9]+)$").str.replace(",", ".").cast(pl.Float64)
    )
    moment = pl.lit(SPREADSHEET_EPOCH, pl.Datetime) + pl.duration(minutes=(serial * 1440).round())
    # A spreadsheet drops the zeros of 0005, so that is a time only among others such as 1405.
    is_short = text.str.contains("^[0-9]{1,2}$") & text.str.contains("^[12][0-9][0-5][0-9]$").any()
    spelled = pl.when(is_short).then(text.str.zfill(4)).otherwise(text)
    spelled = spelled.str.replace(COMPACT, "$1 $2:$3$4").str.replace(WITHOUT_COLON, "$1$2:$3$4")
    # 0.25 is a quarter of a day only in a column of such fractions.
    is_serial = (serial >= FIRST_SERIAL) | (serial < 1) & text.str.contains(r"^0[.,][0-9]{3}").any()
    spelled = spelled.str.replace(r"(?i)^([0-9]{1,2}) ?([ap]m)$", "$1:00 $2")
    either = pl.when(is_serial).then(moment.dt.strftime("%F %R")).otherwise(spelled)
    rewritten = _tidy(column.distinct).to_frame().select(either).to_series()
    return texts.clone().scatter(rows, rewritten.gather(column.index))


def _number_texts(texts: pl.Series) -> Column:
    """Return a column as `Column.of` does, but in one pass."""
    kind = pl.Categorical(pl.Categories.random())
    empty = pl.Series([""], dtype=kind)  # it is number 0 for as long as this series lives
    numbered = texts.cast(empty.dtype)
    index = numbered.to_physical().fill_null(0).to_numpy()
    numbers = pl.int_range(int(index.max(initial=0)) + 1, dtype=pl.UInt32)
    return Column(pl.select(numbers.cat.to(kind).cast(pl.String)).to_series(), index)


def _tidy(texts: pl.Series) -> pl.Series:
    return texts.str.head(LONGEST_DATE).str.normalize("NFKC").str.strip_chars()


def _to_numbers(texts: pl.Series) -> Floats:
    return texts.cast(pl.Float64).to_numpy(writable=True)
