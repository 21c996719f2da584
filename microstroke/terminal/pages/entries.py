"""Draws entries of the knowledge base."""

from collections.abc import Collection, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.inventory import describe_counts
from microstroke.reports.knowledge_words import Grid, describe_entries
from microstroke.terminal.console import make_grid


def draw_entries(knowledge: Knowledge, wanted: Mapping[str, Collection[str]]) -> RenderableType:
    parts: list[RenderableType] = [Text(str(knowledge), "bold"), Text(describe_counts(knowledge))]
    for part in describe_entries(knowledge, wanted):
        if isinstance(part, Grid):
            grid = make_grid(*part.headings)
            for row in part.rows:
                grid.add_row(*row)
            parts.append(grid)
        elif part.kind == "heading":
            parts.append(Text(f"\n{part.words}", "bold"))
        elif part.title:
            parts.append(Text.assemble((f"{part.title}: ", "bold"), part.words))
        else:
            parts.append(Text(part.words, "dim" if part.kind == "source" else ""))
    return Group(*parts)
