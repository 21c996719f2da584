"""Finds the id, the site, the day of admission and the times of care by their usual names."""

import re
from collections.abc import Callable, Collection
from functools import cache

from microstroke.cohorts import redcap
from microstroke.cohorts.context import read_context, rule_out
from microstroke.cohorts.profile import name_column
from microstroke.cohorts.times import MINUTES_TO, TIME_NAMES
from microstroke.cohorts.vocabulary import load_vocabulary, plain, split_words
from microstroke.errors import InputError
from microstroke.file_formats.sheet import Sheet

TIME_FORM = re.compile(
    r"(?i)(?<![a-z])(?:[dmyhs]{1,4}(?:[-/.: ][dmyhs]{2,4})+|24 ?h|hhmm)(?![a-z])"
)
DATE_FORM = re.compile(r"(?i)(?<![a-z])[dmy]{1,4}([-/. ])[dmy]{1,4}\1[dmy]{1,4}(?: hh:mm(?::ss)?)?")
ID_ENDINGS = ("id", "no", "nr", "num", "number", "code", "record")


def guess_places(
    sheet: Sheet, has_meaning: Callable[[str], bool], given: Collection[str] = ()
) -> dict[str, str]:
    """Name the columns of the id, the site and the day of admission, but for those `given`.

    Less certain names count only where no profile has given anything.
    """
    known = load_vocabulary()
    found = {
        "id": None if "id" in given else find_id_column(sheet.header, has_meaning, not given),
        "site": None if "site" in given else find_column(known.site_columns, sheet.header),
        "admitted": None if "admitted" in given else _find_admitted_column(sheet),
    }
    if found["site"] is None and not given:
        found["site"] = find_first(known.more_site_columns, sheet.header)
    doubtful = find_first(known.doubtful_id_columns, sheet.header)
    if found["id"] is None and not given and doubtful is not None:
        texts = sheet.sample(doubtful)
        found["id"] = doubtful if 2 * len(set(texts)) >= len(texts) else None
    return {key: name_column(sheet, n) for key, n in found.items() if n is not None}


def find_id_column(
    header: list[str], has_meaning: Callable[[str], bool], national: bool = True
) -> int | None:
    """Return the id's column. In a REDCap export it is the first, whatever it is called."""
    known, first = load_vocabulary(), header[0]
    is_free = first and not (has_meaning(first) or redcap.find_row_marks([first]))
    if is_free and plain(first) not in known.site_columns and redcap.is_export(header):
        # A report may leave the id out, unless it has several rows for a patient.
        is_like_an_id = "".join(split_words(first)[-1:]) in ID_ENDINGS
        if is_like_an_id or redcap.find_row_marks(header):
            return 0
    return find_column(known.id_columns + (known.national_id_columns if national else []), header)


def find_first(wanted: list[str], header: list[str]) -> int | None:
    """Return the first column that has the best of the wanted names."""
    names = [plain(name) for name in header]
    return next((names.index(name) for name in wanted if name in names), None)


def find_column(wanted: list[str], header: list[str]) -> int | None:
    """Return the column that `find_first` does, and refuse a table that has two of that name."""
    if (position := find_first(wanted, header)) is not None:
        name = plain(header[position])
        if (count := list(map(plain, header)).count(name)) > 1:
            raise InputError(f"has {count} columns named {name}; remove or rename one")
    return position


def _find_admitted_column(sheet: Sheet) -> int | None:
    """Return the column of admission dates, but none that is about another stay or person."""
    names = [
        "" if any(rule_out(read_context(h.text)) for h in sheet.headings.get(n, [])[-1:]) else name
        for n, name in enumerate(sheet.header)
    ]
    return find_column(load_vocabulary().admitted_columns, [DATE_FORM.sub("", n) for n in names])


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


@cache
def _list_usual_names() -> dict[str, tuple[str, str]]:
    """Return each usual name, the best first, with what it gives and its key in a profile."""
    known = load_vocabulary()
    names = {plain(name): (name, "column") for name in TIME_NAMES}
    for name, stems in known.groups["time_columns"].items():
        for kind in ["minutes"] if name in MINUTES_TO else ["time", "date"]:
            forms = (
                form.replace("*", stem)
                for form in known.groups["time_names"][kind]
                for stem in stems
            )
            for form in forms:
                names.setdefault(plain(form), (name, "date" if kind == "date" else "column"))
    for name, bare in known.groups["bare_time_columns"].items():
        names |= {plain(own): (name, "column") for own in bare}
    return names


def _simplify(name: str) -> str:
    return plain(TIME_FORM.sub("", name[:100]))
