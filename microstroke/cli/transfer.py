"""Holds the registry's commands that move many cases in or out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, ask_to_agree, check_outputs
from microstroke.errors import make_printable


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
    from microstroke.terminal.progress import progress
    from microstroke.workspace.transfers import import_file

    result = import_file(
        TableFile(file, sheet),
        profile=profile,
        id_prefix=id_prefix,
        confirmed_by=method,
        knowledge=knowledge,
        watch=progress,
    )
    if as_json:
        options.print_json(result.to_dict())
        return
    flow = result.table.flow
    parts = [f"{result.added:,} added", f"{result.already_present:,} already there"]
    for reasons in flow.reasons().values():
        parts += [f"{count:,} left out ({why})" for why, count in reasons.items()]
    print(make_printable(f"{flow.read:,} rows read = {' + '.join(parts)}"))
    if result.ignored_columns:
        print(make_printable(f"Not copied: {', '.join(result.ignored_columns)}"), file=sys.stderr)
    for note in result.table.notes:
        print(make_printable(f"Note: {note}"), file=sys.stderr)


def export(
    out: Annotated[Path, typer.Argument(help="Ending in .csv, .xlsx or .jsonl.")],
    force: Force = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Write every case to a table that `import` and `audit` can read."""
    from microstroke.registry.exporting import check_format
    from microstroke.terminal.progress import progress
    from microstroke.workspace.transfers import export_registry

    check_format(out)  # before asking whether to overwrite
    check_outputs([out], [], force, may_ask=True)
    count = export_registry(out, knowledge=knowledge, watch=progress)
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
        names = list_some(left_out)
        print(f"Left out, as damaged or not microstroke's own: {names}.", file=sys.stderr)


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
