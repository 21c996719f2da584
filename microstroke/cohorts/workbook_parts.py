"""Looks through the XML of an .xlsx workbook before the reader is given any of it.

The reader allocates a sheet's whole rectangle and a copy of a shared text for each use, and aborts
the process when memory runs out. It also passes over error cells and uncalculated formulas.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase, digits
from xml.etree import ElementTree

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.limits import MOST_ROW_BYTES, TOO_LONG, most_cells, most_unpacked_bytes
from microstroke.errors import InputError

BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
STYLES, SHARED_TEXTS = "xl/styles.xml", "xl/sharedstrings.xml"
ROOT_LINKS = "_rels/.rels"
BYTES_PER_PIECE = 1 << 22
MOST_SMALL_PART_BYTES = 1 << 25
MOST_SHEET_ROWS = 1 << 20

# Pieces of patterns. A tag may have a prefix, and an attribute either kind of quotation mark.
TAG, END_TAG, IS, QUOTE = "<(?:[A-Za-z0-9]+:)?", "</(?:[A-Za-z0-9]+:)?", " *= *[\"']", "[\"']"
CELL = rf"{TAG}c(?:\s[^>]*)?"
HAS_CONTENT = r"(?:[^>]*[^/>])?>\s*<[^/]"
ERROR_TYPE = re.compile(rf"t(?<=\st){IS}e{QUOTE}(?=[^<>]*>)".encode())
DECLARED_TEXTS = re.compile(rf"uniqueCount\s*=\s*{QUOTE}\+?([0-9]{{1,30}}){QUOTE}".encode())
FORMULA = rf"{TAG}f(?:\s[^>]*)?(?:/>|>[^<]*{END_TAG}f>)\s*"
NO_VALUE = rf"(?:{TAG}v\s*/>|{TAG}v>{END_TAG}v>)?\s*{END_TAG}c>"


@dataclass
class Survey:
    """What one sheet really holds. Rows and columns count up to its furthest value."""

    rows: int = 0
    columns: int = 0
    has_cells_in_rows: bool = False  # not just a stray value
    text_bytes: int = 0
    has_errors: bool = False
    uncalculated: str | None = None  # the first such cell


class Archive:
    """The parts of a workbook. All that is unpacked counts towards one limit."""

    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._entries = {_part_name(entry.filename): entry for entry in self._zip.infolist()}
        self.most_bytes = self._bytes_left = most_unpacked_bytes(len(content))
        if BOOK not in self._entries:
            raise InputError("not an .xlsx workbook; save it as .xlsx or CSV")
        if len(self._entries) < len(self._zip.infolist()):
            raise zipfile.BadZipFile("two parts have one name")
        book, links = (ElementTree.fromstring(self._read_small(part)) for part in (BOOK, LINKS))
        targets = {link.get("Id"): _part_name(link.get("Target", "")) for link in links}
        self.sheets: dict[str, str] = {}  # name -> part
        for sheet in book.iterfind(".//{*}sheet"):
            target = targets[next((v for k, v in sheet.items() if k.endswith("}id")), None)]
            self.sheets.setdefault(sheet.attrib["name"], "xl/" + target.removeprefix("xl/"))
        for part in (ROOT_LINKS, STYLES):
            self._read_small(part)  # only its size matters
        shared = b"".join(self._unpack(SHARED_TEXTS))
        self._text_lengths = _measure_texts(shared, most_cells(len(content)) // 4)
        declared = max(map(int, DECLARED_TEXTS.findall(shared)), default=0)
        self._overstates_texts = declared > 2 * len(self._text_lengths) + 100_000

    def survey(self, sheet: str) -> Survey:
        found, row_count, last_row, widest_unplaced = Survey(), 0, 0, 0
        longest_text = int(self._text_lengths.max(initial=0))
        for piece in self._pieces(self.sheets[sheet]):
            markup = pl.Series([piece]).cast(pl.String)
            _extend_to_furthest(found, pl.Series([piece[-4096:].decode(errors="ignore")]))
            if _is_usual(markup, found):
                cells = markup.str.count_matches("<c r", literal=True).item()
            else:
                _extend_to_furthest(found, markup)
                rows = markup.str.split("row>").explode()
                widths = rows.str.count_matches(rf"{TAG}c[\s>/]")
                cells = widths.sum()
                # A row or cell that does not say where it is follows the one before.
                last_row = max(last_row, found.rows, _last_row_named(markup))
                row_count += markup.str.count_matches(rf"{TAG}row\s*/?>|{TAG}row\s+[^r]").item()
                if cells > markup.str.count_matches(rf"\sr{IS}[A-Za-z]").item():
                    widest_unplaced = max(widest_unplaced, int(widths.to_numpy().max()))
                if row_count > MOST_SHEET_ROWS:
                    raise InputError(f"has a sheet of more than {MOST_SHEET_ROWS:,} rows")
            found.has_cells_in_rows |= cells > 2
            if cells * longest_text > 2 * len(piece):
                found.text_bytes += self._count_shared_text(markup)
            found.has_errors |= markup.str.contains("\"e\"|'e'").item()
            found.uncalculated = found.uncalculated or _find_uncalculated(markup)
        if widest_unplaced:
            found.rows = max(found.rows, last_row) + row_count
            found.columns += widest_unplaced
        return found

    def mend(self, surveys: dict[str, Survey]) -> bytes | None:
        """Return a copy of these sheets that the reader can be given, if the original will not do.

        In it `#REF!` is a text, and no count of texts is declared for the reader to allocate.
        """
        if not (self._overstates_texts or any(survey.has_errors for survey in surveys.values())):
            return None
        result, sheets = io.BytesIO(), {self.sheets[name] for name in surveys}
        self._bytes_left = self.most_bytes
        with zipfile.ZipFile(result, "w") as book:
            for part in self._entries.keys() & {
                ROOT_LINKS,
                BOOK,
                LINKS,
                STYLES,
                SHARED_TEXTS,
                *sheets,
            }:
                with book.open(self._entries[part].filename, "w") as file:
                    for piece in self._pieces(part):
                        if part == SHARED_TEXTS:
                            piece = DECLARED_TEXTS.sub(b"", piece)
                        elif b'"e"' in piece or b"'e'" in piece:
                            piece = ERROR_TYPE.sub(b't="str"', piece)
                        file.write(piece)
        return result.getvalue()

    def _count_shared_text(self, markup: pl.Series) -> int:
        """Return how many bytes the cells take once each has its own copy of its text."""
        uses = _find_all(markup, rf"\st{IS}s{QUOTE}[^>]*>\s*(?:{FORMULA})?{TAG}v[^>]*>[0-9]{{1,9}}")
        numbers = uses.str.split(">").list.last().cast(pl.Int64).to_numpy()
        return int(self._text_lengths.take(numbers, mode="clip").sum())

    def _read_small(self, part: str) -> bytes:
        markup = b"".join(self._unpack(part))
        if len(markup) > MOST_SMALL_PART_BYTES:
            raise InputError(
                f"its part {part} is over the limit of {MOST_SMALL_PART_BYTES:,} bytes"
            )
        return markup

    def _pieces(self, part: str) -> Iterator[bytes]:
        """Yield a part's XML in pieces that end with a row, or else before a tag."""
        rest = b""
        for block in self._unpack(part):
            end = block.rfind(b"row>") + len(b"row>") if b"row>" in block else block.rfind(b"<")
            if len(block) < BYTES_PER_PIECE:
                end = len(block)
            elif end < 0:
                raise InputError(f"has a row {TOO_LONG}")
            yield rest + memoryview(block)[:end]
            rest = block[end:]
        if rest:
            yield rest

    def _unpack(self, part: str) -> Iterator[bytes]:
        if part not in self._entries:
            return
        entry = copy(self._entries[part])
        self._bytes_left -= entry.file_size
        if self._bytes_left < 0:
            raise InputError(
                f"unpacks to more than the limit of {self.most_bytes:,} bytes for a file of its "
                "size; save it as CSV"
            )
        # The reader does not stop at the declared size, so see whether more follows.
        size_left = entry.file_size
        entry.file_size += 1
        with self._zip.open(entry) as file:
            while block := file.read(BYTES_PER_PIECE):
                size_left -= len(block)
                yield block
        if size_left:
            raise zipfile.BadZipFile("a part is not of its declared size")


