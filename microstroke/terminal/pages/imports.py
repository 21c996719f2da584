"""Says what an import did or would do, and what renaming a site or undoing a step does."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from shlex import join
from typing import TYPE_CHECKING, Any

from microstroke.errors import (
    InputError,
    find_nearest,
    format_count,
    list_some,
    make_printable,
    quote,
)
from microstroke.registry.duplicates import TwinSitesError
from microstroke.registry.linking import Renamed
from microstroke.registry.outcomes import MOST_LISTED, Outcome
from microstroke.registry.undoing import Undoing
from microstroke.terminal.pages.backups import list_all
from microstroke.terminal.remedies import QUERIES, REMEDIES

if TYPE_CHECKING:
    from microstroke.workspace.imports import Imported

FATE_WORDS = {
    "added": "added",
    "linked": "linked to a bedside case",
    "confirmed": "confirmed",
    "updated": "updated",
    "unchanged": "already there and unchanged",
    "in_conflict": "in conflict",
    "deleted": "deleted here and left out",
}
QUERY_WORDS = {
    "fault": "on faults",
    "care": "on cells about the care",
    "conflict": "on conflicts",
    "duplicate": "on likely duplicates",
    "pending": "on diagnoses long pending",
}


def list_fates(counts: Mapping[str, Any], always: Collection[str] = ()) -> list[str]:
    fates = (fate for fate in FATE_WORDS if counts.get(fate) or fate in always)
    return [f"{counts[fate]:,} {FATE_WORDS[fate]}" for fate in fates]


def describe_import(
    outcome: Outcome, imported: "Imported | None", dry_run: bool, queries: Path | None
) -> str:
    """Account for every row, then give the sites, the period and any conflicts."""
    always = ("added", "unchanged", *(("confirmed", "in_conflict") if dry_run else ()))
    parts = list_fates(outcome.counts, always)
    read = format_count(sum(outcome.counts.values()), "case")
    if imported:
        read = format_count(imported.table.flow.read, "row")
        for reasons in imported.table.flow.reasons().values():
            parts += [f"{count:,} left out ({why})" for why, count in reasons.items()]
    sites = [f"{site or 'none'} ({count:,})" for site, count in outcome.sites.most_common()]
    lines = [
        *(_describe_layout(imported) if imported else ()),
        f"{read} read = {' + '.join(parts)}",
    ]
    if any(outcome.sites):
        lines.append(f"Sites: {list_some(sites)}")
    if days := outcome.days.keys() - {None}:
        undated = f"; {outcome.days[None]:,} without a date" if outcome.days[None] else ""
        lines.append(f"Admitted: {min(map(str, days))} to {max(map(str, days))}{undated}")
    for title, names in {
        "Further strokes": outcome.further,
        "Other patients under ids that were in use, and so added": outcome.reused,
        "Known under a new id": [f"{old} as {new}" for old, new in outcome.new_ids],
        "Bedside times or days that gave way to the hospital's": outcome.retimed,
        "Linked as one stroke": [" and ".join(pair) for pair in outcome.joined],
        "Deleted here before, and added again only by --bring-back": outcome.deleted,
    }.items():
        lines += [f"{title} ({len(names):,}): {list_some(names)}"] if names else []
    lines += [f"amended: {each.describe()}" for each in outcome.amendments[:MOST_LISTED]]
    lines += outcome.list_conflicts()
    if outcome.is_refused:
        lines.append(f"Conflicts stop an import. {REMEDIES[outcome.field_at_fault]}")
    elif outcome.conflicts:
        remedy = REMEDIES[outcome.field_at_fault].removesuffix(QUERIES).strip()
        lines.append(f"The cases in conflict are left as they were. {remedy}")
    if imported and (asked := imported.queries) is not None:
        kinds = ", ".join(f"{count:,} {QUERY_WORDS[kind]}" for kind, count in asked.items())
        place = "" if dry_run else f", in {queries}"
        lines.append(f"Questions for the hospital{place}: {kinds or 'none'}.")
    if dry_run:
        lines.append("This was a dry run, so nothing was changed.")
    return make_printable("\n".join(lines))


def _describe_layout(imported: "Imported") -> Iterator[str]:
    """Say what was remembered from the last file like this one, and which columns changed."""
    if not (earlier := imported.earlier):
        return
    if taken := ", ".join(f"{what} {name}" for what, name in imported.remembered.items()):
        yield f"Remembered from {earlier.file}, which it is like: {taken}."
    lacking, new = imported.compare_columns()
    unread = [name for name in new if name in imported.incoming.ignored_columns]
    for name in (name for name in lacking if name in earlier.used):
        if guess := find_nearest(name, unread) or (unread[0] if len(unread) == 1 else ""):
            yield f"Column {quote(name)} is missing. Is it {quote(guess)}? A profile can say so."
    if lacking:
        yield f"Columns gone since {earlier.file}: {list_all(lacking)}. Their stored values stay."
    if new:
        yield f"Columns new since {earlier.file}: {list_all(new)}."


def list_import_notes(outcome: Outcome, imported: "Imported | None") -> list[str]:
    notes = []
    if imported:
        table, ignored = imported.table, imported.incoming.ignored_columns
        notes += [f"Not copied: {', '.join(ignored)}"] if ignored else []
        notes += [f"Note: {note}" for note in table.notes]
        if table.layout.id is None:
            notes.append(
                "Note: No id column was found, so the rows were numbered. In a later file they are "
                "known only by what they say. A profile can name one, as in `id: Hosp No`."
            )
        if table.layout.diagnosis is None:
            notes.append("Check this: No diagnosis column was found, so new cases are all pending.")
    if bare := outcome.without_findings:
        notes.append(
            f"Check this: ids that found no case, and so are new cases without findings "
            f"({len(bare):,}): {list_some(bare)}. If they are mistyped, use `registry undo`."
        )
    if outcome.duplicates:
        notes.append(describe_duplicates(outcome.duplicates))
    if outcome.unsought:
        notes.append(f"Note: {outcome.unsought}")
    for names, what, command in (
        (outcome.missing, "cases that an earlier file had", "delete"),
        (outcome.withdrawn, "diagnoses that an earlier file gave", "confirm"),
    ):
        if names:
            notes.append(
                f"Check this: the file lacks {what} ({len(names):,}): {list_some(names)}. They "
                f"stay as they are. If they were withdrawn, use `registry {command}`."
            )
    if outcome.not_in_conflict:
        notes.append(
            f"Note: No conflict was left to settle for {list_some(outcome.not_in_conflict)}."
        )
    return list(map(make_printable, notes))


def describe_duplicates(pairs: list[tuple[str, str]]) -> str:
    named = list_some([f"{new} and {old}" for new, old in pairs])
    return (
        f"Check this: likely duplicates, which count twice ({len(pairs):,}): {named}. "
        f"`registry link {join(pairs[0])}` makes one case of two, and `separate` in its "
        "place says that they are two."
    )


@contextmanager
def offer_renaming() -> Iterator[None]:
    """Add the very command to type, if a hospital seems to have a new name."""
    try:
        yield
    except TwinSitesError as error:
        command = f"registry site rename {join(error.sites)}"
        message = f"{error} If that is one hospital, run `{command}` and import again."
        raise InputError(message, error.field) from None


def describe_renaming(renamed: Renamed) -> str:
    lines = [
        f"{renamed.old} is now {renamed.new}, in {format_count(renamed.cases, 'case')} and in any "
        "later file that has the old name."
    ]
    if renamed.joined:
        lines.append(
            f"Cases that were there under both names are now one: {len(renamed.joined):,}."
        )
    if renamed.duplicates:
        lines.append(describe_duplicates(renamed.duplicates))
    return make_printable("\n".join(lines))


def describe_undoing(last: Undoing, is_done: bool) -> str:
    """Say what undoing a step will do, or has done."""
    which = f"{last.step.kind} of {last.step.file} on {last.step.at[:16].replace('T', ' at ')}"
    added = format_count(last.added, "case")
    if last.step.kind != "import":
        words = f"Took back the {which}." if is_done else f"The last step was the {which}."
    elif is_done:
        words = f"Took back the {which}: {added} erased, {last.changed:,} put back."
    else:
        words = f"The {which} added {added} and changed {last.changed:,}."
    lost = "That erased" if is_done else "Undoing it erases"
    if last.worked_on:
        words += f" {lost} what was added or amended since in {list_all(last.worked_on)}."
    if last.reopened:
        words += f" {lost} the unfinished consultation of {list_all(last.reopened)}."
    return make_printable(words)
