"""Words how a table was read, for both the terminal and the report's appendix."""

import numpy as np

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import ORDERS
from microstroke.errors import quote
from microstroke.reports.value_lists import FEW_VALUES, Listed

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}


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
        "Row of units, passed over": origin.units_row and f"{origin.units_row}",
        "Struck out, but read like the others": ", ".join(
            map(origin.name_row, origin.struck_rows[:50])
        ),
        "Hidden rows, read like the others": origin.hidden_rows and f"{origin.hidden_rows:,}",
        "Hidden columns, read like the others": ", ".join(map(quote, origin.hidden_columns)),
        "Profile": table.layout.name or "none, so columns are known by their names",
        "Dates read as": ORDERS.get(reading.date_order or ""),
        "Events used, with their values": _list_counts(reading.events_used),
        "Values set aside": aside if reading.events_used or reading.values_set_aside else "",
        "Ids at several sites or on several sheets": reading.shared_ids
        and f"{reading.shared_ids:,}",
    }
    return [(title, words) for title, words in facts.items() if words]


def describe_admissions(table: CaseTable) -> list[tuple[str, str]]:
    """Return a title and words for the sites and the days that were read. They are not public."""
    facts = []
    if table.sites:
        counts = table.sites.cells().replace("", "unknown").value_counts(sort=True)
        more = f", and {counts.height - FEW_VALUES:,} more" if counts.height > FEW_VALUES else ""
        facts.append(("Sites", _list_counts(dict(counts.head(FEW_VALUES).rows())) + more))
    if table.admitted is not None and len(days := table.admitted[~np.isnat(table.admitted)]):
        span = f"{days.min()} to {days.max()}, in {len(days):,} of {len(table.admitted):,} rows"
        facts.append(("Admitted", span))
    return facts


def describe_value(entry: Listed) -> tuple[str, str]:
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


def _list_counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{quote(name)} ({count:,})" for name, count in counts.items())
