"""Says what a backup holds, and what restoring it costs."""

from microstroke.errors import format_count, list_some
from microstroke.files import LEARNED, SETTINGS, SITE, STORED_NAMES, UNFINISHED
from microstroke.registry.backups import Contents
from microstroke.registry.database import find_registry_file
from microstroke.registry.restoring import Losses

MOST_LOSSES_NAMED = 200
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


def describe_contents(contents: Contents) -> str:
    """Name what a backup holds, as in "12 cases, the settings and the learned tables"."""
    names = [file.name for file in contents.files or []]
    roots = [name.split("/")[0] for name in names]
    parts = [format_count(contents.cases, "case")]
    if SETTINGS in roots:
        parts.append("the settings")
    if SITE in roots:
        parts.append("the site file")
    if LEARNED in roots:
        parts.append("the learned tables")
    if UNFINISHED in roots:
        parts.append(format_count(roots.count(UNFINISHED), "unfinished consultation"))
    if others := [name for name in names if name.split("/")[0] not in STORED_NAMES]:
        parts.append(f"{format_count(len(others), 'other file')} ({list_some(others)})")
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def describe_losses(losses: Losses) -> str:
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
