"""Learned tables in the data folder: learned/N.json, of which the highest is in use."""

import json
import math
from dataclasses import asdict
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
UNDO = "`microstroke learn --undo` sets them aside"


def find_current_version() -> int | None:
    return max(_list_versions(".json"), default=None)


def find_next_version() -> int:
    """An undone version's number is never used again, as stored predictions may name it."""
    return max(_list_versions(), default=0) + 1


def add_learned_tables(knowledge: Knowledge) -> Knowledge:
    refuse_half_restored_folder()
    if (version := find_current_version()) is None:
        return knowledge
    path = _find_file(version, "json")
    text = read_bytes(path, MOST_BYTES)
    try:
        content = json.loads(text)
        is_newer = content.pop("format") > FORMAT
        if not is_newer:
            local = LearnedCounts(**content)
            cells = (amount for table in local.tables.values() for amount in table.values())
            amounts = [*local.types.values(), *cells]
            if all(0 <= amount < math.inf for amount in amounts):
                return add_learned_counts(knowledge, local)
    except (ValueError, TypeError, KeyError, AttributeError):
        is_newer = False
    cause = "from a newer microstroke" if is_newer else "damaged"
    raise InputError(f"the learned tables in {path} are {cause}; {UNDO}")


def describe_unused_tables(knowledge: Knowledge) -> str:
    if not knowledge.unpooled_tables:
        return ""
    return (
        f"{len(knowledge.unpooled_tables)} of the learned tables no longer fit the knowledge and "
        "are not used; `microstroke learn` counts them anew. "
    )


def read_fingerprints(version: int) -> NDArray[np.uint64]:
    path = _find_file(version, "cases")
    content = read_bytes(path, 1 << 30)
    if not content or len(content) % 24:
        raise InputError(f"the list of learned cases in {path} is damaged; {UNDO}")
    return np.frombuffer(content, "<u8").reshape(3, -1)


def save_version(local: LearnedCounts, prints: NDArray[np.uint64]) -> None:
    """Put learned tables into use. They are written last, so until then nothing has changed."""
    with replace_own_file(_find_file(local.version, "cases")) as file:
        file.write_bytes(prints.astype("<u8").tobytes())
    with replace_own_file(_find_file(local.version, "json")) as file:
        file.write_text(json.dumps({"format": FORMAT, **asdict(local)}), encoding="utf-8")


def set_aside_version() -> int:
    """Goes back to the version before, or to none. Returns the one that was set aside."""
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
