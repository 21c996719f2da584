"""Stata (.dta) and SPSS (.sav, .zsav) files, read as their authors see them: by their labels."""

import pickle
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import polars as pl

from microstroke.cohorts.limits import check_width, most_cells, most_unpacked_bytes
from microstroke.cohorts.sheet import (
    Heading,
    Origin,
    Recognizes,
    Sheet,
    sheet_from_frame,
    write_cells,
)
from microstroke.errors import InputError

LOADER = Path(__file__).with_name("stata_spss_loader.py")


def read_stata_or_spss(content: bytes, kind: str, recognizes: Recognizes) -> Sheet:
    """Read labelled numbers as their labels, and user-missing values as empty cells."""
    if not find_spec("pyreadstat"):
        raise InputError(
            f"{kind} files need an extra; in the microstroke folder run: "
            'pip install ".[stata-spss]"'
        )
    frame, facts = _load(content, kind)
    numbers_of_labels = {}
    for position, name in enumerate(frame.columns):
        if labels := facts["value_labels"].get(name):
            numbers = [str(number).removesuffix(".0") for number in labels]
            words = map(_without_number, map(str, labels.values()), numbers)
            shown = dict(zip(numbers, words, strict=True))
            frame = frame.with_columns(write_cells(frame[name]).replace(shown))
            numbers_of_labels[position] = {label: number for number, label in shown.items()}
    sheet = sheet_from_frame(frame, Origin(kind))
    sheet.numbers_of_labels = numbers_of_labels
    for position, name in enumerate(frame.columns):
        label = (facts["column_labels"].get(name) or name).strip()
        if recognizes(label) and not recognizes(name):
            sheet.header[position] = label
        elif label != name:
            sheet.headings[position] = [Heading(label)]
    return sheet


def _load(content: bytes, kind: str) -> tuple[pl.DataFrame, dict[str, Any]]:
    """Return the cells, and the rest of what the loader found."""
    limits = (most_cells(len(content)), most_unpacked_bytes(len(content)))
    command = [sys.executable, "-P", str(LOADER), kind, *map(str, limits)]
    loader = subprocess.run(command, input=content, capture_output=True)
    if loader.returncode:
        raise InputError(f"not a readable {kind} file; it may be damaged")
    facts = pickle.loads(loader.stdout)
    columns = facts.pop("columns")
    check_width(len(columns))
    frame = pl.DataFrame([pl.Series(name, own, strict=False) for name, own in columns.items()])
    if frame.height > facts["most_rows"]:
        raise InputError(
            f"has more than {facts['most_rows']:,} rows, the limit for a file of its size and "
            "columns; remove any columns of long text, or save it as CSV"
        )
    return frame, facts


def _without_number(label: str, number: str) -> str:
    """Return `Yes` for the label `1. Yes`."""
    return re.sub(rf"^\[?{re.escape(number)}(?:[.:)\]]\s|\s*=|\s+-\s)\s*", "", label) or number
