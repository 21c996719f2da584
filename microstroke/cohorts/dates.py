"""Reads a column of dates as people write them. The order of day and month is never guessed."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.vocabulary import load_vocabulary, split_words
from microstroke.errors import InputError, quote
from microstroke.frozen import frozen

Days = NDArray[np.datetime64]  # NaT where there is no date
DateOrder = Literal["auto", "dmy", "mdy", "ymd"]
ORDERS = {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"}
ACCEPTED = "a past day, such as 2026-03-31, 31/03/2026 or 31 March 2026"

EARLIEST = date(1950, 1, 1)  # spreadsheets write 1899 or 1900 for an empty date
SPREADSHEET_EPOCH = date(1899, 12, 30)
# Stata, SAS and R count days from 1960 or 1970, so a smaller number may be theirs.
FIRST_SERIAL = 30_000
MOST_DATES = 100_000
LONGEST_DATE = 60
FEWEST_SWAPPED = 5
CLOCK = r"[0-9]{1,2}[:h][0-9]{2}"
TIME_FIRST = rf"(?i)^{CLOCK}(?::[0-9]{{2}})?(?: ?[ap]m)?(?: on)?[\s,]+([0-9]|[a-z]{{3,}}.*[0-9])"
TIME = rf"(?i)(\S.*?)(?:T|\b){CLOCK}.*$"
COMPACT_TIME = r"^([0-9]{8})[T ]?[0-2][0-9][0-5][0-9](?:[0-5][0-9])?(?:Z|[+-][0-9]{4})?$"
SERIAL = re.compile(r"([0-9]{5})(?:[.,][0-9]+)?")
FRACTION = r"^([0-9]{5})[.,][0-9]+$"
COMPACT = re.compile(r"((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])")


@frozen
class Dates:
    """Holds the day of each distinct text, and the order in which numbers were read."""

    days: Days
    order: str | None  # None if no text needed one


def strip_times(texts: pl.Series) -> pl.Series:
    """Return the texts without their time of day, which leaves far fewer different ones."""
    short = texts.str.head(LONGEST_DATE).str.strip_chars()
    for pattern in (TIME_FIRST, TIME, COMPACT_TIME, FRACTION):
        short = short.str.replace(pattern, "$1")
    return short.str.strip_chars()


def read_dates(texts: list[str], order: str = "auto", earliest: date = EARLIEST) -> Dates:
    """Read a column's distinct texts, which have no times. Raises InputError if it is unclear."""
    if len(texts) > MOST_DATES:
        raise InputError(f"has more than {MOST_DATES:,} different values, so they are not dates")
    parts = [_split_date(text) for text in texts]
    open_ones = {text: p for text, p in zip(texts, parts, strict=True) if isinstance(p, tuple)}
    if open_ones:
        _refuse_half_converted([p for p in parts if isinstance(p, date)], open_ones)
        order = _find_order(open_ones, earliest) if order == "auto" else order
    days = [_place_numbers(p, order) if isinstance(p, tuple) else p for p in parts]
    latest = date.today() + timedelta(days=1)  # it may be tomorrow where the file was written
    past = [_keep_possible(day, earliest, latest) for day in days]
    return Dates(np.array(past, "datetime64[D]"), order if open_ones else None)


def read_start(text: str) -> date:
    """Read the first day of a year, a quarter, a month or a day, as in 2026-Q2 or 2026-04-01."""
    with suppress(ValueError):
        if match := re.fullmatch(r"([0-9]{4})(?:[- ]?[Qq]([1-4])|-([0-9]{1,2}))?", text.strip()):
            return date(int(match[1]), int(match[3] or 3 * int(match[2] or 1) - 2), 1)
    found = _split_date(text.strip()[:LONGEST_DATE])
    if isinstance(found, tuple):
        days = {_place_numbers(found, order) for order in ("dmy", "mdy")} - {None}
        found = days.pop() if len(days) == 1 and len(found[2]) == 4 else None
    if found is None:
        raise InputError(
            f"{quote(text)} is not a date such as 2026-04-01, 2026-04, 2026-Q2 or 2026"
        )
    return found


def _split_date(text: str) -> date | tuple[str, ...] | None:
    """Return the day that a text names, or its three numbers if their order is open."""
    if match := SERIAL.fullmatch(text):
        serial = int(match[1])
        return SPREADSHEET_EPOCH + timedelta(days=serial) if serial >= FIRST_SERIAL else None
    if match := COMPACT.fullmatch(text):
        return _place_numbers(match.groups(), "ymd")
    months, fillers = _load_months(), load_vocabulary().date_fillers
    words = [word for word in split_words(text) if word not in fillers]
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != 3 or len(numbers) < 2:
        return None
    if len(numbers) == 3:
        return _place_numbers(tuple(numbers), "ymd") if len(numbers[0]) == 4 else tuple(numbers)
    month = next((months[word] for word in words if word in months), "0")
    return _place_numbers((numbers[0], month, numbers[1]), "ymd" if len(numbers[0]) == 4 else "dmy")


def _place_numbers(numbers: tuple[str, ...], order: str) -> date | None:
    year, month, day = (numbers[order.index(part)] for part in "ymd")
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if 2000 + number <= date.today().year + 1 else 1900
    try:
        return date(number, int(month), int(day))
    except ValueError:
        return None


def _keep_possible(day: date | None, earliest: date, latest: date = date.max) -> date | None:
    return day if day and earliest <= day <= latest else None


def _find_order(dates: dict[str, tuple[str, ...]], earliest: date) -> str:
    """Return the one order that fits the whole column."""
    orders = ["dmy", "mdy"]
    firsts, lasts = ({parts[place] for parts in dates.values()} for place in (0, 2))
    if len(firsts) <= len(lasts):  # as in 26-03-04 and 26-03-15, where the year changes least
        orders.append("ymd")

    def read_in(order: str) -> dict[str, date | None]:
        return {t: _keep_possible(_place_numbers(p, order), earliest) for t, p in dates.items()}

    read = {order: read_in(order) for order in orders}
    readable = [text for text in dates if any(days[text] for days in read.values())]
    fitting = [o for o in orders if all(read[o][text] for text in readable)]
    if not fitting:
        day_first, month_first = (
            next(t for t in readable if not read[o][t]) for o in ("mdy", "dmy")
        )
        raise InputError(
            f"has dates in different orders, such as {quote(day_first)} and {quote(month_first)}",
            "date_order",
        )
    for text in readable:
        if len(days := sorted({day for o in fitting if (day := read[o][text])})) > 1:
            options = " or ".join(f"{day.day} {day:%B %Y}" for day in days)
            raise InputError(
                f"does not show the order of day and month: {quote(text)} may be {options}",
                "date_order",
            )
    return fitting[0]


def _refuse_half_converted(plain: list[date], others: dict[str, tuple[str, ...]]) -> None:
    """Refuse a column in which a spreadsheet has swapped the day and month of some dates."""
    is_left = all(max(int(parts[0][:4]), int(parts[1][:4])) > 12 for parts in others.values())
    if is_left and len(plain) >= FEWEST_SWAPPED and all(day.day <= 12 for day in plain):
        raise InputError(
            f"has true dates up to the 12th and texts such as {quote(next(iter(others)))} after "
            "it, so a spreadsheet has probably swapped day and month in the first. Export it again."
        )


@cache
def _load_months() -> dict[str, str]:
    months = load_vocabulary().groups["months"]
    return {split_words(name)[0]: number for number, names in months.items() for name in names}
