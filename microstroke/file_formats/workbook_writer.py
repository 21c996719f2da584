"""Writes tables to one sheet of an xlsx workbook, a column's markup at a time.

A library that writes cell by cell takes several times as long. Every text is an inline string,
which no program takes for a formula or a link.
"""

import io
import zipfile
from collections.abc import Collection, Iterable
from itertools import chain
from pathlib import Path

import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats import limits
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import write_cells
from microstroke.file_formats.sheet_survey import MOST_SHEET_ROWS, write_column_letters

LONGEST_TEXT = 32_767
WIDEST, ROWS_MEASURED = 70, 1_000  # a column is as wide as its first texts, and wraps longer ones
TOO_LARGE = "too much for a workbook that can be read back; export to .csv instead"
NOT_IN_XML = [*range(9), *range(11, 32), 0xFFFE, 0xFFFF]
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {chr(n): f"_x{n:04X}_" for n in NOT_IN_XML}

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
LINK = f"{SCHEMAS}/officeDocument/2006/relationships"
KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml"
PLAIN = 'numFmtId="0" fontId="0" fillId="0" borderId="0"'
SHEET = "xl/worksheets/sheet1.xml"
FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{KIND}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{KIND}.styles+xml"/>
<Override PartName="/{SHEET}" ContentType="{KIND}.worksheet+xml"/></Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{LINK}/officeDocument" Target="xl/workbook.xml"/></Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{LINK}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{LINK}/styles" Target="styles.xml"/></Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{MAIN}" xmlns:r="{LINK}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Cases" sheetId="1" r:id="rId1"/></sheets></workbook>""",
    # Style 1 wraps its text.
    "xl/styles.xml": f"""<styleSheet xmlns="{MAIN}">
<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders>
<cellStyleXfs><xf {PLAIN}/></cellStyleXfs><cellXfs><xf {PLAIN} xfId="0"/>
<xf {PLAIN} xfId="0" applyAlignment="1"><alignment wrapText="1"/></xf></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""",
}
SHEET_START = f"""<worksheet xmlns="{MAIN}"><sheetViews><sheetView workbookViewId="0">
<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>
</sheetView></sheetViews>"""


def write_workbook(frames: Iterable[pl.DataFrame], path: Path, numbers: Collection[str]) -> None:
    """Write the frames one below another. The columns in `numbers` are numbers, the rest text."""
    frames = iter(frames)
    first = next(frames)
    widths = [_measure_width(column) for column in first]
    columns = "".join(
        f'<col min="{n}" max="{n}" width="{min(width, WIDEST)}" customWidth="1"/>'
        for n, width in enumerate(widths, 1)
    )
    header = pl.DataFrame({name: [name] for name in first.columns})
    # The packed file is small. Packed straight onto a full disk, it would print a traceback.
    packed, rows = io.BytesIO(), 1
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, markup in FIXED_PARTS.items():
            book.writestr(name, markup)
        with book.open(SHEET, "w") as sheet:
            unpacked = sheet.write(f"{SHEET_START}<cols>{columns}</cols><sheetData>".encode())
            unpacked += sheet.write(_write_rows(header, 1, (), widths))
            for frame in chain([first], frames):
                unpacked += sheet.write(_write_rows(frame, rows + 1, numbers, widths))
                rows += frame.height
                if rows > MOST_SHEET_ROWS or unpacked > limits.MOST_BYTES:
                    raise InputError(f"{rows:,} rows or more are {TOO_LARGE}")
            sheet.write(b"</sheetData></worksheet>")
    size, unpacked = packed.getbuffer().nbytes, sum(part.file_size for part in book.infolist())
    has_too_many_cells = rows * first.width > limits.allow_sheet_cells(size, rows)
    if has_too_many_cells or unpacked > limits.allow_unpacked_bytes(size):
        raise InputError(f"{rows:,} rows that unpack to {unpacked:,} bytes are {TOO_LARGE}")
    path.write_bytes(packed.getbuffer())


def _measure_width(column: pl.Series) -> int:
    lengths = column.head(ROWS_MEASURED).cast(pl.String).str.len_chars()
    return max([len(column.name), *lengths.drop_nulls()]) + 2


def _write_rows(
    frame: pl.DataFrame, first_row: int, numbers: Collection[str], widths: list[int]
) -> bytes:
    row = pl.lit(pl.int_range(first_row, first_row + frame.height, eager=True).cast(pl.String))
    cells = []
    for place, (column, width) in enumerate(zip(frame, widths, strict=True), 1):
        start = f'<c r="{write_column_letters(place)}{{}}"' + (' s="1"' if width > WIDEST else "")
        if column.name in numbers:
            values = write_cells(column.cast(pl.Float64))
            cells.append(pl.format(start + "><v>{}</v></c>", row, values))
        else:
            texts = _write_texts(column.cast(pl.String))
            cells.append(pl.format(start + ' t="inlineStr"><is>{}</is></c>', row, texts))
    whole = pl.concat_str(
        pl.format('<row r="{}">', row), *cells, pl.lit("</row>"), ignore_nulls=True
    )
    markup = io.BytesIO()
    pl.select(whole).write_csv(markup, include_header=False, quote_style="never")
    return markup.getvalue()


def _write_texts(texts: pl.Series) -> pl.Series:
    """Return each text as a `<t>` element. Each distinct one is escaped once."""
    column = Column.of(texts.fill_null(""))
    if (column.distinct.str.len_chars() > LONGEST_TEXT).any():
        raise InputError(f"a text of over {LONGEST_TEXT:,} characters is {TOO_LARGE}")
    # An underscore is escaped too where it could be taken for the start of an escape.
    text = pl.first().str.replace_all("_(x[0-9A-Fa-f]{4})", "_x005F_$1").str.replace_many(ESCAPES)
    space = pl.when(text.str.contains(r"^\s|\s$")).then(pl.lit(' xml:space="preserve"'))
    element = pl.when(text != "").then(pl.format("<t{}>{}</t>", space.fill_null(""), text))
    return column.distinct.to_frame().select(element).to_series().gather(column.index)
