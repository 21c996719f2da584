"""Draws what was read from a typed line."""

from typing import TYPE_CHECKING

from rich.console import Group
from rich.text import Text

from microstroke.terminal.blocks import KEY

if TYPE_CHECKING:
    from microstroke.consultation.asking import Proposed
    from microstroke.lines.reading import LineReading

MOST_UNREAD = 280  # characters, so that the statements still fit a small window


def draw_proposal(proposed: "Proposed") -> list[Text]:
    """Draw a line's statements with their keys, the denials apart, and what was not understood."""
    lines = []
    for title, statements in proposed.groups.items():
        entries = [Text(f"{title}:", "bold")]
        for key, each in statements.items():
            mark = "[ ]" if each.is_struck else "[-]" if each.is_denial else "[x]"
            remark = " (STRUCK)" if each.is_struck else " (to be queried)" * each.needs_query
            words = f"{mark} {each.words}{remark}".replace(" ", "\xa0")
            entries.append(Text.assemble((key, KEY), (words, "dim" if each.is_struck else "")))
        lines.append(Text("  ").join(entries))
    if unread := "; ".join(proposed.not_understood):
        cut = unread if len(unread) <= MOST_UNREAD else f"{unread[:MOST_UNREAD]}... and more"
        lines.append(Text.assemble(("Not understood: ", "bold yellow"), cut))
    return [*lines, *([Text(proposed.meaning)] if proposed.meaning else [])]


def draw_reading(reading: "LineReading") -> Group:
    """Draw a line's reading for `diagnose`, where nobody can be asked about it."""
    sure = [each for each in reading.statements if not each.needs_query]
    parts = {
        "Read": [each.words for each in sure if not each.is_denial] or ["nothing"],
        "Denied": [each.words for each in sure if each.is_denial],
        "Left out, as its unit or time is unclear": [
            each.words for each in reading.statements if each.needs_query
        ],
        "Not understood": reading.not_understood,
    }
    lines = (Text.assemble((f"{t}: ", "bold"), "; ".join(w)) for t, w in parts.items() if w)
    return Group(*lines, Text())
