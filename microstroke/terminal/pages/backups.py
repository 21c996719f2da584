"""Says what a backup holds, and what restoring it costs."""

from microstroke.errors import format_count, list_some
from microstroke.files import LEARNED, SETTINGS, SITE, STORED_NAMES, UNFINISHED
from microstroke.registry.backup_file import Backup, PackedFile
from microstroke.registry.database import find_registry_file
from microstroke.workspace.backups import Losses

MOST_LOSSES_NAMED = 200
FILE_WORDS = {SETTINGS: "the settings", SITE: "the site file", LEARNED: "the learned tables"}
NO_CHECKSUM = (
    "This backup has no checksum, as version 0.1.0 wrote none. A value that was changed or damaged "
    "since it was made cannot be detected."
)
ONLY_CASES = (
    "This backup holds only the cases, with their predictions and history. It has no remembered "
    "prior, learned tables or unfinished consultations, so those here were left as they are. "
    "Check the prior with `microstroke knowledge prior`, and run `microstroke learn` again if "
    "you used learned tables."
)


def describe_contents(cases: int, files: list[PackedFile] | None) -> str:
    """Name what a backup holds, as in "12 cases, the settings and the learned tables"."""
    names = [file.name for file in files or []]
    roots = [name.split("/")[0] for name in names]
    parts = [format_count(cases, "case")]
    parts += [words for root, words in FILE_WORDS.items() if root in roots]
    if UNFINISHED in roots:
        parts.append(format_count(roots.count(UNFINISHED), "unfinished consultation"))
    if others := [name for name in names if name.split("/")[0] not in STORED_NAMES]:
        parts.append(f"{format_count(len(others), 'other file')} ({list_some(others)})")
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def warn_of_losses(backup: Backup, losses: Losses) -> str:
    doubt = "" if backup.checksum else f"{NO_CHECKSUM}\n"
    return (
        f"{doubt}Restoring {backup.path} erases for good:\n{_describe_losses(losses)}\n"
        "No copy is kept, so make one first if you may need it. Restore?"
    )


def describe_restoring(backup: Backup, untold_losses: Losses | None) -> str:
    lines = [f"Restored {describe_contents(backup.cases, backup.files)} from {backup.path}."]
    if untold_losses:
        lines.append(f"That erased:\n{_describe_losses(untold_losses)}")
    if backup.files is None:
        lines.append(ONLY_CASES)
    if not backup.checksum:
        lines.append(NO_CHECKSUM)
    return "\n".join(lines)


def _describe_losses(losses: Losses) -> str:
    """List what a restore removes, one kind to a line."""
    lines = []
    if losses.is_unreadable:
        lines.append(f"whatever cases are in {find_registry_file()}, which cannot be read")
    if cases := losses.missing_cases:
        lines.append(f"{format_count(len(cases), 'case')} that the backup lacks: {list_all(cases)}")
    if cases := losses.changed_cases:
        count = format_count(len(cases), "case")
        lines.append(f"what differs from the backup in {count}: {list_all(cases)}")
    if losses.consultations:
        lines.append(f"the unfinished consultation of {list_all(losses.consultations)}")
    if losses.files:
        lines.append(f"the present {list_all(losses.files)}")
    return "\n".join(f"- {line}" for line in lines)


def list_all(names: list[str]) -> str:
    """Join the names of what would be erased, as long as anyone could read them."""
    return list_some(names, MOST_LOSSES_NAMED)
