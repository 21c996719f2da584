"""Lays out how a table was read."""

from collections import defaultdict
from collections.abc import Iterator

from rich.cells import cell_len

from microstroke.blocks import Text, entitle_each
from microstroke.cohorts.case_table import CaseTable
from microstroke.errors import quote
from microstroke.reports.reading_words import describe_admissions, describe_origin, describe_value
from microstroke.reports.value_lists import MANY_VALUES, Listed, list_columns
from microstroke.terminal.pages.table_lines import list_first_faults, list_rows

VALUE_WIDTH = 28


def lay_out_reading(table: CaseTable, has_stopped: bool, most: int) -> Iterator[Text]:
    """Yield the page, with at most `most` values of a column for each way of reading them."""
    columns = list_columns(table.reading, most)
    for title, words in describe_origin(table) + describe_admissions(table):
        yield Text(words, title=title)
    if table.reading.values:
        yield Text(f"\n{'rows':>9}  {'value':<{VALUE_WIDTH}}  read as", "source")
    left_out = defaultdict(list)
    for column in columns:
        name = quote(column["name"]) if column["name"] else f"column {column['number']}"
        if column["left_out"]:
            left_out[column["left_out"]].append(name)
        else:
            yield from _describe_column(name, column)
    yield Text()
    for why, names in left_out.items():
        yield Text(", ".join(names), title=f"Left out ({why})")
    yield from entitle_each("Note", table.layout.notes + table.times.notes)
    yield from [] if has_stopped else list_rows(table.flow, in_full=True)
    yield from list_first_faults(table.faults)
    entries = (e for column in columns for own in column["readings"] for e in own["values"])
    if most < MANY_VALUES and any(entry["value"] is None for entry in entries):
        yield Text(f"--details lists up to {MANY_VALUES:,} values that were read alike.", "source")


def _describe_column(name: str, column: Listed) -> Iterator[Text]:
    yield Text(f"{name} gives {', '.join(column['gives'])}", "strong")
    for own in column["readings"]:
        if [own["finding"]] != column["gives"]:
            yield Text(f"  as {own['finding']}:")
        for entry in own["values"]:
            value, meaning = describe_value(entry)
            line = f"{entry['count']:>9,}  {value}{' ' * (VALUE_WIDTH - cell_len(value))}  "
            is_notable = entry["read_as"] == "unreadable" or entry["wildcard"]
            yield Text(line + meaning, "caution" if is_notable else "plain")
