"""Carries cases between registries in one file, and undoes an import. None of it needs polars."""

from collections.abc import Callable
from pathlib import Path

from microstroke.errors import InputError
from microstroke.registry import backups, store, undoing
from microstroke.registry.database import (
    find_registry_file,
    has_registry,
    open_registry,
    read_in_todays_format,
)
from microstroke.registry.fields import read_site, read_text
from microstroke.registry.merging import Choices, Source, merge_cases
from microstroke.registry.other_registry import OtherRegistry
from microstroke.registry.outcomes import Outcome

ENDING = ".sqlite"
SKIPPING = Choices(on_conflict="skip")


def write_portable_file(output: Path) -> int:
    """Write every case with its record, and return how many.

    It replaces any file that is there. Settings and unfinished consultations do not go along.
    """
    return backups.write_portable_file(output)


def merge_registry(
    path: Path,
    choices: Choices = SKIPPING,
    *,
    site: str = "",
    id_prefix: str = "",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Outcome:
    """Merge the cases of a portable file or a backup. `site` is for those that have none.

    Unless told otherwise, a conflict holds back only its own case.
    """
    site_name, prefix = read_site(site), read_text(id_prefix, "id") or ""
    with backups.open_backup(path) as backup, read_in_todays_format(backup.db, path) as other:
        if has_registry() and path.samefile(find_registry_file()):
            raise InputError(f"{path} is the registry itself")
        registry = OtherRegistry(other, path)
        findings = store.list_stored_findings(other)
        source = Source(path.name, backup.checksum, findings, registry=registry)
        with open_registry(create=not choices.dry_run) as db:
            cases = registry.read_cases(prefix, site_name, progress)
            return merge_cases(db, cases, source, choices)


def undo_last_import(agree: Callable[[undoing.Import], bool]) -> undoing.Import:
    """Take back the last import if `agree` says yes to it, and return it."""
    with open_registry() as db:
        last = undoing.find_last_import(db)
        if not agree(last):
            raise InputError("nothing was undone", "agree")
        undoing.undo_import(db, last)
    return last
