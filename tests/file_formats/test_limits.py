"""A small file that stands for a vast table is read or refused within a cap on memory."""

import json
import re
import struct
import subprocess
import sys
from random import Random

import pytest

from microstroke import InputError, audit
from tests.file_formats.workbooks import make_workbook, rewrite, rows_of

TABLE = "id,diagnosis,age\na,ich,70\nb,embolus,60\n"
BOOK = make_workbook(Cases=rows_of(TABLE))
CASE = '{"diagnosis":"ich","age":70}\n'
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
from microstroke import InputError, audit
for path in sys.argv[1:]:
    try:
        print(audit(path).scored, "scored", flush=True)
    except InputError as error:
        print(repr(error), flush=True)
"""
needs_a_cap = pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")


def with_rows(markup, book=BOOK):
    return rewrite(book, lambda sheet: sheet.replace("</sheetData>", markup + "</sheetData>"))


def with_far_sheets(book):
    for _ in range(7):
        book.add_worksheet().write(1_000_000, 50, "x")


def with_one_long_text(uses):
    book = make_workbook(Cases=[["x" * 32_000, "diagnosis", "age"]])
    return with_rows('<row><c t="s"><v>0</v></c></row>' * uses, book)


def with_one_merged_text():
    book = make_workbook(Cases=[*rows_of(TABLE), ["x" * 32_000, "x"]])
    book = with_rows('<row r="500000"><c r="A500000"><v>1</v></c></row>', book)
    merge = '</sheetData><mergeCells><mergeCell ref="A4:C499999"/></mergeCells>'
    return rewrite(book, lambda sheet: sheet.replace("</sheetData>", merge))


def with_a_false_size(content, size=600):
    """The archive's directory says that the sheet is of this size."""
    entry = content.rindex(b"xl/worksheets/sheet1.xml") - 46
    return content[: entry + 24] + struct.pack("<I", size) + content[entry + 28 :]


def with_tags(count, part="xl/styles.xml", before="</cellXfs>", tag="<xf/>", book=BOOK):
    return rewrite(book, lambda markup: markup.replace(before, tag * count + before), part)


def with_one_long_format():
    long = f'<numFmts><numFmt numFmtId="164" formatCode="{"0" * 1_000_000}"/></numFmts>'
    book = with_tags(1, before="<fonts", tag=long)
    return with_tags(100_000, tag='<xf numFmtId="164"/>', book=book)


def with_one_long_namespace():
    tags = "".join(f"<b{number}/>" for number in range(30_000))
    return with_tags(1, "xl/workbook.xml", "</workbook>", f"<a xmlns='{'u' * 100_000}'>{tags}</a>")


def wide_object(keys):
    return json.dumps({f"k{n}": 1 for n in range(keys)})


