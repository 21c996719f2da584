"""Finds the columns that hold the times of care: by their usual names, and as a profile says."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np
import polars as pl

from microstroke.cohorts.column_readers import TimeSource
from microstroke.cohorts.profile import name_column
from microstroke.cohorts.profile_entries import EntryReader
from microstroke.cohorts.recoding import NO, Words
from microstroke.cohorts.times import MINUTES_TO, TIME_NAMES, TimeCells
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.document import Node
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Mask, Sheet

FORM = re.compile(r"(?i)(?<![a-z])(?:[dmyhs]{1,4}(?:[-/.: ][dmyhs]{2,4})+|24 ?h|hhmm)(?![a-z])")
NOT_THIS = ["", "0", "0.0", "NA"]  # in one of several sources, the next is then tried


def is_time_column(name: str) -> bool:
    return _simplify(name) in _list_usual_names()


def guess_times(sheet: Sheet) -> dict[str, object]:
    """Return a profile's `times`. Of several columns for one time, the best named counts."""
    header, found = [_simplify(name) for name in sheet.header], dict[str, dict[str, str]]()
    for usual, (name, key) in _list_usual_names().items():
        if usual in header:
            found.setdefault(name, {}).setdefault(key, name_column(sheet, header.index(usual)))
    entries = sorted(found.items(), key=lambda entry: TIME_NAMES.index(entry[0]))
    return {name: own if len(own) > 1 else own.popitem()[1] for name, own in entries}


def read_time_entries(node: Node, reader: EntryReader) -> dict[str, list[TimeSource]]:
    """Read a profile's `times`, without the sources whose columns a provisional one lacks."""
    entries: dict[str, list[TimeSource]] = {}
    for name, entry in node.keyed_by(TIME_NAMES, "time").items():
        is_several = isinstance(entry.value, dict) and "from" in entry.value
        for source in entry.fields("from")["from"].sequence() if is_several else [entry]:
            others = "only_if" if name in MINUTES_TO else "date not_entered only_if"
            is_bare = isinstance(source.value, str)
            keys = {"column": source} if is_bare else source.fields("column", others)
            found = {key: n for key, own in keys.items() for n in reader.find_columns(own)[:1]}
            if keys.keys() - found.keys() <= {"date", "not_entered"}:
                entries.setdefault(name, []).append(TimeSource(**found))
    return entries


def gather_cells(
    sources: list[TimeSource], texts: Mapping[int, pl.Series], names: list[str], words: Words
) -> TimeCells:
    """Take each row's time from the first source whose `only_if` holds, or else that has one."""

    def find_yes(position: int) -> Mask:
        column = Column.of(texts[position])
        return column.where(
            lambda text: not words.is_unknown(text) and words.read_truth(text) != NO
        )

    first, *rest = sources
    own = TimeCells(
        names[first.column],
        texts[first.column],
        None if first.date is None else texts[first.date],
        None if first.not_entered is None else find_yes(first.not_entered),
    )
    if not rest and first.only_if is None:
        return own
    applies = (
        ~own.texts.is_in(NOT_THIS) if first.only_if is None else pl.Series(find_yes(first.only_if))
    )
    blank = pl.repeat("", len(applies), eager=True)
    other = gather_cells(rest, texts, names, words) if rest else TimeCells(own.column, blank)
    dates = [blank if each.dates is None else each.dates for each in (own, other)]
    marks = [False if each.not_entered is None else each.not_entered for each in (own, other)]
    return TimeCells(
        other.column,
        own.texts.zip_with(applies, other.texts),
        None if own.dates is other.dates is None else dates[0].zip_with(applies, dates[1]),
        None if other.not_entered is None else np.where(applies.to_numpy(), *marks),
    )


@cache
def _list_usual_names() -> dict[str, tuple[str, str]]:
    """Return each usual name, the best first, with what it gives and its key in a profile."""
    known = load_vocabulary()
    names = {plain(name): (name, "column") for name in TIME_NAMES}
    for name, stems in known.time_columns.items():
        for kind in ["minutes"] if name in MINUTES_TO else ["time", "date"]:
            forms = (form.replace("*", stem) for form in known.time_names[kind] for stem in stems)
            for form in forms:
                names.setdefault(plain(form), (name, "date" if kind == "date" else "column"))
    return names


def _simplify(name: str) -> str:
    return plain(FORM.sub("", name[:100]))
