"""Draws a tick list in columns, and reads a typed line of its keys or words."""

import math
import re

from rich.text import Text

from microstroke.consultation.asking import Item
from microstroke.knowledge.findings import squash_name

KEY = "bold cyan"
MARKS = {"blank": "[ ]", "yes": "[x]", "no": "[-]", "unknown": "[?]"}
NONE_OF_THE_OTHERS = "n"
NONE_WORDS = ("n", "no", "none", "noneoftheothers")
GAP = 2


def draw_items(items: dict[str, Item], width: int) -> list[Text]:
    """Draw the items down as many columns as fit the width."""
    entries = [
        Text.assemble((key, KEY), (f"{MARKS[i.mark]} {i.label}", "bold" if i.mark == "yes" else ""))
        for key, i in items.items()
    ]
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


def read_keys(reply: str, items: dict[str, Item]) -> list[str] | None:
    """Return the keys that a line such as "1 3 n" or "headache, vomiting" stands for, or None."""
    names = {squash_name(w): key for key, i in items.items() for w in (*i.words, i.label, key)}
    names |= dict.fromkeys(NONE_WORDS, NONE_OF_THE_OTHERS)
    keys = []
    for part in reply.split(","):
        for word in [part] if squash_name(part) in names else part.split():
            if (name := squash_name(word)) in names:
                keys.append(names[name])
            elif re.fullmatch("[0-9]+n?", name) and all(key in names for key in name):
                keys += name
            else:
                return None
    # Before a word, "no" is more likely a denial of the next one, as in "no headache".
    return keys if keys and NONE_OF_THE_OTHERS not in keys[:-1] else None