FILES = {
    "a far cell": (lambda: with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "column XFD and row 1,048,576"),
    "a far cell, oddly written": (lambda: with_rows("<row><c t='n' r = 'xfd999999'><v>1</v></c></row><row r='5'><c r='A5'><v>1</v></c></row>"), "column XFD and row 999,999"),
    "a far cell in a large file": (lambda: with_rows(f'<!--{Random(0).randbytes(900_000).hex()}-->' * 7 + '<row r="1000000"><c r="BC1000000"><v>1</v></c></row>'), "limit of 10,000,000 cells"),
    "two cells far apart": (lambda: with_rows('<row r="4"><c r="ZZ4"><v>1</v></c></row><row r="900000"><c r="A900000"><v>1</v></c></row>'), "column ZZ and row 900,000"),
    "cells that do not say where they are": (lambda: with_rows('<row r="900000">' + "<c><v>1</v></c>" * 4000 + "</row>"), "row 900,000"),
    "a far cell with only a style": (lambda: with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'), None),
    "a declared grid": (lambda: rewrite(BOOK, lambda sheet: sheet.replace("A1:C3", "A1:XFD1048576")), None),
    "a declared count of texts": (lambda: rewrite(BOOK, lambda texts: re.sub('ount="[0-9]+', 'ount="4000000000', texts), "xl/sharedStrings.xml"), None),
    "far cells on other sheets": (lambda: make_workbook(with_far_sheets, Cases=rows_of(TABLE)), None),
    "one long shared text": (lambda: with_one_long_text(200_000), "bytes of text"),
    "one long merged text": (with_one_merged_text, "bytes of text"),
    "a huge shared text": (lambda: rewrite(BOOK, lambda texts: texts.replace("ich", "x" * 5_000_000), "xl/sharedStrings.xml"), "has a text longer"),
    "endless styles": (lambda: with_tags(600_000), "styles.xml is over the limit"),
    "as many styles as Excel allows": (lambda: with_tags(65_000, tag='<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment wrapText="1"/></xf>'), None),
    "one long format in many styles": (with_one_long_format, "too many styles"),
    "endless tags in the book": (lambda: with_tags(600_000, "xl/workbook.xml", "</workbook>"), "workbook.xml is over the limit"),
    "one long namespace in many tags": (with_one_long_namespace, None),
    "an entity": (lambda: with_tags(1, "xl/workbook.xml", "<workbook ", '<!DOCTYPE a [<!ENTITY a "b">]>'), "may be damaged"),
    "a zip bomb": (lambda: with_a_false_size(BOOK, 1 << 29), "unpacks to more"),
    "a zip bomb with a false size": (lambda: with_a_false_size(with_rows("<row></row>" * 1_000_000)), "may be damaged"),
    "endless empty rows": (lambda: with_rows("<row></row>" * 2_000_000), None),
    "endless rows": (lambda: with_rows("<row><c/></row>" * 2_000_000), "more than 1,048,576 rows"),
    "one wide object": (lambda: wide_object(4990) + "\n" + CASE * 100_000, "over the limit of 10,000,000 cells"),
    "one wide object, last": (lambda: CASE * 100_000 + wide_object(4990), "over the limit of 10,000,000 cells"),
    "a key repeated among many": (lambda: CASE * 2 + wide_object(40_000)[:-1] + ',"k1":2}', None),
    "deep JSON": (lambda: CASE * 2 + '{"age":' + "[" * 400_000 + "]" * 400_000 + "}", None),
    "empty lines in JSON": (lambda: CASE * 2 + "\n" * 5_000_000, None),
    "broken lines in JSON": (lambda: CASE * 2 + "{\n" * 2_000_000, "more than 100,000 rows cannot"),
    "empty lines": (lambda: TABLE + "\n" * 5_000_000, None),
    "short rows": (lambda: TABLE + "x\n" * 2_000_000, "more than 100,000 rows cannot"),
    "a long line": (lambda: TABLE + "x" * 20_000_000, "longer than the limit"),
}  # fmt: skip


def audit_capped(paths):
    """Return a line for each file. Where memory ran out, that line and the rest are missing."""
    command = [sys.executable, "-c", CAPPED, *map(str, paths)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()


@needs_a_cap
def test_a_small_file_is_read_or_refused_for_what_it_holds(write):
    outcomes = iter(
        audit_capped(write(str(n), make()) for n, (make, _) in enumerate(FILES.values()))
    )
    for kind, (_, refusal) in FILES.items():
        assert (refusal or "2 scored") in next(outcomes, "a crash"), kind


@pytest.mark.parametrize("command", ["registry import", "risk", "study"])
def test_every_command_has_the_same_limits(run, write, command):
    result = run(
        command, write("cases.xlsx", with_rows('<row r="999999"><c r="L999999"><v>1</v></c></row>'))
    )
    assert result.code == 2 and "limit of 10,000,000 cells" in result.err


def test_a_long_shared_text_that_is_seldom_used_is_read(write):
    rows = [["diagnosis", "age", "note"], ["ich", 70, "x" * 32_000], *[["sah", 50, "y"]] * 20_000]
    assert audit(write("cases.xlsx", make_workbook(Cases=rows))).scored == 20_001


def test_a_workbook_whose_cells_do_not_say_where_they_are_is_read(write):
    bare = rewrite(BOOK, lambda sheet: re.sub(' r="[A-Z0-9]+"', "", sheet))
    assert audit(write("cases.xlsx", bare)).scored == 2


def test_a_damaged_workbook_is_refused_with_a_cause(run, write):
    start = BOOK.index(b"xl/worksheets/sheet1.xml") + 30
    result = run("audit", write("c.xlsx", BOOK[:start] + b"\xff" * 40 + BOOK[start + 40 :]))
    assert result.code == 2 and "it may be damaged" in result.err


def test_no_damaged_byte_gives_a_crash_or_other_cases(write):
    chance, whole = Random(0), audit(write("c.xlsx", BOOK)).scored_cases()
    for place in chance.sample(range(4, len(BOOK)), 80):
        damaged = BOOK[:place] + bytes([chance.randrange(256)]) + BOOK[place + 1 :]
        try:
            assert audit(write("c.xlsx", damaged)).scored_cases().equals(whole)
        except InputError as error:
            assert "c.xlsx" in str(error)
