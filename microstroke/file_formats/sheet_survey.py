"""Looks through a sheet's XML for what the workbook reader cannot be trusted with or does not say.

The reader allocates a sheet's whole rectangle and a copy of a shared text for each use, and aborts
the process when memory runs out. It passes over errors, formulas, merged cells and hidden rows.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from string import ascii_uppercase, digits

import numpy as np
import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats.limits import MOST_COLUMNS
from microstroke.file_formats.workbook_parts import IS, QUOTE, TAG, Archive

MOST_SHEET_ROWS = 1 << 20
MOST_MERGED = 1 << 20
SHORT_TEXT_BYTES = 48  # with its markup; the limit on cells keeps these within bounds
FEW_LONG_TEXTS = 500

END_TAG = "</(?:[A-Za-z0-9]+:)?"
HAS_CONTENT = r"(?:[^>]*[^/>])?>\s*<[^/]"
FORMULA = rf"{TAG}f(?:\s[^>]*)?(?:/>|>[^<]*{END_TAG}f>)\s*"
LAST_VALUES = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^>/]*><[^/]')
MORE_THAN_VALUES = "\"e\"|'e'|<f|:[cf]|hidden|ht=.0|mergeCell"
HIDDEN = rf"[^>]*\b(?:hidden{IS}(?:1|true)|ht{IS}0{QUOTE})[^>]*>"


@dataclass
class Survey:
    """What one sheet really holds. Rows and columns count up to its furthest value."""

    rows: int = 0
    columns: int = 0
    filled_rows: int = 0
    has_several_cells: bool = False  # and not just a stray value
    text_bytes: int = 0
    has_errors: bool = False
    uncalculated: str | None = None  # the first such cell
    # First row, first column, and the row and column after the last, all counted from 0.
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)  # from 1
    struck_rows: list[int] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)  # from 0


def survey_sheet(archive: Archive, sheet: str) -> Survey:
    """Return what a sheet holds, without loading its cells."""
    found, unplaced = Survey(), _Unplaced()
    for piece in archive.read_pieces(archive.sheets[sheet]):
        markup = pl.Series([piece]).cast(pl.String)
        has_more_than_values = markup.str.contains(MORE_THAN_VALUES).item()
        has_prefixes = has_more_than_values and b":c" in piece
        # The last values are nearly always the furthest, which leaves nothing for the search.
        for letters, row in LAST_VALUES.findall(piece[-2048:]):
            found.columns = max(found.columns, read_column_letters(letters.decode()))
            found.rows = max(found.rows, int(row))
        if has_prefixes or not _is_usual(markup, found):
            _extend_to_furthest(found, markup)
            unplaced.count(markup)
        found.filled_rows += markup.str.count_matches("row>", literal=True).item()
        found.has_several_cells = found.has_several_cells or piece.count(b"c>") > 2
        found.text_bytes += _count_long_texts(markup, archive)
        if archive.struck_styles:
            found.struck_rows += _find_struck_rows(markup, archive)
        if has_more_than_values:
            found.has_errors |= markup.str.contains(f"t{IS}e{QUOTE}").item()
            found.uncalculated = found.uncalculated or _find_uncalculated(markup, archive)
            _note_merged(found, markup)
            _note_hidden(found, markup)
    if unplaced.widest_row:
        found.rows = max(found.rows, unplaced.last_named_row) + unplaced.rows
        found.columns += unplaced.widest_row
    return found


@dataclass
class _Unplaced:
    """Rows and cells that do not say where they are. Each follows the one before."""

    rows: int = 0
    last_named_row: int = 0
    widest_row: int = 0

    def count(self, markup: pl.Series) -> None:
        widths = markup.str.split("row>").explode().str.count_matches(rf"{TAG}c[\s>/]").to_numpy()
        named = _read_attribute(_find_all(markup, rf"\sr{IS}[0-9]+"), "r")
        self.last_named_row = max([self.last_named_row, *named])
        self.rows += markup.str.count_matches(rf"{TAG}row[\s>/]").item() - len(named)
        if self.rows > MOST_SHEET_ROWS:
            raise InputError(f"has a sheet of more than {MOST_SHEET_ROWS:,} rows")
        if widths.sum() > markup.str.count_matches(rf"\sr{IS}[A-Za-z]").item():
            self.widest_row = max(self.widest_row, int(widths.max()))


@cache
def read_column_letters(letters: str) -> int:
    """Return 1 for A, and 27 for AA."""
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters.upper())))


def write_column_letters(number: int) -> str:
    if not number:
        return ""
    return write_column_letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26]


def _find_all(markup: pl.Series, pattern: str) -> pl.Series:
    return markup.str.extract_all(pattern).explode().drop_nulls()


def _is_usual(markup: pl.Series, found: Survey) -> bool:
    """Say quickly whether every cell starts as `<c r="B7"`, and lies within the survey."""
    unusual = (
        f'<c(?:[^ ]| [^r]| r[^=]| r=[^"]| r="(?:[^A-Z]|[A-Z]+[a-z]|{_build_pattern_beyond(found)}))'
    )
    return not markup.str.contains(unusual).item()


def _extend_to_furthest(found: Survey, markup: pl.Series) -> None:
    """Widen the survey to the markup's values. Only those beyond it are matched, for speed."""
    cells = _find_all(markup, rf"r{IS}(?i-u:{_build_pattern_beyond(found)}){QUOTE}{HAS_CONTENT}")
    places = cells.str.extract_groups("([A-Za-z]{1,6})([0-9]{1,12})")
    for letters in places.struct[0].unique():
        found.columns = max(found.columns, read_column_letters(letters))
    found.rows = int(places.struct[1].cast(pl.Int64).to_numpy().max(initial=found.rows))


