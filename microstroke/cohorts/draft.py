"""Drafts a profile for a table, listing each column's values."""

import json
from textwrap import indent

from microstroke.cohorts import redcap
from microstroke.cohorts.columns import read_columns
from microstroke.cohorts.disclosure import LONG_NUMBER, is_named_as_identifying
from microstroke.cohorts.ids import find_column, find_id_column
from microstroke.cohorts.opening import open_sheet
from microstroke.cohorts.patterns import number_in
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.sources import Source
from microstroke.cohorts.table_file import TableFile
from microstroke.cohorts.vocabulary import vocabulary
from microstroke.knowledge.findings import Finding, Measure
from microstroke.knowledge.questionnaire import Questionnaire

MOST_LISTED = 20
INSTRUCTIONS = """\
# A draft profile. Replace every EDIT, map the columns that you need, then run:
#   microstroke COMMAND FILE --profile THIS_FILE
# Map only what was known at the bedside, never what was found after the scan.
#
#   age: AGE                                    a column with the usual values
#   sex: {column: SEX, values: {1: male, 2: female, 9: unknown}}
#   consciousness: {column: LOC, values: {0: alert, 1..2: drowsy, 3: coma}}
#   diabetes: {columns: [DM1, DM2], combine: any}
#
# For all columns at once, at the top level:  words: {yes: [S], no: [N], unknown: [X]}
# `microstroke knowledge show findings` lists the findings and their values.
"""


def draft_profile(file: TableFile, questionnaire: Questionnaire, command: str = "audit") -> str:
    names = ColumnNames(questionnaire)
    sheet = open_sheet(file, names.recognizes)
    redcap.add_form_headings(sheet, redcap.find_forms(sheet))
    header = sheet.header
    columns, _ = read_columns(sheet, range(len(header)), (), lambda done, total: None)
    counts = [dict(sorted(columns[n].counts().items())) for n in range(len(header))]
    # Column by column, so that a repeated name cannot stop the draft.
    meanings = [names.read_meaning(sheet, position) for position in range(len(header))]
    titles = [sheet.full_name(n) if m.left_out else sheet.names[n] for n, m in enumerate(meanings)]

    entries: dict[str, str] = {}
    given: set[str] = set()
    mapped: set[int] = set()
    coma_scale: dict[str, str] = {}
    # A column that gives one finding comes before one that gives two, such as 180/110.
    for position in sorted(range(len(header)), key=lambda n: len(meanings[n].sources)):
        meaning, title = meanings[position], titles[position]
        if meaning.left_out:
            continue
        if meaning.coma_part and meaning.coma_part not in coma_scale:
            coma_scale[meaning.coma_part] = title
            mapped.add(position)
        if meaning.is_box or not (meaning.sources and given.isdisjoint(meaning.sources)):
            continue
        if (joint := meaning.question) and len(meaning.sources) > 1:
            entries[joint.name] = f"{joint.name}: {_yaml(title)}  # as {joint.example}"
        else:
            ((name, source),) = meaning.sources.items()
            entries[name] = _entry(title, counts[position], names.targets[name], source)
        given.update(meaning.sources)
        mapped.add(position)

    lines = [INSTRUCTIONS.replace("COMMAND", command)]
    distinct = list(dict.fromkeys(header))
    naming = {
        "id": find_id_column(distinct, names.has_meaning),
        "site": find_column(vocabulary().site_columns, distinct),
    }
    for key, place in naming.items():
        if place is None:
            lines.append(f"# {key}: COLUMN")
        else:
            lines.append(f"{key}: {_yaml(distinct[place])}")
            mapped.add(header.index(distinct[place]))
    labels = [
        entries.pop("diagnosis", "diagnosis:\n  column: EDIT"),
        entries.pop("confirmed_by", ""),
    ]
    if command == "audit":
        lines += filter(None, labels)
    if coma_scale:
        lines.append(f"gcs: {{{', '.join(f'{p}: {_yaml(n)}' for p, n in coma_scale.items())}}}")
    lines += ["findings:", *(indent(entry, "  ") for entry in entries.values()), "\n# Not mapped:"]
    for position, title in enumerate(titles):
        if position not in mapped:
            why = f" ({meanings[position].left_out})" if meanings[position].left_out else ""
            lines.append(f"#   {_yaml(title)}{why}: {_summary(counts[position], title)}")
    return "\n".join(lines) + "\n"


def _entry(column: str, counts: dict[str, int], target: Finding, source: Source) -> str:
    """Write one entry. Once a value is not understood, all of the column's values are listed."""
    lines = [f"{target.name}:", f"  column: {_yaml(column)}  # {_summary(counts)}"]
    codes = {text: source.code_or_none(text) for text in counts if text.strip()}
    if None in codes.values() and not isinstance(target, Measure):
        lines.append(f"  values:  # {target.accepted}")
        for text in sorted(codes, key=lambda text: codes[text] is not None)[: 3 * MOST_LISTED]:
            # A letter or number may not have its usual meaning either: M can be mujer.
            code, is_word = codes[text], len(text.strip()) > 1 and number_in(text) is None
            meaning = target.write(code) if code is not None and is_word else "EDIT"
            lines.append(f"    {_yaml(text)}: {meaning}")
    return "\n".join(lines)


def _summary(counts: dict[str, int], column: str = "") -> str:
    """Describe a column, without values that may identify a patient or that do not repeat."""
    filled = {text: count for text, count in counts.items() if text.strip()}
    if is_named_as_identifying(column) or any(map(LONG_NUMBER.search, filled)):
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
    different = f"{len(filled):,} different values"
    return f"{different}, most often {examples}" if common else different


def _yaml(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
