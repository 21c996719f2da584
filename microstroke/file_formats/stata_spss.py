"""Reads Stata (.dta) and SPSS (.sav, .zsav) files as their authors see them: by their labels."""

import pickle
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats.limits import allow_cells, allow_unpacked_bytes, check_width
from microstroke.file_formats.sheet import Guide, Heading, Origin, Sheet, make_sheet, write_cells
from microstroke.file_formats.stata_spss_dates import write_dates

LOADER = Path(__file__).with_name("stata_spss_loader.py")
CODE = re.compile(r"(-?[0-9]+) ?[=:] ?([^\W\d][^,;/()\[\]=:\d]*)(?<! |-)")  # 0=no


def read_stata_or_spss(content: bytes, kind: str, guide: Guide) -> Sheet:
    """Read labelled numbers as their labels, and user-missing values as empty cells."""
    if not find_spec("pyreadstat"):
        raise InputError(f"{kind} files need the extra 'stata-spss'", "stata_spss")
    frame, facts = _load(content, kind)
    numbers_of_labels, titles = {}, []
    for position, name in enumerate(frame.columns):
        title, codes = _split_codes(facts["column_labels"].get(name) or name)
        titles.append(title)
        cells = _write_numbers(frame[name])
        dates = write_dates(frame[name], facts["formats"].get(name) or "")
        texts = cells if dates is None else dates
        if labels := facts["value_labels"].get(name) or codes:
            numbers = [str(number).removesuffix(".0") for number in labels]
            words = map(_strip_number, map(str, labels.values()), numbers)
            shown = dict(zip(numbers, words, strict=True))
            texts = cells.replace(shown).zip_with(cells.is_in(numbers).fill_null(False), texts)
            numbers_of_labels[position] = {label: number for number, label in shown.items()}
        frame.replace_column(position, texts)
    names = frame.columns
    sheet = make_sheet(names, frame, np.arange(1, frame.height + 1), Origin(kind))
    sheet.numbers_of_labels = numbers_of_labels
    for position, (name, label) in enumerate(zip(names, titles, strict=True)):
        if guide.is_column_name(label) and not guide.is_column_name(name):
            sheet.header[position] = label
        elif label and label != name:
            sheet.headings[position] = [Heading(label, is_certain=True)]
    return sheet


def _write_numbers(column: pl.Series) -> pl.Series:
    """Write a column as text. A fraction of single precision is 3.3, and not 3.299999952."""
    cells = write_cells(column)
    if not column.dtype.is_float():
        return cells
    single = column.cast(pl.Float32)
    is_single = (single.cast(pl.Float64) == column) & (column != column.floor())
    return write_cells(single).zip_with(is_single.fill_null(False), cells)


def _split_codes(label: str) -> tuple[str, dict[str, str]]:
    """Take the meanings of its numbers out of a label such as `Smoker (0=yes, 1=no)`."""
    codes = dict(CODE.findall(label))
    if len(codes) < 2:  # it does not say what the other numbers mean
        return label.strip(), {}
    rest = re.sub(r"[(\[][\s,;/]*[)\]]", "", CODE.sub("", label))
    return rest.strip(" ,;:/-"), codes


def _load(content: bytes, kind: str) -> tuple[pl.DataFrame, dict[str, Any]]:
    """Return the cells, and the rest of what the loader found."""
    facts = load_apart(content, kind, allow_cells(len(content)), allow_unpacked_bytes(len(content)))
    columns = facts.pop("columns")
    check_width(len(columns))
    frame = pl.DataFrame([pl.Series(name, own, strict=False) for name, own in columns.items()])
    if frame.height > facts["most_rows"]:
        raise InputError(
            f"has more than {facts['most_rows']:,} rows, the limit for a file of its size and "
            "columns; remove any columns of long text, or save it as CSV"
        )
    return frame, facts


def load_apart(content: bytes, kind: str, *limits: int) -> dict[str, Any]:
    """Run the loader in a process of its own, as a damaged file can crash it."""
    command = [sys.executable, "-P", str(LOADER), kind, *map(str, limits)]
    loader = subprocess.run(command, input=content, capture_output=True)
    if loader.returncode:
        raise InputError(f"not a readable {kind} file; it may be damaged")
    return dict(pickle.loads(loader.stdout))


def _strip_number(label: str, number: str) -> str:
    """Return `Yes` for the label `1. Yes`."""
    return re.sub(rf"^\[?{re.escape(number)}(?:[.:)\]]\s|\s*=|\s+-\s)\s*", "", label) or number
