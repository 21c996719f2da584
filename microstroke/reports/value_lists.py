"""Lists a table's columns and raw values with how each was read.

Values are cut only among those that were read alike, and each cut is an entry of its own.
"""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import polars as pl

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.flow import list_faults
from microstroke.cohorts.methods import Method
from microstroke.cohorts.patterns import LONG_NUMBER, is_wildcard
from microstroke.cohorts.reading import KEEP, Reading, ValuesRead
from microstroke.cohorts.recoding import Recoding
from microstroke.knowledge.findings import Measure

FEW_VALUES, MANY_VALUES = 12, 1_000
AS_WRITTEN, CONVERTED = "as written", "converted"


Listed = dict[str, Any]


def describe_reading(table: CaseTable, stops: list[str], most: int) -> dict[str, Any]:
    """Return how a table was read, for JSON. After a stop, no row's outcome is settled."""
    outcomes = {"flow": table.flow.totals(), "set_aside": table.flow.reasons()}
    return {
        **table.describe_file(),
        **({} if stops else outcomes),
        "columns": list_columns(table.reading, most),
        **list_faults(table.faults),
        "notes": table.notes,
        "stops": stops,
    }


def list_columns(reading: Reading, most: int, public: bool = False) -> list[Listed]:
    """Return each column with its use and values. If `public`, none that could identify anyone."""
    columns = [
        {"number": n, "name": c.full_name, "gives": c.gives, "left_out": c.left_out or c.unused}
        for n, c in enumerate(reading.columns, 1)
    ]
    readings = defaultdict(list)
    for read in reading.values:
        name = read.finding.name
        if read.position == len(columns):  # the parts of the coma scale, joined
            columns.append({"number": None, "name": read.column, "gives": [name], "left_out": None})
        if read.only and read.only[0]:
            name += f", {read.only[0]}"
        readings[read.position].append(
            {"finding": name, "values": _list_values(read, most, public)}
        )
    return [column | {"readings": readings[n]} for n, column in enumerate(columns)]


def _list_values(read: ValuesRead, most: int, public: bool) -> list[Listed]:
    """Return the values in groups that were read alike: answers, then unknown, then unreadable."""
    values, entries = _classify_values(read), []
    groups = values.partition_by("kind", "remark", "wildcard", as_dict=True)
    for key in sorted(groups, key=lambda k: (k[0] == "unreadable", k[0] == "unknown", str(k))):
        group = groups[key]
        is_summed_up = key[0] == AS_WRITTEN and group.height > most
        listed = group.head(0 if is_summed_up else most).drop("kind", "number").to_dicts()
        if public:
            listed = [entry for entry in listed if _may_quote(read, entry)]
        entries += listed
        rest = group.filter(~pl.col("value").is_in([entry["value"] for entry in listed]))
        if rest.height:
            entries.append(_sum_up(rest, public))
    return entries


def _may_quote(read: ValuesRead, entry: Listed) -> bool:
    """Say whether a value is an accepted spelling. Any other may hold a name or a record number."""
    text, meaning = entry["value"], entry["read_as"]
    if text.strip().lower() in ("", meaning):
        return True
    if read.finding is KEEP or entry["wildcard"] or LONG_NUMBER.search(text):
        return False
    is_listed = read.recoding is not None and read.recoding.read_listed(text) is not None
    # Any words may stand beside a test, or before a code for unknown such as "(NASK)".
    is_answer = meaning not in ("unreadable", "unknown") and not isinstance(read.finding, Method)
    return is_listed or is_answer


def _classify_values(read: ValuesRead) -> pl.DataFrame:
    """Add to the counted values their `wildcard`, their `number` and their `kind` of reading."""
    values, meaning = read.count_values(), pl.col("read_as")
    number = pl.col("value").str.strip_chars().str.replace(",", ".").cast(pl.Float64, strict=False)
    kind = meaning
    if isinstance(read.finding, Measure):
        taken = meaning.cast(pl.Float64, strict=False)
        is_itself = (number - taken).is_between(-1e-6, read.finding.step, "left")
        kind = pl.when(taken.is_null()).then(meaning).when(is_itself).then(pl.lit(AS_WRITTEN))
        kind = kind.otherwise(pl.lit(CONVERTED))
    wildcards = _find_wildcards(read.recoding, values["value"])
    return (
        values.with_columns(meaning.fill_null("unreadable"), wildcard=wildcards)
        .with_columns(kind=kind, number=number)
        .sort("count", "number", descending=[True, False], maintain_order=True)
    )


def _sum_up(values: pl.DataFrame, public: bool) -> Listed:
    """Return the entry for values that were read alike and are not listed, the commonest first."""
    first, numbers = values.row(0, named=True), values["number"]
    entry = {"value": None, "count": values["count"].sum(), "read_as": first["kind"]}
    entry |= {"remark": first["remark"], "wildcard": first["wildcard"], "distinct": values.height}
    are_finite = numbers.is_finite().fill_null(False).all()
    if first["kind"] == AS_WRITTEN or (are_finite and not public):
        entry |= {"lowest": numbers.min(), "highest": numbers.max()}
    if first["kind"] == AS_WRITTEN:  # the commonest shows up a 99 that means "missing"
        entry["commonest"] = {"number": first["number"], "count": first["count"]}
    elif first["kind"] == CONVERTED:
        taken = values["read_as"].cast(pl.Float64).to_numpy()
        entry["read_as"] = f"{taken.min():g} to {taken.max():g}"
    return entry


def _find_wildcards(recoding: Recoding | None, texts: pl.Series) -> pl.Expr | pl.Series:
    """Return for each text the profile's wildcard that decided it, if one did."""
    patterns = list(dict.fromkeys([*recoding.missing, *recoding.values])) if recoding else []
    if not (recoding and any(map(is_wildcard, patterns))):
        return pl.lit(None, pl.String)
    by_place = replace(recoding, missing=(), values={p: n for n, p in enumerate(patterns)})
    wildcards: dict[int | None, str] = {n: p for n, p in enumerate(patterns) if is_wildcard(p)}
    return pl.Series([wildcards.get(by_place.read_listed(text)) for text in texts], dtype=pl.String)
