"""Draws how a table was read."""

from collections import defaultdict
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.cohorts.case_table import CaseTable
from microstroke.errors import quote
from microstroke.reports.reading_words import describe_admissions, describe_origin, describe_value
from microstroke.reports.value_lists import MANY_VALUES, Entry, list_columns
from microstroke.terminal.pages.table_lines import draw_first_faults, draw_rows, draw_titled

VALUE_WIDTH = 28


def draw_reading(table: CaseTable, has_stopped: bool, most: int) -> RenderableType:
    """Return the page, with at most `most` values of a column for each way of reading them."""
    columns = list_columns(table.reading, most)
    facts = describe_origin(table) + describe_admissions(table)
    parts = [draw_titled(f"{title}: ", words) for title, words in facts]
    if table.reading.values:
        parts.append(Text(f"\n{'rows':>9}  {'value':<{VALUE_WIDTH}}  read as", "dim"))
    left_out = defaultdict(list)
    for column in columns:
        name = quote(column["name"]) if column["name"] else f"column {column['number']}"
        if column["left_out"]:
            left_out[column["left_out"]].append(name)
        else:
            parts += _draw_column(name, column)
    parts.append(Text())
    parts += [
        draw_titled(f"Left out ({why}): ", ", ".join(names)) for why, names in left_out.items()
    ]
    parts += [draw_titled("Note: ", note) for note in table.layout.notes + table.times.notes]
    rows = [] if has_stopped else draw_rows(table.flow, in_full=True)
    more = f"--details lists up to {MANY_VALUES:,} values that were read alike."
    entries = (e for column in columns for own in column["readings"] for e in own["values"])
    is_cut = most < MANY_VALUES and any(entry["value"] is None for entry in entries)
    return Group(
        *parts, *rows, *draw_first_faults(table.faults), *([Text(more, "dim")] if is_cut else [])
    )


def _draw_column(name: str, column: Entry) -> Iterator[Text]:
    yield draw_titled(name, f" gives {', '.join(column['gives'])}")
    for own in column["readings"]:
        if [own["finding"]] != column["gives"]:
            yield draw_titled("", f"  as {own['finding']}:")
        for entry in own["values"]:
            value, meaning = describe_value(entry)
            start = f"{entry['count']:>9,}  {value}{' ' * (VALUE_WIDTH - cell_len(value))}  "
            is_notable = entry["read_as"] == "unreadable" or entry["wildcard"]
            yield Text.assemble(start, (meaning, "bold" if is_notable else ""))
