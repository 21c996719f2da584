"""How a table was read, on the terminal. The report's appendix uses the same words."""

from collections import defaultdict
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.value_lists import MANY_VALUES, Entry, list_columns
from microstroke.errors import quote
from microstroke.terminal.pages.audit import describe_flow
from microstroke.terminal.pages.table_lines import draw_first_faults, draw_titled

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
VALUE_WIDTH = 28


def draw_reading(table: CaseTable, has_stopped: bool, most: int) -> RenderableType:
    """Return the page, with at most `most` values of a column for each way of reading them."""
    columns = list_columns(table.reading, most)
    parts = [draw_titled(f"{title}: ", words) for title, words in describe_origin(table)]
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
    parts += [draw_titled("Note: ", note) for note in table.layout.notes]
    rows = [] if has_stopped else describe_flow(table.flow, in_full=True)
    more = f"--details lists up to {MANY_VALUES:,} values that were read alike."
    entries = (e for column in columns for own in column["readings"] for e in own["values"])
    is_cut = most < MANY_VALUES and any(entry["value"] is None for entry in entries)
    return Group(
        *parts, *rows, *draw_first_faults(table.faults), *([Text(more, "dim")] if is_cut else [])
    )


def describe_origin(table: CaseTable) -> list[tuple[str, str]]:
    """Return a title and words for each choice that was made in finding the table in its file."""
    reading, origin = table.reading, table.reading.origin
    header = origin.header_row and f"{origin.header_row}"
    if header and len(origin.sheets) > 1:
        header += " on the first sheet"
    aside = f"{sum(reading.values_set_aside.values()):,}"
    if reading.values_set_aside:
        aside += f", from {_list_counts(reading.values_set_aside)}"
    facts = {
        "File": f"{table.name}, {origin.format}, {table.flow.read:,} rows",
        "Sheets read": ", ".join(map(quote, origin.sheets)),
        "Sheets not read": ", ".join(map(quote, origin.other_sheets)),
        "Header row": header,
        "Separator": SEPARATORS.get(origin.separator or "", origin.separator),
        "Hidden rows, read like the others": origin.hidden_rows and f"{origin.hidden_rows:,}",
        "Hidden columns, read like the others": ", ".join(map(quote, origin.hidden_columns)),
        "Profile": table.layout.name or "none, so columns are known by their names",
        "Events used, with their values": _list_counts(reading.events_used),
        "Values set aside": aside if reading.events_used or reading.values_set_aside else "",
        "Ids at several sites or on several sheets": reading.shared_ids
        and f"{reading.shared_ids:,}",
    }
    return [(title, words) for title, words in facts.items() if words]


def describe_value(entry: Entry) -> tuple[str, str]:
    """Return the words for a value, or for those that are not listed, and for how it was read."""
    wildcard = entry["wildcard"] and f"by the profile's {quote(entry['wildcard'])}"
    meaning = ", ".join(filter(None, [entry["read_as"], wildcard, entry["remark"]]))
    if entry["value"] is not None:
        return quote(entry["value"]) if entry["value"] else "(empty)", meaning
    count = entry["distinct"]
    span = f"{entry['lowest']:.10g} to {entry['highest']:.10g}" if "lowest" in entry else ""
    if top := entry.get("commonest"):
        return (
            f"{count:,} numbers, {span}",
            f"{meaning}; commonest {top['number']:g} ({top['count']:,})",
        )
    words = f"{count:,} {'value' if count == 1 else 'values'} not listed"
    return f"{words}, {span}" if span else words, meaning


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


def _list_counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{quote(name)} ({count:,})" for name, count in counts.items())
