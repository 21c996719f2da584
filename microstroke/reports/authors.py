"""Reads the authors' own paragraphs for a report, from a text file with `# Headings`."""

import re
from dataclasses import field
from pathlib import Path

from microstroke.errors import InputError
from microstroke.files import read_text
from microstroke.frozen import frozen

MOST_BYTES = 100_000
LONGEST_LINE = 200
HEADING = re.compile(r"^ *#+ +(\S.*)$", re.MULTILINE)
ON_THE_FIRST_PAGE = ("title", "authors")
ACTIONS = re.compile(r"\bactions?\b")
IN_THE_DETAIL = ("setting", "reference standard", "limitations")


@frozen
class AuthorsText:
    """Holds paragraphs by their heading. Those with a place of their own are in lower case."""

    placed: dict[str, list[str]] = field(default_factory=dict)
    others: dict[str, list[str]] = field(default_factory=dict)

    def list_sections(self, with_detail: bool) -> list[tuple[str, list[str]]]:
        """List the sections that follow the figures: all that have no other place."""
        homeless = [] if with_detail else [key for key in IN_THE_DETAIL if key in self.placed]
        return [*((key.capitalize(), self.placed[key]) for key in homeless), *self.others.items()]


def read_authors_text(path: Path) -> AuthorsText:
    """Read the file. Nothing in it is dropped: any other heading makes a section of its own."""
    content = "\n".join(read_text(path, MOST_BYTES).splitlines())
    if "\0" in content:
        raise InputError(f"{path} is not plain text; save it as .txt or .md")
    text, parts = AuthorsText(), ["From the authors", *HEADING.split(content)]
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        key = " ".join(heading.strip("#: \t").lower().split())
        blocks = [
            " ".join(block.split())
            for block in re.split(r"\n\s*\n|\n(?= *(?:[-*]|[0-9]{1,2}[.)]) )", body)
        ]
        key = "actions" if ACTIONS.search(key) else key
        is_placed = key in (*ON_THE_FIRST_PAGE, "actions", *IN_THE_DETAIL)
        sections, name = (text.placed, key) if is_placed else (text.others, heading.strip())
        if paragraphs := list(filter(None, blocks)):
            sections.setdefault(name, []).extend(paragraphs)
    for key in ON_THE_FIRST_PAGE:
        if len(" ".join(text.placed.get(key, []))) > LONGEST_LINE:
            raise InputError(
                f"{path}: the text under {key.title()} is over {LONGEST_LINE} characters"
            )
    return text
