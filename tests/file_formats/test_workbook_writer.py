"""Every workbook that is written can be read back, with its text unchanged."""

from pathlib import Path
from random import Random

import fastexcel
import openpyxl
import polars as pl
import pytest

from microstroke import InputError, audit
from microstroke.file_formats import limits
from microstroke.file_formats.workbook_writer import write_workbook

PIECES = [
    "_",
    "x",
    "_x",
    "005F",
    "0041",
    "_x005F",
    "_x0041",
    "\x01",
    "\r",
    "\n",
    "\uffff",
    "<r>",
    "&",
]


def test_any_text_comes_back_unchanged():
    chance = Random(0)
    texts = ["".join(chance.choices(PIECES, k=chance.randint(1, 6))) for _ in range(3000)]
    texts += ["_x005F_x0041_", "<r><t>a</t></r>", " é中😀 "]
    write_workbook([pl.DataFrame({"note": texts})], Path("out.xlsx"), [])
    sheet = fastexcel.read_excel("out.xlsx").load_sheet(0, dtypes="string")
    assert sheet.to_polars()["note"].to_list() == texts


def test_another_reader_sees_the_values_widths_and_frozen_header():
    table = pl.DataFrame({"a<b": ["=1+1", None, "word " * 30], "n": ["0.5", "70", None]})
    write_workbook([table, table[:0], table[:1]], Path("out.xlsx"), ["n"])
    sheet = openpyxl.load_workbook("out.xlsx")["Cases"]
    rows = [("a<b", "n"), ("=1+1", 0.5), (None, 70), ("word " * 30, None), ("=1+1", 0.5)]
    assert list(sheet.values) == rows and sheet["A2"].data_type == "s"
    assert (sheet.freeze_panes, sheet.column_dimensions["A"].width) == ("B2", 70)
    assert sheet["A4"].alignment.wrap_text and not sheet["B2"].alignment.wrap_text


def test_a_text_that_no_cell_can_hold_is_refused_and_never_cut():
    with pytest.raises(InputError, match="32,767 characters"):
        write_workbook([pl.DataFrame({"note": ["x" * 32_768]})], Path("out.xlsx"), [])


def test_an_export_of_mostly_empty_cells_is_read_back(run, write, monkeypatch):
    """Without the allowance that any file has, a few cases stand for very many."""
    monkeypatch.setattr(limits, "CELLS_FOR_ANY_FILE", 0)
    monkeypatch.setattr(limits, "UNPACKED_FOR_ANY_FILE", 0)
    rows = "".join(f"{number},ich,70\n" for number in range(5000))
    run("registry import", write("in.csv", f"id,diagnosis,age\n{rows}"))
    assert run("registry export out.xlsx").code == 0
    assert audit("out.xlsx").scored == 5000


@pytest.mark.parametrize(
    ("limit", "width"),
    [("MOST_BYTES", 1), ("CELLS_FOR_ANY_FILE", 250), ("UNPACKED_FOR_ANY_FILE", 1)],
)
def test_a_workbook_that_would_be_refused_is_not_written(monkeypatch, limit, width):
    monkeypatch.setattr(limits, limit, 1000)
    columns = {"note": ["x" * 2000] * 500} | {str(number): None for number in range(width)}
    with pytest.raises(InputError, match=r"export to \.csv"):
        write_workbook([pl.DataFrame(columns)], Path("out.xlsx"), [])
    assert not Path("out.xlsx").exists()
