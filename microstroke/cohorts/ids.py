"""Finds the column of ids, and says what each row of a table is called."""

from collections.abc import Callable, Iterable

import numpy as np
import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.vocabulary import load_vocabulary, plain, split_words
from microstroke.errors import InputError
from microstroke.file_formats.sheet import Sheet

MOST_SUMMARY_ROWS = 20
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


def find_scopes(ids: pl.Series, sites: pl.Series | None, sheet: Sheet) -> pl.Series | None:
    """Return for each row the site and sheet within which its id is unique, if there are any."""
    scopes = []
    if sites is not None:
        # Letter case does not make another site, and nor does an empty cell.
        site = pl.col("site").str.strip_chars().replace("", None)
        rows = pl.DataFrame({"id": ids, "site": sites}).with_columns(site)
        rows = rows.with_columns(pl.col("site").first().over(pl.col("site").str.to_lowercase()))
        if rows["site"].has_nulls():
            rows = rows.with_columns(pl.col("site").forward_fill().backward_fill().over("id"))
        scopes.append(rows["site"])
    if len(starts := sheet.origin.sheets) > 1:
        places = np.searchsorted(list(starts.values()), sheet.row_numbers) - 1
        scopes.append(pl.Series("sheet", list(starts)).gather(places))
    if not scopes:
        return None
    joined = pl.concat_str(pl.all(), separator="/", ignore_nulls=True).replace("", None)
    return pl.DataFrame(scopes).select(joined).to_series()


def qualify_ids(ids: pl.Series, scopes: pl.Series) -> pl.Series:
    """Return ids such as `North/17`."""
    return (scopes + "/" + ids).fill_null(ids)


def separate_shared_ids(
    ids: pl.Series, scopes: pl.Series, kept: np.ndarray
) -> tuple[pl.Series, int]:
    """Qualify only the ids that several scopes share. Also returns how many those are."""
    pairs = pl.DataFrame({"id": ids, "scope": scopes}).filter(kept).unique()["id"]
    shared = pairs.filter(pairs.is_duplicated()).unique()
    return qualify_ids(ids, scopes).zip_with(ids.is_in(shared.implode()), ids), len(shared)


def drop_summary_rows(ids: pl.Series, flow: Flow) -> None:
    """Set aside a line such as "Total" or "Mean" under a table."""
    last = [plain(text) in load_vocabulary().summary_ids for text in ids.tail(MOST_SUMMARY_ROWS)]
    if any(last):
        flow.drop(np.pad(last, (len(ids) - len(last), 0)), "filtered", "summary row")