def _build_pattern_beyond(found: Survey) -> str:
    right = _build_pattern_above(write_column_letters(found.columns), ascii_uppercase)
    return f"{right}[0-9]+|[A-Z]+{_build_pattern_above(str(found.rows), digits)}"


def _build_pattern_above(number: str, symbols: str) -> str:
    """Return a pattern for every number above this one, as written with these symbols."""
    any_symbol = f"[{symbols[0]}-{symbols[-1]}]"
    options = [f"{any_symbol}{{{len(number) + 1},}}"]
    for place, symbol in enumerate(number):
        if higher := symbols.partition(symbol)[2]:
            options.append(f"{number[:place]}[{higher}]{any_symbol}{{{len(number) - place - 1}}}")
    return f"(?:{'|'.join(options)})"


def _read_attribute(tags: pl.Series, name: str) -> list[int]:
    """Return the number that each tag gives to an attribute, or 0."""
    return tags.str.extract(rf"\s{name}{IS}([0-9]{{1,12}})").cast(pl.Int64).fill_null(0).to_list()


def _count_long_texts(markup: pl.Series, archive: Archive) -> int:
    """Return how many bytes the cells take once each has its own copy of a long shared text."""
    long = np.flatnonzero(archive.text_lengths > SHORT_TEXT_BYTES)
    if not len(long):
        return 0
    # Most cells hold short texts, and it is much quicker not to match those.
    number = "|".join(map(str, long)) if len(long) <= FEW_LONG_TEXTS else "[0-9]{1,9}"
    value = rf"\s*(?:{FORMULA})?{TAG}v[^>]*>\+?0*(?:{number})<"
    uses = _find_all(markup, rf"t{IS}s{QUOTE}[^>]*>{value}").str.strip_suffix("<")
    numbers = uses.str.split(">").list.last().cast(pl.Int64).to_numpy()
    return int(archive.text_lengths.take(numbers, mode="clip").sum())


def _find_uncalculated(markup: pl.Series, archive: Archive) -> str | None:
    """Return the first cell whose formula has no value, or only the 0 that a script put there."""
    zero = "0?" if archive.asks_to_be_calculated else ""
    no_value = rf"(?:{TAG}v\s*/>|{TAG}v>{zero}{END_TAG}v>)?\s*{END_TAG}c>"
    cells = _find_all(markup, rf"{TAG}c(?:\s[^>]*)?>\s*{FORMULA}{no_value}")
    cells = cells.filter(~cells.str.contains(rf"\st{IS}(?:str|b)"))  # an empty text, or FALSE
    if cells.is_empty():
        return None
    return cells.head(1).str.extract(rf"\sr{IS}(\w+)").item() or "without a name"


def _find_struck_rows(markup: pl.Series, archive: Archive) -> list[int]:
    cells = _find_all(markup, rf"{TAG}c\s{HAS_CONTENT}")
    styles = pl.Series(_read_attribute(cells, "s"), dtype=pl.Int64)
    struck = cells.filter(styles.is_in(archive.struck_styles))
    rows = struck.str.extract(rf"r{IS}[A-Z]+([0-9]{{1,7}})")
    return rows.drop_nulls().cast(int).unique().to_list()


def _note_merged(found: Survey, markup: pl.Series) -> None:
    corner = "([A-Z]{1,3})([0-9]{1,7})"
    tags = _find_all(markup, rf"{TAG}mergeCell\s+ref{IS}{corner}:{corner}")
    if len(found.merged) + len(tags) > MOST_MERGED:
        raise InputError(f"has more than the limit of {MOST_MERGED:,} merged ranges")
    corners = tags.str.extract_groups(f"{corner}:{corner}").struct.unnest()
    for left, top, right, bottom in corners.iter_rows():
        first, start = int(top) - 1, read_column_letters(left) - 1
        last, end = int(bottom), read_column_letters(right)
        if 0 <= first < last and start < end:
            found.merged.append((first, start, last, end))


def _note_hidden(found: Survey, markup: pl.Series) -> None:
    rows = _find_all(markup, rf"{TAG}row\s{HIDDEN}").head(MOST_SHEET_ROWS - len(found.hidden_rows))
    found.hidden_rows += _read_attribute(rows, "r")
    columns = _find_all(markup, rf"{TAG}col\s{HIDDEN}").head(
        MOST_COLUMNS - len(found.hidden_columns)
    )
    ends = zip(_read_attribute(columns, "min"), _read_attribute(columns, "max"), strict=True)
    found.hidden_columns += [range(first - 1, last) for first, last in ends]
