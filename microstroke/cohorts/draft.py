"""Writes out the profile that is guessed for a table, with each column's values as comments."""

import glob
import json
from collections.abc import Iterable, Iterator

from microstroke.cohorts import redcap
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.guessing import ColumnNames, guess_profile
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.layout import MappedColumn
from microstroke.cohorts.layout_builder import EDIT, apply_profile
from microstroke.cohorts.patterns import LONG_NUMBER, read_number
from microstroke.cohorts.profile import find_columns, name_column
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.document import Node
from microstroke.file_formats.columns import read_columns
from microstroke.file_formats.sheet import Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.findings import LONGEST_VALUE, Measure
from microstroke.knowledge.questionnaire import Questionnaire

MOST_LISTED = 20
INSTRUCTIONS = """\
# Unedited, it reads the table just as no profile does.
# Map only what was known at the bedside, never what was found after the scan.
#
#   age: AGE                                    a column with the usual values
#   sex: {column: SEX, values: {1: male, 2: female, 9: unknown}}
#   consciousness: {column: LOC, values: {0: alert, 1..2: drowsy, 3: coma}}
#   diabetes: {columns: [DM1, DM2], combine: any}
#
# For all columns at once, at the top level:  words: {yes: [S], no: [N], unknown: [X]}
"""


def draft_profile(file: TableFile, questionnaire: Questionnaire) -> str:
    """Return the guessed profile as YAML, followed by the columns that it does not map."""
    names = ColumnNames(questionnaire)
    sheet = open_sheet(file, names)
    redcap.mark_forms(sheet)
    profile = guess_profile(sheet, names)
    layout = apply_profile(profile, sheet, names, Stops(goes_on=True))
    columns, _ = read_columns(sheet, range(len(sheet.header)))
    counts = {n: dict(sorted(column.counts().items())) for n, column in columns.items()}
    choices = [entry for entry in layout.entries if not isinstance(entry.target, Measure)]
    mapped = {own.position: own for entry in choices for own in entry.columns if own.recoding}
    writer = _Writer(sheet, counts, mapped)
    lines = [INSTRUCTIONS]
    absent = [key for key in ("id", "site", "admitted", "diagnosis") if key not in profile.entries]
    lines += [f"# {key}: COLUMN" for key in absent]
    for key, node in profile.entries.items():
        lines += writer.write(f"{key}:", node, "", is_source=key in ("diagnosis", "confirmed_by"))
    places = {layout.id, layout.site, layout.admitted, layout.born}
    used = layout.positions | layout.time_positions | places
    lines.append("\n# Not mapped:")
    for n, name in enumerate(sheet.header):
        if name and n not in used:
            values = _describe_column(counts[n], sheet.write_full_name(n))
            lines.append(f"#   {_quote_for_yaml(name_column(sheet, n))}: {values}")
    return "\n".join(lines) + "\n"


@frozen
class _Writer:
    """Writes a profile's entries. Where a value is not understood, it asks for the meanings."""

    sheet: Sheet
    counts: dict[int, dict[str, int]]
    mapped: dict[int, MappedColumn]  # the columns whose values a profile can list

    def write(self, start: str, node: Node, indent: str, is_source: bool) -> Iterator[str]:
        """Yield a node's lines. One that `is_source` says where a finding or diagnosis is."""
        inner, value = indent + "  ", node.value
        if isinstance(value, str) and is_source:
            remark, questions = self._describe(value)
            if questions and start != "column:":
                yield from self.write(start, node.holding({"column": node}), indent, True)
            else:
                yield f"{indent}{start} {_quote_for_yaml(value)}  # {remark}"
                yield from (indent + line for line in questions)
        elif isinstance(value, str):
            yield f"{indent}{start} {_quote_for_yaml(value)}"
        elif isinstance(value, list):
            yield indent + start
            for item in value:
                first, *rest = self.write("-", item, inner, is_source)
                yield f"{first} {rest.pop(0).lstrip()}" if rest else first
                yield from rest
        else:
            yield indent + start + ("" if value else " {}")
            for key, own in value.items():
                names_column = start == "findings:" or (is_source and key in ("from", "column"))
                written = key if key.isidentifier() else _quote_for_yaml(key)
                yield from self.write(f"{written}:", own, inner, names_column)

    def _describe(self, column: str) -> tuple[str, list[str]]:
        """Return words for a column's values and, if some are unreadable, lines that list them."""
        (position,) = find_columns(self.sheet, column)
        counts, mapped = self.counts[position], self.mapped.get(position)
        texts = [text for text in counts if text.strip() and len(text) <= LONGEST_VALUE]
        unread = [text for text in texts if mapped and mapped.read_or_none(text) is None]
        if not (mapped and unread):
            return _describe_column(counts), []
        # A letter or number may not have its usual meaning either: M can be mujer.
        codes = [text for text in texts if len(text.strip()) == 1 or read_number(text) is not None]
        asked = list(dict.fromkeys([*unread, *codes]))[: 3 * MOST_LISTED]
        lines = [f"  {_quote_for_yaml(glob.escape(text))}: {EDIT}" for text in asked]
        return _describe_column(counts), [f"values:  # {mapped.accepted}", *lines]


def _describe_column(counts: dict[str, int], column: str = "") -> str:
    """Describe a column, without values that may identify a patient or that do not repeat."""
    filled = {text: count for text, count in counts.items() if text.strip()}
    known, name = load_vocabulary(), plain(column)
    identifies = name in known.id_columns or any(word in name for word in known.identifying_columns)
    if identifies or any(map(LONG_NUMBER.search, filled)):
        return f"{len(filled):,} different values, not shown"
    numbers = [number for text in filled if (number := read_number(text)) is not None]
    repeats = sum(filled.values()) >= 1.5 * len(filled)
    if len(filled) <= MOST_LISTED and (repeats or all(len(text) <= 3 for text in filled)):
        return _list_counts(filled, filled) or "empty"
    if len(numbers) > 0.9 * len(filled) and max(numbers) < 1000:
        return f"numbers from {min(numbers):g} to {max(numbers):g}"
    common = sorted((t for t in filled if filled[t] >= 5), key=lambda t: -filled[t])[:8]
    different = f"{len(filled):,} different values"
    return f"{different}, most often {_list_counts(common, filled)}" if common else different


def _list_counts(texts: Iterable[str], counts: dict[str, int]) -> str:
    return ", ".join(f"{_quote_for_yaml(text[:80])} ({counts[text]})" for text in texts)


def _quote_for_yaml(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
