"""Drafts a profile for a table, listing each column's values."""

import json
from textwrap import indent

from microstroke.cohorts import redcap
from microstroke.cohorts.column_readers import ColumnReader
from microstroke.cohorts.disclosure import LONG_NUMBER, is_named_as_identifying
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.ids import find_column, find_id_column
from microstroke.cohorts.patterns import read_number
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.vocabulary import load_vocabulary
from microstroke.file_formats.columns import read_columns
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.findings import Finding, Measure
from microstroke.knowledge.questionnaire import Questionnaire

MOST_LISTED = 20
INSTRUCTIONS = """\
# Map only what was known at the bedside, never what was found after the scan.
#
#   age: AGE                                    a column with the usual values
#   sex: {column: SEX, values: {1: male, 2: female, 9: unknown}}
#   consciousness: {column: LOC, values: {0: alert, 1..2: drowsy, 3: coma}}
#   diabetes: {columns: [DM1, DM2], combine: any}
#
# For all columns at once, at the top level:  words: {yes: [S], no: [N], unknown: [X]}
"""


def draft_profile(
    file: TableFile, questionnaire: Questionnaire, with_diagnosis: bool = True
) -> str:
    """Return the text of a profile that maps what is known, and lists the other columns."""
    names = ColumnNames(questionnaire)
    sheet = open_sheet(file, names)
    redcap.add_form_headings(sheet, redcap.find_forms(sheet))
    header = sheet.header
    columns, _ = read_columns(sheet, range(len(header)), (), lambda done, total: None)
    counts = [dict(sorted(columns[n].counts().items())) for n in range(len(header))]
    # Column by column, so that a repeated name cannot stop the draft.
    meanings = [names.read_meaning(sheet, position) for position in range(len(header))]
    titles = [
        sheet.write_full_name(n) if m.left_out else sheet.names[n] for n, m in enumerate(meanings)
    ]

    entries: dict[str, str] = {}
    given: set[str] = set()
    mapped: set[int] = set()
    coma_scale: dict[str, str] = {}
    # A column that gives one finding comes before one that gives two, such as 180/110.
    for position in sorted(range(len(header)), key=lambda n: len(meanings[n].readers)):
        meaning, title = meanings[position], titles[position]
        if meaning.left_out:
            continue
        if meaning.coma_part and meaning.coma_part not in coma_scale:
            coma_scale[meaning.coma_part] = title
            mapped.add(position)
        if meaning.is_box or not (meaning.readers and given.isdisjoint(meaning.readers)):
            continue
        if (joint := meaning.question) and len(meaning.readers) > 1:
            entries[joint.name] = f"{joint.name}: {_quote_for_yaml(title)}  # as {joint.example}"
        else:
            ((name, reader),) = meaning.readers.items()
            entries[name] = _write_entry(title, counts[position], names.targets[name], reader)
        given.update(meaning.readers)
        mapped.add(position)

    lines = [INSTRUCTIONS]
    distinct = list(dict.fromkeys(header))
    naming = {
        "id": find_id_column(distinct, names.has_meaning),
        "site": find_column(load_vocabulary().site_columns, distinct),
        "admitted": find_column(load_vocabulary().admitted_columns, distinct),
    }
    for key, place in naming.items():
        if place is None:
            lines.append(f"# {key}: COLUMN")
        else:
            lines.append(f"{key}: {_quote_for_yaml(distinct[place])}")
            mapped.add(header.index(distinct[place]))
    labels = [
        entries.pop("diagnosis", "diagnosis:\n  column: EDIT"),
        entries.pop("confirmed_by", ""),
    ]
    if with_diagnosis:
        lines += filter(None, labels)
    if coma_scale:
        lines.append(
            f"gcs: {{{', '.join(f'{p}: {_quote_for_yaml(n)}' for p, n in coma_scale.items())}}}"
        )
    lines += ["findings:", *(indent(entry, "  ") for entry in entries.values()), "\n# Not mapped:"]
    for position, title in enumerate(titles):
        if position not in mapped:
            why = f" ({meanings[position].left_out})" if meanings[position].left_out else ""
            lines.append(
                f"#   {_quote_for_yaml(title)}{why}: {_describe_column(counts[position], title)}"
            )
    return "\n".join(lines) + "\n"


def _write_entry(column: str, counts: dict[str, int], target: Finding, reader: ColumnReader) -> str:
    """Write one entry. Once a value is not understood, all of the column's values are listed."""
    lines = [
        f"{target.name}:",
        f"  column: {_quote_for_yaml(column)}  # {_describe_column(counts)}",
    ]
    codes = {text: reader.read_or_none(text) for text in counts if text.strip()}
    if None in codes.values() and not isinstance(target, Measure):
        lines.append(f"  values:  # {target.accepted}")
        for text in sorted(codes, key=lambda text: codes[text] is not None)[: 3 * MOST_LISTED]:
            # A letter or number may not have its usual meaning either: M can be mujer.
            code, is_word = codes[text], len(text.strip()) > 1 and read_number(text) is None
            meaning = target.write(code) if code is not None and is_word else "EDIT"
            lines.append(f"    {_quote_for_yaml(text)}: {meaning}")
    return "\n".join(lines)


def _describe_column(counts: dict[str, int], column: str = "") -> str:
    """Describe a column, without values that may identify a patient or that do not repeat."""
    filled = {text: count for text, count in counts.items() if text.strip()}
    if is_named_as_identifying(column) or any(map(LONG_NUMBER.search, filled)):
        return f"{len(filled):,} different values, not shown"
    numbers = [number for text in filled if (number := read_number(text)) is not None]
    repeats = sum(filled.values()) >= 1.5 * len(filled)
    if len(filled) <= MOST_LISTED and (repeats or all(len(text) <= 3 for text in filled)):
        return (
            ", ".join(f"{_quote_for_yaml(text[:80])} ({count})" for text, count in filled.items())
            or "empty"
        )
    if len(numbers) > 0.9 * len(filled) and max(numbers) < 1000:
        return f"numbers from {min(numbers):g} to {max(numbers):g}"
    common = sorted((t for t in filled if filled[t] >= 5), key=lambda t: -filled[t])[:8]
    examples = ", ".join(f"{_quote_for_yaml(text[:80])} ({filled[text]})" for text in common)
    different = f"{len(filled):,} different values"
    return f"{different}, most often {examples}" if common else different


def _quote_for_yaml(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
