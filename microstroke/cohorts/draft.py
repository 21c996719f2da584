"""Drafts a profile for a table, listing each column's values."""

import json
import re
from textwrap import indent

from microstroke.cohorts.columns import read_columns
from microstroke.cohorts.opening import open_sheet
from microstroke.cohorts.patterns import number_in
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.sources import Mapping
from microstroke.cohorts.table_file import TableFile
from microstroke.cohorts.vocabulary import plain, vocabulary
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.questionnaire import Questionnaire

MOST_LISTED = 20
LONG_NUMBER = re.compile(r"[0-9][0-9 /-]{6,}[0-9]")  # a date or a record number
INSTRUCTIONS = """\
# A draft profile. Replace every EDIT, map the columns that you need, then run:
#   microstroke COMMAND FILE --profile THIS_FILE
# Map only what was known at the bedside, never what was found after the scan.
#
#   age: AGE                                    a column with the usual values
#   sex: {column: SEX, values: {1: male, 2: female, 9: unknown}}
#   consciousness: {column: GCS, values: {3..8: coma, 9..14: drowsy, 15: alert}}
#   diabetes: {columns: [DM1, DM2], combine: any}
#
# `microstroke knowledge show findings` lists the findings and their values.
"""


def draft_profile(file: TableFile, questionnaire: Questionnaire, command: str = "audit") -> str:
    names = ColumnNames(questionnaire)
    sheet = open_sheet(file, names.recognizes)
    header = sheet.header
    columns, _ = read_columns(sheet, range(len(header)), (), lambda done, total: None)
    counts = [dict(sorted(columns[n].counts().items())) for n in range(len(header))]
    # Column by column, so that a repeated name cannot stop the draft.
    layouts = [names.layout([name]) for name in header]

    found: dict[str, tuple[int, Mapping]] = {}
    for position, layout in enumerate(layouts):
        for mapping in filter(None, [layout.diagnosis, *layout.findings]):
            if names.recognizes(header[position]) and len(layout.findings) < 2:
                found.setdefault(mapping.target.name, (position, mapping))
    mapped = {position for position, _ in found.values()}
    entries = {name: _entry(header[p], counts[p], mapping) for name, (p, mapping) in found.items()}

    for position, name in enumerate(header):
        joint = names.question(name)
        if (
            joint
            and joint.form != "single"
            and entries.keys().isdisjoint([joint.name, *joint.finding_names])
        ):
            entries[joint.name] = f"{joint.name}: {_yaml(name)}  # as {joint.example}"
            mapped.add(position)

    lines = [INSTRUCTIONS.replace("COMMAND", command)]
    for key in ("id", "site"):
        own = [n for n, layout in enumerate(layouts) if getattr(layout, key) == 0][:1]
        lines.append(f"{key}: {_yaml(header[own[0]])}" if own else f"# {key}: COLUMN")
        mapped.update(own)
    diagnosis = entries.pop("diagnosis", "diagnosis:\n  column: EDIT")
    lines += [diagnosis] * (command == "audit") + ["findings:"]
    lines += [indent(entry, "  ") for entry in entries.values()]
    lines.append("\n# Not mapped:")
    lines += [
        f"#   {_yaml(n)}: {_summary(counts[p], n)}" for p, n in enumerate(header) if p not in mapped
    ]
    return "\n".join(lines) + "\n"


def _entry(column: str, counts: dict[str, int], mapping: Mapping) -> str:
    lines = [f"{mapping.target.name}:", f"  column: {_yaml(column)}  # {_summary(counts)}"]
    unread = {text for text in counts if mapping.sources[0].code_or_none(text) is None}
    if unread and not isinstance(mapping.target, Measure):
        numbers = {text for text in counts if number_in(text) is not None}
        # If some numbers need a meaning, the others' may not be the usual one either.
        listed = unread | numbers if unread & numbers else unread
        lines.append(f"  values:  # {mapping.target.accepted}")
        lines += [f"    {_yaml(text)}: EDIT" for text in sorted(listed)[: 3 * MOST_LISTED]]
    return "\n".join(lines)


def _summary(counts: dict[str, int], column: str = "") -> str:
    """What may identify a patient is never written out, nor are values that do not repeat."""
    filled = {text: count for text, count in counts.items() if text.strip()}
    if any(word in plain(column) for word in vocabulary().identifying_columns) or any(
        map(LONG_NUMBER.search, filled)
    ):
        return f"{len(filled):,} different values, not shown"
    numbers = [number for text in filled if (number := number_in(text)) is not None]
    repeats = sum(filled.values()) >= 1.5 * len(filled)
    if len(filled) <= MOST_LISTED and (repeats or all(len(text) <= 3 for text in filled)):
        return (
            ", ".join(f"{_yaml(text[:80])} ({count})" for text, count in filled.items()) or "empty"
        )
    if len(numbers) > 0.9 * len(filled) and max(numbers) < 1000:
        return f"numbers from {min(numbers):g} to {max(numbers):g}"
    common = sorted((t for t in filled if filled[t] >= 5), key=lambda t: -filled[t])[:8]
    examples = ", ".join(f"{_yaml(text[:80])} ({filled[text]})" for text in common)
    return f"{len(filled):,} different values" + f", most often {examples}" * bool(common)


def _yaml(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
