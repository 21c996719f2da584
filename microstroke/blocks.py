"""The blocks of which a page of text is made, for any front end to draw."""

from collections.abc import Iterable
from dataclasses import field
from typing import Literal

from microstroke.frozen import frozen

BULLETS = {"item": "- ", "subitem": "  - "}


@frozen
class Text:
    """One paragraph. As a string it is plain text."""

    words: str = ""
    kind: Literal["plain", "heading", "strong", "source", "caution", "item", "subitem"] = "plain"
    title: str = ""  # it leads the line
    id: str = ""  # by which code may choose it, since its words can change

    @property
    def bullet(self) -> str:
        return BULLETS.get(self.kind, "")

    def __str__(self) -> str:
        return self.bullet + (f"{self.title}: {self.words}".rstrip() if self.title else self.words)


@frozen
class Grid:
    """A table of texts. Each row starts with its name."""

    headings: tuple[str, ...]
    rows: list[tuple[str, ...]] = field(default_factory=list)
    title: str = ""
    remark: str = ""  # for a report, to stand below it
    is_compact: bool = False  # without a rule under the headings, and with counts to the right

    def add_row(self, *cells: str) -> None:
        self.rows.append(cells)


Block = Text | Grid


def entitle_each(title: str, texts: Iterable[str]) -> list[Text]:
    return [Text(words, title=title) for words in texts]


def write_plain(texts: Iterable[Text]) -> str:
    """Write paragraphs as plain text, one to a line."""
    return "\n".join(map(str, texts))
