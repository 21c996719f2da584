"""Opens a table, telling the file's reader which texts are names, titles and periods."""

from collections.abc import Callable, Sequence
from functools import cache

from microstroke.cohorts.context import (
    LONGEST_CONTEXT,
    NEVER,
    REMARK,
    SAYING_NOTHING,
    YEAR,
    read_context,
)
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.vocabulary import (
    UNLISTED,
    load_phrases,
    load_vocabulary,
    plain,
    split_words,
)
from microstroke.errors import InputError, quote
from microstroke.file_formats.opening import read_sheet
from microstroke.file_formats.sheet import Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen

EXPORT_COLUMNS = {"recorded_at", "confirmed_at"}  # the registry's own


def open_sheet(
    file: TableFile, names: ColumnNames, is_column_name: Callable[[str], bool] | None = None
) -> Sheet:
    """Read a table whose header has the usual names, or those that pass `is_column_name`."""
    guide = StrokeGuide(names, cache(is_column_name or names.is_usual))
    sheet = read_sheet(file, guide)
    if file.sheet_name or not sheet.origin.other_sheets:
        return sheet
    for name in sheet.origin.sheets:
        is_elsewhere = not read_context(name).isdisjoint(NEVER)
        if is_elsewhere and not guide.is_title(name, [], is_alone=True, is_first=False):
            raise InputError(
                f"{file.path}: sheet {quote(name)} has the findings, but its name says that they "
                "are not from the bedside",
                "sheet",
            )
    return sheet


@frozen
class StrokeGuide:
    """The `Guide` to a table of strokes."""

    names: ColumnNames
    is_column_name: Callable[[str], bool]

    def is_remark(self, text: str) -> bool:
        kinds = read_context(text)
        is_understood = UNLISTED not in kinds and not kinds <= SAYING_NOTHING
        return is_understood or bool(REMARK.fullmatch(text))

    def is_unit(self, text: str) -> bool:
        return plain(text) in load_vocabulary().units and not text.isdecimal()

    def is_title(self, text: str, below: Sequence[str], is_alone: bool, is_first: bool) -> bool:
        kinds, words = read_context(text), split_words(text[:LONGEST_CONTEXT])
        marks = load_phrases("title_words").find_kinds(text[:LONGEST_CONTEXT])
        has_year = any(map(YEAR.fullmatch, words))
        # A heading for a time does not stand over the id, the age or the sex.
        is_over_identity = [self.names.is_identity(name) for name in below if name]
        if UNLISTED in kinds and kinds.isdisjoint(["later", "another"]):
            # "St Mary Hospital" and "Ward 7" name a place, but "Hospital stay" names a time.
            numbers = load_vocabulary().number_words
            last = [word for word in words if not (word.isdecimal() or word in numbers)][-1:]
            ends_in_place = is_alone and "place" in load_phrases("title_words").find_kinds(
                "".join(last)
            )
            is_place = ends_in_place or (is_first and "place" in marks)
            is_place = is_place and kinds.isdisjoint(["bedside", "arrival"])
            is_over_table = is_alone and (is_first or any(is_over_identity))
            return "document" in marks or has_year or is_place or is_over_table
        if not is_alone:
            return False
        if "document" in marks or (has_year and len(words) > 2):
            return True
        is_over_finding = self.names.is_finding(next(filter(None, below), ""))
        if UNLISTED not in kinds and ("relative" in kinds or is_over_finding):
            return False
        return is_first or any(is_over_identity[:1])

    def is_safely_quoted(self, header: Sequence[str]) -> bool:
        return EXPORT_COLUMNS.issubset(header)

    def is_side_sheet(self, name: str) -> bool:
        return plain(name) in load_vocabulary().side_sheets

    def are_periods(self, sheet_names: Sequence[str]) -> bool:
        rests = {_strip_period(name) for name in sheet_names}
        return len(rests) == 1 and None not in rests

    def simplify(self, name: str) -> str:
        return plain(name)


def _strip_period(name: str) -> tuple[str, ...] | None:
    """Return what is left of a name such as `Strokes 2026`, or None if it names no date.

    A number is part of the date only beside one, so `Month 3` and `2026 visit 2` keep theirs.
    """
    words, periods = split_words(name), load_vocabulary().period_words
    is_date = [word in periods or bool(YEAR.fullmatch(word)) for word in words]
    if "(" in name or not any(is_date):  # `2026 (2)` is a copy
        return None
    return tuple(
        word
        for n, word in enumerate(words)
        if not (is_date[n] or (word.isdecimal() and any(is_date[max(n - 1, 0) : n + 2])))
    )