def column_number(letters: str) -> int:
    """Return 1 for A, and 27 for AA."""
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters.upper())))


def column_letters(number: int) -> str:
    if not number:
        return ""
    return column_letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26]


def _part_name(path: str) -> str:
    return path.replace("\\", "/").lstrip("/").lower()


def _measure_texts(shared: bytes, most: int) -> NDArray[np.int32]:
    """Return the length of each shared text, with its markup."""
    tags = islice(re.finditer(rf"{TAG}si[\s/>]".encode(), shared), most + 1)
    starts = np.fromiter((tag.start() for tag in tags), np.int32)
    if len(starts) > most:
        raise InputError(f"holds more than the limit of {most:,} texts; save it as CSV")
    lengths = np.diff(starts, append=np.int32(len(shared)))
    if lengths.max(initial=0) > MOST_ROW_BYTES:
        raise InputError(f"has a text {TOO_LONG}")
    return lengths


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


def _last_row_named(markup: pl.Series) -> int:
    numbers = _find_all(markup, rf"\sr{IS}[0-9]{{1,12}}").str.extract("([0-9]+)")
    return int(numbers.cast(pl.Int64).to_numpy().max(initial=0))


def _find_uncalculated(markup: pl.Series) -> str | None:
    """Return the first cell whose formula has no value. An empty text is marked t="str"."""
    if not markup.str.contains("[<:]f[ >/]").item():
        return None
    cells = _find_all(markup, rf"{CELL}>\s*{FORMULA}{NO_VALUE}")
    cells = cells.filter(~cells.str.contains(rf"\st{IS}str"))
    if cells.is_empty():
        return None
    return cells.head(1).str.extract(rf"\sr{IS}(\w+)").item() or "without a name"
