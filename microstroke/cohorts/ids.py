"""Finds the column of ids, and says what each row of a table is called."""

import re
from collections.abc import Callable, Iterable

import numpy as np
import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.context import read_context, rule_out
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.vocabulary import load_vocabulary, plain, split_words
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Mask, Sheet

MOST_SUMMARY_ROWS = 20
DATE_FORM = re.compile(r"(?i)(?<![a-z])[dmy]{1,4}([-/. ])[dmy]{1,4}\1[dmy]{1,4}(?: hh:mm(?::ss)?)?")
ID_ENDINGS = ("id", "no", "nr", "num", "number", "code", "record")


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
    return find_column(
        [*known.id_columns, *(known.national_id_columns if national else ())], header
    )


def find_column(wanted: list[str], header: list[str]) -> int | None:
    """Return the column that has the first of the wanted names."""
    names = [plain(name) for name in header]
    name = next((name for name in wanted if name in names), None)
    if name and names.count(name) > 1:
        raise InputError(f"has {names.count(name)} columns named {name}; remove or rename one")
    return names.index(name) if name else None


def find_admitted_column(sheet: Sheet) -> int | None:
    """Return the column of admission dates, but none that is about another stay or person."""
    names = [
        "" if any(rule_out(read_context(h.text)) for h in sheet.headings.get(n, [])[-1:]) else name
        for n, name in enumerate(sheet.header)
    ]
    return find_column(load_vocabulary().admitted_columns, [DATE_FORM.sub("", n) for n in names])


def name_cases(given: pl.Series | None, sheet: Sheet, unknown_words: Iterable[str]) -> pl.Series:
    """Return each row's id. Without one it is known by its place among the data rows."""
    if given is not None:
        given = given.str.strip_chars()
        absent = given.is_in(
            [f(word) for word in unknown_words for f in (str, str.upper, str.title)]
        )
        if not absent.any():
            return given
    skipped = np.searchsorted(list(sheet.malformed), sheet.row_numbers)
    numbers = pl.Series(np.arange(1, len(skipped) + 1) + skipped).cast(pl.String)
    return numbers if given is None else given.zip_with(~absent, "row " + numbers)


def has_repeats(ids: pl.Series) -> bool:
    """Say whether any id occurs twice."""
    # Sorted hashes show far faster than a hash table that nothing repeats.
    hashes = np.sort(ids.hash().to_numpy())
    return bool((hashes[1:] == hashes[:-1]).any())


def fill_sites(ids: pl.Series, sites: Column) -> Column:
    """Give a row without a site that of another row with its id: an empty cell is no other site."""
    if sites.index.all():
        return sites
    rows = pl.DataFrame({"id": ids, "site": sites.index})
    known = pl.when(pl.col("site") > 0).then("site").forward_fill().backward_fill()
    return Column(sites.distinct, rows.select(known.over("id").fill_null(0)).to_series().to_numpy())


def find_sheets(sheet: Sheet) -> Column | None:
    """Return each row's sheet, if the table has several."""
    if len(starts := sheet.origin.sheets) < 2:
        return None
    places = np.searchsorted(list(starts.values()), sheet.row_numbers)
    return Column(pl.Series(["", *starts]), places.astype(np.uint32))


def separate_shared_ids(
    ids: pl.Series, scopes: Column, kept: Mask, within: Column | None = None
) -> tuple[pl.Series, int]:
    """Write as `North/17` the ids that scopes share `within` one site, and count those ids."""
    keys = ids.hash().to_numpy() + (within.index if within else 0)
    order = np.flatnonzero(kept)
    order = order[keys[order].argsort()]
    keys, own = keys[order], scopes.index[order]
    is_same = keys[1:] == keys[:-1]
    runs, is_shared = np.r_[0, np.cumsum(~is_same)], np.zeros(len(order) + 1, np.bool_)
    is_shared[runs[1:][is_same & (own[1:] != own[:-1])]] = True
    if not is_shared.any():
        return ids, 0
    prefixes = np.zeros_like(scopes.index)
    prefixes[order] = own * is_shared[runs]
    texts = (scopes.distinct + "/").scatter(0, "")
    return texts.gather(prefixes) + ids, int(np.count_nonzero(is_shared))


def drop_summary_rows(ids: pl.Series, flow: Flow) -> None:
    """Set aside a line such as "Total" or "Mean" under a table."""
    last = [plain(text) in load_vocabulary().summary_ids for text in ids.tail(MOST_SUMMARY_ROWS)]
    if any(last):
        flow.drop(np.pad(last, (len(ids) - len(last), 0)), "filtered", "summary row")
