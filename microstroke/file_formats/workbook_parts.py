"""Unpacks the parts of an .xlsx workbook's zip archive within limits."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from copy import copy
from itertools import islice
from xml.parsers import expat

import numpy as np
from numpy.typing import NDArray

from microstroke.errors import InputError
from microstroke.file_formats.limits import (
    MOST_ROW_BYTES,
    TOO_LONG,
    allow_cells,
    allow_unpacked_bytes,
)

BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
STYLES, SHARED_TEXTS = "xl/styles.xml", "xl/sharedstrings.xml"
ROOT_LINKS = "_rels/.rels"
BYTES_PER_PIECE = 1 << 21
# The parts that hold no cells are parsed whole, and each of their tags takes some 150 bytes.
MOST_STYLE_BYTES, MOST_SMALL_PART_BYTES = 1 << 24, 1 << 22
MOST_TAGS = 500_000
MOST_LOADED_STYLE_BYTES = 1 << 28

# Pieces of patterns. A tag may have a prefix, and an attribute either kind of quotation mark.
TAG, IS, QUOTE = "<(?:[A-Za-z0-9]+:)?", " *= *[\"']", "[\"']"
ERROR_TYPE = re.compile(rf"t(?<=\st){IS}e{QUOTE}(?=[^<>]*>)".encode())
DECLARED_TEXTS = re.compile(rf"uniqueCount\s*=\s*{QUOTE}\+?([0-9]{{1,30}}){QUOTE}".encode())


class Archive:
    """The parts of a workbook. All that is unpacked counts towards one limit."""

    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._entries = {_name_part(entry.filename): entry for entry in self._zip.infolist()}
        self._most_bytes = self._bytes_left = self._text_left = allow_unpacked_bytes(len(content))
        if BOOK not in self._entries:
            raise InputError(
                "a zip archive, but not an .xlsx workbook; unpack it, or save it as .xlsx or CSV"
            )
        if len(self._entries) < len(self._zip.infolist()):
            raise zipfile.BadZipFile("two parts have one name")
        book, links = self._read_small(BOOK), _find_tags(self._read_small(LINKS), "Relationship")
        targets = {link.get("Id"): _name_part(link.get("Target", "")) for link in links}
        self.sheets: dict[str, str] = {}  # name -> part
        self.hidden_sheets: set[str] = set()
        for sheet in _find_tags(book, "sheet"):
            target = targets[next((v for k, v in sheet.items() if k.endswith(":id")), None)]
            self.sheets.setdefault(sheet["name"], "xl/" + target.removeprefix("xl/"))
            if sheet.get("state", "visible") != "visible":
                self.hidden_sheets.add(sheet["name"])
        # A script that cannot calculate its formulas asks the next program to.
        self.asks_to_be_calculated = any(
            setting.get("fullCalcOnLoad") in ("1", "true") for setting in _find_tags(book, "calcPr")
        )
        self._read_small(ROOT_LINKS)  # only its size matters
        _check_styles(styles := self._read_small(STYLES))
        self.struck_styles = _find_struck_styles(styles) if b"strike" in styles else []
        shared = b"".join(self._unpack(SHARED_TEXTS))
        self.text_lengths = _measure_texts(shared, allow_cells(len(content)) // 4)
        declared = max(map(int, DECLARED_TEXTS.findall(shared)), default=0)
        self._overstates_texts = declared > 2 * len(self.text_lengths) + 100_000

    def count_text(self, size: int) -> None:
        """Count bytes of text that cells are about to take, and refuse them past the limit."""
        self._text_left -= size
        if self._text_left < 0:
            raise InputError(
                f"its cells hold more than the limit of {self._most_bytes:,} bytes of text for a "
                "file of its size; remove the columns of long text"
            )

    def mend(self, names: Collection[str], has_errors: bool) -> bytes | None:
        """Return a copy of these sheets that the reader can be given, if the original will not do.

        In it `#REF!` is a text, and no count of texts is declared for the reader to allocate.
        """
        if not (self._overstates_texts or has_errors):
            return None
        result, sheets = io.BytesIO(), {self.sheets[name] for name in names}
        parts = {ROOT_LINKS, BOOK, LINKS, STYLES, SHARED_TEXTS, *sheets}
        self._bytes_left = self._most_bytes
        with zipfile.ZipFile(result, "w") as book:
            for part in self._entries.keys() & parts:
                with book.open(self._entries[part].filename, "w") as file:
                    for piece in self.read_pieces(part):
                        if part == SHARED_TEXTS:
                            piece = DECLARED_TEXTS.sub(b"", piece)
                        elif b'"e"' in piece or b"'e'" in piece:
                            piece = ERROR_TYPE.sub(b't="str"', piece)
                        file.write(piece)
        return result.getvalue()

    def _read_small(self, part: str) -> bytes:
        most = MOST_STYLE_BYTES if part == STYLES else MOST_SMALL_PART_BYTES
        markup = b""
        for block in self._unpack(part):
            markup += block
            if len(markup) > most or markup.count(b"<") > MOST_TAGS:
                raise InputError(
                    f"its part {part} is over the limit of {most:,} bytes or {MOST_TAGS:,} tags; "
                    "save it as CSV"
                )
        return markup

    def read_pieces(self, part: str) -> Iterator[bytes]:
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
                f"unpacks to more than the limit of {self._most_bytes:,} bytes for a file of its "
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


def _find_tags(markup: bytes, name: str) -> list[dict[str, str]]:
    """Return the attributes of each tag of this name. A tree of all tags could grow vastly."""
    found = []

    def note(tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == name:
            found.append(attributes)

    def refuse(*declared: object) -> None:
        raise expat.ExpatError("a document type, whose entities could grow vastly too")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.StartDoctypeDeclHandler = note, refuse
    parser.Parse(markup, True)
    return found


def _check_styles(styles: bytes) -> None:
    """Refuse styles that would fill the memory, as the reader gives each its own number format."""
    tags = styles.split(b"<")
    if len(tags) * max(map(len, tags)) > MOST_LOADED_STYLE_BYTES:
        raise InputError(f"its part {STYLES} has too many styles of such length; save it as CSV")


def _find_struck_styles(styles: bytes) -> list[int]:
    """Return the numbers of the cell styles whose font is struck through."""
    text = styles.decode(errors="replace")
    fonts = re.split(rf"{TAG}font[\s/>]", text.partition("cellXfs")[0])[1:]
    strike = re.compile(rf"{TAG}strike(?!\s+val{IS}(?:0|false))")
    struck = {str(number) for number, font in enumerate(fonts) if strike.search(font)}
    formats = re.split(rf"{TAG}xf(?=[\s/>])", "".join(text.split("cellXfs")[1:2]))[1:]
    used = (re.search(rf"fontId{IS}([0-9]+)", own) for own in formats)
    return [number for number, font in enumerate(used) if font and font[1] in struck]


def _name_part(path: str) -> str:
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
