"""Reads YAML or JSON strictly: every scalar stays text, and every fault names its place."""

import json
import math
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np
import yaml

from microstroke.errors import InputError, describe_unknown, make_printable, quote
from microstroke.files import read_text

MOST_BYTES = 1_000_000
MOST_DEPTH = 24
TOO_DEEP = f"nested more than {MOST_DEPTH} levels deep"
HINTS = {"\t": ". Here is a tab; use spaces", "```": ". Remove the backticks"}
T = TypeVar("T")


class Node:
    """A place in a document, with readers that check what stands there.

    Each reader is named for what it expects, and refuses anything else. In JSON, `line` is None.
    """

    __slots__ = ("key", "line", "parent", "value")

    def __init__(self, key: str, line: int | None, parent: "Node | None") -> None:
        self.key = key
        self.line = line
        self.parent = parent
        self.value: str | list[Node] | Fields = ""

    @property
    def file(self) -> str:
        return self.parent.file if self.parent else self.key

    @property
    def path(self) -> list[str]:
        """Return the keys that lead to this node."""
        return [*self.parent.path, self.key] if self.parent else []

    @property
    def place(self) -> str:
        """Name this node's file, line and keys."""
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}, {make_printable('.'.join(self.path))[:200]}" if self.parent else place

    def error(self, cause: str, field: str = "") -> InputError:
        return InputError(f"{self.place}: {cause}", field)

    def holding(self, value: "str | list[Node] | dict[str, Node]") -> "Node":
        """Return a node at the same place, with another value."""
        node = Node(self.key, self.line, self.parent)
        node.value = Fields(value) if isinstance(value, dict) else value
        return node

    def mapping(self) -> "Fields":
        if not isinstance(self.value, dict):
            raise self.error("expected `key: value` entries")
        return self.value

    def entries(self, most: int = 1_000) -> "Fields":
        """Return the entries of a mapping that must not be empty."""
        if not 0 < len(self.mapping()) <= most:
            raise self.error(f"expected from 1 to {most:,} entries")
        return self.mapping()

    def keyed_by(self, known: Collection[str], what: str) -> "Fields":
        """Return the entries of a mapping whose keys must all be known. `what` names a key."""
        for key, node in self.mapping().items():
            if key not in known:
                raise node.error(describe_unknown(key, what, known))
        return self.mapping()

    def fields(self, required: str, optional: str = "") -> "Fields":
        """Return the entries, given the names that must and may be there, space-separated."""
        entries = self.keyed_by(f"{required} {optional}".split(), "key")
        for key in required.split():
            if key not in entries:
                raise self.error(f"missing key '{key}'")
        return entries

    def sequence(self) -> list["Node"]:
        if not isinstance(self.value, list):
            raise self.error("expected a list")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("expected a single value")
        if not self.value.strip():
            raise self.error("must not be empty")
        return self.value.strip()

    def texts(self) -> list[str]:
        return [item.text() for item in self.sequence()]

    def flag(self) -> bool:
        return self.one_of(("yes", "no"), "value") == "yes"

    def one_of(self, known: Collection[str], what: str) -> str:
        """Return a text that must be one of the known ones. `what` names it in the error."""
        if self.text() not in known:
            raise self.error(describe_unknown(self.text(), what, known))
        return self.text()

    def look_up(self, known: Mapping[str, T], what: str) -> T:
        """Return the thing that this node names, which must be a known one."""
        return known[self.one_of(known, what)]

    def several_of(self, known: Collection[str], what: str) -> tuple[str, ...]:
        """Return a list of known texts, which must hold at least one and none twice."""
        names = tuple(item.one_of(known, what) for item in self.sequence())
        if not names or len(set(names)) < len(names):
            raise self.error(f"expected at least one {what}, and none twice")
        return names

    def number(self, low: float = -1e9, high: float = 1e9, default: float = 0) -> float:
        if not (text := self.text()):
            return default
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if math.isnan(value):
            raise self.error(f"expected a number, found {quote(text)}")
        if not low <= value <= high:
            raise self.error(f"expected a number from {low:g} to {high:g}, found {quote(text)}")
        return value


class _Absent(Node):
    """Stands for an optional key that was left out. It is false, and reads as empty or as no."""

    def __bool__(self) -> bool:
        return False

    def mapping(self) -> "Fields":
        return Fields()

    def sequence(self) -> list[Node]:
        return []

    def text(self) -> str:
        return ""

    def one_of(self, known: Collection[str], what: str) -> str:
        return ""

    def several_of(self, known: Collection[str], what: str) -> tuple[str, ...]:
        return ()


