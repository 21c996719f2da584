"""Looks through a sheet's XML for what the workbook reader cannot be trusted with or does not say.

The reader allocates a sheet's whole rectangle and a copy of a shared text for each use, and aborts
the process when memory runs out. It passes over errors, formulas, merged cells and hidden rows.
"""

from dataclasses import dataclass, field
from functools import cache
from string import ascii_uppercase, digits

import polars as pl

from microstroke.cohorts.limits import MOST_COLUMNS
from microstroke.cohorts.workbook_parts import IS, QUOTE, TAG, Archive
from microstroke.errors import InputError

MOST_SHEET_ROWS = 1 << 20
MOST_MERGED = 1 << 20

END_TAG = "</(?:[A-Za-z0-9]+:)?"
HAS_CONTENT = r"(?:[^>]*[^/>])?>\s*<[^/]"
FORMULA = rf"{TAG}f(?:\s[^>]*)?(?:/>|>[^<]*{END_TAG}f>)\s*"
HIDDEN = rf"[^>]*\bhidden{IS}(?:1|true)[^>]*>"


@dataclass
class Survey:
    """What one sheet really holds. Rows and columns count up to its furthest value."""

    rows: int = 0
    columns: int = 0
    has_several_cells: bool = False  # and not just a stray value
    text_bytes: int = 0
    has_errors: bool = False
    uncalculated: str | None = None  # the first such cell
    # First row, first column, and the row and column after the last, all counted from 0.
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)  # from 1
    hidden_columns: list[range] = field(default_factory=list)  # from 0


def survey_sheet(archive: Archive, sheet: str) -> Survey:
    found, unplaced = Survey(), _Unplaced()
    longest_text = int(archive.text_lengths.max(initial=0))
    for piece in archive.read_pieces(archive.sheets[sheet]):
        markup = pl.Series([piece]).cast(pl.String)
        _extend_to_furthest(found, pl.Series([piece[-2048:].decode(errors="ignore")]))
        if _is_usual(markup, found):
            cells = markup.str.count_matches("<c r", literal=True).item()
        else:
            _extend_to_furthest(found, markup)
            cells = unplaced.count_cells(markup)
        found.has_several_cells |= cells > 2
        if cells * longest_text > 2 * len(piece):
            found.text_bytes += _count_shared_text(markup, archive)
        if markup.str.contains("\"e\"|'e'|<f|:f|hidden|mergeCell").item():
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

    def count_cells(self, markup: pl.Series) -> int:
        """Take note of the markup's rows, and return how many cells it has of any kind."""
        widths = markup.str.split("row>").explode().str.count_matches(rf"{TAG}c[\s>/]").to_numpy()
        named = _attribute(_find_all(markup, rf"\sr{IS}[0-9]+"), "r")
        self.last_named_row = max([self.last_named_row, *named])
        self.rows += markup.str.count_matches(rf"{TAG}row[\s>/]").item() - len(named)
        if self.rows > MOST_SHEET_ROWS:
            raise InputError(f"has a sheet of more than {MOST_SHEET_ROWS:,} rows")
        if widths.sum() > markup.str.count_matches(rf"\sr{IS}[A-Za-z]").item():
            self.widest_row = max(self.widest_row, int(widths.max()))
        return int(widths.sum())


@cache
def column_number(letters: str) -> int:
    """Return 1 for A, and 27 for AA."""
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters.upper())))


def column_letters(number: int) -> str:
    if not number:
        return ""
    return column_letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26]


def _find_all(markup: pl.Series, pattern: str) -> pl.Series:
    return markup.str.extract_all(pattern).explode().drop_nulls()


def _is_usual(markup: pl.Series, found: Survey) -> bool:
    """Say quickly whether every cell starts as `<c r="B7"`, and lies within the survey."""
    unusual = f'<c(?:[^ ]| [^r]| r[^=]| r=[^"]| r="(?:[^A-Z]|[A-Z]+[a-z]|{_pattern_beyond(found)}))'
    return not (markup.str.contains(":c", literal=True) | markup.str.contains(unusual)).item()


def _extend_to_furthest(found: Survey, markup: pl.Series) -> None:
    """Widen the survey to the markup's values. Only those beyond it are matched, for speed."""
    cells = _find_all(markup, rf"r{IS}(?i-u:{_pattern_beyond(found)}){QUOTE}{HAS_CONTENT}")
    places = cells.str.extract_groups("([A-Za-z]{1,6})([0-9]{1,12})")
    for letters in places.struct[0].unique():
        found.columns = max(found.columns, column_number(letters))
    found.rows = int(places.struct[1].cast(pl.Int64).to_numpy().max(initial=found.rows))


def _pattern_beyond(found: Survey) -> str:
    right = _pattern_above(column_letters(found.columns), ascii_uppercase)
    return f"{right}[0-9]+|[A-Z]+{_pattern_above(str(found.rows), digits)}"


def _pattern_above(number: str, symbols: str) -> str:
    """Return a pattern for every number above this one, as written with these symbols."""
    any_symbol = f"[{symbols[0]}-{symbols[-1]}]"
    options = [f"{any_symbol}{{{len(number) + 1},}}"]
    for place, symbol in enumerate(number):
        if higher := symbols.partition(symbol)[2]:
            options.append(f"{number[:place]}[{higher}]{any_symbol}{{{len(number) - place - 1}}}")
    return f"(?:{'|'.join(options)})"


def _attribute(tags: pl.Series, name: str) -> list[int]:
    """Return the number that each tag gives to an attribute, or 0."""
    return tags.str.extract(rf"\s{name}{IS}([0-9]{{1,12}})").cast(pl.Int64).fill_null(0).to_list()


def _count_shared_text(markup: pl.Series, archive: Archive) -> int:
    """Return how many bytes the cells take once each has its own copy of its text."""
    uses = _find_all(markup, rf"\st{IS}s{QUOTE}[^>]*>\s*(?:{FORMULA})?{TAG}v[^>]*>[0-9]{{1,9}}")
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


def _note_merged(found: Survey, markup: pl.Series) -> None:
    corner = "([A-Z]{1,3})([0-9]{1,7})"
    tags = _find_all(markup, rf"{TAG}mergeCell\s+ref{IS}{corner}:{corner}")
    if len(found.merged) + len(tags) > MOST_MERGED:
        raise InputError(f"has more than the limit of {MOST_MERGED:,} merged ranges")
    corners = tags.str.extract_groups(f"{corner}:{corner}").struct.unnest()
    for left, top, right, bottom in corners.iter_rows():
        span = (int(top) - 1, column_number(left) - 1, int(bottom), column_number(right))
        if 0 <= span[0] < span[2] and span[1] < span[3]:
            found.merged.append(span)


def _note_hidden(found: Survey, markup: pl.Series) -> None:
    rows = _find_all(markup, rf"{TAG}row\s{HIDDEN}").head(MOST_SHEET_ROWS - len(found.hidden_rows))
    found.hidden_rows += _attribute(rows, "r")
    columns = _find_all(markup, rf"{TAG}col\s{HIDDEN}").head(
        MOST_COLUMNS - len(found.hidden_columns)
    )
    ends = zip(_attribute(columns, "min"), _attribute(columns, "max"), strict=True)
    found.hidden_columns += [range(first - 1, last) for first, last in ends]
