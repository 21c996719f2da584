"""Reads an overlay: a file that holds only what a hospital changes."""

from collections.abc import Iterator

from microstroke.document import Node
from microstroke.errors import describe_unknown
from microstroke.knowledge.local.edits import Edit, list_entries, write_inline
from microstroke.knowledge.local.fingerprints import take_fingerprint

REMOVE, SHIPPED = "REMOVE", "SHIPPED"  # values that remove an entry, and that leave it alone
BEFORE = "before"
# Half of a condition laid over another would be a third, which nobody wrote. So these are replaced.
CONDITION_KEYS = ("when", "unless", "presents_with")  # and any key that ends in `_when`
CONDITION_SECTIONS = (["conditions"], ["plausible"], ["note", "scores"])


def read_overlay(mine: Node, shipped: Node) -> Iterator[Edit]:
    """List the edits that an overlay's mapping makes to a shipped one."""
    known = list(shipped.mapping())
    for key, entry in mine.mapping().items():
        yield from read_overlay_entry(entry, shipped, key, known)
        known.append(key)


def read_overlay_entry(mine: Node, within: Node, key: str, known: list[str]) -> Iterator[Edit]:
    """List the edits to one entry of a shipped mapping. It may be put before one of `known`."""
    shipped, word = within.mapping().get(key), read_word(mine)
    if word == SHIPPED:
        return
    if word == REMOVE:
        if shipped is None:
            unknown = describe_unknown(key, "entry", within.mapping())
            raise mine.error(f"there is nothing to remove, so mend or delete this line: {unknown}")
        yield Edit("removed", within, key, mine)
        return

    before = None
    if isinstance(mine.value, dict) and BEFORE in mine.value:
        before = mine.value[BEFORE].one_of([name for name in known if name != key], "entry")
        mine = mine.holding({name: node for name, node in mine.value.items() if name != BEFORE})
    if shipped is None:
        yield Edit("added", within, key, mine, before)
        return
    if before:
        yield Edit("moved", within, key, mine, before)
        if not mine.value:
            return
    if isinstance(mine.value, dict) and isinstance(shipped.value, list) and _edits_list(mine):
        yield from _read_list_edits(mine, shipped)
    elif mine.value and isinstance(mine.value, dict) and _has_fields(shipped):
        yield from read_overlay(mine, shipped)
    elif take_fingerprint(mine) != take_fingerprint(shipped):
        yield Edit("changed", within, key, mine)


def read_word(node: Node) -> str:
    """Return a single value in capitals, or nothing for a mapping or a list."""
    return node.value.strip().upper() if isinstance(node.value, str) else ""


def _has_fields(shipped: Node) -> bool:
    """Say whether a shipped value is edited key by key, rather than replaced."""
    *section, key = shipped.path
    is_condition = key in CONDITION_KEYS or key.endswith("_when") or section in CONDITION_SECTIONS
    return isinstance(shipped.value, dict) and not is_condition and section[-1:] != ["ticks"]


def _edits_list(mine: Node) -> bool:
    """Tell edits to a list from a mapping that takes its place, as a score's item may."""
    return mine.mapping().keys().isdisjoint(["when", "finding"])


def _read_list_edits(mine: Node, shipped: Node) -> Iterator[Edit]:
    fields, items = mine.fields("", "add add_first remove"), list_entries(shipped)
    present = [take_fingerprint(item) for item in items.values()]
    for name, before in {"add_first": next(iter(items), None), "add": None}.items():
        for item in fields[name].sequence():
            if take_fingerprint(item) not in present:  # an upgrade may have added it too
                yield Edit("added", shipped, f"{name} {item.key}", item, before)
    for wanted in fields["remove"].sequence():
        found = [key for key, item in items.items() if _is_meant(item, wanted)]
        if len(found) != 1:
            raise wanted.error(
                f"fits {len(found)} items of the shipped list, and must fit one. Mend or delete "
                f"this line. The list is {write_inline(shipped)[:600]}"
            )
        yield Edit("removed", shipped, found[0], wanted)


def _is_meant(item: Node, wanted: Node) -> bool:
    """Say whether a list's item is the wanted one. Some of its keys are enough to name it."""
    whole, given = take_fingerprint(item), take_fingerprint(wanted)
    if isinstance(whole, dict) and isinstance(given, dict):
        return all(whole.get(key) == value for key, value in given.items())
    return whole == given
