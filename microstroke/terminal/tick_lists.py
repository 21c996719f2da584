"""Draws a tick list, or the items of the NIHSS, in columns."""

import math

from rich.text import Text

from microstroke.consultation.asking import Item
from microstroke.consultation.nihss import NihssSheet
from microstroke.record.entries import UNTESTABLE
from microstroke.terminal.blocks import KEY

MARKS = {"blank": "[ ]", "yes": "[x]", "no": "[-]", "unknown": "[?]"}
GAP = 2


def draw_items(items: dict[str, Item], width: int) -> list[Text]:
    """Draw the items down as many columns as fit the width."""
    entries = [
        Text.assemble((key, KEY), (f"{MARKS[i.mark]} {i.label}", "bold" if i.mark == "yes" else ""))
        for key, i in items.items()
    ]
    return _draw_columns(entries, width)


def draw_sheet(sheet: NihssSheet, width: int) -> list[Text]:
    """Draw every item with its score, and point at the one that takes the next.

    A score in round brackets comes from an earlier answer.
    """
    entries = []
    for name, row in sheet.rows.items():
        score = "x" if row.score == UNTESTABLE else row.score or " "
        box = f"({score})" if row.score and not row.is_typed else f"[{score}]"
        entry = Text.assemble(
            ">" if name == sheet.place else " ",
            (f"{row.item.number:>2}", KEY),
            (f" {box}", "bold" if row.is_typed else ""),
            ("!", "bold yellow") if row.clash else " ",
            (row.item.label, "reverse" if name == sheet.place else ""),
        )
        entries.append(entry)
    return _draw_columns(entries, width)


def _draw_columns(entries: list[Text], width: int) -> list[Text]:
    for rows in range(1, len(entries) + 1):
        columns = [
            entries[n * rows : (n + 1) * rows] for n in range(math.ceil(len(entries) / rows))
        ]
        widths = [max(map(len, column)) + GAP for column in columns]
        if sum(widths) - GAP <= width:
            break
    lines = [Text() for _ in range(rows)]
    for column, column_width in zip(columns, widths, strict=True):
        for line, entry in zip(lines, column, strict=False):
            line.append(entry).append(" " * (column_width - len(entry)))
    for line in lines:
        line.rstrip()
    return lines
