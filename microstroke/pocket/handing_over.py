"""Knows which of a device's cases have been saved to a file as they now stand, and erases them."""

import hashlib
import json
import shutil
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from microstroke.files import REGISTRY, UNFINISHED, USED, find_data_folder
from microstroke.record.entries import digest
from microstroke.registry import store
from microstroke.registry.case import Case
from microstroke.registry.database import open_registry
from microstroke.workspace.cases import read_record

HANDED_OVER, LATEST_FILE = "handed-over.json", "handed-over.txt"


def count_cases() -> tuple[int, int]:
    """Return how many cases are kept, and how many of them have not been handed over."""
    paths = (find_data_folder() / name for name in (REGISTRY, HANDED_OVER))
    return _count_cases(*((path, path.exists() and path.stat().st_mtime_ns) for path in paths))


@lru_cache(1)
def _count_cases(*stamps: object) -> tuple[int, int]:
    cases, handed_over = _digest_cases(), set()
    with suppress(OSError, ValueError):
        handed_over = set(json.loads((find_data_folder() / HANDED_OVER).read_bytes()))
    due = [case for name, case in cases.items() if name not in handed_over]
    return len(cases), sum(_digest_as_version_2(case) not in handed_over for case in due)


def offer_cases() -> tuple[list[str], bytes]:
    """Return the kept cases' digests, and a portable file of them. None is handed over yet."""
    from microstroke.workspace.backups import write_portable_file

    with TemporaryDirectory() as folder:
        write_portable_file(file := Path(folder, "cases.sqlite"))
        return sorted(_digest_cases()), file.read_bytes()


def count_as_handed_over(name: str, cases: list[str]) -> None:
    (find_data_folder() / HANDED_OVER).write_text(json.dumps(cases), "utf-8")
    (find_data_folder() / LATEST_FILE).write_text(name, "utf-8")


def read_latest_name() -> str:
    """Return the name of the file that was saved last. Version 0.2.0 noted none."""
    with suppress(OSError, ValueError):
        return (find_data_folder() / LATEST_FILE).read_text("utf-8")
    return ""


def erase_patients() -> None:
    """Remove every case and unfinished consultation. The settings stay."""
    home = find_data_folder()
    for path in (home / USED, *home.glob(f"{REGISTRY}*"), home / HANDED_OVER, home / LATEST_FILE):
        path.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.rmtree(home / UNFINISHED)


def _digest_cases() -> dict[str, Case]:
    """Name each case by its entries, so that any later one makes it due again."""
    with open_registry() as db:
        cases = store.read_cases(db, "1", [])
        return {digest(case.key, sorted(store.list_entry_ids(db, case))): case for case in cases}


def _digest_as_version_2(case: Case) -> str:
    """Name a case as version 0.2.0 did when it handed that over."""
    notes = [(note.at[:19] + note.at[-6:], note.values["text"]) for note in read_record(case).notes]
    row = [case.id, *case[2:7], case.answers_json, *(notes[-1] if notes else (None, None))]
    return hashlib.sha256(json.dumps(row).encode()).hexdigest()[:16]
