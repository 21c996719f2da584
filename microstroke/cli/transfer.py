"""Holds the registry's commands that move many cases in or out."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from microstroke.cli import options
from microstroke.cli.exits import BAD_INPUT
from microstroke.cli.outputs import Force, ask_to_agree, check_outputs
from microstroke.errors import InputError, list_some, quote


class Conflicts(StrEnum):
    STOP, SKIP, AMEND, KEEP = "stop", "skip", "amend", "keep"


def _make_id_option(flag: str, text: str) -> Any:
    return typer.Option(flag, metavar="ID", help=f"{text} Repeat it for more.")


def import_table(
    file: Annotated[
        Path,
        typer.Argument(
            help=f"A case table ({options.TABLE_FORMATS}), a backup or a portable file."
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what would be added and changed.")
    ] = False,
    site: Annotated[
        str, typer.Option(metavar="NAME", help="The hospital, for cases that name none.")
    ] = "",
    queries: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT.xlsx", help="Import the good rows, and list the rest for the hospital."
        ),
    ] = None,
    amend: Annotated[
        list[str] | None, _make_id_option("--amend", "Take the file's values for this case.")
    ] = None,
    keep: Annotated[
        list[str] | None, _make_id_option("--keep", "Keep this case's values, for good.")
    ] = None,
    add: Annotated[
        list[str] | None, _make_id_option("--add", "Add this row in conflict as a new case.")
    ] = None,
    conflicts: Annotated[
        Conflicts | None,
        typer.Option(
            help="Import nothing (usual for a table), leave those cases (usual for a registry), "
            "take the file's values, or keep those here."
        ),
    ] = None,
    bring_back: Annotated[
        bool, typer.Option("--bring-back", help="Add the cases that were deleted here again.")
    ] = False,
    ignore_site_column: Annotated[
        bool, typer.Option("--ignore-site-column", help="That column names no hospital.")
    ] = False,
    separate_sites: Annotated[
        bool, typer.Option("--separate-sites", help="Sites with the same patients are not one.")
    ] = False,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Take no site, profile or prefix from before.")
    ] = False,
    date_order: options.DateOrder = None,
    profile: options.Profile = None,
    sheet: options.SheetName = None,
    id_prefix: Annotated[str, typer.Option(help="Put before each id, to keep sources apart.")] = "",
    method: Annotated[
        str | None,
        typer.Option("--confirmed-by", metavar="METHOD", help="For diagnoses that do not say."),
    ] = None,
    force: Force = False,
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Add a file's new cases, and bring the others up to date."""
    from microstroke.registry.backup_file import is_database
    from microstroke.registry.fields import read_method
    from microstroke.registry.merging import Choices, merge_registry
    from microstroke.terminal.pages.imports import (
        describe_import,
        list_import_notes,
        offer_renaming,
    )
    from microstroke.terminal.progress import progress

    is_registry = is_database(file)
    conflicts = conflicts or (Conflicts.SKIP if is_registry else Conflicts.STOP)
    choices = Choices(
        method=read_method(method) if method else None,
        on_conflict=cast(Any, conflicts.value),
        settled=_read_settlements({"amend": amend, "keep": keep, "add": add}),
        dry_run=dry_run,
        brings_back=bring_back,
        separates_sites=separate_sites,
    )
    if is_registry:
        if profile or sheet or date_order or queries:
            raise InputError(
                "--profile, --sheet, --date-order and --queries are for a table, not a backup"
            )
        with offer_renaming(), progress("Merging") as report:
            outcome = merge_registry(file, choices, site, id_prefix, report)
        table = None
    else:
        from microstroke.file_formats.table_file import TableFile

        if queries and queries.suffix.lower() not in (".xlsx", ".csv"):
            raise InputError(f"{queries}: end the name in .xlsx or .csv to choose the format")
        check_outputs([queries], [file, Path(profile) if profile else None], force, not as_json)
        source = TableFile(file, sheet)  # it is read while polars is imported
        from microstroke.workspace.imports import TableOptions, import_file

        given = TableOptions(
            site, profile, "auto", id_prefix, ignore_site_column, afresh, queries, knowledge
        )
        with offer_renaming():
            table = options.settle_date_order(
                lambda own, order: import_file(
                    own, replace(given, date_order=order), choices, progress
                ),
                source,
                date_order,
                may_ask=not as_json,
            )
        outcome = table.outcome
    if as_json:
        options.print_json((table or outcome).to_dict() | {"dry_run": dry_run})
    else:
        print(describe_import(outcome, table, dry_run, queries))
        for note in list_import_notes(outcome, table):
            print(note, file=sys.stderr)
    if outcome.is_refused:
        raise typer.Exit(BAD_INPUT)


def _read_settlements(given: dict[str, list[str] | None]) -> dict[str, Any]:
    settled: dict[str, str] = {}
    for how, names in given.items():
        for name in map(str.strip, names or ()):
            if settled.setdefault(name, how) != how:
                raise InputError(f"{quote(name)} is given to both --{settled[name]} and --{how}")
    return settled


def undo(yes: options.Yes = False) -> None:
    """Take back the last import, link, separation or rename."""
    from microstroke.registry.undoing import Undoing, undo_last_step
    from microstroke.terminal.pages.imports import describe_undoing

    def agree(last: Undoing) -> bool:
        # A script is stopped only if work would be lost that the file cannot bring back.
        if yes or not (last.worked_on or last.reopened or sys.stdin.isatty()):
            return True
        return ask_to_agree(f"{describe_undoing(last, is_done=False)} Undo it?")

    print(describe_undoing(undo_last_step(agree), is_done=True))


def export(
    out: Annotated[
        Path,
        typer.Argument(help="Ending in .csv, .xlsx or .jsonl; or .sqlite, to merge elsewhere."),
    ],
    force: Force = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Write every case to a table that `import` and `audit` can read, or to a portable file."""
    if out.suffix.lower() == ".sqlite":
        from microstroke.workspace.backups import write_portable_file

        check_outputs([out], [], force, may_ask=True)
        count = write_portable_file(out)
        print(f"Wrote {count:,} cases to {out}, with their predictions and history.")
        return
    from microstroke.registry.exporting import check_format, export_cases
    from microstroke.terminal.progress import progress

    check_format(out)  # before asking whether to overwrite
    check_outputs([out], [], force, may_ask=True)
    questionnaire = options.load_chosen_knowledge(knowledge, learned=False).questionnaire
    with progress("Exporting") as report:
        count = export_cases(out, questionnaire, report)
    print(f"Wrote {count:,} cases to {out}.")


def backup(
    out: Annotated[Path, typer.Argument(help="The file to make.")], force: Force = False
) -> None:
    """Copy the cases, settings and learned tables into one file. Safe while others are writing."""
    from microstroke.terminal.pages.backups import describe_contents
    from microstroke.workspace.backups import write_backup

    check_outputs([out], [], force, may_ask=True)
    cases, files, left_out = write_backup(out)
    print(f"Copied {describe_contents(cases, files)} to {out}. `registry restore` brings it back.")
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
    from microstroke.terminal.pages.backups import describe_restoring, warn_of_losses
    from microstroke.workspace import backups

    restored, losses = backups.restore(
        backup, None if yes else lambda *foreseen: ask_to_agree(warn_of_losses(*foreseen))
    )
    print(describe_restoring(restored, losses if yes else None))
