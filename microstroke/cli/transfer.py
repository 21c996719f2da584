"""The registry's commands that move many cases in or out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, ask_to_agree, check_outputs
from microstroke.errors import make_printable
from microstroke.files import replace_output


def import_table(
    file: Annotated[Path, typer.Argument(help=f"A case table: {options.TABLE_FORMATS}.")],
    profile: options.Profile = None,
    sheet: options.SheetName = None,
    id_prefix: Annotated[str, typer.Option(help="Put before each id, to keep sources apart.")] = "",
    method: Annotated[
        str | None,
        typer.Option("--confirmed-by", metavar="METHOD", help="For diagnoses that do not say."),
    ] = None,
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Add a table of cases: all of it, or nothing."""
    from microstroke.file_formats.table_file import TableFile
    from microstroke.registry.database import open_registry
    from microstroke.registry.importing import import_cases, read_for_import
    from microstroke.registry.records import read_method
    from microstroke.terminal.progress import progress

    questionnaire = options.chosen_knowledge(knowledge, learned=False).questionnaire
    by = read_method(method) if method else None
    with progress("Reading") as update:
        incoming = read_for_import(
            TableFile(file, sheet), questionnaire, profile, id_prefix, by, update
        )
    with open_registry(create=True) as db, progress("Importing") as update:
        added = import_cases(db, incoming, questionnaire, update)
    flow, present = incoming.table.flow, incoming.cases.count - added
    if as_json:
        counts = {"rows": flow.read, "added": added, "already_present": present}
        omitted = {"set_aside": flow.reasons(), "ignored_columns": incoming.ignored_columns}
        options.print_json(counts | omitted | {"notes": incoming.table.notes})
        return
    left = [
        f"{n:,} left out ({why})"
        for reasons in flow.reasons().values()
        for why, n in reasons.items()
    ]
    parts = [f"{added:,} added", f"{present:,} already there", *left]
    print(make_printable(f"{flow.read:,} rows read = {' + '.join(parts)}"))
    if incoming.ignored_columns:
        print(make_printable(f"Not copied: {', '.join(incoming.ignored_columns)}"), file=sys.stderr)
    for note in incoming.table.notes:
        print(make_printable(f"Note: {note}"), file=sys.stderr)


def export(
    out: Annotated[Path, typer.Argument(help="Ending in .csv, .xlsx or .jsonl.")],
    force: Force = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Write every case to a table that `import` and `audit` can read."""
    from microstroke.registry import exporting
    from microstroke.registry.database import open_registry
    from microstroke.terminal.progress import progress

    exporting.check_format(out)
    check_outputs([out], [], force, may_ask=True)
    questionnaire = options.chosen_knowledge(knowledge, learned=False).questionnaire
    with open_registry() as db, replace_output(out) as draft, progress("Exporting") as update:
        count = exporting.export_cases(db, draft, questionnaire, update)
    print(f"Wrote {count:,} cases to {out}.")


def backup(
    out: Annotated[Path, typer.Argument(help="The file to make.")], force: Force = False
) -> None:
    """Copy the cases, settings and learned tables into one file. Safe while others are writing."""
    from microstroke.registry.backups import write_backup
    from microstroke.terminal.pages.backups import describe_contents, list_some

    check_outputs([out], [], force, may_ask=True)
    contents, left_out = write_backup(out)
    print(f"Copied {describe_contents(contents)} to {out}. `registry restore` brings it back.")
    if left_out:
        print(f"Left out, as not microstroke's own: {list_some(left_out)}.", file=sys.stderr)


def restore(
    backup: Annotated[Path, typer.Argument(help="A file that `registry backup` made.")],
    yes: Annotated[
        bool,
        typer.Option("--yes", "-y", "--force", help="Erase what the backup lacks without asking."),
    ] = False,
) -> None:
    """Put the cases, settings and learned tables back as they were in a backup."""
    from microstroke.registry import restoring
    from microstroke.terminal.pages.backups import ONLY_CASES, describe_contents, describe_losses

    def agree(losses: restoring.Losses) -> bool:
        return ask_to_agree(
            f"Restoring {backup} erases for good:\n{describe_losses(losses)}\n"
            "No copy is kept, so make one first if you may need it. Restore?"
        )

    contents, losses = restoring.restore(backup, None if yes else agree)
    print(f"Restored {describe_contents(contents)} from {backup}.")
    if losses and yes:
        print(f"That erased:\n{describe_losses(losses)}")
    if contents.files is None:
        print(ONLY_CASES)
