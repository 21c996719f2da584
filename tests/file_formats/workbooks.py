"""Writes small workbooks for the tests, also in ways that no spreadsheet program would."""

import io
import zipfile

import xlsxwriter


def make_workbook(edit=None, **sheets):
    """Return a workbook of rows by sheet name. `edit` is given the book before it is closed."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if edit:
            edit(book)
    return content.getvalue()


def rewrite(content, change, part="xl/worksheets/sheet1.xml"):
    """Return the workbook with one part's XML passed through `change`."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            markup = old.read(name).decode()
            new.writestr(name, change(markup) if name == part else markup)
    return result.getvalue()


def rows_of(text):
    """Return the rows of a small CSV text, with whole numbers as numbers."""
    lines = (line.split(",") for line in text.splitlines())
    return [[int(cell) if cell.isdigit() else cell for cell in line] for line in lines]
