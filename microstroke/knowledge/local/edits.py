"""Says what a hospital's edit is, and applies edits to the shipped documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from microstroke.document import Node
from microstroke.errors import make_printable, quote
from microstroke.frozen import frozen

EditKind = Literal["added", "changed", "moved", "removed"]


@frozen
class Edit:
    """One change to an entry of a shipped mapping or list."""

    kind: EditKind
    within: Node  # the shipped mapping or list
    key: str  # the entry's, as `list_entries` gives it
    node: Node  # the hospital's entry. For one that a copy leaves out, what held it there.
    before: str | None = None  # the entry that an added or moved one precedes, unless it is last
    hides_correction: bool = False  # the shipped entry has changed since the copy was made
    wordings: tuple[str, ...] = ()  # for a step's text, later wordings that are shown in its place

    @property
    def subject(self) -> str:
        """Return the entry's name. An item of a list has none, so its content stands in."""
        if isinstance(self.within.value, dict):
            return make_printable(self.key)
        entry = self.node if self.kind != "removed" else list_entries(self.within)[self.key]
        return quote(write_inline(entry))

    def __str__(self) -> str:
        hiding = ", which hides a later correction" if self.hides_correction else ""
        but = f" (but not in the new wordings {', '.join(self.wordings)})" if self.wordings else ""
        return f"{self.node.place}: {self.kind} {self.subject}{but}{hiding}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.node.file,
            "line": self.node.line,
            "under": ".".join(self.within.path),
            "entry": self.subject,
            "kind": self.kind,
            "hides_correction": self.hides_correction,
        }


def list_entries(node: Node) -> dict[str, Node]:
    """Return a mapping's entries, or a list's items under their numbers."""
    if isinstance(node.value, list):
        return {item.key: item for item in node.value}
    return node.mapping()


def write_inline(node: Node) -> str:
    """Write a value on one line, for a message."""
    if isinstance(node.value, str):
        return " ".join(node.value.split())
    if isinstance(node.value, list):
        return "[" + ", ".join(map(write_inline, node.value)) + "]"
    return "{" + ", ".join(f"{k}: {write_inline(v)}" for k, v in node.value.items()) + "}"


def apply_edits(shipped: Mapping[str, Node], edits: Iterable[Edit]) -> dict[str, Node]:
    """Return edited documents. Every node still names the file and line that it came from."""
    by_place: dict[Node, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_place[edit.within].append(edit)

    def rebuild(node: Node) -> Node:
        if isinstance(node.value, str):
            return node
        entries = {key: rebuild(entry) for key, entry in list_entries(node).items()}
        if node in by_place:
            entries = _edit_entries(entries, by_place[node])
        return node.holding(entries if isinstance(node.value, dict) else list(entries.values()))

    return {name: rebuild(document) for name, document in shipped.items()}


def _edit_entries(entries: dict[str, Node], edits: list[Edit]) -> dict[str, Node]:
    order = list(entries)
    for edit in edits:
        if edit.kind in ("added", "moved"):
            order = [key for key in order if key != edit.key]
            order.insert(order.index(edit.before) if edit.before in order else len(order), edit.key)
    written = {edit.key: edit.node for edit in edits if edit.kind in ("added", "changed")}
    removed = {edit.key for edit in edits if edit.kind == "removed"}
    return {key: written.get(key) or entries[key] for key in order if key not in removed}
