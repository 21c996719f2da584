"""Reduces a document to its shape and a checksum of each value, which is enough to tell edits.

Comments, quotes, line ends and the spelling of a number leave a fingerprint as it is.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from microstroke.document import Node

Fingerprint: TypeAlias = str | list["Fingerprint"] | dict[str, "Fingerprint"]
Value: TypeAlias = tuple[str, str]  # the keys that lead to a value, and its checksum

MOST_REMEMBERED = 10_000  # checksums; a copy and today's knowledge share most of their values
BOOLEANS = {"true": "yes", "false": "no"}  # as a program that saves YAML may spell them


def take_fingerprint(node: Node) -> Fingerprint:
    """Return a node's fingerprint. Stored ones depend on this, so it must never change."""
    if isinstance(node.value, dict):
        return {key: take_fingerprint(entry) for key, entry in node.value.items()}
    if isinstance(node.value, list):
        return [take_fingerprint(item) for item in node.value]
    return _compute_checksum(node.value)


@lru_cache(MOST_REMEMBERED)
def _compute_checksum(value: str) -> str:
    text = "\n".join(" ".join(line.split()) for line in value.strip().splitlines())
    with suppress(ValueError):
        text = repr(float(text))
    return f"{zlib.crc32(BOOLEANS.get(text, text).encode()):08x}"


def list_values(fingerprint: Fingerprint, keys: str = "") -> Iterator[Value]:
    """List every single value. An item's place in its list is left out, as edits shift it."""
    if isinstance(fingerprint, dict):
        for key, entry in fingerprint.items():
            yield from list_values(entry, f"{keys}.{key}")
    elif isinstance(fingerprint, list):
        for item in fingerprint:
            yield from list_values(item, keys)
    else:
        yield keys, fingerprint


def pair_items(
    originals: list[Fingerprint], others: list[Fingerprint], by_keys_alone: bool = False
) -> dict[int, int]:
    """Find each original item of a list among its later items, even if it has been changed.

    Returns their places. Two items pair if they share over half of their values and keys. With
    `by_keys_alone` half will do, as for a test whose one number has changed.
    """
    pairs: dict[int, int] = {}
    free = dict(enumerate(others))
    for old, original in enumerate(originals):
        if (same := next((n for n, other in free.items() if other == original), None)) is not None:
            pairs[old] = same
            del free[same]
    left = {old: _list_traits(item) for old, item in enumerate(originals) if old not in pairs}
    right = {new: _list_traits(item) for new, item in free.items()}
    distances = sorted(
        (len(first ^ second) / (len(first) + len(second)), old, new)
        for old, first in left.items()
        for new, second in right.items()
        if first and second
    )
    for distance, old, new in distances:
        is_near = distance <= 0.5 if by_keys_alone else distance < 0.5
        if is_near and old not in pairs and new in free:
            pairs[old] = new
            del free[new]
    return pairs


def _list_traits(item: Fingerprint) -> set[Value | str]:
    values = [] if isinstance(item, str) else list(list_values(item))
    return {*values, *(keys for keys, _ in values)}