ABSENT = _Absent("", None, None)


class Fields(dict[str, Node]):
    """A mapping's nodes by their keys. A key that it lacks can be read too, as an absent node."""

    def __missing__(self, key: str) -> Node:
        return ABSENT


def read_document(path: Path) -> Node:
    return parse_document(read_text(path, MOST_BYTES), str(path))


def parse_document(text: str, name: str) -> Node:
    """Parse a text as JSON if it is that, or else as YAML, whose parser refuses some valid JSON."""
    spaced = text.replace("\xa0", " ")  # no-break spaces come with text pasted from a web page
    try:
        content = json.loads(
            spaced,
            object_pairs_hook=tuple,  # keeps a repeated key, so that it can be refused
            parse_int=str,
            parse_float=_write_without_exponent,
        )
    except (ValueError, RecursionError):
        return _parse_yaml(spaced, name)
    root = Node(name, None, None)
    _fill_from_json(root, content, 0)
    return root


def write_json(document: Node) -> str:
    """Write a document as JSON, which is read much faster than YAML, and has no comments."""
    return json.dumps(document, default=lambda node: node.value)


def join_documents(parts: list[Node]) -> Node:
    """Join a document's parts in order. Each section gathers the entries that the parts give it."""
    whole, *others = parts
    for part in others:
        for name, section in part.mapping().items():
            entries = whole.mapping().setdefault(name, section).mapping()
            for key, entry in section.mapping().items():
                if entries.setdefault(key, entry) is not entry:
                    raise entry.error("duplicate key, which an earlier file has too")
    return whole


def _write_without_exponent(number: str) -> str:
    return np.format_float_positional(float(number), trim="-") if "e" in number.lower() else number


def _fill_from_json(node: Node, content: object, depth: int) -> None:
    if isinstance(content, str):
        node.value = content.encode(errors="replace").decode()  # JSON allows half a character
    elif not isinstance(content, list | tuple):
        node.value = json.dumps(content)  # true, false or null
    elif depth >= MOST_DEPTH:
        raise node.error(TOO_DEEP)
    elif isinstance(content, list):
        items = node.value = []
        for item in content:
            items.append(Node(str(len(items) + 1), None, node))
            _fill_from_json(items[-1], item, depth + 1)
    else:
        entries = node.value = Fields()
        for key, item in content:
            child = Node(key.encode(errors="replace").decode(), None, node)
            if entries.setdefault(child.key, child) is not child:
                raise child.error("duplicate key")
            _fill_from_json(child, item, depth + 1)


def _parse_yaml(text: str, name: str) -> Node:
    """Build the tree from parser events, to refuse depth and aliases before they use memory."""
    root = Node(name, 1, None)
    may_be_json = name.lower().endswith(".json") or text.lstrip().startswith("{")
    invalid = "not valid YAML or JSON" if may_be_json else "not valid YAML"
    try:
        events = iter(getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text).get_event, None)
        starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        for count, _ in enumerate(starts):
            if count:
                raise InputError(f"{name}: holds more than one YAML document")
            _fill_from_yaml(root, next(events), events, 0)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = " ".join(filter(None, [error.problem, error.context]))
        there = "".join(text.split("\n")[line - 1 : line])
        hint = "".join(words for mark, words in HINTS.items() if mark in there)
        raise InputError(f"{name}, line {line}: {invalid}: {cause}{hint}") from None
    except yaml.YAMLError:
        cause = "it holds control characters; save it as plain text in UTF-8"
        raise InputError(f"{name}: {invalid}: {cause}") from None
    return root


def _fill_from_yaml(
    node: Node, event: yaml.Event, events: Iterator[yaml.Event], depth: int
) -> None:
    if isinstance(event, yaml.ScalarEvent):
        node.value = event.value
    elif isinstance(event, yaml.AliasEvent):
        raise node.error("YAML aliases (*name) are not accepted; write the value out")
    elif depth >= MOST_DEPTH:
        raise node.error(TOO_DEEP)
    elif isinstance(event, yaml.SequenceStartEvent):
        items = node.value = []
        while not isinstance(event := next(events), yaml.SequenceEndEvent):
            items.append(Node(str(len(items) + 1), _find_line(event), node))
            _fill_from_yaml(items[-1], event, events, depth + 1)
    else:
        entries = node.value = Fields()
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise node.error("a key must be plain text")
            child = Node(event.value, _find_line(event), node)
            if child.key in entries:
                raise child.error(f"duplicate key, first on line {entries[child.key].line}")
            entries[child.key] = child
            _fill_from_yaml(child, next(events), events, depth + 1)


def _find_line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
