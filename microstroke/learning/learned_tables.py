"""Stores learned tables in the data folder as learned/N.json, of which the highest is in use.

The bedside imports this, so it must not load polars.
"""

import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from microstroke.errors import InputError
from microstroke.files import (
    LEARNED,
    find_data_folder,
    read_bytes,
    refuse_half_restored_folder,
    replace_own_file,
)
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.learned import LearnedCounts, add_learned_counts

FORMAT = 1
MOST_BYTES = 10_000_000


def find_current_version() -> int | None:
    return max(_list_versions(".json"), default=None)


def find_next_version() -> int:
    """Return a number that was never used, as stored predictions may name an undone version."""
    return max(_list_versions(), default=0) + 1


def add_learned_tables(knowledge: Knowledge) -> Knowledge:
    """Return the knowledge with the learned tables that are in use, if there are any."""
    refuse_half_restored_folder()
    if (version := find_current_version()) is None:
        return knowledge
    path = _find_file(version, "json")
    try:
        text = read_bytes(path, MOST_BYTES)
    except InputError:
        if find_current_version() == version:
            raise
        return add_learned_tables(knowledge)  # that version was set aside just now
    try:
        content = json.loads(text)
        is_newer = content.pop("format") > FORMAT
        if not is_newer:
            counts = LearnedCounts(**content)
            cells = (amount for table in counts.tables.values() for amount in table.values())
            amounts = [*counts.types.values(), *cells]
            if all(0 <= amount < math.inf for amount in amounts):
                return add_learned_counts(knowledge, counts)
    except (ValueError, TypeError, KeyError, AttributeError):
        is_newer = False
    cause = "from a newer microstroke" if is_newer else "damaged"
    raise InputError(f"the learned tables in {path} are {cause}", "learned")


def is_outdated(knowledge: Knowledge) -> bool:
    """Say whether the learned tables in use passed their checks with another version."""
    try:
        return add_learned_tables(knowledge).learned_with_other
    except InputError:  # damaged ones are not in use
        return False


def describe_unused_tables(knowledge: Knowledge) -> str:
    """Say why the learned tables should be learned again, or nothing if they are current."""
    notes = []
    if knowledge.learned_with_other:
        notes.append("The learned tables were checked with another version of the knowledge.")
    if count := len(knowledge.unpooled_tables):
        notes.append(f"{count} of the learned tables no longer fit the knowledge and are not used.")
    return " ".join(notes)


def read_fingerprints(version: int) -> NDArray[np.uint64]:
    """Return the hashes that recognize the cases from which a version learned."""
    path = _find_file(version, "cases")
    content = read_bytes(path, 1 << 30)
    if not content or len(content) % 24:
        raise InputError(f"the list of learned cases in {path} is damaged", "learned")
    return np.frombuffer(content, "<u8").reshape(3, -1)


def save_version(counts: LearnedCounts, prints: NDArray[np.uint64]) -> None:
    """Put learned tables into use. They are written last, so until then nothing has changed."""
    with replace_own_file(_find_file(counts.version, "cases")) as file:
        file.write_bytes(prints.astype("<u8").tobytes())
    with replace_own_file(_find_file(counts.version, "json")) as file:
        file.write_text(json.dumps({"format": FORMAT, **vars(counts)}), encoding="utf-8")


def set_aside_version() -> int:
    """Go back to the version before, or to none, and return the one that was set aside."""
    if (version := find_current_version()) is None:
        raise InputError("no learned tables are in use")
    try:
        _find_file(version, "json").rename(_find_file(version, "undone"))
    except OSError as error:
        raise InputError(f"cannot change {error.filename}: {error.strerror}") from None
    return version


def _find_file(version: int, kind: str) -> Path:
    return find_data_folder() / LEARNED / f"{version}.{kind}"


def _list_versions(ending: str = "") -> list[int]:
    folder = find_data_folder() / LEARNED
    try:
        paths = list(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
    return [int(p.stem) for p in paths if p.stem.isdecimal() and p.name.endswith(ending)]
