"""Holds a profile: a small YAML document that says what a table's columns mean."""

import json
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from microstroke.cohorts.context import read_context, rule_out
from microstroke.cohorts.vocabulary import plain
from microstroke.document import Fields, Node, parse_document, read_document, write_json
from microstroke.errors import InputError, describe_unknown
from microstroke.file_formats.sheet import Sheet
from microstroke.files import find_shipped
from microstroke.knowledge.stroke_types import COARSE_TYPES, TYPES

OPTIONAL_KEYS = (
    "diagnosis title note provisional drafted unsettled id site site_name admitted born date_order "
    "types missing words keep after_scan confirmed_by gcs units compared left_out times time_zone"
)
NUMBERED = re.compile(r"(.+) #([1-9][0-9]{0,3})", re.DOTALL)  # the second "NIHSS" is "NIHSS #2"


@dataclass(frozen=True, eq=False)
class Profile:
    """A profile that is shipped, written by a user or guessed. Only a profile reads a table."""

    document: Node
    name: str | None  # None if it was guessed

    def __post_init__(self) -> None:
        self.entries.setdefault("findings", self.document.holding({}))
        self.document.fields("findings", OPTIONAL_KEYS)

    @classmethod
    def open(cls, name: str) -> "Profile":
        """Open a shipped profile by its name, or a file."""
        known = list_shipped_profiles()
        if name.lower() not in known and not Path(name).exists() and not Path(name).suffix:
            raise InputError(describe_unknown(name, "profile", known))
        path = known.get(name.lower(), Path(name))
        return cls(read_document(path), path.stem)

    @classmethod
    def parse(cls, text: str, name: str | None) -> "Profile":
        """Read a profile's YAML, or the `text` of one that was stored."""
        return cls(parse_document(text, f"the profile {name}" if name else "the profile"), name)

    @classmethod
    def of(cls, entries: dict[str, object]) -> "Profile":
        return cls.parse(json.dumps(entries), None)

    @property
    def text(self) -> str:
        """The profile as JSON, for storing. Equal profiles have equal texts."""
        return write_json(self.document)

    @property
    def entries(self) -> Fields:
        return self.document.mapping()

    @property
    def is_drafted(self) -> bool:
        """Whether it began as a guess. It then names every column that is read, even the id."""
        return self.entries["drafted"].flag()

    def list_texts(self) -> set[str]:
        """Return every text in the profile. Its column names among them show the header row."""
        return _collect_texts(self.document) - {"yes", "no", "unknown", *TYPES, *COARSE_TYPES}


def list_shipped_profiles() -> dict[str, Path]:
    return {
        path.stem: path for path in sorted((find_shipped("registry") / "profiles").glob("*.yaml"))
    }


def find_columns(sheet: Sheet, name: str) -> list[int]:
    """Find columns by exact name, else as a wildcard, else ignoring case and punctuation."""
    header, numbered = list(enumerate(sheet.header)), NUMBERED.fullmatch(name)
    namesakes = [n for n, column in header if column == numbered[1]] if numbered else []
    return (
        [n for n, column in header if column == name]
        or (namesakes[int(numbered[2]) - 1 :][:1] if numbered else [])
        or [n for n, own in header if is_pattern(name) and fnmatchcase(own.lower(), name.lower())]
        or [n for n, column in header if plain(column) == plain(name)]
        or [n for n in sheet.headings if plain(sheet.write_full_name(n)) == plain(name)]
    )


def name_column(sheet: Sheet, position: int) -> str:
    """Return the simplest name by which a profile finds this column, and no other."""
    name = sheet.header[position]
    for own in (name, sheet.write_full_name(position)):
        if not rule_out_column(sheet, position, own) and find_columns(sheet, own) == [position]:
            return own
    return f"{name} #{sheet.header[: position + 1].count(name)}"


def rule_out_column(sheet: Sheet, position: int, name: str) -> str | None:
    """Return why a column's heading rules it out as a finding, unless it is named precisely."""
    is_numbered = name != sheet.header[position] and NUMBERED.fullmatch(name)
    if is_numbered or plain(name) == plain(sheet.write_full_name(position)):
        return None
    kinds = (read_context(heading.text) for heading in sheet.headings.get(position, []))
    return next(filter(None, map(rule_out, kinds)), None)


def is_pattern(name: str) -> bool:
    return not set(name).isdisjoint("*[")


def _collect_texts(node: Node) -> set[str]:
    if isinstance(node.value, str):
        return {plain(node.value), plain(node.value.rpartition(" / ")[2])}
    children = node.value
    if isinstance(children, dict):
        children = [child for key, child in children.items() if key != "words"]
    return set().union(*map(_collect_texts, children))
