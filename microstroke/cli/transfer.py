"""The registry's commands that move many cases in or out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, check_outputs
from microstroke.errors import InputError, printable
from microstroke.files import replacing


def import_table(
    file: Annotated[Path, typer.Argument(help="A case table: CSV, TSV, xlsx or JSON Lines.")],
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
    from microstroke.cohorts.table_file import TableFile
    from microstroke.registry.database import open_registry
    from microstroke.registry.importing import import_cases, read_for_import
    from microstroke.registry.records import read_method
    from microstroke.screens.progress import progress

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
        options.print_json(
            counts | {"set_aside": flow.reasons(), "ignored_columns": incoming.ignored_columns}
        )
        return
    left = [
        f"{n:,} left out ({why})"
        for reasons in flow.reasons().values()
        for why, n in reasons.items()
    ]
    parts = [f"{added:,} added", f"{present:,} already there", *left]
    print(printable(f"{flow.read:,} rows read = {' + '.join(parts)}"))
    if incoming.ignored_columns:
        print(printable(f"Not copied: {', '.join(incoming.ignored_columns)}"), file=sys.stderr)


def export(
    out: Annotated[Path, typer.Argument(help="Ending in .csv, .xlsx or .jsonl.")],
    force: Force = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Write every case to a table that `import` and `audit` can read."""
    from microstroke.registry import exporting
    from microstroke.registry.database import open_registry, registry_file
    from microstroke.screens.progress import progress

    exporting.check_format(out)
    check_outputs([out], [registry_file()], force, may_ask=True)
    questionnaire = options.chosen_knowledge(knowledge, learned=False).questionnaire
    with open_registry() as db, replacing(out) as draft, progress("Exporting") as update:
        count = exporting.export(db, draft, questionnaire, update)
    print(f"Wrote {count:,} cases to {out}.")


def backup(
    out: Annotated[Path, typer.Argument(help="The copy to make.")], force: Force = False
) -> None:
    """Copy the whole registry, with predictions and history. Safe while others are writing."""
    from microstroke.registry.database import back_up, open_registry, registry_file

    if not registry_file().exists():
        raise InputError(f"there is no registry yet at {registry_file()}")
    check_outputs([out], [registry_file()], force, may_ask=True)
    with open_registry() as db, replacing(out) as draft:
        count = back_up(db, draft)
    print(f"Copied {count:,} cases to {out}. To restore it, put it at {registry_file()}.")
